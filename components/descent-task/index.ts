import { define } from '../element/define.js';
import { enableExploration } from '../engine/exploration.js';
import { DescentTask } from './descent-task.js';

enableExploration();
define('descent-task', DescentTask);

export { addLanguage } from '../element/languages.js';
export { DescentTask };

declare global {
  interface HTMLElementTagNameMap {
    'descent-task': DescentTask;
  }
}
