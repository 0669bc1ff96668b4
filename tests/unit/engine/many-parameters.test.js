import fc from 'fast-check';
import { expect, test } from 'vitest';
import { optimizers } from '../../../components/engine/index.js';
import { linearModel } from './reference.js';
import { expectError, expectNear, finish, houses, onEveryBackend, random } from './support.js';

const check = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: 4, numRuns });
const valuesOf = (set) => Object.values(set);
const named = (problem, values) =>
  Object.fromEntries(problem.parameters.map((name, j) => [name, values[j]]));

/** Features or a polynomial, under any loss, scaling and penalty. */
const problems = fc
  .record({
    seed: fc.nat(),
    count: fc.constantFrom(12, 25, 131, 300),
    size: fc.integer({ min: 1, max: 5 }),
    isPolynomial: fc.boolean(),
    loss: fc.constantFrom('mse', 'half-mse', 'rss', 'mae', 'huber', 'log'),
    scaling: fc.constantFrom('none', 'center', 'standardize'),
    penalty: fc.constantFrom(undefined, 'l1', 'l2'),
    lambda: fc.constantFrom(0.003, 0.1, 2),
    shortcuts: fc.constantFrom(true, true, false),
  })
  .map(({ seed, count, size, isPolynomial, ...options }) => {
    const next = random(seed);
    const x = Array.from({ length: size }, (_, j) =>
      Array.from({ length: count }, () => 3 * next() + j - 1),
    );
    const scores = x[0].map((first, i) => first - 0.5 * x.at(-1)[i] ** 2 + size - 1);
    if (options.loss === 'log')
      return {
        ...options,
        x,
        y: scores.map((_, i) => (i < 4 ? 0.5 : +(next() < 0.3 + x[0][i] / 5))),
        model: 'logistic',
      };
    const y = scores.map((score) => score + 3 * (next() - next()));
    return isPolynomial
      ? { ...options, x: x[0], y, model: 'polynomial', degree: size - 1 }
      : { ...options, x, y };
  });

