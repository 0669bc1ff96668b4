// Polynomials at the edge of double precision: each answer is right, or there is none.
import { expect, test } from 'vitest';
import { expectNear, finish, onEveryBackend, random } from './support.js';

/** The least of mean squared error + λ·Σw², exactly, for whole numbers: by Bareiss's elimination. */
function leastLoss(x, y, degree, lambda = 0) {
  const columns = Array.from({ length: degree + 1 }, (_, power) =>
    x.map((value) => BigInt(value) ** BigInt(power)),
  ).concat([y.map(BigInt)]);
  const rows = columns.map((one) =>
    columns.map((other) => one.reduce((sum, value, i) => sum + value * other[i], 0n)),
  );
  for (let power = 1; power <= degree; power++) rows[power][power] += BigInt(lambda * x.length);
  let pivot = 1n;
  for (let k = 0; k <= degree; pivot = rows[k][k], k++)
    for (let i = k + 1; i < rows.length; i++)
      rows[i] = rows[i].map((cell, j) => (cell * rows[k][k] - rows[i][k] * rows[k][j]) / pivot);
  return Number((rows.at(-1).at(-1) << 80n) / pivot) / 2 ** 80 / x.length;
}

const spreads = {
  even: (u) => 600 * u,
  years: (u) => 1960 + 60 * u,
  ages: (u) => 18 + 62 * u,
  skewed: (u) => 1000 * Math.exp(5 * u * u),
  clustered: (u, i) => [100, 500, 10_000][i % 3] + 30 * u,
  doses: (_, i) => [0, 1, 2, 5, 10, 20, 50, 100][i % 8],
  'far apart': (_, i) => [0, 1, 10, 100, 1000][i % 5],
  'one far out': (u, i) => (i === 3 ? 99_900 : 1000 * u),
};

const cases = Object.entries(spreads).flatMap(([name, spread]) =>
  [15, 40].map((count) => {
    const next = random(count);
    const x = Array.from({ length: count }, (_, i) => Math.round(spread(next(), i)));
    const y = x.map((value) => Math.round(100 * Math.log(1 + value) + 60 * next()));
    return [name, count, x, y];
  }),
);
const degrees = Array.from({ length: 19 }, (_, i) => i + 2);

const known = new Map();
function exactly(...inputs) {
  const key = JSON.stringify(inputs);
  if (!known.has(key)) known.set(key, leastLoss(...inputs));
  return known.get(key);
}

onEveryBackend('a polynomial', (engine) => {
  /** Checks each degree that has a best fit. The others must say why, and the lowest must have one. */
  function eachFit(options, check) {
    for (const degree of degrees) {
      const problem = engine.problem({ ...options, model: 'polynomial', degree });
      const [best, obstacle] = [problem.best(), finish(problem.jobs.obstacle())?.kind];
      if (best) check({ problem, degree, best, obstacle });
      else expect([degree > 3, obstacle]).toEqual([true, 'ill-conditioned']);
      problem.dispose();
    }
  }

  test.each(cases)('has its least squares on x %s, %d points', (_, count, x, y) => {
    const places = new Set(x).size;
    eachFit({ x, y }, ({ problem, degree, best, obstacle }) => {
      expectNear(best.loss, exactly(x, y, Math.min(degree, places - 1)), 1e-4, 0);
      expect([best.unique, obstacle]).toEqual(
        degree < places ? [true, undefined] : [false, 'few-points'],
      );
      if (degree < Math.min(places, count - 1))
        expect(problem.statistics().standardErrors).toBeDefined();
    });
  });

  test.each(cases)('has its least ridge loss on x %s, %d points', (_, __, x, y) => {
    eachFit({ x, y, penalty: 'l2', lambda: 1 }, ({ degree, best }) =>
      expectNear(best.loss, exactly(x, y, degree, 1), 1e-4, 0),
    );
  });

  test.each(cases)('has a lasso fit that no other beats on x %s, %d points', (_, __, x, y) => {
    let lower = Infinity;
    eachFit({ x, y, penalty: 'l1', lambda: 0.1 }, ({ problem, degree, best, obstacle }) => {
      const plain = engine.problem({ x, y, model: 'polynomial', degree });
      const rival = plain.best();
      plain.dispose();
      const bound = Math.min(lower, rival ? problem.loss(rival) : Infinity);
      expect(best.loss).toBeLessThanOrEqual(bound * (1 + 1e-4));
      expect(obstacle).toBeUndefined();
      lower = best.loss;
    });
  });

  test.each([0, 5, 1e12])('fits y around %d, whether that is level or not', (level) => {
    const x = [1, 2, 3, 4, 5, 6];
    for (const rises of [x.map(() => 0), x.map((value) => value ** 2), [3, 1, 4, 1, 5, 9]]) {
      const y = rises.map((rise) => level + rise);
      const best = engine.problem({ x, y, model: 'polynomial' }).best();
      expectNear(best.loss, exactly(x, y, 2), 1e-3, 0);
    }
  });

  test('whose minimum cannot be worked out is not said to have none', () => {
    const x = Array.from({ length: 10 }, (_, i) => 2011 + i);
    const y = [3, 5, 4, 6, 8, 7, 9, 12, 11, 15];
    const problem = engine.problem({ x, y, model: 'polynomial', degree: 6 });
    expect(problem.best()).toBeUndefined();
    expect(problem.descend().reason).toBeUndefined();
    expect(finish(problem.jobs.diagnose()).cause).toBe('unknown');
  });

  test('keeps the tiny weights that ridge leaves in tiny units', () => {
    const x = [1e-7, 2e-7, 3e-7];
    const y = [1e-9, 3e-9, 8e-9];
    const problem = engine.problem({ x, y, model: 'polynomial', penalty: 'l2', lambda: 1 });
    // The penalty is all the curvature there is, so the weight is x's covariance with y.
    for (const { parameters } of [problem.best(), problem.fitsByDegree()[1]])
      expectNear(parameters.w1, 7e-16 / 3, 1e-6, 0);
  });
});
