import { expect, test } from 'vitest';
import { leastSquares, mean, meanSquaredError } from '../../support/by-hand.js';
import { linearModel } from './reference.js';
import { cloud, exam, expectError, expectNear, finish, onEveryBackend } from './support.js';

onEveryBackend('the standard error of a fitted value', (engine) => {
  const errorsOf = (options, x) => finish(engine.problem(options).jobs.outputErrors(x));

  test.each([
    [1, 0],
    [1e-9, 0],
    [1e7, 0],
    [1, 1e6],
  ])('is the textbook’s on a line, in units of %d from %d', (unit, from) => {
    const near = cloud(12);
    const [x, y] = [[...near.x], [...near.y]];
    const variance = (meanSquaredError({ x, y }, leastSquares({ x, y })) * 12) / 10;
    const squares = 12 * mean(x.map((value) => (value - mean(x)) ** 2));
    const at = [-5, 4, 30];
    const expected = at.map(
      (value) => unit * Math.sqrt(variance * (1 / 12 + (value - mean(x)) ** 2 / squares)),
    );
    const moved = (values) => values.map((value) => from + unit * value);
    for (const model of [{}, { scaling: 'standardize' }, { model: 'w*x+b' }])
      expectNear(errorsOf({ x: moved(x), y: moved(y), ...model }, moved(at)), expected, 1e-4, 0);
  });

  test('has leverages that add up to the number of parameters', () => {
    const options = { ...cloud(30), model: 'polynomial', degree: 6 };
    const variance = (engine.problem(options).best().loss * 30) / (30 - 7);
    expectNear(
      errorsOf(options, options.x).reduce((sum, error) => sum + error ** 2 / variance, 0),
      7,
      1e-8,
    );
  });

  test('of a logistic score at x = 0 is the intercept’s, and is absent under a penalty', () => {
    expectNear(errorsOf(exam, [0])[0], engine.problem(exam).statistics().standardErrors.b);
    expect(errorsOf({ ...exam, penalty: 'l2' }, [0])).toBeUndefined();
  });
});

onEveryBackend('a tilted sweep', (engine) => {
  const { x, y } = cloud(37);
  const models = [
    { x: [x], y },
    { x: [x, x.map(Math.sin)], y },
  ];
  const cases = models.flatMap((data) =>
    ['mse', 'mae', 'huber'].flatMap((loss) =>
      [undefined, 'l1', 'l2'].map((penalty) => ({
        ...data,
        loss,
        penalty,
        scaling: 'standardize',
      })),
    ),
  );

  test('has the loss at origin + u·across + v·up', () => {
    for (const options of cases) {
      const problem = engine.problem(options);
      const vectors = [
        [1, 2, 3],
        [0.6, -0.8, 0.1],
        [0.3, 0.2, -1],
      ].map((all) => all.slice(-problem.parameters.length));
      const [origin, across, up] = vectors.map((values) =>
        Object.fromEntries(problem.parameters.map((name, j) => [name, values[j]])),
      );
      const grid = {
        origin,
        across,
        up,
        ranges: [
          [-2, 2],
          [1, 3],
        ],
        width: 5,
        height: 3,
      };
      const expected = Array.from({ length: 15 }, (_, cell) => {
        const [u, v] = [(cell % 5) - 2, 1 + Math.floor(cell / 5)];
        return linearModel(options)(
          vectors[0].map((value, j) => value + u * vectors[1][j] + v * vectors[2][j]),
        ).loss;
      });
      expectNear(problem.sweep(grid), expected, 1e-10);
    }
  });
});

onEveryBackend('evaluate', (engine) => {
  test('works a formula out for each row, and keeps no memory', () => {
    const before = engine.bytesInUse;
    const values = engine.evaluate('2*w - relu(loss)', { w: [1, 2, 3], loss: [-1, 0.5, 4] });
    expect([[...values], engine.bytesInUse]).toEqual([[2, 3.5, 2], before]);
    expectError(() => engine.evaluate('w*x', { x: [1] }), 'formula-unknown-name', 'w');
  });
});
