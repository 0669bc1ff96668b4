import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as reference from './reference.js';
import { cloud, engines, expectNear, finish, onEveryBackend } from './support.js';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 150 });
const between = (lo, hi) =>
  fc.integer({ min: lo * 1000, max: hi * 1000 }).map((value) => value / 1000);

const models = [
  {},
  { model: 'w*(1-exp(-b*x/20))', score: (w, b, x) => w * (1 - Math.exp((-b * x) / 20)) },
  { model: 'x*sin(w)+b', score: (w, b, x) => x * Math.sin(w) + b },
  { model: 'tanh(w*x+b)*x', score: (w, b, x) => Math.tanh(w * x + b) * x },
];
const problems = (choices) =>
  fc
    .record({
      count: fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 10, max: 300 })),
      seed: fc.nat(),
      loss: fc.constantFrom('mse', 'half-mse', 'mae', 'huber', 'log'),
      huberDelta: fc.constantFrom(0.01, 1, 3, 1e6),
      shortcuts: fc.constantFrom(true, true, false),
      form: fc.constantFrom(...choices),
    })
    .map(({ count, seed, form, ...options }) => ({
      ...options,
      ...cloud(count, { seed, labels: options.loss === 'log' }),
      ...(options.loss === 'log' ? { model: 'logistic' } : form),
    }));
const anyProblem = problems(models);
const lineProblem = problems([{}]);
const line = fc.tuple(between(-4, 4), between(-9, 9));
const grid = fc
  .tuple(
    line,
    fc.constantFrom(1e-7, 0.3, 5, 40, -5, 0),
    fc.integer({ min: 1, max: 9 }),
    fc.integer({ min: 1, max: 33 }),
  )
  .map(([[w, b], size, width, height]) => ({
    w: [w - size, w + size],
    b: [b - 2 * size, b + size],
    width,
    height,
  }));

