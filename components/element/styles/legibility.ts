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

  /* As wide as the longest text that it may have, so that nothing beside it moves. */
  [data-widest]::after {
    content: attr(data-widest);
    white-space: pre;
    display: block;
    height: 0;
    overflow: hidden;
    visibility: hidden;
  }
  /* Smaller and closer, so that less of a table is out of sight. Rows keep their height. */
  @container (max-width: 31em) {
    th,
    td {
      padding: 0.167em 0 0.167em 0.7em;
      font-size: 0.9em;
      line-height: 1.555;
    }
    th:first-child {
      padding-left: 0;
    }
  }
`;
