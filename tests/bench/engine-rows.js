// The engine against plain loops and outside libraries. Each of our calls makes its own problem, so
// the copy, the checks, the search that judges a run and a fresh result are all in our time.
import { SimpleLinearRegression } from 'ml-regression-simple-linear';
import { descentWork, sweepWork } from '../../demo/benchmark/cases.ts';
import { count } from '../../demo/benchmark/format.ts';
import { models } from '../../demo/benchmark/models.ts';
import { untuned, usual } from './inputs.js';
import { agreed, atLeast, brisk, lead, worstOf } from './row.js';
import * as tensorflow from './tensorflow.js';

const engine = await window.DescentElements.createEngine();
await tensorflow.loadTensorFlow();

/** Formulas that are linear in no parameter. The last two are not smooth either. */
const formulas = {
  sigmoid: {
    ...models.log,
    options: { model: '1/(1+exp(-(w*x+b)))' },
    loops: {
      loss(x, y, w, b) {
        let loss = 0;
        for (let i = 0; i < x.length; i++) {
          const error = 1 / (1 + Math.exp(-(w * x[i] + b))) - y[i];
          loss += error * error;
        }
        return loss;
      },
    },
  },
  logarithm: {
    ...models.formula,
    options: { model: 'log(w*x+b)' },
    loops: {
      loss(x, y, w, b) {
        let loss = 0;
        for (let i = 0; i < x.length; i++) {
          const error = Math.log(w * x[i] + b) - y[i];
          loss += error * error;
        }
        return loss;
      },
    },
  },
  corner: {
    ...models.mse,
    options: { model: 'abs(w*x+b)' },
    loops: {
      loss(x, y, w, b) {
        let loss = 0;
        for (let i = 0; i < x.length; i++) {
          const error = Math.abs(w * x[i] + b) - y[i];
          loss += error * error;
        }
        return loss;
      },
    },
  },
  corners: {
    ...models.mse,
    options: { model: 'abs(abs(w*x+b)-1)' },
    loops: {
      loss(x, y, w, b) {
        let loss = 0;
        for (let i = 0; i < x.length; i++) {
          const error = Math.abs(Math.abs(w * x[i] + b) - 1) - y[i];
          loss += error * error;
        }
        return loss;
      },
    },
  },
};

function onFreshProblem({ options, points }, use) {
  const given = { ...options, ...points };
  return () => {
    const problem = engine.problem(given);
    const answer = use(problem);
    problem.dispose();
    return answer;
  };
}

/** Single precision gets about this close. */
const tolerance = { 'TensorFlow.js': 1e-3 };

const sweeps = (name, reuse) => (input) => {
  const { points, grid, loops } = input;
  const kept = new Float64Array(grid.width * grid.height);
  return {
    loop: () => sweepWork(loops.loss, grid).plain(points),
    ...(name !== 'mse' && { 'TensorFlow.js': () => tensorflow.sweep(name, points, grid) }),
    ours: onFreshProblem(input, (problem) => problem.sweep(grid, reuse ? kept : undefined)),
    ...(['mse', 'mae', 'huber'].includes(name) &&
      !reuse && { 'bare result': () => new Float64Array(kept) }),
  };
};

const descents = (name) => (input) => {
  const { points, start, rate } = input;
  const options = { ...start, rate, steps: 1000 };
  return {
    loop: () => descentWork(input, options.steps).plain(points),
    ...(name !== 'mse' && { 'TensorFlow.js': () => tensorflow.descend(name, points, options) }),
    ours: onFreshProblem(input, (problem) => problem.descend(options)),
  };
};

const fits = (input, copy = new Float64Array(2 * input.points.x.length)) => ({
  library() {
    const { slope, intercept } = new SimpleLinearRegression(input.points.x, input.points.y);
    return [slope, intercept];
  },
  ours: onFreshProblem(input, (problem) => {
    const { w, b } = problem.best();
    return [w, b];
  }),
  'bare copy'() {
    copy.set(input.points.x);
    copy.set(input.points.y, copy.length / 2);
  },
});

/**
 * Results of half a megabyte bring on a full collection of some milliseconds at about every 128th.
 * In batches this long each pays its share; a short one has none, or one that doubles its time.
 */
const steady = { ...brisk, batchMs: 50, patienceMs: 1500 };

/** A row on the usual input, and one on the worst of the others. */
function rowsFor(
  work,
  against,
  bound,
  model,
  size,
  contendersFor,
  { allowed = tolerance, effort } = {},
) {
  const target = atLeast(bound);
  const measure = async (input, effort) =>
    lead(await agreed(contendersFor(input(model, size)), allowed, effort));
  const others = Object.entries(untuned).map(([name, input]) => [
    name,
    () => measure(input, effort ?? brisk),
  ]);
  work = `${work}, ${count(size)} points`;
  return [
    { work, against, target, measure: () => measure(usual, effort) },
    {
      work: `${work}: worst of 4 other inputs`,
      against,
      target,
      measure: () => worstOf(Object.fromEntries(others), target),
    },
  ];
}

const [loop, faster] = ['a plain loop', 'the faster of a plain loop and TensorFlow.js'];
const { mse, formula } = models;

export const rows = [
  ...rowsFor('`sweep`, `mse`, 256 × 256', loop, 100, mse, 1000, sweeps('mse'), { effort: steady }),
  rowsFor(
    '`sweep` into a kept array, `mse`, 256 × 256',
    loop,
    300,
    mse,
    1000,
    sweeps('mse', true),
  )[0],
  ...rowsFor('`descend`, `mse`, 1,000 steps', loop, 100, mse, 10_000, descents('mse')),
  // Its raw sums lose digits far from zero.
  ...rowsFor('`problem` + `best`, `mse`', 'ml-regression-simple-linear', 1, mse, 1e6, fits, {
    allowed: 1e-5,
  }),
  ...Object.entries({ mae: 50, huber: 50, log: 40 }).flatMap(([name, bound]) =>
    rowsFor(`\`sweep\`, \`${name}\`, 256 × 256`, faster, bound, models[name], 1000, sweeps(name), {
      effort: steady,
    }),
  ),
  ...Object.entries({ formula, ...formulas }).flatMap(([name, model]) =>
    rowsFor(
      `\`sweep\`, \`${model.options.model}\`, 256 × 256`,
      faster,
      2,
      model,
      100,
      sweeps(name),
    ),
  ),
  ...['huber', 'log'].flatMap((name) =>
    rowsFor(
      `\`descend\`, \`${name}\`, 1,000 steps`,
      faster,
      3,
      models[name],
      10_000,
      descents(name),
    ),
  ),
];
