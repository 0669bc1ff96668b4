// Times contenders against each other. The page and `npm run bench` both measure with this.

/** Does the work once and gives its answer: at once, as a promise, or as a job in slices. */
export type Contender = () => unknown;

/** The answer of a contender that keeps its own time, to leave out its wait for a frame. */
export class Timed {
  constructor(
    readonly ms: number,
    readonly answer: unknown,
  ) {}
}

/** Milliseconds for one call. `low` and `high` are the quartiles of the rounds. */
export interface Timing {
  median: number;
  low: number;
  high: number;
  /** Calls in the last round. */
  batch: number;
  rounds: number[];
}

export interface Outcome<Name extends string = string> {
  timings: Partial<Record<Name, Timing>>;
  /** How far each answer is from the first contender's, as a share of its largest number. */
  gaps: Partial<Record<Name, number>>;
}

export interface Effort {
  /** The least time for a batch of calls, and for a contender's warm-up. */
  batchMs: number;
  warmUpMs: number;
  leastBatch?: number;
  rounds: number;
  /** Once a race has taken this long, three rounds are enough. */
  patienceMs: number;
  signal?: AbortSignal;
}

const now = () => performance.now();

/** A message lets the page breathe, and unlike a timer is not slowed in a background tab. */
export const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

/** The smallest step of the clock, in milliseconds. Browsers coarsen it on purpose. */
export function clockTick(): number {
  const steps = Array.from({ length: 5 }, () => {
    const from = now();
    let to = from;
    while (to === from) to = now();
    return to - from;
  });
  return +Math.min(...steps).toPrecision(2);
}

export function summarize(rounds: number[], batch = 1): Timing {
  const sorted = [...rounds].sort((a, b) => a - b);
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => {
    const at = share * (sorted.length - 1);
    return sorted[Math.floor(at)] + (at % 1) * (sorted[Math.ceil(at)] - sorted[Math.floor(at)]);
  });
  return { median, low, high, batch, rounds };
}

export const geometricMean = (ratios: number[]): number =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

/** Answers are numbers, lists or records. Infinity where they differ in anything but numbers. */
export function gapBetween(answer: unknown, reference: unknown): number {
  if (typeof reference === 'number') return gapBetween([answer], [reference]);
  if (typeof reference !== 'object') return answer === reference ? 0 : Infinity;
  if (typeof (reference as number[])[0] !== 'number') {
    const parts = Object.entries(reference as object);
    return Math.max(...parts.map(([key, part]) => gapBetween(Object(answer)[key], part)));
  }
  const [ours, theirs] = [answer, reference] as ArrayLike<number>[];
  if (ours?.length !== theirs.length) return Infinity;
  let gap = 0;
  let size = 0;
  for (let i = 0; i < theirs.length; i++) {
    gap = Math.max(gap, Math.abs(ours[i] - theirs[i]));
    size = Math.max(size, Math.abs(theirs[i]));
  }
  return Number.isNaN(gap) ? Infinity : gap && gap / size;
}

const isJob = (value: unknown): value is Generator =>
  typeof (value as Generator | undefined)?.next === 'function';

/** The longest that a job holds the page. The clock stops while it pauses. */
const sliceMs = 30;

async function timeBatch(contender: Contender, calls: number, signal?: AbortSignal) {
  await nextTask();
  signal?.throwIfAborted();
  let answer: unknown;
  let spent = 0;
  let from = now();
  for (let call = 0; call < calls; call++) {
    answer = contender();
    if (typeof answer !== 'object') continue;
    if (answer instanceof Promise) answer = await answer;
    if (answer instanceof Timed) {
      spent += answer.ms;
      answer = answer.answer;
      from = now();
    } else if (isJob(answer)) {
      const job = answer;
      let step = job.next();
      for (; !step.done; step = job.next()) {
        if (now() - from < sliceMs) continue;
        spent += now() - from;
        await nextTask();
        if (signal?.aborted) job.throw(signal.reason);
        from = now();
      }
      answer = step.value;
    }
  }
  return { ms: spent + now() - from, answer };
}

/** Warms each contender up, sizes its batch, and then times them in turn, round after round. */
export async function race<Name extends string>(
  contenders: Partial<Record<Name, Contender>>,
  { batchMs, warmUpMs, rounds, patienceMs, leastBatch = 1, signal }: Effort,
): Promise<Outcome<Name>> {
  const began = now();
  const runners = [];
  for (const [name, contender] of Object.entries(contenders) as [Name, Contender][]) {
    const warmAt = now() + warmUpMs;
    const first = await timeBatch(contender, 1, signal);
    let batch = leastBatch;
    for (let { ms } = first; ms < batchMs || now() < warmAt;) {
      if (ms < batchMs) batch = Math.ceil(batch * Math.min((1.2 * batchMs) / ms, 8));
      ({ ms } = await timeBatch(contender, batch, signal));
    }
    runners.push({ name, contender, batch, answer: first.answer, times: [] as number[] });
  }

  for (let round = 0; round < rounds && (round < 3 || now() - began < patienceMs); round++) {
    // Each round starts with the next contender, so that none always inherits another's garbage.
    for (let turn = round; turn < round + runners.length; turn++) {
      const runner = runners[turn % runners.length];
      const time = async () => (await timeBatch(runner.contender, runner.batch, signal)).ms;
      let ms = await time();
      // Code can be optimized after its warm-up, and then be too quick for the clock.
      for (; ms < 0.75 * batchMs; ms = await time()) runner.batch *= 2;
      runner.times.push(ms / runner.batch);
    }
  }

  const outcome: Outcome<Name> = { timings: {}, gaps: {} };
  for (const { name, times, batch, answer } of runners) {
    outcome.timings[name] = summarize(times, batch);
    outcome.gaps[name] = gapBetween(answer, runners[0].answer);
  }
  return outcome;
}
