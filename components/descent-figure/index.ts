import { define } from '../element/define.js';
import { DescentFigure } from './descent-figure.js';
import { DescentStep } from './descent-step.js';

define('descent-step', DescentStep);
define('descent-figure', DescentFigure);

export { addLanguage } from '../element/languages.js';
export { DescentFigure, DescentStep };

declare global {
  interface HTMLElementTagNameMap {
    'descent-step': DescentStep;
    'descent-figure': DescentFigure;
  }
}
