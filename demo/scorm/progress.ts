// What a student has done, as the LMS stores it in `cmi.suspend_data`. It must stay readable for ever.

/** `revealed`: the solution was seen. `helped`: passed after that, for half marks. */
const marks = { revealed: 0, helped: 0.5, passed: 1 };

export type Standing = keyof typeof marks;

/** By each task's key. A task that is absent is still open. */
export type Progress = Map<string, Standing>;

export const isPassed = (standing?: Standing): boolean => !!standing && marks[standing] > 0;

export const writeProgress = (progress: Progress): string =>
  JSON.stringify({ v: 1, tasks: Object.fromEntries(progress) });

/** What cannot be read counts as not yet done; the stored score is kept apart from it. */
export function readProgress(stored: string): Progress {
  try {
    const { v, tasks } = JSON.parse(stored) as { v: unknown; tasks: Record<string, Standing> };
    const entries = v === 1 ? Object.entries(tasks) : [];
    return new Map(entries.filter(([, standing]) => Object.keys(marks).includes(standing)));
  } catch {
    return new Map();
  }
}

/** From 0 to 100, every task counting alike. */
export function scoreOf(progress: Progress, keys: string[]): number {
  const earned = keys.reduce((sum, key) => sum + marks[progress.get(key) ?? 'revealed'], 0);
  return Math.round((100 * earned) / keys.length);
}
