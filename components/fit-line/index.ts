import { define } from '../element/define.js';
import { FitLine } from './fit-line.js';

define('fit-line', FitLine);

export { addLanguage } from '../element/languages.js';
export { FitLine };

declare global {
  interface HTMLElementTagNameMap {
    'fit-line': FitLine;
  }
}
