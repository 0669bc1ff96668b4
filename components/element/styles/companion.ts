import { css } from 'lit';
import { inText } from './colors.js';
import { unseen } from './layout.js';

/** What the elements around a figure share. They sit in the page's text, and take its colour. */
export const companionStyles = css`
  :host {
    --accent: var(--descent-line, #d9541e);
    --focus: var(--descent-focus, #3b7ff0);
  }
  /* The two above must do for light and dark alike. */
  @supports (color: rgb(from currentColor r g b)) {
    :host {
      --accent: var(--descent-line, ${inText('line')});
      --focus: var(--descent-focus, ${inText('focus')});
    }
  }
  :host([hidden]) {
    display: none;
  }
  .failure {
    padding: 0.1em 0.4em;
    border-inline-start: 3px solid var(--accent);
    background: #8882;
    overflow-wrap: anywhere;
  }
  :focus-visible {
    outline: 2px solid var(--focus);
    outline-offset: 1px;
  }
  ${unseen}
`;
