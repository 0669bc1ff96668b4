// What a student has done, as the LMS stores it in `cmi.suspend_data`. It must stay readable for ever.

/** From least to most. `open`: only tried. `revealed`: the solution was seen. `helped`: passed after that. */
const marks = { open: 0, revealed: 0, helped: 0.5, passed: 1 };
const standings = Object.keys(marks);

export type Standing = keyof typeof marks;

/** An object, so that a field can be added without a new version. */
export interface TaskRecord {
  standing: Standing;
  /** The tries that were used, where they are limited. */
  attempts?: number;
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

export const isHelped = (record?: TaskRecord): boolean =>
  record?.standing === 'revealed' || record?.standing === 'helped';

/** A task of the package. */
export interface Question extends TaskKeys {
  points: number;
  /** Absent where there is no limit. */
  attempts?: number;
}

/** Whether nothing more can be earned: it is passed, or out of tries. */
export const isFinished = (record: TaskRecord | undefined, { attempts }: Question): boolean =>
  isPassed(record) || (record?.attempts ?? 0) >= (attempts ?? Infinity);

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
    const known = records.filter(([, record]) => standings.includes(record?.standing));
    for (const [, record] of known)
      if (!Number.isSafeInteger(record.attempts)) delete record.attempts;
    return new Map(known);
  } catch {
    return new Map();
  }
}

/** Takes in each better standing and each used try in `other`, and returns whether there was any. */
export function mergeProgress(progress: Progress, other: Progress): boolean {
  let isNew = false;
  for (const [key, theirs] of other) {
    const ours = progress.get(key);
    const isBetter = standings.indexOf(theirs.standing) > standings.indexOf(ours?.standing ?? '');
    const attempts = Math.max(ours?.attempts ?? 0, theirs.attempts ?? 0);
    if (!isBetter && attempts === (ours?.attempts ?? 0)) continue;
    progress.set(key, { ...(isBetter ? theirs : ours!), ...(attempts && { attempts }) });
    isNew = true;
  }
  return isNew;
}

/** From 0 to 100, each task counting by its points. With no points, there is nothing left to earn. */
export function scoreOf(progress: Progress, questions: Question[]): number {
  const sum = (share: (key: string) => number) =>
    questions.reduce((total, { v2, points }) => total + points * share(v2), 0);
  const [earned, all] = [sum((key) => markOf(progress.get(key))), sum(() => 1)];
  // Rounding must not give full marks for less.
  return earned < all ? Math.min(Math.round((100 * earned) / all), 99) : 100;
}
