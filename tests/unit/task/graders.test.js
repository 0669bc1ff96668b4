import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { leastSquares, mean, meanSquaredError } from '../../support/by-hand.js';
import { expectError, finish, houses, outlier, town } from '../engine/support.js';
import { contextOf, mark, passes, points, verdict } from './support.js';

const years = points('2015,3.1 2016,3.4 2017,3.3 2018,3.9 2019,4.2 2020,4.4');
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 12, numRuns: 150 });

const unit = fc.integer({ min: -9, max: 9 }).map((power) => 10 ** power);
const offset = fc.constantFrom(0, 0, 2000, 1e6);
const heights = fc.uniqueArray(fc.integer({ min: -50, max: 50 }), { minLength: 3, maxLength: 8 });
/** A few points in any units, near zero or far from it. */
const anyData = fc.tuple(heights, unit, unit, offset, offset).map(([y, across, up, left, low]) => ({
  x: y.map((_, index) => (left + index + 1) * across),
  y: y.map((height) => (low + height) * up),
}));

describe('a fit', () => {
  test('is not passed by a flat line, however far away the start is', () => {
    const task = { goal: 'fit', data: years, w: 1 };
    expect(passes(task, { w: 0, b: mean(years.y) })).toBe(false);
    expect(passes(task, leastSquares(years))).toBe(true);
  });

  test('is not passed by any line just because y is tiny', () => {
    const task = { goal: 'fit', data: points('1,1e-7 2,3e-7 3,4e-7') };
    expect(passes(task, { w: 0, b: 0 })).toBe(false);
    expect(passes(task, { w: 1.5e-7, b: -0.3e-7 })).toBe(true);
  });

  test('allows 2% of the gap or of the flat line’s loss, in any units', () =>
    check(anyData, fc.constantFrom(0.1, 1, 1000), (data, distance) => {
      const best = leastSquares(data);
      const flat = meanSquaredError(data, { w: 0, b: mean(data.y) });
      // Lifting the best line by d adds d² to its loss.
      const lifted = (by) => ({ w: best.w, b: best.b + by * Math.sqrt(flat) });
      const task = { goal: 'fit', data, ...lifted(distance) };
      const edge = Math.sqrt(0.02) * Math.min(distance, 1);
      expect(passes(task, lifted(0.98 * edge))).toBe(true);
      expect(mark('grade', task, lifted(1.02 * edge))).toEqual(['task-lower', { name: 'b' }]);
    }));

  test('cannot be set on a line that starts at the best, in any units', () =>
    check(anyData, (data) =>
      expectError(() => mark('key', { goal: 'fit', data, ...leastSquares(data) }), 'task-solved'),
    ));

  test('says which way the height is off once the slope will do', () => {
    // This b is below the best one, yet the line lies above the points.
    const w = leastSquares(years).w + 0.005;
    const line = { w, b: mean(years.y) - w * mean(years.x) + 0.5 };
    expect(mark('grade', { goal: 'fit', data: years }, line)).toEqual([
      'task-lower',
      { name: 'b' },
    ]);
  });
});

describe('a number', () => {
  test('passes within 1% and no further, in any units', () =>
    check(anyData, (data) => {
      const best = leastSquares(data);
      const start = { w: 2 * best.w, b: data.y[0] };
      const errors = data.x.map((x, i) => start.w * x + start.b - data.y[i]);
      const rate = 0.3 / mean(data.x.map((x) => 1 + x * x));
      const answers = {
        loss: meanSquaredError(data, start),
        'best-w': best.w,
        'next-w': start.w - rate * 2 * mean(errors.map((e, i) => e * data.x[i])),
      };
      fc.pre(Math.abs(best.w * (data.x[1] - data.x[0])) > 1e-3 * Math.abs(data.y[1] - data.y[0]));
      for (const [ask, right] of Object.entries(answers)) {
        const task = { ask, data, rate, ...start };
        expect(passes(task, [right * 1.009]), ask).toBe(true);
        for (const wrong of [right * 1.012, 0]) expect(passes(task, [wrong]), ask).toBe(false);
      }
    }));

  test('is 0 where only rounding says otherwise, in any units', () =>
    check(unit, unit, offset, fc.constantFrom('mse', 'mae', 'huber'), (across, up, left, loss) => {
      const x = [1, 2, 3, 4].map((v) => (left + v) * across);
      const w = (0.1 * up) / across;
      const through = { x, y: [1, 2, 3, 4].map((v) => 0.1 * (left + v) * up) };
      const tasks = [
        { ask: 'best-b', data: through, loss },
        { ask: 'best-loss', data: through, loss },
        { ask: 'loss', data: through, w, loss },
        { ask: 'best-w', data: { x, y: [0.1, 0.7, 0.7, 0.1].map((v) => v * up) } },
        { ask: 'next-b', data: { x, y: [0.1, 0.2, 0.4, -0.7].map((v) => v * up) }, rate: 0.05 },
        { ask: 'prediction', data: through, w, b: -through.y[2], predict: x[2] },
      ];
      for (const task of tasks) {
        expect(passes(task, [0]), task.ask).toBe(true);
        expect(mark('solve', task).at(-1)[0], task.ask).toBe('The answer is 0.');
      }
    }));

  test.each([
    [{ landscape: 'rosenbrock', w: -1.2, b: 1.5, ask: 'best-loss' }],
    [{ landscape: 'himmelblau', ask: 'best-loss' }],
    [{ landscape: '(w-0.3)^2+(w+b-0.3)^2', w: 2, b: 1, ask: 'best-b' }],
    [{ model: 'w*exp(b*x)', data: points('20,1 40,2 60,4 80,8'), w: 1, ask: 'best-loss' }],
    [{ data: points('1,0.1 2,0.2 3,0.3'), fix: 'w', w: 0.1, ask: 'best-b' }],
    [{ data: points('1,0.4 2,0.4 3,0.2'), fix: 'b', b: 0.3, ask: 'best-w' }],
    [{ model: 'logistic', data: points('-2,0 -1,1 1,0 2,1'), ask: 'best-b' }],
  ])('is 0 for %j', (task) => {
    expect(passes(task, [0])).toBe(true);
    expect(passes(task, [1e-6])).toBe(false);
  });

  test('that is small but real is not 0', () => {
    const data = points('1,1000000.001 2,2000000.001 3,3000000.001');
    expect(passes({ ask: 'best-b', data }, [0])).toBe(false);
    expect(passes({ ask: 'best-b', data }, [0.001])).toBe(true);
  });

  test('that was reached by another method, or in other units, is told so', () => {
    // From (0, 0), plain descent at 0.05 gives w = 1.025.
    const task = { ask: 'next-w', rate: 0.05 };
    expect(verdict({ ...task, optimizer: 'adam' }, [1.025])).toBe('task-method-slip');
    expect(verdict({ ...task, optimizer: 'adam' }, [0.1])).toBe('task-high');
    expect(verdict({ ...task, scaling: 'standardize' }, [1.025])).toBe('task-unscaled');
    expect(verdict({ ...task, scaling: 'standardize' }, [0.12 * Math.sqrt(1.25)])).toBe(
      'task-scaled-units',
    );
    expect(verdict({ ...task, scaling: 'standardize' }, [0.12])).toBe('task-passed');
  });
});

