import { css } from 'lit';

export const curveStyles = css`
  .plot,
  .placeholder {
    height: var(--descent-plot-height, clamp(14em, 60cqw, 24em));
  }
  .slide {
    cursor: ew-resize;
  }
  .readouts {
    column-gap: 1em;
  }
  .readout {
    white-space: nowrap;
  }
  .position {
    font-weight: 600;
  }
  .readout.series {
    color: var(--tint);
  }
  .cursor-line {
    stroke: var(--line);
    opacity: 0.6;
  }
  .limit {
    stroke: var(--rule);
    stroke-dasharray: 3 4;
  }
  .limit-name {
    fill: var(--quiet);
  }
`;
