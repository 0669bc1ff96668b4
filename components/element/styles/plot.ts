import { css } from 'lit';

/** The plot area, its axes and its handles. */
export const plotStyles = css`
  .plot,
  .placeholder {
    flex: 1 1 auto;
    position: relative;
    font-size: 0.92em;
    --height: var(--descent-plot-height, clamp(17em, 75cqw, 32em));
    height: var(--height);
  }
  /* In a figure whose height is held, it gives up to three lines and a gap to a notice. */
  [data-held] :is(.plot, .placeholder) {
    height: calc(var(--height) - 5.2em);
  }
  .plot {
    /* Nothing in it can move what is around it, so a frame lays out only the plot. */
    contain: size layout;
    -webkit-user-select: none;
    user-select: none;
    -webkit-tap-highlight-color: transparent;
  }
  .plot > * {
    position: absolute;
  }
  .corner {
    top: 0;
    left: 0;
  }
  .corner.right {
    left: 100%;
  }
  .corner.bottom {
    top: 100%;
  }
  .plot > svg {
    width: 100%;
    height: 100%;
    overflow: visible;
    fill: none;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .aim {
    cursor: crosshair;
  }
  :is(.grab, [data-grab]) {
    cursor: grab;
  }
  :is(.grab, [data-grab]):active {
    cursor: grabbing;
  }
  text {
    fill: currentColor;
  }
  .label {
    stroke: var(--paper);
    stroke-width: 3px;
    paint-order: stroke;
  }
  .grid {
    stroke: var(--grid);
  }
  .axes path {
    stroke: var(--rule);
    stroke-linecap: butt;
  }
  .axes g text {
    fill: var(--quiet);
  }

  .notes,
  .notes :is(div, svg) {
    position: absolute;
    inset: 0;
    overflow: visible;
    pointer-events: none;
  }
  .notes path {
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
  }
  .note-text {
    width: max-content;
    max-width: min(15em, 60%);
    padding: 0.15em 0.4em;
    border-radius: 3px;
    background: var(--paper);
    font-style: italic;
    line-height: 1.25;
    overflow-wrap: anywhere;
    opacity: 0.92;
  }

  .handle {
    color: var(--tint);
    outline: none;
  }
  .halo {
    fill: currentColor;
    fill-opacity: 0.13;
  }
  .handle:hover .halo {
    fill-opacity: 0.28;
  }
  .handle:focus-visible .halo {
    stroke: var(--focus);
    stroke-width: 2;
  }
  .knob {
    fill: currentColor;
    stroke: var(--paper);
    stroke-width: 1.5;
  }
`;
