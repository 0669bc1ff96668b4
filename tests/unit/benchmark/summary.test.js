import { expect, test } from 'vitest';
import { programme } from '../../../demo/benchmark/programme.ts';
import { coverage, overall } from '../../../demo/benchmark/summary.ts';

const timing = (median) => ({ median, low: median, high: median });

/** The whole programme, with JavaScript at 6 ms and SIMD as given for each size. */
const resultsWith = (simdAt) =>
  programme.map((race) => ({
    ...race,
    agrees: true,
    timings: { plain: timing(9), js: timing(6), simd: timing(simdAt(race.size)) },
  }));

test('says from which size WebAssembly wins, by how much, and what happens below', () => {
  const results = resultsWith((size) => ({ 10: 12, 100: 6 })[size] ?? 2);
  expect(overall(results)).toBe(
    'On this device, SIMD WebAssembly wins most races from 1,000 to 1,000,000 points: it wins 96 of 96 and loses 0, ' +
      'at 3× the speed of the faster JavaScript on average. On fewer points it wins 0 of 48 and loses 24.',
  );
  expect(coverage(results)).toContain('over every loss and job from 1,000 points up');
});

test('claims no win that does not last to the largest size', () => {
  expect(overall(resultsWith((size) => (size === 100 ? 2 : 12)))).toBe(
    'On this device, SIMD WebAssembly does not win most races at 1,000,000 points. ' +
      'In all it wins 24 of 144 and loses 120.',
  );
});

test('a stopped run speaks only of the races that it ran', () => {
  const results = resultsWith(() => 2).slice(0, 50);
  expect(overall(results)).toMatch(
    /^As far as it has run, up to 100 points, .* from 10 to 100 points: it wins 48 of 48/,
  );
  expect(coverage(results)).toContain(
    'only 2 of the 96 races from 1,000 points up, the largest on 1,000 points',
  );
  expect(overall(results.slice(0, 23))).toBe('');
});

test('a race whose answers differ is not counted', () => {
  const results = resultsWith(() => 2);
  results[100].agrees = false;
  expect(overall(results)).toContain('wins 143 of 143');
  expect(coverage(results)).toContain('only 95 of the 96');
});