onEveryBackend('any problem', (engine) => {
  const using =
    (use) =>
    (options, ...rest) => {
      const problem = engine.problem(options);
      use(problem, options, ...rest);
      problem.dispose();
    };

  test('the loss matches the reference, and the gradient its differences', () =>
    check(
      anyProblem,
      line,
      using((problem, options, [w, b]) => {
        const loss = (w, b) => reference.measure(options, w, b).loss;
        const h = 1e-7;
        expectNear(problem.loss(w, b), loss(w, b));
        const differences = [loss(w + h, b) - loss(w - h, b), loss(w, b + h) - loss(w, b - h)];
        expectNear(
          problem.gradient(w, b),
          differences.map((change) => change / (2 * h)),
          1e-6,
          1 + loss(w, b),
        );
      }),
    ));

  test('each cell of a sweep is the loss there', () =>
    check(
      anyProblem,
      grid,
      using((problem, options, cells) =>
        expectNear(problem.sweep(cells), reference.sweep(options, cells), 1e-10),
      ),
    ));

  test('each step of a cut is the loss there', () =>
    check(
      anyProblem,
      line,
      line,
      fc.constantFrom('w', 'b', 'both'),
      using((problem, options, [w, b], [w2, b2], moving) => {
        const to = { w: moving === 'b' ? w : w2, b: moving === 'w' ? b : b2 };
        const wanted = [0, 0.25, 0.5, 0.75, 1].map(
          (t) => reference.measure(options, w + t * (to.w - w), b + t * (to.b - b)).loss,
        );
        expectNear(finish(problem.jobs.cut({ w, b }, to, 5)), wanted, 1e-10);
      }),
    ));

  test('batch descent matches the reference, with either parameter held', () =>
    check(
      fc
        .tuple(lineProblem, fc.constantFrom({}, { w: 1 }, { b: 2 }))
        .map(([options, fix]) => ({ ...options, fix })),
      using((problem, options) => {
        const plan = { w: 1, b: 2, rate: 0.003, steps: 20 };
        const run = problem.descend(plan),
          wanted = reference.descend(options, plan);
        for (const row of ['w', 'b', 'loss']) expectNear(run[row], wanted[row]);
      }),
    ));

  test('nothing near the best is lower', () =>
    check(
      fc
        .tuple(anyProblem, fc.constantFrom({}, {}, { w: 1 }, { b: 2 }))
        .map(([options, fix]) => ({ ...options, fix })),
      using((problem, options) => {
        const best = problem.best();
        if (!best) return expect(options.model).toBeDefined();
        expect(best).toMatchObject(options.fix);
        expectNear(best.loss, reference.measure(options, best.w, best.b).loss, 1e-9);
        for (let turn = 0; turn < 48; turn++) {
          const size = 10 ** -(4 + (turn % 3));
          const near = {
            w: best.w + size * Math.cos(turn),
            b: best.b + size * Math.sin(turn),
            ...options.fix,
          };
          expect(reference.measure(options, near.w, near.b).loss).toBeGreaterThanOrEqual(
            best.loss - 1e-11 * (1 + best.loss),
          );
        }
      }),
    ));

  test('the best absolute error is exact, with ties and repeated points too', () => {
    const small = fc
      .array(fc.tuple(fc.nat(6), fc.nat(6)), { minLength: 1, maxLength: 25 })
      .map((pairs) => ({ x: pairs.map(([x]) => x), y: pairs.map(([, y]) => y) }));
    const points = fc.oneof(
      small,
      fc
        .tuple(fc.integer({ min: 1, max: 40 }), fc.nat())
        .map(([count, seed]) => cloud(count, { seed })),
    );
    check(
      points.map((data) => ({ ...data, loss: 'mae' })),
      using((problem, options) =>
        expectNear(problem.best().loss, reference.leastAbsolute(options), 1e-12),
      ),
    );
  });

  test('scaling changes the surface and no answer', () =>
    check(
      lineProblem,
      line,
      fc.constantFrom('center', 'standardize'),
      using((plain, options, [w, b], scaling) => {
        const scaled = engine.problem({ ...options, scaling });
        expectNear(
          [scaled.loss(w, b), ...scaled.gradient(w, b)],
          [plain.loss(w, b), ...plain.gradient(w, b)],
        );
        expect(scaled.best()).toEqual(plain.best());
        const at = scaled.toScaled({ w, b });
        expectNear(
          scaled.sweep({ w: [at.w, 9], b: [at.b, 99], width: 2, height: 5 })[0],
          plain.loss(w, b),
          1e-10,
        );
        expectNear(Object.values(scaled.fromScaled(at)), [w, b]);
        scaled.dispose();
      }),
    ));

  test('the default rate never diverges, whatever the units', () =>
    check(
      lineProblem,
      fc.constantFrom(1e-6, 1, 1e6),
      fc.constantFrom(0, 2000, 1e9),
      fc.constantFrom('batch', 'sequential', 'sgd', 'momentum', 'adagrad', 'rmsprop', 'adam'),
      (options, unit, origin, optimizer) => {
        const problem = engine.problem({
          ...options,
          x: options.x.map((x) => (x + origin) * unit),
        });
        expect(problem.descend({ optimizer, steps: 300 }).outcome).not.toBe('diverged');
        problem.dispose();
      },
    ));
});

test('the backends agree', () =>
  check(anyProblem, line, grid, (options, [w, b], cells) => {
    const [first, ...others] = engines.map((engine) => {
      const problem = engine.problem(options);
      const run = problem.descend({ w, b, rate: 1e-3, steps: 5, optimizer: 'sgd', batchSize: 3 });
      const numbers = [
        problem.loss(w, b),
        ...problem.gradient(w, b),
        ...problem.sweep(cells),
        ...run.w,
      ];
      problem.dispose();
      return numbers;
    });
    for (const numbers of others) expectNear(numbers, first, 1e-11);
  }));
