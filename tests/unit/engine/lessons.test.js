import { expect, test } from 'vitest';
import {
  end,
  expectNear,
  finish,
  houses,
  onEveryBackend,
  outlier,
  sameSize,
  town,
  typo,
} from './support.js';

const expectBest = ({ w, b, loss }, wanted, tolerance) =>
  expectNear([w, b, loss].slice(0, wanted.length), wanted, tolerance);

onEveryBackend('fitting a line', (engine) => {
  const problem = engine.problem(houses);

  test('errors and losses of the marked lines', () => {
    expectNear(
      problem.predict({ w: 1, b: 0 }, houses.x).map((value, i) => value - houses.y[i]),
      [-0.5, -1.5, -0.5, -1.5],
    );
    const marks = [
      [1, 0],
      [1, 1],
      [1.5, 0],
      [2, -1.5],
      [0.4, 2.5],
    ];
    expectNear(
      marks.map((mark) => problem.loss(...mark)),
      [1.25, 0.25, 0.375, 1, 1],
    );
  });

  test('only the slope turns', () => {
    expectBest(engine.problem({ ...houses, fix: { b: 0 } }).best(), [41 / 30, 0, 29 / 120]);
    expectBest(engine.problem({ ...houses, fix: { b: 0.5 } }).best(), [1.2, 0.5, 0.2]);
  });

  test('the bowl, its bottom and its floor', () => {
    const bowl = (w, b) => 7.5 * w * w + 5 * w * b + b * b - 20.5 * w - 7 * b + 14.25;
    expectNear(problem.loss(-3, 7), bowl(-3, 7));
    expectBest(problem.best(), [1.2, 0.5, 0.2]);
    expect(problem.best().unique).toBe(true);
    expect(problem.summary).toMatchObject({
      count: 4,
      meanX: 2.5,
      meanY: 3.5,
      x: [1, 4],
      y: [1.5, 5.5],
    });
    expectNear(finish(problem.jobs.cut({ w: 1, b: 1 }, { w: 1.4, b: 0 }, 3)), [0.25, 0.2, 0.25]);
  });

  test('predictions and the errors of the best line', () => {
    expectNear(problem.predict(problem.best(), [2.5, 5]), [3.5, 6.5]);
    expectNear(problem.errorSums(problem.best()), [0, 0]);
    expectNear(problem.errorSums({ w: 1, b: 0 }), [-4, -11]);
  });

  test('no single bottom', () => {
    const { w, b, loss, unique } = engine.problem(sameSize).best();
    expectNear([2 * w + b, loss], [4, 2 / 3]);
    expect(unique).toBe(false);
  });

  test('other data', () => {
    expectBest(engine.problem(typo).best(), [2.4, -1.5]);
    expectBest(engine.problem({ x: [1, 2, 3], y: [1, 3, 2] }).best(), [0.5, 1, 0.5]);
  });

  test('one dial at a time', () => {
    const { w, b, loss } = problem.descend({ w: 1, b: 0, optimizer: 'coordinate', steps: 8 });
    expectNear(
      [w[2], b[2], loss[2], w[4], b[4], loss[4]],
      [1.36667, 0.08333, 0.23472, 1.33889, 0.15278, 0.22411],
      1e-5,
    );
    expectNear((w[8] - 1.2) / (w[6] - 1.2), 5 / 6);
  });

  test('robust losses', () => {
    const slope = (options) =>
      engine
        .problem({ ...outlier, ...options })
        .best()
        .w.toFixed(2);
    expect([
      slope({ y: outlier.y.with(8, 11.2) }),
      slope(),
      slope({ loss: 'mae' }),
      slope({ loss: 'huber' }),
    ]).toEqual(['1.21', '1.79', '1.26', '1.27']);
    expectBest(engine.problem({ ...typo, loss: 'huber' }).best(), [18 / 7, -1.5, 9 / 14]);
    const absolute = engine.problem({ ...typo, loss: 'mae' }).best();
    expectNear(absolute.loss, 1);
    expect(absolute.unique).toBe(false);
  });
});

onEveryBackend('gradient descent', (engine) => {
  const problem = engine.problem(houses);

  test('the cost of one parameter', () => {
    const cost = engine.problem({ x: [1, 2, 3], y: [1, 2, 3], loss: 'half-mse', fix: { b: 0 } });
    expectNear(
      [1, 0.5, 0].map((w) => cost.loss(w, 0)),
      [0, 7 / 12, 7 / 3],
    );
  });

  test('two nearby starts end in different valleys', () => {
    const hills = engine.problem({ landscape: 'two-valleys' });
    const from = (w, steps) => hills.descend({ w, b: 1.5, rate: 0.05, steps });
    expectNear(end(from(-0.1, 1000)), [0.96015, 0.48007], 1e-5);
    expectNear(end(from(-0.2, 1000)), [-1.03558, -0.51779], 1e-5);
    expect([from(-0.1).outcome, from(-0.2).outcome]).toEqual(['converged', 'converged']);
    expectNear(end(from(-0.2)), [-1.03558, -0.51779], 1e-3);
  });

  test('simultaneous and sequential updates', () => {
    const { w, b } = problem.descend({ rate: 0.05, steps: 2 });
    expectNear([...w, ...b], [0, 1.025, 1.19375, 0, 0.35, 0.40875]);
    expectNear(
      end(problem.descend({ rate: 0.05, steps: 1, optimizer: 'sequential' })),
      [0.9375, 0.35],
    );
    expectNear(problem.gradient(1, 0), [-5.5, -2]);
  });

  test('the limits on the rate', () => {
    const { largest, smallest, maxRate } = problem.curvature();
    expectNear([largest, smallest, maxRate], [16.70061, 0.29939, 0.119756], 1e-6);
    const at = (rate) => problem.descend({ rate });
    expect(at(0.05).w.length - 1).toBe(432);
    expect([at(0.0598).zigzags, at(0.0599).zigzags]).toEqual([false, true]);
    expect([0.05, 0.1197, maxRate, 0.1198].map((rate) => at(rate).outcome)).toEqual([
      'converged',
      'converged',
      'oscillating',
      'diverged',
    ]);
  });

  test('half the loss halves the gradient and doubles the limit', () => {
    const half = engine.problem({ ...houses, loss: 'half-mse' });
    expectNear(end(half.descend({ rate: 0.05, steps: 1 })), [0.5125, 0.175]);
    expectNear(half.curvature().maxRate, 0.239512, 1e-6);
  });

  test('at the minimum a step changes nothing', () => {
    const run = problem.descend({ w: 1.2, b: 0.5, rate: 0.05, steps: 5 });
    expectNear(end(run), [1.2, 0.5], 1e-14);
    expect(run.outcome).toBe('converged');
  });

  test('square feet crawl, and scaling is the cure', () => {
    const start = { w: -0.1, b: 900 };
    expect(engine.problem(town).descend(start)).toMatchObject({
      outcome: 'unfinished',
      reason: 'valley',
    });
    const scaled = engine.problem({ ...town, scaling: 'standardize' });
    const run = scaled.descend(start),
      { w, b } = scaled.best();
    expect([run.outcome, run.w[0], run.b[0]]).toEqual(['converged', -0.1, 900]);
    expectNear(end(run), [w, b], 5e-3, 0);
  });
});
