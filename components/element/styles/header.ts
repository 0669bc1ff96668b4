import { css } from 'lit';

/** The tools go behind one button, and open over the readouts. */
const folded = css`
  .folds {
    position: relative;
  }
  .folds .more {
    display: inline-grid;
  }
  .folds .tray {
    position: absolute;
    z-index: 1;
    inset-inline-end: 100%;
    flex-wrap: wrap;
    width: max-content;
    max-width: calc(100cqw - 100%);
    border-radius: 5px;
    background: var(--paper);
    box-shadow: 0 0 0 1px var(--grid);
  }
  .folds [aria-expanded='false'] + .tray:not(:focus-within) {
    opacity: 0;
    pointer-events: none;
  }
  .folds .tray [aria-disabled]:is(.start-over, .reset-view):not(:focus) {
    display: none;
  }
`;

/** A figure's one header line: its readouts, and tools that show when they are wanted. */
export const headerStyles = css`
  div.head {
    flex-wrap: nowrap;
  }
  /* Long numbers are never cut: they take a second line, for which there is always room. */
  .readouts,
  .head > .readout {
    flex: 1 1 0;
    display: flex;
    flex-wrap: wrap;
    align-content: center;
    min-height: max(2.22em, var(--control));
    line-height: 1.1;
  }
  .readouts {
    column-gap: 0.6em;
  }
  .tools,
  .tray {
    display: flex;
    align-items: center;
  }
  .more {
    display: none;
  }
  .more svg {
    stroke-width: 2.4;
  }
  @container (max-width: 33em) {
    ${folded}
  }
  @media (pointer: coarse) {
    @container (max-width: 41em) {
      ${folded}
    }
  }
  /* On a phone the readouts get all the room that there is. */
  @container (max-width: 28em) {
    div.head {
      gap: 0;
    }
    .readouts,
    .head > .readout {
      font-size: 0.92em;
      word-spacing: -0.1em;
      min-height: max(2.41em, var(--control));
    }
    .head .start-over[aria-disabled]:not(:focus) {
      display: none;
    }
  }

  .tools button,
  div.head,
  [part~='readout'] {
    transition: opacity 150ms;
  }
  /* What is in use stays, and so does the way back. A touch screen has no hover to wait for. */
  @media (hover: hover) {
    .figure:not(:hover, :focus-within) .tools button:not(.start-over, [aria-expanded='true']) {
      opacity: 0;
    }
  }
  .is-quiet {
    --resting-opacity: 0;
    --floating: var(--cramped);
  }
  /* Where height is scarce, a quiet header has no band of its own and opens over the plot's top. */
  div.head {
    z-index: var(--floating);
    margin-bottom: calc(var(--floating, 0) * (-0.5em - var(--control)));
    pointer-events: none;
  }
  div.head > :not(.readouts, .readout),
  div.head :is(.readouts, .readout) > * {
    box-shadow: inset 0 0 0 calc(var(--floating, 0) * 2em) var(--paper);
    pointer-events: auto;
  }
  .figure:is(:hover, :focus-within) :is(.legend, .axes > .title:last-child) {
    opacity: calc(1 - var(--floating, 0));
  }
  .figure:not(:hover, :focus-within) :is(div.head, .tools, [part~='readout']) {
    opacity: var(--resting-opacity, 1);
  }
  @media print {
    .tools {
      visibility: hidden;
    }
  }
`;
