// What a link, a file or a snippet does for homework, with no LMS: it asks for a name, and keeps used tries.
import type { DescentTask } from '../../../components/index.js';
import { hash } from '../activity/checksum.js';
import { tasksOf, type Activity } from '../activity/format.js';
import { Backup } from '../scorm/backup.js';
import { mergeProgress, readProgress, writeProgress, type Progress } from '../scorm/progress.js';
import { recordOf, showRecord } from '../scorm/tasks.js';
import { personalize } from './student.js';
import { variantOf } from './variant.js';

/** What the script needs to know of an activity, as its container's attributes. Most need no script. */
export function homeworkAttributes(activity: Activity): Record<string, string | undefined> {
  const isLimited = tasksOf(activity.blocks).some(({ attributes }) => attributes.attempts);
  if (!activity.homework && !isLimited) return {};
  return {
    'data-activity': hash(activity.blocks),
    'data-homework': activity.homework ? '' : undefined,
  };
}

/** The site's files that must follow the markup of a file or a snippet. */
export const homeworkScripts = (activity: Activity): string[] =>
  homeworkAttributes(activity)['data-activity'] ? ['homework.js'] : [];

/** Keeps each task's standing and last answer in this browser, and in step across its tabs. */
function remember(container: HTMLElement, backup: Backup): void {
  const tasks = [...container.querySelectorAll<DescentTask>('descent-task')];
  const keys = tasks.map((_, index) => ({ v1: `${index}`, v2: `${index}` }));
  const progress: Progress = new Map();
  const restore = (stored = '') => {
    mergeProgress(progress, readProgress(stored, keys));
    tasks.forEach((task, index) => showRecord(task, progress.get(`${index}`)));
  };
  restore(backup.read()?.suspendData);
  backup.watch(({ suspendData }) => restore(suspendData));
  tasks.forEach((task, index) => {
    const keep = () => {
      const record = recordOf(task, progress.get(`${index}`));
      if (record && mergeProgress(progress, new Map([[`${index}`, record]])))
        backup.write({ suspendData: writeProgress(progress, Infinity), saved: true });
    };
    for (const type of ['task-result', 'setting-change']) task.addEventListener(type, keep);
  });
}

/** `attributes` are those of `homeworkAttributes`. */
export function startHomework(
  container: HTMLElement,
  attributes: Record<string, string | undefined>,
): void {
  const activity = attributes['data-activity'];
  const start = (student: string) =>
    remember(container, new Backup(hash([activity, variantOf(student)])));
  if (attributes['data-homework'] !== undefined) personalize(container, undefined, start);
  else if (activity) start('');
}