describe('the hint on a rate', () => {
  const ways = { 'task-crawls': 1, 'task-overshoots': -1, 'task-diverges': -1 };
  const tasks = [
    { maxSteps: 300 },
    { scaling: 'standardize', data: years, maxSteps: 20 },
    { optimizer: 'momentum', maxSteps: 300 },
    { optimizer: 'adam', maxSteps: 400 },
    { loss: 'huber', data: outlier, scaling: 'standardize', maxSteps: 100 },
  ].map((task) => ({ goal: 'converge', ...task }));

  test.each(tasks)('leads to a pass, and never against the player’s advice: case %#', (task) => {
    const { problem, descent } = contextOf(task);
    for (const first of [1e-5, 0.003, 0.1197, 30]) {
      let [rate, factor, way] = [first, 4, 0];
      for (let tries = 0; !passes(task, rate); tries++) {
        expect(tries, `from ${first}`).toBeLessThan(40);
        const hinted = ways[verdict(task, rate)];
        for (const steps of [task.maxSteps, undefined]) {
          const { cause } = finish(problem.jobs.diagnose({ ...descent, rate, steps }));
          const told = { 'low-rate': 1, 'high-rate': -1, diverging: -1 }[cause];
          expect(hinted, `${cause} at ${rate}`).toBe(told ?? hinted);
        }
        if (hinted === -way) factor **= 0.5;
        way = hinted;
        rate *= factor ** way;
      }
    }
  });

  test('names no direction where no rate works', () =>
    expect(verdict({ goal: 'converge', data: years, maxSteps: 50 }, 1e-7)).toBe('task-unfinished'));
});

describe('a review', () => {
  const anscombe = {
    x: [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5],
    y: [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68],
  };
  const many = { x: [...town.x, ...town.x], y: [...town.y, ...town.y] };
  test.each([
    [undefined, { goal: 'fit', w: 1 }],
    [undefined, { goal: 'fit', data: years }],
    [undefined, { goal: 'fit', data: outlier, loss: 'mae' }],
    [undefined, { goal: 'fit', landscape: 'rosenbrock', w: -1.2, b: 1.5 }],
    ['too-fine', { goal: 'fit', data: anscombe, w: 0.5, b: 3 }],
    ['too-fine', { goal: 'fit', data: houses, tolerance: 1e-6 }],
    ['too-fine', { goal: 'fit', plot: { height: 1000 } }],
    [undefined, { ask: 'best-w' }],
    ['solved', { ask: 'prediction', predict: 5, b: 180 }],
    [undefined, { ask: 'prediction', predict: 5, w: 1, b: 2 }],
    ['solved', { ask: 'best-w', w: 1.2 }],
    ['solved', { ask: 'best-loss', w: 1.2, b: 0.5 }],
    ['solved', { ask: 'next-w', w: 1, rate: 0.001 }],
    ['too-fine', { ask: 'best-w', fix: 'b', tolerance: 0 }],
    ['unseen', { ask: 'loss', data: many, plot: undefined }],
    [undefined, { goal: 'converge', player: { rate: 0.5 } }],
    ['solved', { goal: 'converge', player: { rate: 0.1 } }],
    ['solved', { goal: 'converge', w: 1.2, b: 0.5 }],
    ['no-answer', { goal: 'converge', maxSteps: 5 }],
    [undefined, { goal: 'diverge', player: {} }],
    ['solved', { goal: 'diverge', player: { rate: 0.5 } }],
  ])('finds %s in case %#', (flaw, task) => expect(mark('review', task)).toBe(flaw));
});
