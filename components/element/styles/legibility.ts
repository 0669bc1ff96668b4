import { css } from 'lit';

/** What keeps labels and tables readable where room is short. */
export const legibilityStyles = css`
  .backing {
    fill: var(--paper);
    opacity: 0.9;
  }
  .caption .backing {
    display: none;
  }
  .leader {
    stroke: var(--rule);
  }
  .best-values text {
    fill: var(--best);
  }

  .wraps tr {
    display: flex;
    flex-wrap: wrap;
  }
  .wraps :is(th, td) {
    flex: 1 0 auto;
  }
  /* As wide as the longest text that it may have, so that nothing beside it moves. */
  [data-widest]::after {
    content: attr(data-widest);
    white-space: pre;
    display: block;
    height: 0;
    overflow: hidden;
    visibility: hidden;
  }
  /* Rows may take two lines here, and need telling apart. */
  @container (max-width: 36em) {
    .wraps :is(th, td) {
      padding-inline: 0.6em 0.1em;
    }
    .wraps tbody tr + tr {
      border-top: 1px solid var(--grid);
    }
  }
`;
