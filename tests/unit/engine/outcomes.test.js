import { expect, test } from 'vitest';
import {
  end,
  exam,
  expectNear,
  houses,
  onEveryBackend,
  outlier,
  sameSize,
  town,
} from './support.js';

onEveryBackend('outcomes', (engine) => {
  const run = (options, plan) => engine.problem(options).descend(plan);
  const verdict = (...inputs) => {
    const { outcome, reason } = run(...inputs);
    return reason ? `${outcome}: ${reason}` : outcome;
  };

  test('a diverging run stops at its last finite step', () => {
    for (const steps of [undefined, 5000]) {
      const { w, b, loss, outcome, reason } = run(houses, { rate: 1, steps });
      expect([outcome, reason]).toEqual(['diverged', 'overflow']);
      expect([...w, ...b, ...loss].every(Number.isFinite)).toBe(true);
      expect(loss.at(-1)).toBeGreaterThan(1e300);
    }
    expect([1, 2, 10].map((steps) => verdict(houses, { rate: 0.13, steps }))).toEqual(
      Array(3).fill('diverged'),
    );
    expect(verdict(houses, { optimizer: 'momentum', rate: 0.3, steps: 40 })).toBe('diverged');
  });

  test('a given number of steps is taken in full', () => {
    expect(run(houses, { rate: 0.05, steps: 1000 }).w.length).toBe(1001);
    expect([0, 431, 432].map((steps) => verdict(houses, { rate: 0.05, steps }))).toEqual([
      'unfinished',
      'unfinished',
      'converged',
    ]);
  });

  test('a crawl along a valley is told from a rate that is merely small', () => {
    const x = Array.from({ length: 100 }, (_, i) => i + 1);
    expect(verdict({ x, y: x.map((value) => 0.75 * value + 5) }, { rate: 1e-5, steps: 2000 })).toBe(
      'unfinished: valley',
    );
    expect(verdict({ landscape: 'rosenbrock' }, { w: -1.2, b: 1, rate: 1e-3, steps: 500 })).toBe(
      'unfinished: valley',
    );
    expect(verdict(houses, { rate: 1e-5 })).toBe('unfinished');
    expect(verdict(town, { rate: 1e-15 })).toBe('unfinished');
    expect(verdict({ x: town.x.map((value) => value + 1.7e12), y: town.y })).toBe(
      'unfinished: valley',
    );
  });

  test('jitter about a minimum is oscillation', () => {
    for (let seed = 1; seed <= 10; seed++)
      expect(verdict(houses, { optimizer: 'sgd', rate: 0.02, seed })).toBe('oscillating');
    expect(verdict({ ...outlier, loss: 'mae' }, { rate: 0.05 })).toBe('oscillating');
    expect(verdict({ ...outlier, loss: 'huber' }, { rate: 1 })).toBe('oscillating');
    expect(verdict(exam, { rate: 20 })).toBe('oscillating');
  });

  test('any point of a flat bottom will do', () => {
    for (const loss of ['mse', 'huber']) {
      const finished = run({ ...sameSize, loss }, { w: 3, b: 1 });
      const [w, b] = end(finished);
      expect(finished.outcome).toBe('converged');
      expectNear(2 * w + b, 4, 1e-3);
    }
  });

  test('a run with nowhere to go says why', () => {
    expect(verdict({ landscape: 'saddle' }, { w: 0, b: 0 })).toBe('unfinished: saddle');
    expect(verdict({ landscape: 'saddle' }, { w: 1, b: 0 })).toBe('unfinished: saddle');
    expect(verdict({ landscape: 'saddle' }, { w: 1, b: 0.1 })).toBe('unfinished: no-minimum');
    expect(verdict({ ...houses, y: [0, 0, 1, 1], model: 'logistic' })).toBe(
      'unfinished: no-minimum',
    );
    expect(verdict({ x: [], y: [] })).toBe('unfinished: no-minimum');
  });

  test('descent stops where a formula is undefined', () => {
    const options = { landscape: 'sqrt(w)+b^2' };
    expect(verdict(options, { w: 1, rate: 0.3 })).toBe('diverged: undefined');
    expect(run(options, { w: 1, rate: 0.3 }).loss.every(Number.isFinite)).toBe(true);
    expect(run(options, { w: -1 })).toMatchObject({
      w: Float64Array.of(-1),
      loss: Float64Array.of(NaN),
      reason: 'undefined',
    });
  });
});
