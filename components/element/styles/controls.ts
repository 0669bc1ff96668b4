import { css } from 'lit';

/** Buttons, fields, sliders and tables. */
export const controlStyles = css`
  .figure {
    --control: 28px;
  }
  button,
  .field,
  select {
    min-height: var(--control);
    max-width: 100%;
    padding: 0.15em 0.6em;
    border: 1px solid var(--rule);
    border-radius: 5px;
    background: none;
    color: inherit;
    font: inherit;
  }
  option {
    background: var(--paper);
  }
  button {
    cursor: pointer;
  }
  button:hover,
  [aria-expanded='true'],
  [aria-pressed='true'],
  [aria-current='true'] {
    background: var(--grid);
  }
  [aria-disabled] {
    opacity: 0.35;
    cursor: default;
  }
  :is(.start-over, .reset-view)[aria-disabled]:not(:focus) {
    visibility: hidden;
  }
  .icon {
    display: inline-grid;
    place-content: center;
    min-width: var(--control);
    padding: 0;
    border: 0;
  }
  .icon svg {
    width: 1.2em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.4;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .field {
    /* Room for its text, and at least for six digits with a sign, a zero and a point. */
    width: calc(max(var(--least-length, 9), var(--length, 0)) * 1ch + 1.2em + 4px);
    text-align: right;
  }
  td :is(.field, button) {
    vertical-align: middle;
  }
  td .field {
    --least-length: 6;
    max-width: none;
  }
  .field:invalid {
    border: 2px dashed var(--line);
  }
  progress,
  input {
    accent-color: var(--line);
  }
  [type='range'] {
    flex: 1;
    width: 5em;
    height: var(--control);
    margin: 0;
    background: none;
    appearance: none;
    cursor: pointer;
    --thumb: var(--tint);
  }
  ::-webkit-slider-runnable-track {
    border-top: 2px solid var(--rule);
    height: 2px;
  }
  ::-moz-range-track {
    border-top: 2px solid var(--rule);
  }
  ::-webkit-slider-thumb {
    appearance: none;
    width: 16px;
    height: 16px;
    margin-top: -9px;
    border: 8px solid var(--thumb);
    border-radius: 50%;
  }
  ::-moz-range-thumb {
    width: 0;
    height: 0;
    border: 8px solid var(--thumb);
    border-radius: 50%;
  }
  input:disabled {
    --thumb: var(--rule);
    cursor: default;
  }
  :is(button, input, select, div, a):focus-visible {
    outline: 2px solid var(--focus);
    outline-offset: 1px;
  }
  @media (pointer: coarse) {
    .figure {
      --control: 44px;
    }
    button,
    select,
    .field,
    [type='range'] {
      min-width: var(--control);
    }
  }

  .scroll {
    overflow-x: auto;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    color: inherit;
    font: inherit;
  }
  th,
  td {
    padding: 0.15em 0.5em;
    font-weight: inherit;
    text-align: right;
  }
  td,
  tbody th {
    white-space: nowrap;
  }
  th {
    color: var(--quiet);
  }
  tbody,
  tfoot {
    border-top: 1px solid var(--rule);
  }
`;
