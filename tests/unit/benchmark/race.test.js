import { afterEach, expect, it, vi } from 'vitest';
import { verdict } from '../../../demo/benchmark/contenders.ts';
import { gapBetween, race, summarize, Timed } from '../../../demo/benchmark/race.ts';

const effort = { batchMs: 10, warmUpMs: 0, rounds: 5, patienceMs: Infinity };

/** A clock that moves only when a contender says so. */
function fakeClock() {
  let time = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => time);
  return (ms) => void (time += ms);
}

afterEach(() => vi.restoreAllMocks());

it('times calls, promises, jobs and contenders that keep their own time', async () => {
  const spend = fakeClock();
  const { timings, gaps } = await race(
    {
      call: () => (spend(0.25), 8),
      promise: async () => (spend(3), 8),
      *job() {
        for (let slice = 0; slice < 4; slice++) yield spend(20);
        return 8;
      },
      own: () => (spend(16), new Timed(2, 10)),
    },
    effort,
  );
  expect(Object.values(timings).map(({ median }) => median)).toEqual([0.25, 3, 80, 2]);
  expect(timings.call.batch).toBeGreaterThanOrEqual(40);
  expect(gaps).toEqual({ call: 0, promise: 0, job: 0, own: 0.25 });
});

it('interleaves the rounds, and starts each with the next contender', async () => {
  const spend = fakeClock();
  let order = '';
  const named = (name) => () => ((order += name), spend(10), 1);
  await race({ a: named('a'), b: named('b'), c: named('c') }, { ...effort, rounds: 3 });
  expect(order).toBe('abc' + 'abc' + 'bca' + 'cab');
});

it('lengthens the batch of a contender that speeds up after its warm-up', async () => {
  const spend = fakeClock();
  let calls = 0;
  const { timings } = await race({ late: () => (spend(calls++ ? 1 / 64 : 20), 1) }, effort);
  expect(timings.late).toMatchObject({ median: 1 / 64, batch: 512 });
});

it('never takes NaN, a missing part or another length for agreement', () => {
  expect(gapBetween({ w: [1, 4], extra: 1 }, { w: [1, 5] })).toBe(0.2);
  for (const wrong of [{ w: [1, NaN] }, { w: [1] }, {}, undefined])
    expect(gapBetween(wrong, { w: [1, 5] })).toBe(Infinity);
  expect(gapBetween({ outcome: 'diverged' }, { outcome: 'converged' })).toBe(Infinity);
});

it('judges WebAssembly against the faster JavaScript, with ties', () => {
  const result = (size, plain, js, simd) => ({
    size,
    agrees: true,
    timings: { plain: summarize([plain]), js: summarize([js]), simd: summarize([simd]) },
  });
  const results = [
    result(10, 1, 9, 2),
    result(100, 9, 1.05, 1),
    result(1000, 2, 2, 1),
    result(10_000, 2, 2, 1),
  ];
  expect(verdict(results, 'points')).toBe(
    'SIMD WASM loses at 10, ties at 100 and wins from 1,000 to 10,000 points.',
  );
});
