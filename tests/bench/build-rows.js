// The engine's three builds against each other, on the cases that benchmark.html runs.
import * as cases from '../../demo/benchmark/cases.ts';
import { count, duration } from '../../demo/benchmark/format.ts';
import { models, pointsFor } from '../../demo/benchmark/models.ts';
import { geometricMean } from '../../demo/benchmark/race.ts';
import { untuned, usual } from './inputs.js';
import { agreed, atLeast, atMost, brisk, thorough, worstOf, written } from './row.js';

const [engines] = await cases.loadEngines();
const { textbook, mae, huber, log, formula } = models;
const perPoint = { mse: textbook, mae, huber, log, formula };

const heatOn = (input, work) =>
  cases.heat(engines, { ...input.options, shortcuts: false }, input.points, work);

/** Every loss's gradient, sweep and descent, with the shortcuts off. */
function kernels(inputFor, size, label) {
  return Object.entries(perPoint).flatMap(([name, model]) => {
    const input = () => inputFor(model, size);
    const side = size > 1e4 ? 2 : 16;
    const works = {
      gradient: cases.gradientWork,
      sweep: ({ loops, grid }) =>
        cases.sweepWork(loops.loss, { ...grid, width: side, height: side }),
      // The search that judges a run would take seconds on a million points.
      ...(size <= 1e4 && { descent: (given) => cases.descentWork(given, 200) }),
    };
    return Object.entries(works).map(([work, workFor]) => [
      `${name} ${work}, ${label}`,
      (given = input()) => heatOn(given, workFor(given)),
    ]);
  });
}

const paintings = (side, ratio) =>
  ['map', '3d'].map((view) => [
    `${view} painting, ${side} px, ratio ${ratio}`,
    () => cases.paintHeat(engines, view, side, ratio),
  ]);

const optimizers = [
  'sequential',
  'coordinate',
  'sgd',
  'momentum',
  'adagrad',
  'rmsprop',
  'adam',
  'newton',
];

function optimizerHeat(optimizer) {
  const options = {
    w: 1,
    b: 0.3,
    optimizer,
    rate: optimizer === 'newton' ? 0.1 : 0.01,
    steps: 100,
  };
  const heat = heatOn(usual(huber, 3001), { ours: (problem) => problem.descend(options).loss });
  // Newton's curvature is a difference of gradients, which keeps about half of the digits.
  return optimizer === 'newton' ? { ...heat, tolerance: 1e-7 } : heat;
}

/** The geometric mean of SIMD's lead over the JavaScript build, and then its least lead. */
function simdRows(work, heats) {
  let worst;
  const measures = heats.map(([name, open]) => [
    name,
    async () => {
      const { contenders, tolerance, dispose } = open();
      const { js, simd } = await agreed(
        { js: contenders.js, simd: contenders.simd },
        tolerance,
        brisk,
      );
      dispose();
      return { figure: js.median / simd.median, details: `${written(simd)}; JS ${written(js)}` };
    },
  ]);
  const measure = () => (worst ??= worstOf(Object.fromEntries(measures), atLeast(1)));
  const against = 'our JavaScript build';
  return [
    {
      work: `SIMD, ${work}: geometric mean`,
      against,
      target: atLeast(2),
      async measure() {
        const { all } = await measure();
        return {
          figure: geometricMean(all.map(({ figure }) => figure)),
          details: `${all.length} races`,
        };
      },
    },
    { work: `SIMD, ${work}: worst`, against, target: atLeast(1), measure },
  ];
}

async function fairness(model) {
  const { contenders, tolerance, dispose } = cases.fairnessHeat(
    engines,
    model,
    pointsFor(model, 1e5),
  );
  const { js, plain } = await agreed(contenders, tolerance, thorough);
  dispose();
  return { figure: js.median / plain.median, details: `${written(js)}; loop ${written(plain)}` };
}

/** Time and the most memory held, for all that a figure asks of a problem. */
async function growth(model) {
  const peaks = {};
  const contenderFor = (size) => {
    const { points, grid, options, start, rate } = usual(model, size);
    return function* () {
      const problem = engines.simd.problem({ ...options, ...points });
      const { jobs } = problem;
      const small = { ...grid, width: 8, height: 64 };
      for (const job of [
        jobs.best(start),
        jobs.sweep(small),
        jobs.descend({ ...start, rate, steps: 50 }),
      ]) {
        do peaks[size] = Math.max(peaks[size] ?? 0, engines.simd.bytesInUse);
        while (!job.next().done);
        yield;
      }
      problem.dispose();
      return 0;
    };
  };
  const { few, many } = await agreed({ few: contenderFor(1e5), many: contenderFor(1e6) }, 0, brisk);
  const memory = peaks[1e6] / peaks[1e5];
  return {
    figure: Math.max(many.median / few.median, memory),
    details: `${duration(few.median)} to ${duration(many.median)}; memory ${memory.toFixed(1)}×`,
  };
}

const each = (some, measure) =>
  Object.fromEntries(Object.entries(some).map(([name, model]) => [name, () => measure(model)]));

export const rows = [
  ...simdRows('per-point kernels from 1,000 to 1,000,000 points, and painting', [
    ...[1e3, 1e4, 1e6].flatMap((size) => kernels(usual, size, `${count(size)} points`)),
    ...paintings(300, 1),
    ...paintings(600, 1),
  ]),
  ...simdRows('the 4 other inputs, each optimizer, and odd pictures at pixel ratio 2', [
    ...Object.entries(untuned).flatMap(([name, input]) => kernels(input, 3000, name)),
    ...optimizers.map((optimizer) => [optimizer, () => optimizerHeat(optimizer)]),
    ...paintings(333, 2),
    ...paintings(601, 2),
  ]),
  {
    work: 'Time of the JavaScript build’s gradient, 100,000 points: worst of 4 losses',
    against: 'a hand-written loop with the same algorithm',
    target: atMost(1.25),
    measure: () => worstOf(each({ mse: textbook, mae, huber, log }, fairness), atMost(1.25)),
  },
  {
    work: 'Time or memory of `problem`, `best`, `sweep` and `descend`, 1,000,000 points: worst loss',
    against: '100,000 points',
    target: atMost(15),
    measure: () => worstOf(each({ ...perPoint, mse: models.mse }, growth), atMost(15)),
  },
];
