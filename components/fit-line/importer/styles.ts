import { css } from 'lit';

export const importerStyles = css`
  .import {
    display: flex;
    flex-direction: column;
    gap: inherit;
  }
  .paste {
    flex: 1;
    border-style: dashed;
    text-align: start;
    text-overflow: ellipsis;
  }
  ::placeholder {
    color: var(--quiet);
    opacity: 1;
  }
  .preview-table {
    white-space: nowrap;
  }
  .import label {
    display: flex;
    align-items: center;
    gap: 0.4em;
    max-width: 100%;
    white-space: nowrap;
  }
  .import select {
    min-width: 0;
    text-overflow: ellipsis;
  }
  .import :is(p, button) {
    overflow-wrap: anywhere;
  }
  .understood {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5em 1.5em;
  }
  .understood > * {
    flex: 1 1 13em;
    min-width: 0;
  }
  .sketch {
    height: 9em;
    border: solid var(--rule);
    border-width: 0 0 1px 1px;
    stroke: var(--point);
    stroke-width: 5px;
    stroke-linecap: round;
  }
  .sketches {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(7.5em, 1fr));
    gap: 0.75em 1em;
  }
  .sketches .sketch {
    display: block;
    width: 100%;
    height: 5.5em;
    stroke-width: 4px;
  }
  .sketches p {
    text-align: center;
    word-break: keep-all;
  }
  .more-columns summary {
    width: fit-content;
    line-height: var(--control);
    cursor: pointer;
  }
  .more-columns summary:focus-visible {
    outline: 2px solid var(--focus);
  }
  .more-columns .row {
    column-gap: 1.2em;
  }
  .more-columns label {
    min-height: var(--control);
    cursor: pointer;
  }
  .more-columns input {
    flex: none;
  }
  .more-columns bdi {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .use-points {
    font-weight: 600;
  }
`;
