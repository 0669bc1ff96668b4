// What a student has done, as the LMS stores it in `cmi.suspend_data`. It must stay readable for ever.

/** From least to most. `revealed`: the solution was seen. `helped`: passed after that. */
const marks = { revealed: 0, helped: 0.5, passed: 1 };

export type Standing = keyof typeof marks;

/** An object, so that a field can be added without a new version. */
export interface TaskRecord {
  standing: Standing;
}

/** By each task's key. A task that is absent is still open. */
export type Progress = Map<string, TaskRecord>;

/** What a task is filed under in each version. Version 1 took no account of the task's data. */
export interface TaskKeys {
  v1: string;
  v2: string;
}

const markOf = (record?: TaskRecord): number => (record ? marks[record.standing] : 0);

export const isPassed = (record?: TaskRecord): boolean => markOf(record) > 0;

export const writeProgress = (progress: Progress): string =>
  JSON.stringify({ v: 2, tasks: Object.fromEntries(progress) });

/**
 * The records of the given tasks, by their latest keys. Those of tasks that have left the package
 * are dropped, so what is stored cannot grow without end. What cannot be read is not yet done.
 */
export function readProgress(stored: string, keys: TaskKeys[]): Progress {
  try {
    const { v, tasks } = JSON.parse(stored) as { v: unknown; tasks: Record<string, unknown> };
    const records = keys.map(({ v1, v2 }) => {
      const record = v === 1 ? { standing: tasks[v1] } : v === 2 && tasks[v2];
      return [v2, record as TaskRecord] as const;
    });
    return new Map(records.filter(([, record]) => Object.keys(marks).includes(record?.standing)));
  } catch {
    return new Map();
  }
}

/** Takes in whatever is better in `other`, and returns whether anything was. */
export function mergeProgress(progress: Progress, other: Progress): boolean {
  const better = [...other].filter(
    ([key, record]) => !progress.has(key) || markOf(record) > markOf(progress.get(key)),
  );
  for (const [key, record] of better) progress.set(key, record);
  return better.length > 0;
}

/** From 0 to 100, every task counting alike. With no tasks, there is nothing left to earn. */
export function scoreOf(progress: Progress, count: number): number {
  const earned = [...progress.values()].reduce((sum, record) => sum + markOf(record), 0);
  return count ? Math.round((100 * earned) / count) : 100;
}
