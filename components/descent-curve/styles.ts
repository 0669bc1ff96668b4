import { css } from 'lit';

export const curveStyles = css`
  .slide {
    cursor: ew-resize;
  }
  .readouts {
    column-gap: min(1em, 2.5cqw);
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
