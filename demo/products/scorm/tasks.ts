// Between a task on the page and its record.
import type { DescentTask } from '../../../components/index.js';
import { isHelped, isPassed, type TaskRecord } from './progress.js';

/** What there is to keep of a task, given what was kept `before`. Tries are kept only where they are limited. */
export function recordOf(task: DescentTask, before?: TaskRecord): TaskRecord | undefined {
  const attempts = Math.min(task.usedAttempts, task.attempts ?? 0);
  const passed = isHelped(before) ? 'helped' : 'passed';
  const standing = task.passed ? passed : task.revealed ? 'revealed' : 'open';
  if (attempts) return { standing, attempts };
  return standing === 'open' ? undefined : { standing };
}

export function showRecord(task: DescentTask, record?: TaskRecord): void {
  if (isPassed(record) && !task.passed) task.passed = true;
  if (isHelped(record) && !task.revealed) task.revealed = true;
  if ((record?.attempts ?? 0) > task.usedAttempts) task.usedAttempts = record!.attempts!;
}
