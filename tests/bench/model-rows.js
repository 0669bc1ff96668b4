// Models with more than two parameters. Each of our calls makes its own problem.
import { levenbergMarquardt } from 'ml-levenberg-marquardt';
import MultivariateLinearRegression from 'ml-regression-multivariate-linear';
import { PolynomialRegression } from 'ml-regression-polynomial';
import { gapBetween } from '../../demo/benchmark/race.ts';
import { agreed, atLeast, atMost, brisk, lead, worstOf, written } from './row.js';
import * as tensorflow from './tensorflow.js';

const engine = await window.DescentElements.createEngine();
await tensorflow.loadTensorFlow();

let seed = 1;
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const column = (count, value = random) => Float64Array.from({ length: count }, (_, i) => value(i));
const features = (count) => Array.from({ length: 10 }, () => column(count, () => 2 * random() - 1));
const scoreAt = (x, i) => x.reduce((sum, values, j) => sum + (j - 4) * values[i], 1);

const ours = (options, use) => () => {
  const problem = engine.problem(options);
  const answer = use(problem);
  problem.dispose();
  return answer;
};
const fitted = (options, start) =>
  ours(options, (problem) => Object.values(problem.best(start).parameters));

function multiple() {
  const x = features(1e5);
  const y = column(1e5, (i) => scoreAt(x, i) + random());
  const [rows, outputs] = [
    Array.from(y, (_, i) => x.map((values) => values[i])),
    Array.from(y, (value) => [value]),
  ];
  return {
    library: () =>
      new MultivariateLinearRegression(rows, outputs, { statistics: false }).weights.flat(),
    ours: fitted({ x, y }),
  };
}

function polynomial() {
  const x = column(1e5, () => 2 * random() - 1);
  const y = x.map((value) => Math.sin(4 * value) + random());
  return {
    library() {
      const [b, ...weights] = new PolynomialRegression(x, y, 9).coefficients;
      return [...weights, b];
    },
    ours: fitted({ x, y, model: 'polynomial', degree: 9 }),
  };
}

/** The formula, the same as a function, and its true parameters. */
const curves = {
  '2 parameters': [
    'a*exp(-k*x)',
    ([a, k]) =>
      (x) =>
        a * Math.exp(-k * x),
    { a: 5, k: 0.4 },
  ],
  '3 parameters': [
    'a/(1+exp(c-k*x))',
    ([a, c, k]) =>
      (x) =>
        a / (1 + Math.exp(c - k * x)),
    { a: 7, c: 3, k: 0.8 },
  ],
  '5 parameters': [
    '(a+c*x+d*x^2)/(1+p*x+q*x^2)',
    ([a, c, d, p, q]) =>
      (x) =>
        (a + c * x + d * x * x) / (1 + p * x + q * x * x),
    { a: 2, c: -3, d: 1, p: -0.3, q: 0.08 },
  ],
  '8 parameters': [
    'a*exp(-k*x)+c*exp(-(x-m)^2/s^2)+d*exp(-(x-n)^2/t^2)',
    ([a, k, c, m, s, d, n, t]) =>
      (x) =>
        a * Math.exp(-k * x) +
        c * Math.exp(-(((x - m) / s) ** 2)) +
        d * Math.exp(-(((x - n) / t) ** 2)),
    { a: 9, k: 0.3, c: 6, m: 3, s: 0.9, d: 4, n: 7, t: 0.7 },
  ],
};

/** The library is given the fewest iterations that bring it to six digits. */
function curve([model, curveAt, truth]) {
  const x = column(1e4, () => 10 * random());
  const y = x.map((at) => curveAt(Object.values(truth))(at) + 0.2 * (random() - 0.5));
  const initialValues = Object.values(truth).map((value, j) => value * (j % 2 ? 1.1 : 0.9));
  const parameters = Object.keys(truth);
  const start = Object.fromEntries(parameters.map((name, j) => [name, initialValues[j]]));
  // Curves are compared, since a peak's width may have either sign.
  const drawn = (values) => Array.from({ length: 21 }, (_, i) => curveAt(values)(i / 2));
  const fit = fitted({ x, y, model, parameters }, start);
  const contender = () => drawn(fit());
  const library = (maxIterations) =>
    drawn(
      levenbergMarquardt({ x, y }, curveAt, {
        initialValues: [...initialValues],
        maxIterations,
        gradientDifference: 1e-7,
        errorTolerance: 0,
      }).parameterValues,
    );
  let iterations = 1;
  while (iterations < 30 && gapBetween(library(iterations), contender()) > 1e-6) iterations++;
  return { library: () => library(iterations), ours: contender };
}

