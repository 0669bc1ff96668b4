import { define } from '../element/define.js';
import { DescentNote } from './descent-note.js';

define('descent-note', DescentNote);

export { addLanguage } from '../element/languages.js';
export { DescentNote };

declare global {
  interface HTMLElementTagNameMap {
    'descent-note': DescentNote;
  }
}
