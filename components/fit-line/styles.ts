import { css } from 'lit';

export const fitLineStyles = css`
  .equation {
    color: var(--tint);
    font-weight: 600;
  }
  .of-best {
    --tint: var(--best);
  }
  .with-formula .equation {
    flex-basis: 100%;
  }
  canvas {
    image-rendering: pixelated;
  }
  .line {
    stroke: var(--tint);
    stroke-width: 2.5;
  }
  .rival {
    stroke: var(--tint);
    stroke-width: 1.5;
    stroke-dasharray: var(--dash);
  }
  .rival-label {
    fill: var(--tint);
  }
  .preview {
    stroke: var(--line);
    stroke-width: 1.5;
    opacity: 0.45;
  }
  .best {
    stroke: var(--best);
    stroke-width: 1.75;
    stroke-dasharray: 6 5;
  }
  .best-label {
    fill: var(--best);
  }
  .mark {
    stroke: var(--rule);
  }
  .points {
    stroke: var(--point);
    stroke-width: var(--dot, 9px);
  }
  .batch {
    stroke: var(--line);
    stroke-width: calc(var(--dot, 9px) + 9px);
    opacity: 0.5;
  }
  .residuals {
    stroke: var(--error);
    stroke-width: 1.5;
    stroke-linecap: butt;
  }
  .squares {
    fill: var(--error);
    fill-opacity: 0.14;
    stroke: var(--error);
    stroke-opacity: 0.45;
  }
  .many {
    --dot: 5.5px;
    --faint: 0.4;
  }
  .crowd {
    --dot: 3px;
    --faint: 0.14;
  }
  :is(.many, .crowd) .residuals {
    stroke-width: 1;
    opacity: var(--faint);
  }
  .mean,
  .prediction {
    stroke: var(--quiet);
  }
  :is(.mean, .prediction) path {
    stroke-dasharray: 1 4;
  }
  :is(.mean, .prediction) circle {
    fill: var(--paper);
    stroke: currentColor;
    stroke-width: 2;
  }
  .handle.point {
    color: var(--point);
  }
  .handle[class*='tilt'] circle.knob {
    fill: var(--paper);
    stroke: currentColor;
    stroke-width: 2.25;
  }
  .selected .halo {
    stroke: currentColor;
    stroke-width: 1.5;
  }
  .roving .handle:not(.selected, :hover) {
    opacity: 0.35;
  }
  .dial span {
    width: 6em;
  }
  td button {
    vertical-align: middle;
  }
`;