onEveryBackend('many parameters', (engine) => {
  const using = (use) => (options, seed) => {
    const problem = engine.problem(options);
    const next = random(seed);
    use(
      problem,
      linearModel(options),
      problem.parameters.map(() => next() - 0.5),
      options,
    );
    problem.dispose();
  };

  test('the loss, the gradient and each kind of step match the textbook', () =>
    check(
      100,
      problems,
      fc.nat(),
      using((problem, plain, values) => {
        const start = problem.fromScaled(named(problem, values));
        const { loss, scaledGradient } = problem.measure(start);
        expectNear(
          [loss, ...scaledGradient],
          [plain(values).loss, ...plain(values).gradient],
          1e-10,
        );
        for (const optimizer of ['batch', 'sequential', 'nesterov']) {
          const [at, velocity] = [[...values], values.map(() => 0)];
          for (let t = 0; t < 3; t++) {
            const rate = 1e-5 / (1 + t);
            let { gradient } = plain(at);
            for (let j = at.length; j--;) {
              if (optimizer === 'sequential') ({ gradient } = plain(at));
              velocity[j] = 0.9 * velocity[j] + gradient[j];
              at[j] -= rate * (gradient[j] + (optimizer === 'nesterov' ? 0.9 * velocity[j] : 0));
            }
          }
          const run = problem.descend({
            optimizer,
            start,
            rate: 1e-5,
            schedule: '1/(1+t)',
            steps: 3,
          });
          expectNear(
            valuesOf(
              problem.toScaled(
                named(
                  problem,
                  valuesOf(run.parameters).map((row) => row[3]),
                ),
              ),
            ),
            at,
            1e-10,
          );
          expectNear(run.rates, [1e-5, 5e-6, 1e-5 / 3], 1e-12, 0);
        }
      }),
    ));

  test('no step from the best, in any direction, is lower', () =>
    check(
      150,
      problems,
      fc.nat(),
      using((problem, plain, _, options) => {
        const best = problem.best();
        if (!best)
          return expect([options.loss, options.penalty, options.y.length]).toEqual([
            'log',
            undefined,
            12,
          ]);
        const values = valuesOf(problem.toScaled(best));
        expectNear(best.loss, plain(values).loss, 1e-10);
        const next = random(2);
        for (let trial = 0; trial < 60; trial++) {
          const size = 10 ** -(2 + (trial % 4));
          const moved = values.map((value) => value + (next() < 0.5 ? size * (next() - 0.5) : 0));
          expect(plain(moved).loss).toBeGreaterThanOrEqual(best.loss * (1 - 1e-11));
        }
      }),
    ));

  test('each cell of a sweep over any two is the loss there, or the least over the rest', () =>
    check(
      60,
      problems,
      fc.nat(),
      using((problem, plain, values, options) => {
        const names = problem.parameters;
        fc.pre(names.length > 1);
        const [across, up] = [names.at(-1), names[0]];
        const grid = {
          ranges: { [across]: [-1, 2], [up]: [-0.5, 0.5] },
          at: named(problem, values),
          width: 3,
          height: 2,
        };
        const cells = [-0.5, 0.5].flatMap((row) =>
          [-1, 0.5, 2].map((column) => [row, ...values.slice(1, -1), column]),
        );
        expectNear(
          problem.sweep(grid),
          cells.map((cell) => plain(cell).loss),
          1e-10,
        );
        expectNear(
          finish(problem.jobs.cut(named(problem, cells[0]), named(problem, cells[5]), 2)),
          [0, 5].map((cell) => plain(cells[cell]).loss),
          1e-10,
        );
        if (options.scaling !== 'none') return;
        const least = cells.map(
          (cell) =>
            engine.problem({ ...options, fix: { [up]: cell[0], [across]: cell.at(-1) } }).best()
              ?.loss,
        );
        if (!least.includes(undefined))
          expectNear(problem.sweep({ ...grid, others: 'best' }), least, 1e-9);
      }),
    ));

  test('every optimizer gets most of the way by default, and what is said of it is true', () =>
    check(
      60,
      problems,
      fc.nat(),
      using((problem, plain, values, options) => {
        const optimizer = optimizers[Math.floor((values[0] + 0.5) * optimizers.length)];
        const best = problem.best();
        fc.pre(
          best && !(optimizer === 'newton' && (options.loss === 'mae' || options.penalty === 'l1')),
        );
        const run = problem.descend({ optimizer });
        expect(run.outcome).not.toBe('diverged');
        if (run.outcome === 'converged')
          expect(run.loss.at(-1)).toBeLessThanOrEqual(best.loss * 1.0001);
        if (optimizer === 'newton') expect(run.outcome).toBe('converged');
        expect(Math.min(...run.loss.slice(-1000))).toBeLessThanOrEqual(run.loss[0] * 1.05);
      }),
    ));

  test('the lesson on more dials', () => {
    const fit = (options) => engine.problem({ ...houses, ...options });
    const { r2, standardErrors } = fit().statistics();
    expectNear([r2, standardErrors.w, standardErrors.b], [0.9, Math.sqrt(0.08), Math.sqrt(0.6)]);
    const cubic = fit({ model: 'polynomial', degree: 3 });
    expectNear(valuesOf(cubic.best().parameters), [37 / 3, -5, 2 / 3, -6.5]);
    expectNear([cubic.best().loss, ...cubic.predict(cubic.best(), [5])], [0, 13.5]);
    expectNear(valuesOf(fit({ penalty: 'l2', lambda: 1.25 }).best().parameters), [0.6, 2]);
    expectNear(valuesOf(fit({ penalty: 'l1' }).best().parameters), [0.8, 1.5]);
    expect(fit({ penalty: 'l1', lambda: 3.1 }).best().w).toBe(0);
    const { w, b, rates } = fit().descend({ optimizer: 'line-search', steps: 3 });
    expectNear([rates[0], w[1], b[1]], [0.059878, 1.2275, 0.41915], 1e-5);
    expectNear((w[2] - w[1]) * w[1] + (b[2] - b[1]) * b[1], 0, 1e-10);
    expect(fit({ loss: 'rss' }).loss(1, 0)).toBeCloseTo(5, 12);
  });

  test('the training loss never rises with the degree', () => {
    const next = random(9);
    const x = Array.from({ length: 40 }, () => 6 * next());
    const y = x.map((at) => Math.sin(at) + 0.3 * (next() - next()));
    const losses = Array.from(
      { length: 13 },
      (_, degree) => engine.problem({ x, y, model: 'polynomial', degree }).best().loss,
    );
    expect(losses).toEqual(losses.toSorted((a, b) => b - a));
  });

  test('the rate limit is where batch descent starts to diverge', () => {
    const problem = engine.problem({
      x: [
        [1, 2, 3, 5],
        [2, 1, 4, 3],
      ],
      y: [1, 3, 2, 6],
      penalty: 'l2',
      lambda: 4,
    });
    const { maxRate } = problem.curvature();
    const last = (share) => problem.descend({ rate: share * maxRate, steps: 5000 }).loss.at(-1);
    expectNear(last(0.99), problem.best().loss, 1e-9);
    expect(last(1.01)).toBeGreaterThan(1e10);
  });

  test('a formula in several features and named parameters', () => {
    const next = random(6);
    const x = [0, 1].map(() => Array.from({ length: 40 }, () => 1 + 900 * next()));
    const y = x[0].map((first, i) => 3 * first ** 0.3 * x[1][i] ** 0.6 + 7);
    const problem = engine.problem({
      x,
      y,
      model: 'a*x1^p*x2^q+c',
      parameters: ['a', 'p', 'q', 'c'],
    });
    expectNear(valuesOf(problem.best().parameters), [3, 0.3, 0.6, 7], 1e-8);
    expect(problem.best()).not.toHaveProperty('w');
    const at = { a: 2, p: 0.5, q: 0.4, c: 1 };
    const cells = problem.sweep({ ranges: { q: [0.4, 1], a: [2, 3] }, at, width: 2, height: 2 });
    expectNear(
      cells,
      [at, { ...at, q: 1 }, { ...at, a: 3 }, { ...at, q: 1, a: 3 }].map((cell) =>
        problem.loss(cell),
      ),
    );
    const values = (model) => engine.problem({ model }).predict({ w: 0, b: 0 }, [-800, 0.5]);
    expectNear(
      [...values('atan(x)'), ...values('sigmoid(x)'), ...values('relu(x)')],
      [Math.atan(-800), Math.atan(0.5), 0, 1 / (1 + Math.exp(-0.5)), 0, 0.5],
    );
  });

  const [a, c, y] = [
    [1, 2, 3, 4, 6],
    [2, 1, 5, 3, 3],
    [1, 3, 2, 6, 5],
  ];
  test.each([
    [{ x: [a, c] }, undefined, []],
    [{ x: [a, c, a] }, 'collinear', ['w1', 'w3']],
    [
      { x: [a, c, a.map((at, i) => 1e6 + 0.1 * at - 0.3 * c[i])], loss: 'mae' },
      'collinear',
      ['w1', 'w2', 'w3'],
    ],
    [{ x: [a, c, a], penalty: 'l2' }, undefined, []],
    [{ x: [a, c, a], penalty: 'l1', lambda: 0.1 }, 'collinear', ['w1', 'w3']],
    [{ x: [a, a.map(() => 0.1)] }, 'constant', ['w2']],
    [{ x: a, model: 'polynomial', degree: 5 }, 'few-points', []],
    [{ x: a.map((at) => at + 1e5), model: 'polynomial', degree: 4 }, 'ill-conditioned', []],
    [{ x: [a, c], y: [0, 0, 1, 1, 1], model: 'logistic' }, 'separable', []],
    [
      {
        x: [
          [0, 0, 0, 1, 1],
          [1, 2, 3, 1, 2],
        ],
        y: [0, 1, 0, 1, 1],
        model: 'logistic',
      },
      'separable',
      ['w1'],
    ],
    [
      { x: [a, c], y: [0, 0, 1, 1, 1], model: 'logistic', penalty: 'l2', lambda: 0.01 },
      undefined,
      [],
    ],
    [{ x: [[], []], y: [] }, 'no-points', []],
  ])('hard case %# is named', (options, kind, parameters) => {
    const problem = engine.problem({ y, ...options });
    expect(finish(problem.jobs.obstacle())).toEqual(kind && { kind, parameters });
    expect(valuesOf(problem.best()?.parameters ?? {}).every(Number.isFinite)).toBe(true);
  });

  test.each([
    ['parameters-over-limit', { x: Array(64).fill(a) }, '65', '64'],
    ['numbers-over-limit', { x: Array(20).fill({ length: 1e6 }), y: { length: 1e6 } }, '20000000'],
    ['columns-unequal', { x: [a, [1]] }],
    ['point-not-finite', { x: [a, Float64Array.of(1, 2, NaN, 4, 5)] }, 'Point 3', 'x2'],
    ['option-not-whole', { x: a, model: 'polynomial', degree: 21 }, 'degree'],
    ['polynomial-features', { x: [a, c], model: 'polynomial' }],
    ['option-negative', { x: a, penalty: 'l1', lambda: -1 }, 'lambda'],
    ['formula-unknown-name', { x: a, model: 'a*x+wx', parameters: ['a'] }, 'wx'],
    ['formula-unknown-name', { x: [a, c], model: 'w*x+b' }, 'x1'],
    ...[['a', 'a'], ['exp'], ['x'], ['2a'], ['true']].map((parameters) => [
      'parameter-name',
      { x: a, model: 'x', parameters },
    ]),
  ])('%s is refused at once', (code, options, ...words) => {
    const held = engine.bytesInUse;
    expectError(() => engine.problem({ y, ...options }), code, ...words);
    expect(engine.bytesInUse).toBe(held);
  });

  test('of a sum’s terms in either order, a search gives the one that is like its start', () => {
    const x = Array.from({ length: 33 }, (_, i) => 10 * i);
    const y = x.map((at) => 0.375 + 1.94 * Math.exp(-0.0129 * at) - 1.46 * Math.exp(-0.0221 * at));
    const [model, parameters] = ['c+a*exp(-k*x)+d*exp(-m*x)', ['c', 'a', 'd', 'k', 'm']];
    const problem = engine.problem({ x, y, model, parameters });
    const best = problem.best({ c: 50, a: 150, d: -100, k: 1, m: 2 });
    expectNear(valuesOf(best.parameters), [0.375, 1.94, -1.46, 0.0129, 0.0221], 1e-8, 0);
  });

  test('a polynomial far from zero has the fit that it has near zero, or none', () =>
    check(
      60,
      fc.nat(),
      fc.constantFrom(30, 2006, -1e5),
      fc.integer({ min: 2, max: 12 }),
      fc.constantFrom(7, 34),
      (seed, from, degree, count) => {
        const next = random(seed);
        const near = Array.from({ length: count }, (_, i) => i - 16);
        const options = { y: near.map(next), model: 'polynomial', degree };
        const far = engine.problem({ ...options, x: near.map((x) => x + from) });
        const [best, expected] = [far.best(), engine.problem({ ...options, x: near }).best()];
        if (!best)
          return void expect([degree > 2, finish(far.jobs.obstacle()).kind]).toEqual([
            true,
            'ill-conditioned',
          ]);
        expectNear(best.loss, expected.loss, 1e-5, 0.1);
        const top = `w${degree}`;
        if (best.unique) expectNear(best.parameters[top], expected.parameters[top], 1e-7, 0);
      },
    ));

  // Each x has one point as far above the curve as another is below, so the curve is the best fit.
  test.each([
    ['evenly spread', 9, (u) => u, 1, 0],
    ['in tiny units', 9, (u) => u, 1e-9, 0],
    ['in large units', 12, (u) => u, 1e9, 0],
    ['far from zero', 4, (u) => u, 1, 50],
    ['in two clusters', 9, (u) => 0.8 * Math.sign(u) + 0.2 * u, 1, 0],
    ['with long tails', 9, (u) => u ** 15, 1, 0],
  ])('a polynomial is exact on thousands of points %s', (_, degree, spread, unit, offset) => {
    const weights = Array.from({ length: degree }, (_, j) => (j % 2 ? -1 : 2) / unit ** (j + 1));
    const curve = (at) => weights.reduceRight((sum, weight) => (sum + weight) * at, 0) + 3;
    const x = Array.from({ length: 4098 }, (_, i) => unit * (offset + spread((i >> 1) / 1024 - 1)));
    const error = Math.abs(curve(x[0]) - curve(x.at(-1)));
    const y = x.map((at, i) => curve(at) + (i % 2 ? error : -error));
    const best = engine.problem({ x, y, model: 'polynomial', degree }).best();
    expectNear(best.loss, error ** 2, 1e-9, 0);
    // Far from zero, the rounding of y alone moves the lower weights.
    for (const [j, weight] of weights.entries())
      if (!offset || j === degree - 1) expectNear(valuesOf(best.parameters)[j], weight, 1e-7, 0);
  });

  // In exact fractions: the least loss under l2, and that fit's loss under l1, which bounds the least.
  test.each([
    [3, 0.01, 1.556239, 1.55752536],
    [5, 0.01, 1.37522128, 1.37538166],
    [7, 100, 1.28439025, 1.78359461],
    [8, 0.01, 1.10845007, 0.99708642],
    [9, 0.01, 1.31533458e-6, 0.00011510954],
    [9, 100, 0.0130198518, 1.13954501],
  ])(
    'degree %d on years, with λ = %d, has its least loss or no best fit',
    (degree, lambda, l2, l1) => {
      const x = [1990, 1992, 1994, 1996, 1998, 2000];
      const y = [3, 1, 4, 1, 5, 9];
      for (const penalty of ['l2', 'l1']) {
        const problem = engine.problem({ x, y, model: 'polynomial', degree, penalty, lambda });
        const best = problem.best();
        if (!best)
          expect([degree > 5, finish(problem.jobs.obstacle()).kind]).toEqual([
            true,
            'ill-conditioned',
          ]);
        else if (penalty === 'l2') expectNear(best.loss, l2, 1e-4, 0);
        else expect(best.loss).toBeLessThan(l1 * (1 + 1e-4));
      }
    },
  );

  test('a schedule that gives out ends the run, and serves a run that stops before then', () => {
    const problem = engine.problem(houses);
    for (const options of [{ rate: 0.2 }, { rate: 0.02 }, { rate: 0.02, optimizer: 'sgd' }]) {
      const plan = { ...options, schedule: '1-t/100' };
      expect(problem.descend({ ...plan, steps: 100 }).loss.length).toBe(101);
      expect(problem.descend(plan).loss.length).toBeLessThanOrEqual(102);
      expect(finish(problem.jobs.diagnose({ ...plan, steps: 100 })).cause).toBeDefined();
    }
    expectError(
      () => problem.descend({ schedule: '1-t/100', steps: 200 }),
      'schedule-invalid',
      '101',
    );
  });

  test('a bad start or schedule is refused', () => {
    const problem = engine.problem({ x: [a, c], y });
    expectError(() => problem.descend({ start: { w3: 1 } }), 'option-unknown', 'w3');
    expectError(() => problem.descend({ schedule: '1/t' }), 'schedule-invalid', 't = 0');
    expectError(() => problem.loss({ w1: 1, b: 0 }), 'option-not-finite', 'w2');
  });

  test('a number of the data takes under 40 bytes, even in the middle of a search', () => {
    const next = random(1);
    const x = Float64Array.from({ length: 50_000 }, next);
    const held = engine.bytesInUse;
    const problem = engine.problem({
      x,
      y: x.map(next),
      model: 'polynomial',
      degree: 9,
      loss: 'huber',
      scaling: 'standardize',
    });
    const job = problem.jobs.best();
    for (let slice = 0; slice < 5; slice++) job.next();
    expect(engine.bytesInUse - held).toBeLessThan(40 * 100_000);
    problem.dispose();
  });
});
