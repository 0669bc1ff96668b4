import { define } from '../element/define.js';
import { DescentTask } from './descent-task.js';

define('descent-task', DescentTask);

export { addLanguage } from '../element/languages.js';
export { DescentTask };

declare global {
  interface HTMLElementTagNameMap {
    'descent-task': DescentTask;
  }
}
