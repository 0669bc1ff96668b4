// On thousands of points the engine takes quicker ways, which must give the same answers.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cloud, expectNear, finish, onEveryBackend, random } from './support.js';

const check = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: 2, numRuns });

/** The same points over and over have the same best fit, and are many. */
const repeated = (values, times) =>
  Array(times)
    .fill([...values])
    .flat();

onEveryBackend('many points', (engine) => {
  function fit(options, start) {
    const problem = engine.problem(options);
    const best = problem.best(start);
    problem.dispose();
    return best;
  }

  test('give a linear model the fit of the few that they repeat', () =>
    check(
      40,
      fc.nat(),
      fc.integer({ min: 2, max: 9 }),
      fc.constantFrom(1e-140, 1e-9, 1, 1e12),
      fc.constantFrom(0, 1e6),
      fc.constantFrom(1, 1e-1, 1e-2, 1e-5),
      fc.constantFrom(1, 1e-2, 1e-7),
      (seed, size, unit, from, apart, noise) => {
        const next = random(seed);
        const column = (value) => Array.from({ length: 31 }, (_, i) => value(i));
        const shared = column(next);
        const near = Array.from({ length: size }, () => column((i) => shared[i] + apart * next()));
        const y = column((i) => near.reduce((sum, values) => sum + values[i], noise * next()));
        const x = near.map((values) => values.map((value) => unit * (from + value)));
        const few = fit({ x, y });
        const many = fit({ x: x.map((values) => repeated(values, 67)), y: repeated(y, 67) });
        const weights = ({ parameters }) => Object.values(parameters).slice(0, -1);
        expectNear(weights(many), weights(few), 1e-10 / apart, 1 / unit);
        expectNear(many.loss, few.loss, 1e-9 / noise, 0);
        expect(many.unique).toBe(few.unique);
      },
    ));

  test.each([
    ['a*exp(-k*x)', { a: 5, k: 0.4 }, ({ a, k }, x) => a * Math.exp(-k * x)],
    ['a*sin(k*x+p)', { a: 2, k: 1.3, p: 0.5 }, ({ a, k, p }, x) => a * Math.sin(k * x + p)],
    ['a*x/(k+x)+c', { a: 9, k: 2, c: 1 }, ({ a, k, c }, x) => (a * x) / (k + x) + c],
    [
      'a*exp(-(x-m)^2/s)',
      { a: 3, m: 4, s: 2 },
      ({ a, m, s }, x) => a * Math.exp(-((x - m) ** 2) / s),
    ],
  ])('lead %s from a start to the same minimum', (model, truth, curve) =>
    check(
      12,
      fc.nat(),
      fc.constantFrom(0, 1e-6, 0.1, 1),
      fc.constantFrom(51, 161),
      (seed, noise, times) => {
        const next = random(seed);
        const x = Array.from({ length: 41 }, () => 10 * next());
        const y = x.map((at) => curve(truth, at) + noise * (next() - 0.5));
        const parameters = Object.keys(truth);
        const start = Object.fromEntries(
          parameters.map((name) => [name, truth[name] * (0.85 + 0.3 * next())]),
        );
        const few = fit({ x, y, model, parameters }, start);
        const many = fit(
          { x: repeated(x, times), y: repeated(y, times), model, parameters },
          start,
        );
        expectNear(
          Object.values(many.parameters),
          Object.values(few.parameters),
          1e-7 * noise + 1e-11,
        );
        expectNear(many.loss, few.loss, 1e-8, 1e-18);
        expect(many.unique).toBe(true);
      },
    ),
  );

  test('keep hold of a wave that is too faint for a sample to show', () =>
    check(10, fc.nat(), (seed) => {
      const next = random(seed);
      const x = Float64Array.from({ length: 20_000 }, () => 10 * next());
      const y = x.map((at) => 3 * at + 0.025 * Math.sin(7 * at) + next() - 0.5);
      const options = { x, y, model: 'c*x+a*sin(k*x)', parameters: ['c', 'a', 'k'] };
      expectNear(fit(options, { c: 1, a: 0.1, k: 7.05 }).parameters.k, 7, 0.01);
    }));

  test('descend as they do when every point is visited', () =>
    check(
      60,
      fc.nat(),
      fc.constantFrom('log', 'log', 'huber', 'mae'),
      fc.constantFrom(1e-9, 1, 1e12),
      fc.constantFrom(0, 2000),
      fc.constantFrom(1, 6),
      fc.constantFrom(0.1, 1, 2.1, 3, 50),
      fc.constantFrom(0, 5, 40),
      (seed, loss, unit, from, skew, steepness, shift) => {
        const next = random(seed);
        const places = Array.from({ length: 400 + (seed % 300) }, () => 10 * next() ** skew);
        const scoreAt = (place) => steepness * (place - 5) - shift;
        const y = places.map((place) =>
          loss === 'log'
            ? +(next() < 1 / (1 + Math.exp(-scoreAt(place))))
            : scoreAt(place) + 3 * next(),
        );
        const x = places.map((place) => unit * (from + place));
        const model = loss === 'log' ? 'logistic' : 'line';
        const start = { w: steepness / unit, b: scoreAt(-from) };
        const [quick, plain] = [true, false].map((shortcuts) => {
          const problem = engine.problem({ x, y, model, loss, shortcuts, scaling: 'standardize' });
          const run = problem.descend({ ...start, rate: 0.05, steps: 200 });
          problem.dispose();
          return run;
        });
        expectNear(quick.loss, plain.loss, 1e-12, 0);
        expectNear(quick.w, plain.w, 1e-12, 1 / unit);
      },
    ));

  test('have the loss and slopes of a plain sum on several features, near zero and far from it', () =>
    check(
      20,
      fc.nat(),
      fc.constantFrom(0, 4, 1e9),
      fc.constantFrom(1e-9, 1, 1e12),
      (seed, from, unit) => {
        const next = random(seed);
        const column = (value) => Array.from({ length: 100 + (seed % 300) }, value);
        const x = [0, 1, 2].map(() => column(() => unit * (from + next())));
        const y = column(() => +(next() < 0.5));
        const problem = engine.problem({ x, y, model: 'logistic', scaling: 'center' });
        const [w1, w2, w3] = [2, -3, 1].map((weight) => weight / unit);
        const { loss, scaledGradient } = problem.measure({ w1, w2, w3, b: 0 });
        // The weights add up to 0, so any one centre serves.
        const scores = y.map((_, i) => w1 * (x[0][i] - x[2][i]) + w2 * (x[1][i] - x[2][i]));
        const mean = (term) => scores.reduce((sum, z, i) => sum + term(z, i), 0) / y.length;
        const blur = 1e-14 * (1 + from);
        expectNear(
          loss,
          mean((z, i) => Math.log1p(Math.exp(z)) - y[i] * z),
          blur,
        );
        const centre = mean((_, i) => x[0][i]);
        expectNear(
          scaledGradient[0],
          mean((z, i) => (1 / (1 + Math.exp(-z)) - y[i]) * (x[0][i] - centre)),
          blur,
          unit,
        );
        problem.dispose();
      },
    ));

  test('get the advice that the few would, with a promise that holds on them all', () => {
    const few = cloud(250);
    const options = { rate: 0.004, steps: 60, w: 1.9, b: 3 };
    const [small, large] = [few, { x: repeated(few.x, 201), y: repeated(few.y, 201) }].map(
      (points) =>
        engine.problem({ ...points, loss: 'huber', huberDelta: 5, scaling: 'standardize' }),
    );
    const before = engine.bytesInUse;
    const { cause, remedy } = finish(large.jobs.diagnose(options));
    expect(engine.bytesInUse).toBe(before);
    expect(cause).toBe(finish(small.jobs.diagnose(options)).cause);
    const run = large.descend({ ...options, ...remedy.change, steps: undefined });
    expect([run.outcome, run.loss.length - 1]).toEqual(['converged', remedy.convergesAt]);
    for (const problem of [small, large]) problem.dispose();
  });

  test('give a run the same outcome whether or not the best fit is known', () =>
    check(30, fc.nat(), fc.constantFrom('mse', 'huber'), (seed, loss) => {
      const next = random(seed);
      const x = Array.from({ length: 60 }, () => 6 * next());
      const y = x.map((at) => 2 * Math.sin(2 * at) + at / 2 + next());
      const start = { w: 1 + next(), b: 0.5 + 3 * next() };
      const [fresh, informed] = [false, true].map((isKnown) => {
        const problem = engine.problem({ x, y, loss, model: 'w*sin(b*x)+b*x/4' });
        if (isKnown) problem.best();
        const { outcome, reason, rate, loss: losses } = problem.descend(start);
        problem.dispose();
        return [outcome, reason, rate, losses.length];
      });
      expect(informed).toEqual(fresh);
    }));

  test('are taken in by a job that pauses, and frees its memory if it is dropped', () => {
    const next = random(1);
    const [x, y] = [0, 1].map(() => new Float64Array(30_000).map(next));
    const options = { x, y, model: 'polynomial', degree: 15 };
    const before = engine.bytesInUse;
    const dropped = engine.jobs.problem(options);
    expect(dropped.next().done).toBe(false);
    dropped.return();
    expect(engine.bytesInUse).toBe(before);
    expect(finish(engine.jobs.problem(options)).best()).toEqual(fit(options));
  });

  test('have a least loss over some parameters, where the slope along those is 0', () => {
    const next = random(3);
    const [x, y] = [0, 1].map(() => new Float64Array(50).map(next));
    for (const model of [
      { model: 'polynomial', scaling: 'standardize', penalty: 'l2' },
      { model: 'w1*x+exp(w2*x)+b', parameters: ['w1', 'w2', 'b'] },
    ]) {
      const problem = engine.problem({ x, y, ...model });
      const { point, loss } = finish(problem.jobs.bestOver({ w1: 1, w2: 0.5, b: 2 }, ['w1', 'b']));
      const measured = problem.measure(problem.fromScaled(point));
      expectNear(
        [point.w2, loss, measured.scaledGradient[0], measured.scaledGradient[2]],
        [0.5, measured.loss, 0, 0],
      );
    }
  });
});
