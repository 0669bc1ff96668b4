import { css } from 'lit';

export const surfaceStyles = css`
  .reading span {
    display: inline-block;
    white-space: pre;
  }

  .views,
  .axes-pickers {
    justify-content: center;
  }
  [aria-pressed='true'] {
    border-color: currentColor;
    font-weight: 600;
  }
  .formula {
    text-align: center;
    overflow-wrap: anywhere;
  }

  .camera {
    outline: none;
  }
  .camera:focus-visible {
    outline: 2px solid var(--focus);
  }
  .label {
    stroke-opacity: 0.92;
    stroke-width: 4px;
  }
  /* Contours would run between its digits. On the data plot it might hide points. */
  .caption .backing {
    display: inline;
  }
  /* In 3-D it would hide the rim. */
  .risen .caption .backing {
    display: none;
  }
  .level {
    fill: var(--point);
    font-size: 0.9em;
  }
  .legend text {
    fill: var(--quiet);
  }
  .rail {
    stroke: var(--line);
    opacity: 0.5;
  }
  .rungs,
  .ground {
    stroke: var(--contour);
    stroke-opacity: 0.4;
  }
  .curve {
    stroke: var(--contour);
    stroke-width: 2.25;
  }
  .casing {
    stroke: var(--paper);
    stroke-width: 5;
    opacity: 0.8;
  }
  .under-mark,
  .under-unpenalized,
  .under-probe {
    stroke-width: 10;
  }
  .under-gradient,
  .under-mark-off {
    stroke-width: 4;
  }
  .under-floor,
  .under-troughs {
    stroke-width: 3.25;
    opacity: 0.55;
  }
  .many .under-troughs {
    display: none;
  }
  path.best,
  .best-off {
    stroke: var(--best);
    stroke-width: 2.25;
  }
  .best-label,
  .best-arrow {
    fill: var(--best);
    font-weight: 600;
  }
  .run-label,
  .head-arrow {
    fill: var(--tint);
  }
  .path,
  .steps,
  path.head,
  .hatch {
    stroke: var(--tint);
  }
  .past {
    --width: 3px;
  }
  .ahead {
    --width: 2px;
    opacity: 0.85;
  }
  .path {
    stroke-width: var(--width);
    stroke-dasharray: var(--dash);
  }
  .steps {
    stroke-width: calc(var(--width) + 3.5px);
  }
  .path-casing,
  .step-casing {
    stroke: var(--paper);
    stroke-opacity: 0.85;
    stroke-width: calc(var(--width) + 2.5px);
  }
  .step-casing {
    stroke-width: calc(var(--width) + 5.5px);
  }
  .contour-line,
  .glass,
  .rim {
    stroke: var(--contour);
    stroke-opacity: 0.5;
    stroke-linecap: butt;
  }
  .glass {
    stroke-opacity: 0.25;
  }
  .rim {
    stroke-opacity: 0.8;
  }
  path.head {
    stroke-width: 11;
  }
  /* A start that its run has left is hollow: the solid dot is where the run is now. */
  .left .knob {
    fill: var(--paper);
    stroke: var(--tint);
    stroke-width: 2;
  }
  .behind,
  .hatch {
    opacity: 0.55;
  }
  .basin {
    fill: var(--tint);
    fill-opacity: 0.26;
  }
  .mark,
  .unpenalized,
  .probe,
  .chord-end {
    stroke: var(--point);
    stroke-width: 7;
  }
  .probe {
    stroke-width: 5;
  }
  .mark-off {
    stroke: var(--point);
    stroke-width: 1.5;
  }
  .allowed {
    fill: var(--error);
    fill-opacity: 0.22;
  }
  .constraint {
    stroke: var(--error);
    stroke-width: 2;
  }
  .touching {
    stroke: var(--point);
    stroke-width: 1.75;
  }
  .penalty-path {
    stroke: var(--best);
    stroke-width: 2.5;
    stroke-dasharray: 1 5;
  }
  .gradient,
  .arrows,
  .floor,
  .chord {
    stroke: var(--point);
  }
  .gradient,
  .arrows {
    fill: var(--point);
  }
  .gradient,
  .floor,
  .chord {
    stroke-width: 1.5;
  }
  .arrows {
    opacity: 0.45;
  }
  .floor,
  .under-floor,
  .chord {
    stroke-dasharray: 6 5;
  }
  .troughs,
  .batch,
  .tangent {
    stroke: var(--error);
  }
  .tangent {
    stroke-width: 2;
  }
  .troughs {
    stroke-width: 1.25;
  }
  .many {
    opacity: 0.3;
  }
  .batch {
    stroke-width: 3;
  }
`;
