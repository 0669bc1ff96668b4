import { css } from 'lit';

export const playerStyles = css`
  .player {
    display: contents;
  }
  .plot,
  .placeholder {
    height: var(--descent-curve-height, 14em);
  }
  .keys {
    display: flex;
    align-items: center;
  }
  .play,
  .play:hover {
    min-width: max(34px, var(--control));
    min-height: max(34px, var(--control));
    margin-right: 4px;
    border-radius: 50%;
    background: var(--tint);
    color: var(--paper);
  }
  .play svg {
    fill: currentColor;
  }
  @media (forced-colors: active) {
    .play {
      border: 1px solid;
    }
  }
  .speed {
    min-width: 2.8em;
    padding: 0;
    border: 0;
  }
  .timeline {
    flex: 1;
    display: flex;
    align-items: center;
    gap: inherit;
  }
  @container (max-width: 34em) {
    .timeline,
    .gauge.gauge {
      order: 1;
      flex-basis: 100%;
    }
    .rate > .field {
      margin-inline-start: auto;
    }
  }
  .gauge {
    flex: 1;
    display: grid;
  }
  .gauge input {
    width: 100%;
  }
  .rate.marked {
    padding-bottom: 0.8em;
  }
  /* Inset by half a thumb, so that a mark lies under the thumb at that rate. */
  .gauge svg {
    width: calc(100% - 16px);
    height: 1px;
    margin: -1px 8px 0;
    overflow: visible;
    font-size: 0.85em;
    translate: 0 -4px;
    pointer-events: none;
  }
  .gauge line {
    stroke: var(--rule);
  }
  .curve {
    stroke: var(--tint);
    stroke-width: 2;
    stroke-dasharray: var(--dash);
  }
  .ahead {
    opacity: 0.5;
  }
  .steps {
    stroke: var(--tint);
    stroke-width: 5;
  }
  .now {
    fill: var(--tint);
    stroke: var(--paper);
    stroke-width: 1.5;
  }
  .name {
    min-width: 6em;
    color: var(--tint);
    font-weight: 600;
  }
  .key {
    width: 2.2em;
    height: 4px;
  }
  .line-values {
    flex: 1 1 31em;
    display: grid;
    grid-template-columns: repeat(3, minmax(min-content, 10em));
    gap: 0.4em;
  }
  .diagnosis p {
    flex: 1 1 14em;
  }
  .blank.primary {
    width: calc(max(34px, var(--control)) + 4px);
    height: max(34px, var(--control));
  }
  /* Room for most diagnoses with their advice, so that a new one does not move the page. */
  div.diagnosis-lines {
    align-items: start;
    min-height: var(--control);
  }
  .diagnosis-lines button {
    align-self: center;
  }
  @container (max-width: 62em) {
    div.diagnosis-lines {
      min-height: max(2.8em, var(--control));
    }
  }
  @container (max-width: 31em) {
    div.diagnosis-lines {
      min-height: 4.2em;
    }
    /* Here a number with an exponent goes under its symbol, and a table's row takes two lines. */
    .line-values {
      min-height: 2.22em;
      align-items: center;
      line-height: 1.1;
    }
    .blank.cells {
      height: 3.1em;
    }
  }
`;
