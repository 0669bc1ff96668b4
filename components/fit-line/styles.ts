import { css } from 'lit';

export const fitLineStyles = css`
  .equation {
    color: var(--tint);
    font-weight: 600;
    margin-inline-end: 0.7em;
  }
  .equation[data-widest],
  .term,
  .loss {
    display: inline-block;
    vertical-align: top;
  }
  /* Where room is short, the spare room goes before the line breaks. */
  .has-spare {
    display: flex;
    align-items: center;
  }
  .equation[data-widest]::after {
    white-space: normal;
  }
  .loss {
    flex: none;
  }
  .of-best {
    --tint: var(--best);
  }
  canvas {
    image-rendering: pixelated;
  }
  .line {
    stroke: var(--tint);
    stroke-width: 2.5;
  }
  .reference {
    stroke: var(--tint);
    stroke-width: 1.75;
  }
  .surface {
    fill: var(--tint);
    fill-opacity: 0.13;
  }
  .mesh {
    stroke: var(--tint);
    stroke-opacity: 0.3;
  }
  .band {
    fill: var(--best);
    fill-opacity: 0.14;
  }
  .rival {
    stroke: var(--tint);
    stroke-width: 2.25;
    stroke-dasharray: var(--dash);
  }
  /* Parts a racer from the lines and residuals that it crosses. */
  .casing {
    stroke: var(--paper);
    stroke-width: 5;
    opacity: 0.7;
  }
  .rival-label,
  .line-label {
    fill: var(--tint);
    font-weight: 600;
  }
  .preview {
    stroke: var(--line);
    stroke-width: 1.5;
    opacity: 0.45;
  }
  .best {
    stroke: var(--best);
    stroke-width: 2;
    stroke-dasharray: 6 5;
  }
  /* With no other line to tell it from, it needs no dash. */
  .of-best .best {
    stroke-width: 2.5;
    stroke-dasharray: none;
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
  .test-points {
    stroke: var(--test, var(--point));
    stroke-width: calc(var(--dot, 9px) + 1.5px);
  }
  .holes {
    stroke: var(--paper);
    stroke-width: calc(var(--dot, 9px) * 0.9 - 0.7px);
  }
  .best-points {
    stroke: var(--best);
    stroke-width: calc(var(--dot, 9px) * 0.7);
    stroke-linecap: square;
  }
  .batch {
    stroke: var(--error);
    stroke-width: calc(var(--dot, 9px) + 9px);
    opacity: 0.5;
  }
  .residuals,
  .test-residuals {
    stroke: var(--error);
    stroke-width: 1.5;
    stroke-linecap: butt;
  }
  .test-residuals {
    stroke-dasharray: 2 2;
  }
  .squares {
    fill: var(--error);
    fill-opacity: 0.14;
    stroke: var(--error);
    stroke-opacity: 0.45;
  }
  .many {
    --dot: 5.5px;
    --faint: 0.55;
  }
  .crowd {
    --dot: 3px;
    --faint: 0.14;
  }
  :is(.many, .crowd) :is(.residuals, .test-residuals) {
    stroke-width: 1;
    stroke-opacity: var(--faint);
  }
  /* So many dashes would be a texture, and take Firefox longer than all else in the plot. */
  :is(.many, .crowd) .test-residuals {
    stroke-dasharray: none;
    stroke-opacity: max(var(--faint) / 2, 0.14);
  }
  .mean,
  .prediction {
    stroke: var(--quiet);
  }
  :is(.mean, .prediction) path {
    stroke-dasharray: 1 4;
  }
  :is(.mean, .prediction) circle {
    fill: var(--tint);
    stroke: currentColor;
    stroke-width: 2;
  }
  .handle.point {
    color: var(--point);
  }
  .handle:is([class*='tilt'], .held-out) circle.knob {
    fill: var(--paper);
    stroke: currentColor;
    stroke-width: 2.25;
  }
  .handle.held-out {
    color: var(--test, var(--point));
  }
  .handle.turn {
    color: var(--quiet);
  }
  .turn path {
    stroke: currentColor;
    stroke-width: 1.4;
  }
  .selected .halo {
    stroke: currentColor;
    stroke-width: 1.5;
  }
  .roving .handle:not(.selected, :hover) {
    opacity: 0.35;
  }
  .key,
  .knobs {
    display: flex;
    flex-wrap: wrap;
  }
  .key {
    color: var(--quiet);
  }
  /* Room for five digits, so that a changing number moves nothing. */
  .key > * {
    min-width: min(13.8em, 100%);
    padding-inline-end: 0.8em;
  }
  .key > .key-penalty,
  .key:not(.with-losses) > :is(.key-training, .key-test) {
    min-width: 10em;
  }
  .key b {
    font-weight: 600;
  }
  .key i {
    color: var(--point);
    font-style: normal;
    line-height: 0;
  }
  .key-test i {
    color: var(--test, var(--point));
  }
  :is(.key-band, .key-best-points) i {
    color: var(--best);
  }
  .key-band i {
    opacity: 0.3;
  }
  .knobs,
  .dials {
    gap: 0.5em 1.4em;
  }
  .dials {
    display: grid;
  }
  .knobs > * {
    flex: 1 1 14em;
    flex-wrap: nowrap;
    min-width: 0;
  }
  .knobs > .knob-resample {
    flex: 0 0 7.5em;
  }
  .resample {
    width: 100%;
  }
  .knob-feature label {
    display: flex;
    align-items: center;
    gap: 0.6em;
    min-width: 0;
    white-space: nowrap;
  }
  .knob-feature select {
    min-width: 0;
  }
  .knobs .field {
    --least-length: 6;
  }
  .degree-value {
    width: 2ch;
    font-weight: 600;
  }
  .dials.several {
    grid-template-columns: repeat(auto-fill, minmax(min(17em, 100%), 1fr));
  }
  .dial span {
    min-width: 1.8em;
  }
  .dial.worded span {
    width: 6em;
  }
  .coefficients th:first-child {
    text-align: left;
  }
  .coefficients th {
    white-space: nowrap;
  }
  .coefficients td {
    width: 24%;
  }
  .coefficients b {
    display: inline-block;
    min-width: 2em;
    font-weight: 600;
  }
  /* A name has what the numbers leave, and never widens the table. */
  .coefficients tbody th {
    min-width: 5em;
    max-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .blank-note {
    visibility: hidden;
  }
  td button {
    vertical-align: middle;
  }
`;
