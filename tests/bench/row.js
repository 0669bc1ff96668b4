// A row of the table is `{ work, against, target, measure }`. `measure` resolves to the figure that
// is held to the target, the details behind it and, for a race, our time; or to `{ missing }`, with the reason.
import { duration, spread } from '../../demo/benchmark/format.ts';
import { race } from '../../demo/benchmark/race.ts';

export const atLeast = (bound, unit = '×') => ({ bound, unit, most: false });
export const atMost = (bound, unit = '×') => ({ bound, unit, most: true });

export const thorough = { batchMs: 10, warmUpMs: 100, rounds: 11, patienceMs: 1500 };
/** For rows that are made of many races. */
export const brisk = { batchMs: 3, warmUpMs: 20, rounds: 5, patienceMs: 200 };

export const written = (timing) => `${duration(timing.median)} ${spread(timing)}`;

/** A contender named "bare …" does only a part of our work, to show what bounds it. It is no peer. */
const isBare = (name) => name.startsWith('bare ');

/** The timings of a race whose answers agree. `tolerance` is a number, or one for each name. */
export async function agreed(contenders, tolerance = 1e-9, effort = thorough) {
  const { timings, gaps } = await race(contenders, effort);
  for (const [name, gap] of Object.entries(gaps)) {
    const allowed = typeof tolerance === 'number' ? tolerance : (tolerance[name] ?? 1e-9);
    if (!(gap <= allowed || isBare(name)))
      throw new Error(`The answer of ${name} is off by ${gap}.`);
  }
  return timings;
}

/** How many times faster `ours` is than the fastest of the others. */
export function lead({ ours, ...peers }) {
  const fastest = Math.min(
    ...Object.keys(peers).map((name) => (isBare(name) ? Infinity : peers[name].median)),
  );
  const others = Object.entries(peers).map(([name, timing]) => `${name} ${written(timing)}`);
  const details = [written(ours), ...others].join('; ');
  return { figure: fastest / ours.median, time: duration(ours.median), details };
}

/** The worst of some named measurements. */
export async function worstOf(measures, { most }) {
  const results = [];
  for (const [name, measure] of Object.entries(measures)) {
    const result = await measure().catch((cause) => {
      throw new Error(`${name}: ${cause.message}`, { cause });
    });
    results.push({ ...result, details: `${name}: ${result.details}` });
  }
  results.sort((a, b) => (most ? b.figure - a.figure : a.figure - b.figure));
  return { ...results[0], all: results };
}
