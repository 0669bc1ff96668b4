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
  /** The last answer, after a number that grows with each new one, by which tabs tell the later. */
  last?: [turn: number, answer: string];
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

/** SCORM 1.2 holds 4,096 characters, of which a resend needs one. */
const longestSuspendData = 4095;

/** In ASCII, so that it is as long for an LMS that counts bytes. */
const asciiJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Where `room` is short, whole answers are left out, the longest first. Standings and tries never are. */
export function writeProgress(progress: Progress, room = longestSuspendData): string {
  const tasks = structuredClone(Object.fromEntries(progress));
  const size = ({ last }: TaskRecord) => (last ? asciiJson(last).length : 0);
  const written = () => asciiJson({ v: 2, tasks });
  for (const record of Object.values(tasks).sort((one, other) => size(other) - size(one))) {
    if (written().length <= room) break;
    delete record.last;
  }
  return written();
}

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
    for (const [, record] of known) {
      const { attempts, last } = record;
      if (!Number.isSafeInteger(attempts)) delete record.attempts;
      if (!Number.isSafeInteger(last?.[0]) || typeof last?.[1] !== 'string') delete record.last;
    }
    return new Map(known);
  } catch {
    return new Map();
  }
}

/** Whether one record has the later answer. Two tabs that answered at once agree on one by its text. */
function isLater(one: TaskRecord, other?: TaskRecord): boolean {
  const [turn, answer] = one.last ?? [0, ''];
  const [otherTurn, otherAnswer] = other?.last ?? [0, ''];
  const lead = (one.attempts ?? 0) - (other?.attempts ?? 0) || turn - otherTurn;
  return lead ? lead > 0 : answer > otherAnswer;
}

/** Takes in each better standing, used try and later answer in `other`, and returns whether there was any. */
export function mergeProgress(progress: Progress, other: Progress): boolean {
  let isNew = false;
  for (const [key, theirs] of other) {
    const ours = progress.get(key);
    const isBetter = standings.indexOf(theirs.standing) > standings.indexOf(ours?.standing ?? '');
    const isNewer = isLater(theirs, ours);
    if (!isBetter && !isNewer) continue;
    const { attempts, last } = isNewer || !ours ? theirs : ours;
    const merged = { ...(isBetter ? theirs : ours!), attempts, last };
    if (!attempts) delete merged.attempts;
    if (!last) delete merged.last;
    progress.set(key, merged);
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
