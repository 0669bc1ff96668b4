import { define } from '../element/define.js';
import { DescentValue } from './descent-value.js';

define('descent-value', DescentValue);

export { addLanguage } from '../element/languages.js';
export { DescentValue };

declare global {
  interface HTMLElementTagNameMap {
    'descent-value': DescentValue;
  }
}
