// Between a task on the page and its record.
import type { DescentTask } from '../../../components/index.js';
import { isHelped, isPassed, type TaskRecord } from './progress.js';

/** What there is to keep of a task, given what was kept `before`. Tries are kept only where they are limited. */
export function recordOf(task: DescentTask, before?: TaskRecord): TaskRecord | undefined {
  const attempts = Math.max(Math.min(task.usedAttempts, task.attempts ?? 0), before?.attempts ?? 0);
  const passed = isHelped(before) ? 'helped' : 'passed';
  const standing = task.passed ? passed : task.revealed ? 'revealed' : 'open';
  const [turn, answer] = before?.last ?? [0];
  const { lastAnswer = answer } = task;
  const last: TaskRecord['last'] = lastAnswer === answer ? before?.last : [turn + 1, lastAnswer!];
  return attempts || last || standing !== 'open' ? { standing, attempts, last } : undefined;
}

export function showRecord(task: DescentTask, record?: TaskRecord): void {
  if (isPassed(record) && !task.passed) task.passed = true;
  if (isHelped(record) && !task.revealed) task.revealed = true;
  if ((record?.attempts ?? 0) > task.usedAttempts) task.usedAttempts = record!.attempts!;
  if (record?.last) task.lastAnswer = record.last[1];
}
