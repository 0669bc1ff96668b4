// What the races come to, in sentences.
import { gain, rivalOf, standing } from './contenders.js';
import { count, times } from './format.js';
import { models } from './models.js';
import { programme, type Result, type Subject } from './programme.js';
import { geometricMean } from './race.js';

/** On fewer points a race mostly times the call, which has a figure of its own. */
const headlineFrom = 1000;

const isOnData = ({ group }: Subject) => group in models;
const isHeadline = (subject: Subject) => isOnData(subject) && subject.size >= headlineFrom;

/** The races that the three headline figures average. */
export const headlineRaces = (results: Result[]): Result[] =>
  results.filter((result) => isHeadline(result) && result.agrees);

/** Says which races the headline figures cover. */
export function coverage(results: Result[]): string {
  const counted = headlineRaces(results);
  const planned = programme.filter(isHeadline).length;
  const from = `from ${count(headlineFrom)} points up`;
  if (!counted.length) return `Each figure will be a geometric mean over the races ${from}.`;
  const scope =
    counted.length === planned
      ? `every loss and job ${from}`
      : `only ${counted.length} of the ${planned} races ${from}, the largest on ${count(Math.max(...counted.map(({ size }) => size)))} points`;
  return `Each figure is a geometric mean over ${scope}, with the least and the greatest below it.`;
}

const tally = (races: Result[], word: string) =>
  races.filter((race) => standing(race) === word).length;

const score = (races: Result[]) =>
  `wins ${tally(races, 'wins')} of ${races.length} and loses ${tally(races, 'loses')}`;

/**
 * When SIMD WebAssembly beats the faster JavaScript: from the size after which it always wins most
 * races.
 */
export function overall(results: Result[]): string {
  // A size counts once all of its races have run: the first few are no fair sample of it.
  const run = results.filter(isOnData);
  const planned = programme.filter(isOnData);
  const countAt = (all: Subject[], size: number) => all.filter((one) => one.size === size).length;
  const races = run.filter(
    ({ size, agrees }) => agrees && countAt(run, size) === countAt(planned, size),
  );
  if (!races.length) return '';
  const sizes = [...new Set(races.map(({ size }) => size))].sort((a, b) => a - b);
  const winsMost = (size: number) => {
    const atSize = races.filter((race) => race.size === size);
    return tally(atSize, 'wins') > atSize.length / 2;
  };
  const first = sizes.find((_, index) => sizes.slice(index).every(winsMost));
  const largest = sizes.at(-1)!;
  const scope =
    run.length < planned.length
      ? `As far as it has run, up to ${count(largest)} points`
      : 'On this device';
  const subject = `${scope}, SIMD WebAssembly`;
  if (!first) {
    return `${subject} does not win most races at ${count(largest)} points. In all it ${score(races)}.`;
  }
  const above = races.filter(({ size }) => size >= first);
  const below = races.filter(({ size }) => size < first);
  const speed = geometricMean(
    above.map((race) => gain(race, { from: rivalOf(race), to: 'simd' })!),
  );
  const stretch =
    first < largest ? `from ${count(first)} to ${count(largest)}` : `at ${count(first)}`;
  return [
    `${subject} wins most races ${stretch} points: it ${score(above)}, at ${times(speed)} the speed of the faster JavaScript on average.`,
    below.length ? ` On fewer points it ${score(below)}.` : '',
  ].join('');
}
