import { css } from 'lit';

export const valueStyles = css`
  .number,
  .scrub {
    font-variant-numeric: lining-nums tabular-nums;
    white-space: pre;
  }
  .scrub {
    position: relative;
    display: inline-block;
    min-width: 1ch;
    padding: 0 0.2em;
    border-bottom: 2px dotted var(--accent);
    border-radius: 3px 3px 0 0;
    background: #8882;
    line-height: 1.2;
    text-indent: 0;
  }
  /* It gives the field its width, and is what a reader copies. */
  .scrub span {
    opacity: 0;
  }
  /* Larger than the number, so that a finger can find it. */
  input {
    position: absolute;
    inset: -0.35em -0.4em;
    width: calc(100% + 0.8em);
    padding: 0;
    border: 0;
    border-radius: 5px;
    background: none;
    color: inherit;
    font: inherit;
    letter-spacing: inherit;
    text-align: center;
    cursor: ew-resize;
    touch-action: pan-y pinch-zoom;
  }
  input:focus-visible {
    outline-offset: -0.25em;
  }
  .blank {
    border-radius: 3px;
    background: #8883;
  }
  .blank .number {
    visibility: hidden;
  }
  /* It can still take the focus, which brings its step on show. */
  .blank .scrub {
    opacity: 0;
  }
  @media print {
    .blank {
      display: none;
    }
    .unseen {
      display: contents;
    }
  }
`;
