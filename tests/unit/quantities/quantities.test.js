import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { valueOf } from '../../../components/quantities/evaluate.ts';
import { parseQuantity, termNames } from '../../../components/quantities/parse.ts';
import { isWithheld } from '../../../components/quantities/shown.ts';
import { DescentError } from '../../../components/text/error.ts';
import { engines, expectError, expectNear, finish } from '../engine/support.js';

const [engine] = engines;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;

function quantitiesOf(options, line, rest) {
  const problem = engine.problem(options);
  const features = options.x ? (options.x[0].length ? options.x : [options.x]) : [];
  const descent = { start: line, rate: 0.05 };
  const subject = { engine, problem, features, line, descent, step: 0, lambda: 1, degree: 2 };
  return (text) => {
    const quantity = parseQuantity(text, problem.parameters, features.length || 1);
    return finish(valueOf(quantity, { ...subject, ...rest }));
  };
}

const [x, y] = [
  [1, 2, 3, 4],
  [1.5, 3.5, 3, 5],
];

describe.each([
  [1, 0],
  [1e9, 0],
  [1e-9, 0],
  [1, 1e4],
])('in units of %d, from %d', (unit, origin) => {
  const [xs, ys] = [x.map((value) => value + origin), y.map((value) => value * unit)];
  const [w, b] = [0.5 * unit, unit];
  const errors = xs.map((value, i) => w * value + b - ys[i]);
  const slope = 2 * mean(errors.map((error, i) => error * xs[i]));
  const of = quantitiesOf({ x: xs, y: ys }, { w, b });

  test.each([
    ['w', w],
    ['loss', mean(errors.map((error) => error ** 2))],
    ['gradient.w', slope],
    ['gradient.b', 2 * mean(errors)],
    ['next.w', w - 0.05 * slope],
    ['best.w', unit],
    ['best.b', (0.75 - origin) * unit],
    ['best.loss', 0.3125 * unit ** 2],
    ['best.predict(mean.x + 1)', 4.25 * unit],
    ['r2', 0.8],
    ['n', 4],
    ['rate', 0.05],
    ['mean.x', 2.5 + origin],
    ['predict(mean.x + 1) - mean.y', w * (3.5 + origin) + b - 3.25 * unit],
    ['-2*best.w^2 + 1e-3*w*w', -2 * unit ** 2 + 1e-3 * w * w],
    ['sqrt(best.loss / n)', Math.sqrt(0.3125 / 4) * unit],
  ])('%s', (text, expected) => expectNear(of(text), expected, 1e-9, 0));

  test('the gradient at the best fit is 0, not rounding', () => {
    const atBest = quantitiesOf({ x: xs, y: ys }, { w: of('best.w'), b: of('best.b') });
    expect([atBest('gradient.w'), atBest('gradient.b')]).toEqual([0, 0]);
  });
});

test('several features, a parameter that is called n, and dates', () => {
  const two = quantitiesOf({ x: [x, [0, 1, 0, 3]], y }, { w1: 1, w2: 2, b: 3 });
  expect([two('predict(1, min(2, 5))'), two('mean.x2')]).toEqual([8, 1]);
  expectError(() => two('predict(1)'), 'quantity-predict', '2 in all');
  expect(quantitiesOf({ x, y, model: 'a*x^n', parameters: ['a', 'n'] }, { a: 1, n: 7 })('n')).toBe(
    7,
  );
  const dated = quantitiesOf({ x, y }, { w: 1, b: 0 }, { xAreDates: [true] });
  expect([dated('predict(1970-01-11)'), dated('predict(1971)')]).toEqual([10, 365]);
});

test('the test loss of the line on show, and of the best fit', () => {
  const testProblem = engine.problem({ x: [5, 6], y: [6, 6] });
  const of = quantitiesOf({ x, y }, { w: 2, b: 0 }, { testProblem });
  expectNear(['test.loss', 'best.test.loss', 'best.predict(w)'].map(of), [26, 0.3125, 2.75]);
});

test('what has no value is NaN, even inside max', () => {
  const of = quantitiesOf({ x, y: [0, 0, 1, 1], model: 'logistic' }, { w: 0, b: 0 });
  expect(['best.w', 'max(best.w, 1)', 'maxRate'].map(of)).toEqual([NaN, NaN, NaN]);
});

test('a mistake is named in the author’s words', () => {
  const of = quantitiesOf({ x, y }, { w: 1, b: 0 });
  expectError(() => of('best.q'), 'quantity-unknown', '“best.q”', 'best.w');
  expectError(() => of('2 best.w'), 'formula-missing-operator', '“2 best.w”', 'position 3');
  expectError(() => of('best.w + foo(2)'), 'formula-unknown-name', 'position 10', 'Use exp');
  expectError(() => of('test.loss'), 'quantity-needs-test');
  expectError(
    () => quantitiesOf({ landscape: 'saddle' }, { w: 1, b: 0 })('n'),
    'quantity-needs-points',
  );
});

test('any text gives a number or a named error', () => {
  const of = quantitiesOf({ x, y }, { w: 1, b: 0 });
  const pieces = [...termNames(['w', 'b']), 'predict(', 'exp', 'constructor', ...'()+-*/^,. 12e_'];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 9 }).map((all) => all.join(''));
  const holds = (formula) => {
    try {
      return typeof of(formula) === 'number';
    } catch (error) {
      return error instanceof DescentError && /^(formula|quantity)-/.test(error.code);
    }
  };
  fc.assert(fc.property(text, holds), { seed: 1, numRuns: 3000 });
});

test('a quantity is withheld if any term in it is', () => {
  const withheld = (text, hidden) => isWithheld(parseQuantity(text, ['w', 'b']), { hidden });
  expect(withheld('1 + predict(best.w)', { best: true })).toBe(true);
  expect(withheld('best.loss', { loss: true })).toBe(true);
  expect(withheld('w + loss', { best: true, steps: true })).toBe(false);
});

test.each(['l1', 'l2'])(
  'with the penalty %s, the scaled line and the loss without it',
  (penalty) => {
    const lambda = 0.3;
    const options = { x, y, penalty, lambda, scaling: 'standardize' };
    const of = quantitiesOf(options, { w: 0.5, b: 1 }, { penalty, lambda });
    const lossAt = (w, b) => mean(x.map((value, i) => (w * value + b - y[i]) ** 2));
    const deviation = Math.sqrt(1.25);
    expectNear(of('scaled.w'), 0.5 * deviation);
    expectNear(of('scaled.b'), 1 + 0.5 * 2.5);
    expectNear(of('training.loss'), lossAt(0.5, 1));
    // On standardized x the unpenalized slope is the covariance, which ridge divides and lasso shifts.
    const free = mean(x.map((value, i) => ((value - 2.5) / deviation) * y[i]));
    const slope = penalty === 'l2' ? free / (1 + lambda) : free - lambda / 2;
    expectNear(of('best.scaled.w'), slope);
    expectNear(of('best.scaled.b'), mean(y));
    const w = slope / deviation;
    expectNear(of('best.training.loss'), lossAt(w, mean(y) - 2.5 * w));
  },
);
