import { css } from 'lit';
import { inText } from '../element/styles/colors.js';

/** A step's figure says how it is shown, through properties that it inherits. */
export const stepStyles = css`
  :host {
    display: block;
    grid-area: var(--step-area);
    box-sizing: border-box;
    min-width: 0;
    min-height: var(--step-room);
  }
  :host([hidden]) {
    display: none;
  }
  div {
    display: flow-root;
    position: sticky;
    top: var(--step-top);
    padding: var(--step-padding);
    border-inline-start: var(--step-bar, 0) solid #8884;
    background: var(--step-background);
    pointer-events: auto;
  }
  div:not([aria-current]) {
    visibility: var(--other-steps);
    color: var(--other-color);
  }
  [aria-current] {
    border-color: var(--accent);
  }
  ::slotted(p:first-child) {
    margin-top: 0 !important;
  }
  ::slotted(p:last-child) {
    margin-bottom: 0 !important;
  }
`;

const layout = css`
  :host {
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    min-width: 0;
    margin-block: 1.5em;
    --given-plot: var(--descent-plot-height);
    --given-curve: var(--descent-curve-height);
  }
  /* A container asks for no width, which a float or a dialog would then give it. */
  :host::before {
    content: '';
    display: grid;
    grid-template-columns: minmax(0, 60em);
  }
  :host([fit]) {
    margin-block: 0;
  }
  .frame {
    container-type: inline-size;
    /* Guesses, until they are measured. */
    --window: 100vh;
    --stage: 50vh;
    position: relative;
    flex: 0 1 auto;
    min-height: 0;
  }
  .parts,
  .stage,
  .cell,
  .cell ::slotted(div) {
    display: flex;
    flex-direction: column;
    gap: 0.7em;
  }
  .parts {
    /* A slide's text is several times too large for a plot's labels. */
    --text: max(1.15rem, 19px, 2.1cqw);
  }
  .pinned {
    display: contents;
  }
  .stage {
    font-size: min(1em, var(--text));
  }
  .is-quiet {
    --resting-opacity: 0;
    --floating: var(--cramped);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5em 1.6em;
  }
  .cell {
    flex: 1 1 max(280px, 14em);
    min-width: 0;
  }
  /* As a flex item, a plot would be laid out twice whenever a number in it changed. */
  .frame:not([data-fitted]) .stage:not([data-fitted]) .plots .cell {
    display: block;
  }
  .caption {
    font-size: min(0.9em, 1.1 * var(--text));
    line-height: 1.45;
    text-wrap: pretty;
  }
  /* A line that can be read, and apart from the notes of the plots above it. */
  .frame:not(.fit) .caption {
    max-width: 50em;
    padding-top: 0.3em;
  }
  /* On a phone, two plots and Play must be in view together. */
  @container (max-width: 30em) {
    .plots {
      --descent-plot-height: var(--given-plot, clamp(15em, 66cqw, 24em));
    }
  }

  /* The plots start small, and grow into what the other rows leave. */
  .frame.fit {
    min-height: min-content;
  }
  .fit .parts {
    --text: max(1rem, 15px, min(2.1cqw, var(--room) / 34));
    min-height: 100%;
  }
  .fit .stage,
  [data-fitted] .cell ::slotted(*) {
    flex-grow: 1;
  }
  [data-fitted] .row {
    flex-grow: 1;
    --descent-curve-height: var(--given-curve, clamp(7em, var(--room) / 5, 14em));
  }
  [data-fitted] .row.plots {
    flex-grow: 1000;
    --descent-plot-height: 9em;
  }
  .failure {
    padding: 0.6em 0.9em;
  }
`;

const steps = css`
  .story {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 0.5em 1.5em;
  }
  .fit .story {
    font-size: min(1em, 1.4 * var(--text));
  }
  .steps {
    flex: 1 1 18em;
    display: grid;
    min-width: 0;
  }
  .steps ::slotted(:not(descent-step)) {
    display: contents;
  }
  .buttons {
    display: flex;
    align-items: center;
    gap: 0.6em;
    margin-inline-start: auto;
    font-size: max(0.85em, 0.8rem);
    font-variant-numeric: lining-nums tabular-nums;
    white-space: nowrap;
  }
  button {
    min-width: 44px;
    min-height: 32px;
    padding: 0.15em 0.9em;
    border: 1px solid var(--descent-axis, #858c97);
    border-radius: 99px;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  button:hover {
    background: #8882;
  }
  .figure-next {
    border-color: var(--accent);
    box-shadow: inset 0 0 0 1px var(--accent);
    font-weight: 600;
  }
  button[aria-disabled] {
    background: none;
    opacity: 0.35;
    cursor: default;
  }
  @media (pointer: coarse) {
    button {
      min-height: 44px;
    }
  }
  .tint {
    transition: color 1ms;
  }
  @media print {
    .buttons {
      display: none;
    }
    .steps {
      gap: 0.5em;
    }
  }

  @media screen {
    /* They lie on top of each other, so that the longest sets the height and nothing moves. */
    .frame:not(.scroll) .steps {
      --step-area: 1 / 1;
      --other-steps: hidden;
    }
    .scroll:not([data-captioned]) .stage,
    .scroll[data-captioned] .pinned {
      position: sticky;
      top: var(--descent-sticky-top, 0);
      z-index: 1;
      background: var(--descent-background, var(--behind));
    }
    .scroll[data-captioned] .pinned {
      display: grid;
      grid-template-columns: 100%;
    }
    .scroll .stage {
      min-height: min-content;
      box-sizing: border-box;
      padding-block: 0.3em;
      --cramped: 1;
    }
    .scroll .steps {
      --other-color: var(--descent-muted, ${inText('quiet')});
      --step-room: max(0.85 * (var(--window) - var(--stage)), 0.4 * var(--window));
      --step-padding: 0.2em 0.9em;
      --step-bar: 3px;
      /* A short text waits under the figure, until the next takes over. */
      --step-top: calc(var(--descent-sticky-top, 0px) + var(--stage) + 0.4em);
    }
    [data-over] .steps {
      z-index: 2;
      pointer-events: none;
      --step-room: var(--window);
      --step-top: auto;
      --step-padding: 0.8em;
      --step-background: var(--descent-background, var(--behind));
    }
    @container (min-width: 52em) {
      .scroll .parts {
        display: grid;
        grid-template-columns: minmax(15em, 1fr) 2.3fr;
        column-gap: 2em;
        align-items: start;
      }
      .frame.scroll .parts .pinned {
        position: sticky;
        display: grid;
        background: none;
        gap: 0.7em;
        grid-area: 1 / 2;
        top: max(var(--descent-sticky-top, 0px), (var(--window) - var(--stage)) / 2);
        min-width: 0;
      }
      .frame.scroll .parts .stage {
        position: static;
        --cramped: initial;
        min-width: 0;
        background: none;
        --descent-plot-height: var(--given-plot, min(28em, 0.55 * var(--window)));
      }
      .scroll .story {
        grid-area: 1 / 1;
        padding-top: calc(0.3 * var(--stage));
        /* The last step must come level with the figure before that leaves. */
        padding-bottom: max(0.7 * var(--stage) - 0.5 * var(--window), 0px);
      }
      .scroll .steps {
        --step-room: calc(0.55 * var(--window));
        --step-top: auto;
      }
      .scroll .failure {
        grid-column: 2;
      }
    }
  }
`;

export const figureLayoutStyles = [layout, steps];
