import { define } from '../element/define.js';
import { DescentPlayer } from './descent-player.js';

define('descent-player', DescentPlayer);

export { addLanguage } from '../element/languages.js';
export { DescentPlayer };

declare global {
  interface HTMLElementTagNameMap {
    'descent-player': DescentPlayer;
  }
}
