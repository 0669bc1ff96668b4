import { css } from 'lit';

export const playerStyles = css`
  .player {
    display: contents;
  }
  .plot,
  .placeholder {
    --height: var(--descent-curve-height, clamp(13em, 42cqw, 16em));
  }
  div.transport,
  div.rate {
    flex-wrap: nowrap;
  }
  .keys {
    display: flex;
    align-items: center;
  }
  .play,
  .play:hover,
  .blank.primary {
    min-width: max(34px, var(--control));
    min-height: max(34px, var(--control));
  }
  .play,
  .play:hover {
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
    min-width: max(2.8em, var(--control));
    padding: 0;
    border: 0;
  }
  .timeline {
    position: relative;
    flex: 1;
    display: flex;
    align-items: center;
    gap: inherit;
  }
  .position {
    color: var(--quiet);
    white-space: nowrap;
  }

  .rate > span {
    white-space: nowrap;
  }
  .field.rate {
    --least-length: 6;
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
    pointer-events: none;
  }
  .gauge line {
    stroke: var(--rule);
  }

  .name {
    min-width: 6.5em;
    color: var(--tint);
    font-weight: 600;
  }
  .key {
    flex: none;
    width: 2.2em;
    height: 4px;
  }
  .own-rate {
    flex: none;
    white-space: nowrap;
  }
  /* It reads as a number until it is wanted. */
  .own-rate .field {
    padding-inline: 0.2em;
    text-align: left;
  }
  .own-rate .field:not(:hover, :focus, :invalid) {
    border-color: transparent;
    text-decoration: underline dotted var(--rule);
    text-underline-offset: 0.3em;
  }
  .line-values {
    flex: 1 1 21em;
    display: flex;
    flex-wrap: wrap;
    align-content: center;
    column-gap: 0.6em;
    line-height: 1.1;
  }
  /* Numbers change as it plays, and must not push each other about. */
  .line-values > * {
    flex: 0 1 8.5em;
    white-space: nowrap;
  }

  .own-rate .field.rate {
    --least-length: 5;
  }
  .name-row.with-rate {
    flex-wrap: nowrap;
  }
  .with-rate .name {
    flex: 0 1 7em;
    min-width: 0;
    overflow-wrap: anywhere;
    line-height: 1.1;
  }
  .own-rate ~ .line-values {
    flex-basis: 0;
  }

  .diagnosis p {
    flex: 1 1 17em;
    max-width: max-content;
  }
  /* A sum that takes two lines still reads as one. */
  .update [dir] {
    padding-left: 1.5em;
    text-indent: -1.5em;
  }
  /* Room for most diagnoses with their advice, so that a new one does not move the page. */
  div.diagnosis-lines {
    align-items: start;
    min-height: var(--control);
  }
  .diagnosis-lines button {
    align-self: center;
  }
  /* A racer's verdict hangs under its name. */
  .racer .diagnosis-lines {
    flex-wrap: nowrap;
    min-height: var(--control);
    margin-top: -0.4em;
    padding-inline-start: 2.8em;
    color: var(--quiet);
  }

  @container (max-width: 62em) {
    div.diagnosis-lines {
      min-height: max(2.8em, var(--control));
    }
  }
  @container (max-width: 44em) {
    .line-values {
      min-height: 2.22em;
    }
    .line-values > * {
      flex-basis: 6.5em;
    }
    /* The step's number goes under the scrubber, so that Play's row stays one. */
    .position {
      position: absolute;
      inset-inline-end: 0;
      top: calc(50% + 8px);
      font-size: 0.85em;
      line-height: 1.1;
      text-align: end;
      pointer-events: none;
    }
  }
  @container (max-width: 31em) {
    .wordy,
    .racer .own-rate ~ * .parameter {
      display: none;
    }
    div.diagnosis-lines {
      min-height: 4.2em;
    }
    /* A worded button goes under a verdict that would be squeezed beside it. */
    .racer .diagnosis-lines {
      flex-wrap: wrap;
      min-height: max(2.8em, var(--control));
      padding: 0;
    }
  }
`;
