import { css } from 'lit';

/** What is there only to be measured or spoken. */
export const unseen = css`
  .swatches,
  .em,
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    user-select: none;
  }
`;

/** The figure's box and text, which take the page's font but none of its other habits. */
export const layoutStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    width: 100%;
    min-width: 0;
    break-inside: avoid;
  }
  /* A dialog or a float takes its width from its content, and .figure, as a container, asks for none. */
  :host::before {
    content: '';
    display: grid;
    grid-template-columns: minmax(0, 32em);
  }
  :host([hidden]) {
    display: none;
  }
  * {
    box-sizing: border-box;
  }
  .figure {
    container-type: inline-size;
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 0.5em;
    flex: 1 1 auto;
    min-height: 0;
    color: var(--descent-text, inherit);
    font-size: var(--descent-font-size, max(0.85em, 0.8rem));
    font-style: normal;
    font-weight: 400;
    font-variant: lining-nums tabular-nums;
    line-height: 1.4;
    letter-spacing: normal;
    word-spacing: normal;
    text-align: start;
    text-indent: 0;
    text-transform: none;
    text-align-last: auto;
    text-emphasis: none;
    text-shadow: none;
    -webkit-text-fill-color: currentColor;
    -webkit-text-stroke: 0;
    white-space: normal;
    word-break: normal;
    overflow-wrap: normal;
    line-break: auto;
    hyphens: manual;
    image-rendering: auto;
    stroke: none;
    stroke-width: 1;
    stroke-dasharray: none;
    text-anchor: start;
    print-color-adjust: exact;
  }
  /* For a page that makes the host a block. With no doctype, 100% would be of the window. */
  .figure:not(.quirks) {
    height: 100%;
  }
  ${unseen}
  .em {
    width: 1em;
  }
  p {
    margin: 0;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.3em 0.6em;
  }
  .end {
    margin-inline-start: auto;
  }
  .quiet {
    color: var(--quiet);
  }
  .placeholder {
    display: grid;
    place-content: center;
    text-align: center;
  }
  .blank {
    display: block;
  }
  .blank.controls,
  .blank.icon {
    box-sizing: content-box;
    min-height: var(--control);
  }
  .blank.cells {
    box-sizing: content-box;
    height: 1.4em;
    padding: 0.15em;
  }
  .failure {
    padding: 0.6em 0.9em;
    border-inline-start: 3px solid var(--line);
    background: var(--grid);
    overflow-wrap: anywhere;
  }
  .figure > progress {
    position: absolute;
    top: -6px;
    width: 100%;
    height: 6px;
  }
`;
