import { css } from 'lit';

export const importerStyles = css`
  .import {
    display: flex;
    flex-direction: column;
    gap: inherit;
  }
  .paste {
    flex: 1;
    border-style: dashed;
    text-align: start;
    text-overflow: ellipsis;
  }
  ::placeholder {
    color: var(--quiet);
    opacity: 1;
  }
  .preview-table {
    white-space: nowrap;
  }
`;
