import { expect, test } from 'vitest';
import { optimizers } from '../../../components/engine/index.js';
import { exam, finish, houses, onEveryBackend, outlier, pointsIn, town, typo } from './support.js';

const years = pointsIn('2015,3.1 2016,3.4 2017,3.3 2018,3.9 2019,4.2 2020,4.4');
const decay = pointsIn('400,80 1000,40 1600,20 2200,10');
const fall = pointsIn('10,490 20,1960 30,4410 40,7840');
/** A curve that saturates, sampled where it has barely begun to. */
const x = [80, 150, 240, 330, 480, 600, 760];
const saturating = {
  x,
  y: x.map((at, i) => 240 * (1 - Math.exp(-0.00055 * at)) + (i % 2) / 10),
  model: 'w*(1-exp(-b*x))',
};

onEveryBackend('what is said of a run', (engine) => {
  test('a far start does not excuse a bad end', () => {
    const pressure = pointsIn('2018,1013.21 2019,1013.18 2020,1013.25 2021,1013.2 2022,1013.27');
    const prices = pointsIn('1200,240000 950,205500 1500,310000 2100,399000 1750,330000');
    for (const [options, plan] of [
      [{ ...pressure, scaling: 'standardize' }, {}],
      [{ ...prices, scaling: 'standardize' }, { optimizer: 'adam' }],
      [prices, { optimizer: 'adam' }],
    ]) {
      const problem = engine.problem(options);
      const run = problem.descend(plan);
      expect(run.outcome === 'converged').toBe(run.loss.at(-1) <= 1.0001 * problem.best().loss);
    }
  });

  test('a local minimum is no best fit, but is a landscape’s end', () => {
    const wave = pointsIn('0,0 1,0.84 2,0.91 3,0.14 4,-0.76 5,-0.96 6,-0.28 7,0.66 8,0.99');
    const end = (options, plan) => engine.problem(options).descend(plan);
    expect(end({ ...wave, model: 'w*sin(b*x)' }, { w: 0.3, b: 2 })).toMatchObject({
      outcome: 'unfinished',
      reason: 'local-minimum',
    });
    expect(end({ landscape: 'two-valleys' }, { w: 1, b: 1 })).toMatchObject({
      outcome: 'converged',
      reason: 'local-minimum',
    });
  });

  test.each([
    [years, { optimizer: 'sgd' }, 'valley', 'scaling'],
    [{ ...years, loss: 'mae' }, {}, 'valley', 'scaling'],
    [{ ...decay, model: 'w*exp(-x/b)' }, { w: 1, b: 1 }, 'level', 'w'],
    [{ ...decay, model: 'w*exp(-x/b)' }, { w: 0, b: 0 }, 'level', 'w'],
    [saturating, { w: 500, b: 1e-4 }, 'valley', 'optimizer'],
    [{ ...outlier, loss: 'mae' }, { optimizer: 'coordinate', steps: 10 }, 'few-steps', 'steps'],
    [{ ...houses, scaling: 'standardize' }, { optimizer: 'adam', steps: 30 }, 'few-steps', 'steps'],
    [houses, { optimizer: 'momentum', rate: 0.2, steps: 2 }, 'few-steps', 'steps'],
    [{ ...houses, loss: 'half-mse' }, { rate: 0.24, steps: 14, w: 1, b: 2 }, 'diverging', 'rate'],
    [houses, { optimizer: 'sgd', rate: 0.001, steps: 100 }, 'low-rate', 'rate'],
    [houses, { optimizer: 'sgd', rate: 0.001, batchSize: 4, steps: 1000 }, 'low-rate', 'rate'],
    [houses, { optimizer: 'sgd', rate: 0.02 }, 'jitter', 'batchSize'],
    [{ ...houses, model: 'log(w*x+b)' }, { w: 0, b: 0 }, 'undefined-start', 'w'],
    [{ landscape: 'w^2-b^2' }, { w: 1, b: 1, rate: 0.3, steps: 5000 }, 'no-minimum', undefined],
  ])('case %#: %j, %j is %s', (options, plan, cause, changed) => {
    const found = finish(engine.problem(options).jobs.diagnose(plan));
    expect([found.cause, Object.keys(found.remedy?.change ?? {})[0]]).toEqual([cause, changed]);
  });

  test.each(optimizers)('the default rate of %s does not blow up on a formula', (optimizer) => {
    for (const options of [
      { ...decay, model: 'w*exp(-b*x)' },
      { ...fall, model: 'w*x^b' },
    ]) {
      for (const start of [{}, { w: 1, b: 1 }]) {
        const problem = engine.problem(options);
        const { rate, loss, outcome } = problem.descend({ optimizer, ...start });
        expect(outcome).not.toBe('diverged');
        expect(rate).toBeLessThan(1000);
        if (optimizer !== 'newton')
          expect(Math.max(...loss.slice(0, 5000))).toBeLessThanOrEqual(2 * loss[0]);
        expect(problem.descend({ optimizer, ...start, steps: 0 }).rate).toBe(rate);
      }
    }
  });

  test.each([
    'w*exp(-x/b)',
    'w*(1-exp(-b*x))',
    'log(w*x+b)',
    'w*sin(b*x)',
    'w/(x+b)',
    'exp(-(x-b)^2/w)',
  ])('%s starts on a slope', (model) => {
    const problem = engine.problem({ ...decay, model });
    const { w, b } = problem.start();
    const run = problem.descend({ steps: 200 });
    expect([run.w[0], run.b[0]]).toEqual([w, b]);
    expect(run.loss.at(-1)).toBeLessThan(run.loss[0] * (1 - 1e-4));
    expect(problem.start({ w: 7 }).w).toBe(7);
  });

  test('a formula does not start with every point on its corner', () => {
    const hinge = { x: [1, 2, 3, 4, 5, 6, 7, 8], y: [0.1, -0.2, 0.1, 0.2, 1.1, 2.2, 2.9, 4.1] };
    const { w, b } = engine.problem({ ...hinge, model: 'relu(w*x+b)' }).start();
    expect(hinge.x.some((x) => w * x + b > 0)).toBe(true);
    expect(engine.problem({ ...hinge, model: 'w*abs(x-b)' }).start()).toEqual({ w: 0, b: 0 });
  });

  test('Newton’s method keeps its rate, and converges on Huber loss and from far off', () => {
    for (const [options, start] of [
      ...[houses, typo, outlier, town].map((points) => [{ ...points, loss: 'huber' }, {}]),
      [{ x: town.x, y: town.y.map((y) => 1e6 * y), loss: 'huber' }, {}],
      [exam, { w: -5, b: 3 }],
    ]) {
      const run = engine.problem(options).descend({ optimizer: 'newton', ...start });
      expect([run.outcome, run.rate, run.guarded]).toEqual(['converged', 1, true]);
      expect(run.loss.length).toBeLessThan(40);
    }
    const textbook = engine
      .problem({ landscape: 'rosenbrock' })
      .descend({ optimizer: 'newton', w: -1.2, b: 1 });
    expect([textbook.outcome, textbook.guarded]).toEqual(['converged', undefined]);
  });
});

onEveryBackend('a schedule that wears the rate down', (engine) => {
  const diagnose = (plan) => finish(engine.problem(houses).jobs.diagnose(plan));

  test.each(['1-t/20', '0.5^t'])('%s is blamed, and the run converges without it', (schedule) => {
    const { cause, remedy } = diagnose({ rate: 0.05, schedule });
    const { outcome, loss } = engine.problem(houses).descend({ rate: 0.05 });
    expect([cause, outcome]).toEqual(['schedule', 'converged']);
    expect(remedy).toStrictEqual({ change: { schedule: undefined }, convergesAt: loss.length - 1 });
  });

  test('one that leaves most of the rate is not blamed', () => {
    expect(diagnose({ rate: 1e-7, schedule: '1/(1+t/1e9)' }).cause).not.toBe('schedule');
  });
});
