import { define } from '../element/define.js';
import { DescentCurve } from './descent-curve.js';

define('descent-curve', DescentCurve);

export { addLanguage } from '../element/languages.js';
export { DescentCurve };

declare global {
  interface HTMLElementTagNameMap {
    'descent-curve': DescentCurve;
  }
}
