import { define } from '../element/define.js';
import { LossSurface } from './loss-surface.js';

define('loss-surface', LossSurface);

export { addLanguage } from '../element/languages.js';
export { LossSurface };

declare global {
  interface HTMLElementTagNameMap {
    'loss-surface': LossSurface;
  }
}
