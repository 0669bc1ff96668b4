import { css } from 'lit';

export const taskStyles = css`
  .figure {
    font-size: var(--descent-font-size, 1em);
  }
  .task {
    display: grid;
    gap: 0.6em;
    margin-block: 0.5em;
    padding-inline-start: 1em;
    border-inline-start: 3px solid var(--rule);
    overflow-wrap: anywhere;
  }
  .passed {
    border-color: var(--best);
  }
  .passed [role='status'] {
    color: var(--best);
    font-weight: 600;
  }
  slot {
    display: block;
  }
  ::slotted(p) {
    margin-block: 0 0.3em;
  }
  .choice ::slotted(:is(ul, ol, li)) {
    display: none !important;
  }
  .given {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3em;
    margin: 0;
    padding: 0;
    list-style: none;
    font-size: 0.875em;
  }
  .given li {
    padding: 0.1em 0.5em;
    border-radius: 3px;
    background: var(--grid);
  }
  .option {
    display: flex;
    align-items: baseline;
    gap: 0.4em;
    padding: 0.25em 0;
  }
  .aside {
    color: var(--quiet);
    font-size: 0.875em;
  }
  .formula label {
    display: flex;
    align-items: center;
    gap: 0.4em;
    white-space: nowrap;
    flex: 1 1 18em;
    max-width: 32em;
  }
  .formula .field {
    flex: 1;
    width: 0;
    max-width: none;
    text-align: start;
  }
  .solution {
    padding: 0.6em 0.9em;
    background: var(--grid);
  }
`;