/** A row at a time, with the loss at each step, as the engine gives it. */
function logisticLoop(rows, y, rate, steps) {
  const [weights, slopes, losses] = [
    new Float64Array(11),
    new Float64Array(11),
    new Float64Array(steps + 1),
  ];
  for (let step = 0; step <= steps; step++) {
    let loss = 0;
    slopes.fill(0);
    for (let i = 0, at = 0; i < y.length; i++, at += 10) {
      let score = weights[10];
      for (let j = 0; j < 10; j++) score += weights[j] * rows[at + j];
      const t = Math.exp(-Math.abs(score));
      loss += Math.max(score, 0) - y[i] * score + Math.log(1 + t);
      const slope = (score < 0 ? t : 1) / (1 + t) - y[i];
      for (let j = 0; j < 10; j++) slopes[j] += slope * rows[at + j];
      slopes[10] += slope;
    }
    losses[step] = loss / y.length;
    for (let j = 0; j < 11; j++) weights[j] -= (rate * slopes[j]) / y.length;
  }
  return losses;
}

function logistic() {
  const x = features(1e4);
  const y = column(1e4, (i) => +(random() < 1 / (1 + Math.exp(-scoreAt(x, i) / 3))));
  const rows = column(1e5, (i) => x[i % 10][Math.floor(i / 10)]);
  const plan = { rate: 0.1, steps: 1000 };
  return {
    loop: () => logisticLoop(rows, y, plan.rate, plan.steps),
    'TensorFlow.js': () => tensorflow.descendLogistic(x, y, plan),
    ours: ours({ x, y, model: 'logistic' }, (problem) => problem.descend(plan).loss),
  };
}

/** What ten times the rows cost, for a fit on ten features under some loss. */
async function growth(loss) {
  const [few, many] = [2e4, 2e5].map((count) => {
    const x = features(count);
    return fitted({ x, y: column(count, (i) => scoreAt(x, i) + random()), loss });
  });
  const timings = await agreed({ few, many }, Infinity, brisk);
  const details = `${written(timings.few)} to ${written(timings.many)}`;
  return { figure: timings.many.median / timings.few.median, details };
}

const row = (work, against, bound, contenders, tolerance) => ({
  work,
  against,
  target: atLeast(bound),
  measure: async () => lead(await agreed(contenders(), tolerance)),
});

export const rows = [
  row('`best`, 10 features, 100,000 rows', 'ml-regression-multivariate-linear', 15, multiple),
  // Its normal equations lose digits.
  row('`best`, degree 9, 100,000 points', 'ml-regression-polynomial', 15, polynomial, 1e-6),
  {
    work: '`best` from a start, 10,000 points: worst of 4 formulas',
    against: 'ml-levenberg-marquardt, to six digits',
    target: atLeast(8),
    measure() {
      // The same points whichever rows ran before: on some, the library never finds the second peak.
      seed = 1;
      return worstOf(
        Object.fromEntries(
          Object.entries(curves).map(([name, known]) => [
            name,
            async () => lead(await agreed(curve(known), 1e-6)),
          ]),
        ),
        atLeast(8),
      );
    },
  },
  row(
    '`descend`, logistic, 10 features, 1,000 steps, 10,000 rows',
    'the faster of a plain loop and TensorFlow.js',
    2,
    logistic,
    { 'TensorFlow.js': 1e-3 },
  ),
  {
    work: 'Time of `best`, 10 features, 200,000 rows: worst of 2 losses',
    against: '20,000 rows',
    target: atMost(15),
    measure: () => worstOf({ mse: () => growth('mse'), huber: () => growth('huber') }, atMost(15)),
  },
];
