// Fits at the edge of double precision: each answer is right, or there is none.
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

onEveryBackend('in large units', (engine) => {
  const obstacleOf = (options) => finish(engine.problem(options).jobs.obstacle())?.kind;
  const prices = [1.2e6, 2.5e6, 3.1e6, 4e6, 6.5e6, 7.2e6, 8.8e6, 9.9e6];
  const months = (unit) => prices.map((_, i) => unit * (1.7e9 + 2_592_000 * i));
  const classes = [0, 0, 0, 0, 1, 1, 1, 1];

  // To five digits only the two points beside the boundary count, so it lies midway and the slope solves one equation.
  test.each([
    ['prices', prices, 0.01],
    ['seconds', months(1), 1],
    ['milliseconds', months(1000), 1e-4],
  ])('a penalty gives separable classes a best fit on %s', (_, x, lambda) => {
    const half = (x[4] - x[3]) / 2;
    for (const penalty of ['l2', 'l1']) {
      let w = 1 / half;
      for (let round = 0; round < 50; round++)
        w = Math.log(half / 4 / (penalty === 'l2' ? 2 * lambda * w : lambda) - 1) / half;
      const best = engine.problem({ x, y: classes, model: 'logistic', penalty, lambda }).best();
      expectNear([best.w, -best.b / best.w], [w, x[3] + half], 1e-5, 0);
    }
  });

  test.each(['mse', 'huber', 'mae'])(
    'ridge gives identical columns one weight under %s',
    (loss) => {
      const [other, y] = [
        [5, 2, 7, 6, 8, 9, 1, 4],
        [5, 12, 2, 15, 1, 14, 7, 3],
      ];
      for (const twin of [prices, months(1), months(1000)]) {
        const options = { x: [twin, twin, other], y, loss, penalty: 'l2', lambda: 0.01 };
        const { w1, w2 } = engine.problem(options).best().parameters;
        expectNear(w1, w2, 1e-8, 0);
      }
    },
  );

  test('ridge shares the weights of large and small repeats in proportion', () => {
    const small = [15, 0.154, 16.2, 3.82, 1.46, 1.26, 7, 2];
    const times = [20, 16, 1, 27, 8, 29, 3, 11].map((day) => 1.7e12 + 86_400_123 * day);
    const extras = [3, 1, 4, 1, 5, 9, 2, 6].map((share) => share * 1e6);
    const totals = prices.map((price, i) => price + extras[i]);
    const x = [times, times, small, small.map((value) => 2 * value), prices, extras, totals];
    const y = [5, 12, 2, 15, 1, 14, 7, 3];
    const best = engine.problem({ x, y, penalty: 'l2', lambda: 0.01 }).best();
    const { w1, w2, w3, w4, w5, w6, w7 } = best.parameters;
    expectNear([w1, 2 * w3, w5 + w6], [w2, w4, w7], 1e-7, 0);
  });

  test('a small loss on timestamps is not taken for rounding', () => {
    const x = prices.map((_, i) => 1.7e12 + i);
    const y = x.map((_, i) => 3 * i + 0.01 * (i % 2));
    expectNear(engine.problem({ x, y }).best().loss, 1e-4 / 4.2, 1e-6, 0);
  });

  test('low degrees are fitted on years, and a perfect parabola on timestamps', () => {
    const y = [31, 39, 34, 48, 56, 51, 63, 74, 69, 82, 61, 88];
    const years = y.map((_, i) => 2010 + i);
    const quartic = engine.problem({ x: years, y, model: 'polynomial', degree: 4 });
    expectNear(quartic.best().loss, exactly(years, y, 4), 1e-4, 0);
    const hours = { x: y.map((_, i) => 1.7e9 + 3600 * i), y: y.map((_, i) => i * i) };
    expect(engine.problem({ ...hours, model: 'polynomial' }).best().loss).toBe(0);
  });

  test('a level loss is not blamed on columns whose weights a penalty has settled', () => {
    const [x, y] = [
      [
        [1, 2, 3, 4],
        [1, 2, 3, 4],
        [3, 1, 4, 2],
      ],
      [2, 5, 4, 9],
    ];
    for (const penalty of ['l2', 'l1']) {
      const options = { x, y, loss: 'mae', penalty, lambda: 5 };
      expect([engine.problem(options).best().unique, obstacleOf(options)]).toEqual([
        false,
        undefined,
      ]);
    }
  });

  test('an exponential has no best fit where it can only approach the best line', () => {
    // The line's errors are a pure cubic, so any bend costs three times what it gains.
    const options = { x: [1, 2, 3, 4], y: [1.5, 3.5, 3.5, 5.5], model: 'a*exp(-k*x)+c' };
    expect(obstacleOf({ ...options, parameters: ['a', 'k', 'c'] })).toBe('falls');
  });

  test('y that is all 0 has a least loss of 0', () => {
    const options = { x: [prices, months(1)], y: prices.map(() => 0), loss: 'mae', penalty: 'l1' };
    expect(engine.problem(options).best().loss).toBe(0);
  });
});
