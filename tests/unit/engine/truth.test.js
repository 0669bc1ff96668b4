// TRIALS=100 runs a hundred times as many, and prints the counts.
import { expect, test } from 'vitest';
import { engines } from './support.js';
import { checkDescent, faultsOfBest, trialFor } from './trials.js';

const scale = Number(process.env.TRIALS ?? 1);
const timeout = 120_000 * scale;

/** Each seed goes to the next backend. */
function* trials(count) {
  for (let seed = 0; seed < count * scale; seed++) yield [seed, engines[seed % 3], trialFor(seed)];
}

test('in any units, the best is the lowest, and is the same curve', { timeout }, () => {
  const faults = [];
  for (const [seed, engine, trial] of trials(120))
    faults.push(...faultsOfBest(engine, trial).map((fault) => `seed ${seed}: ${fault}`));
  expect(faults).toEqual([]);
});

// Found by longer runs.
test.for([4305, 7134, 11625])('the best of seed %i is the lowest', (seed) => {
  expect(faultsOfBest(engines[seed % 3], trialFor(seed))).toEqual([]);
});

test.for([1261, 1785, 1972, 3058, 4844, 6189, 8882])(
  'the descent of seed %i is told truly',
  (seed) => {
    expect(checkDescent(engines[seed % 3], trialFor(seed)).faults).toEqual([]);
  },
);

test('every outcome is true, and every piece of advice works', { timeout }, () => {
  const faults = [];
  const counts = {};
  for (const [seed, engine, trial] of trials(90)) {
    const { faults: found, tally } = checkDescent(engine, trial);
    faults.push(...found.map((fault) => `seed ${seed}: ${fault}`));
    counts[tally] = (counts[tally] ?? 0) + 1;
  }
  if (scale > 1) console.table(Object.fromEntries(Object.entries(counts).sort()));
  expect(faults).toEqual([]);
  expect(Object.keys(counts).length).toBeGreaterThan(10);
});
