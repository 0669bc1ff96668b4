import { describe, expect, test } from 'vitest';
import { givensOf } from '../../../components/descent-task/given.ts';
import { optimizers } from '../../../components/engine/index.ts';
import { calculation } from '../../support/by-hand.js';
import { expectError, expectNear } from '../engine/support.js';
import { contextOf, mark, passes, points, recompute, verdict } from './support.js';

// y = 2·x1 − x2 + 3, but for errors that no plane can take up.
const data = points('1,1,4.5 2,1,5.5 1,3,1.5 2,3,4.5');
const held = points('5,7 6,7');
const decay = {
  model: 'A*exp(-k*x)+c',
  parameters: 'A:5 k:0.5 c:0',
  data: { x: [0, 1, 2, 3, 4], y: [0, 1, 2, 3, 4].map((x) => 8 * 2 ** -x + 1) },
};
const lines = (task) => mark('solve', task).map(([text]) => text);
const givens = (task) => givensOf(contextOf(task));

describe('the key', () => {
  test.each([
    [2, { data, ask: 'best-w1' }],
    [-1, { data, ask: 'best-w2', scaling: 'standardize' }],
    [1, { data, ask: 'best-loss', loss: 'rss' }],
    [1 - 1 / 9, { data, ask: 'r2' }],
    [16, { data, ask: 'prediction', parameters: 'w1:2 w2:3', b: 1, predict: '3, 3' }],
    [-14, { data, ask: 'gradient-w2' }],
    [1.4, { data, ask: 'next-w2', rate: 0.1 }],
    [2 / 3, { model: 'polynomial', degree: 3, ask: 'best-w3' }],
    [3.5, { model: 'polynomial', degree: 0, ask: 'best-b', penalty: 'l2', scaling: 'center' }],
    [0.6, { penalty: 'l2', lambda: 1.25, ask: 'best-w' }],
    [0, { penalty: 'l1', lambda: 3, ask: 'best-w' }],
    [1.25 + 2, { penalty: 'l2', lambda: 2, w: 1, ask: 'loss' }],
    [1.25 + 2.5, { penalty: 'l2', lambda: 2, w: 1, ask: 'loss', scaling: 'standardize' }],
    [-5.5 + 5, { penalty: 'l2', lambda: 2, w: 1, ask: 'gradient-w', scaling: 'standardize' }],
    [0, { w: 1.2, b: 0.5, ask: 'gradient-w' }],
    [0, { data: points('1,0.1 2,0.2 3,-0.3'), ask: 'gradient-b' }],
    [2.5, { w: 1, test: held, penalty: 'l2', ask: 'test-loss' }],
    [5, { w: 1, test: held, loss: 'rss', ask: 'test-loss' }],
    [Math.LN2, { ...decay, ask: 'best-k' }],
    [8, { ...decay, ask: 'best-A' }],
    [1.025 + 0.025 * 3.375, { ask: 'next-w', rate: 0.05, afterSteps: 2, schedule: '1/(1+t)' }],
    [2.4, { answer: '2*best.w' }],
    [0, { answer: 'best.w*mean.x + best.b - mean.y', data: points('0.1,0.7 0.2,0.3 0.7,0.9') }],
    [Math.sqrt(1.25), { answer: 'sqrt(loss)', w: 1 }],
    [7, { answer: 'predict(2*n) - w', w: 1 }],
    [6.5, { answer: 'best.predict(5)' }],
    [0.37, { answer: 'best.test.loss', test: held }],
    [0.75, { answer: '3/4' }],
  ])('is %d in case %#', (right, task) => {
    expectNear(mark('answer', task), right, 1e-7);
    expect(passes(task, [right])).toBe(true);
    expect(passes(task, [right * 1.02 + 1e-9])).toBe(false);
    const solution = lines(task);
    recompute(solution);
    expectNear(calculation(/is (.*)\.$/.exec(solution.at(-1))[1])(), right, 1e-5);
    expect([...solution, ...givens(task)].join()).not.toMatch(/undefined|NaN|[{}]/);
  });

  test.each([
    ['task-no-parameter', { data, ask: 'best-w' }],
    ['task-predict-count', { data, ask: 'prediction', predict: 3 }],
    ['task-held', { fix: 'b', ask: 'gradient-b' }],
    ['quantity-needs-test', { ask: 'test-loss' }],
    ['quantity-unknown', { answer: '2*best.v' }],
    ['task-no-answer', { data: points('1,2,1 2,4,3 3,6,4'), answer: 'best.w1 + 1' }],
    ['task-no-answer', { data: points('1,1 1,3 2,4 2,8'), loss: 'mae', ask: 'r2' }],
  ])('is refused with %s', (code, task) => expectError(() => mark('key', task), code));

  test.each([
    ['best-w3', -68 / 131],
    ['best-b', 100 / 131],
  ])('of %s is given, though two other columns are the same', (ask, right) => {
    const twins = points('1,1,3,2 2,2,1,5 3,3,4,4 4,4,2,9 5,5,7,9');
    expectNear(mark('answer', { data: twins, ask }), right, 1e-9);
  });
});

test.each([
  ['task-no-penalty', { penalty: 'l2', lambda: 2, w: 1, ask: 'loss' }, 1.25],
  ['task-sum', { penalty: 'l2', lambda: 2, w: 1, ask: 'loss' }, 7],
  ['task-half', { penalty: 'l1', w: 1, ask: 'gradient-w' }, -1.75],
  ['task-mean', { loss: 'rss', w: 1, ask: 'loss' }, 1.25],
  ['task-mean', { loss: 'rss', ask: 'next-w', rate: 0.05 }, 1.025],
  ['task-extra-penalty', { w: 1, test: held, penalty: 'l2', ask: 'test-loss' }, 3.5],
  ['task-unexplained', { ask: 'r2' }, 0.1],
  ['task-root', { ask: 'r2' }, 0.9487],
  ['task-unscheduled', { ask: 'next-w', rate: 0.05, afterSteps: 2, schedule: '1/(1+t)' }, 1.19375],
  // b moves to 0.8 first, which takes 2·0.8·2 from the derivative of −14.
  ['task-sequential', { data, ask: 'next-w2', rate: 0.1 }, 1.08],
])('the hint is %s in case %#', (hint, task, typed) => expect(verdict(task, [typed])).toBe(hint));

describe('a worked solution', () => {
  test.each(optimizers)('of %s adds up on scaled features with a penalty', (optimizer) => {
    const task = { data, optimizer, scaling: 'standardize', penalty: 'l2', rate: 0.05 };
    const solution = lines({ ...task, parameters: 'w1:1 w2:2', ask: 'next-b', afterSteps: 2 });
    expect(recompute(solution)).toBeGreaterThanOrEqual(6);
    expect(solution.at(-2).split(' = ').at(-1)).toBe(/is (.*)\.$/.exec(solution.at(-1))[1]);
  });

  test('gives the equations of the best fit', () => {
    expect(lines({ penalty: 'l2', lambda: 1.25, ask: 'best-w' }).slice(1)).toEqual([
      '17.5·w + 5·b = 20.5',
      '5·w + 2·b = 7',
      'The loss is lowest at w = 0.6, b = 2.',
      'The answer is 0.6.',
    ]);
    expect(lines({ data, ask: 'best-w1', fix: 'b', b: 3 })).toContain('5·w₁ + 6·w₂ = 4');
  });

  test('shows the penalty, R² and a quantity’s arithmetic', () => {
    const ridge = { penalty: 'l2', lambda: 2, w: 1 };
    expect(lines({ ...ridge, ask: 'loss' })).toContain('L = Σe² / n + λ·w² = 5 / 4 + 2·1');
    expect(lines({ ...ridge, ask: 'gradient-w' })).toContain('∂L/∂w = 2·Σe·x / n + 2·λ·w = −1.5');
    expect(lines({ ask: 'r2' })).toContain('R² = 1 − Σe² / Σ(y − ȳ)² = 1 − 0.8 / 8');
    expect(lines({ answer: '2*best.w - best.b' })).toContain('2·1.2 − 0.5 = 1.9');
  });
});

test('the givens name every feature, the penalty and the points that are held out', () => {
  const task = { data, test: points('3,1,8'), penalty: 'l1', scaling: 'standardize', plot: {} };
  expect(givens({ ...task, answer: 'test.loss - loss', notation: 'theta' })).toEqual([
    'Training points (x₁; x₂; y): (1; 1; 4.5) (2; 1; 5.5) (1; 3; 1.5) (2; 3; 4.5)',
    'Test points (x₁; x₂; y): (3; 1; 8)',
    'h = θ₁·x₁ + θ₂·x₂ + θ₀',
    'J = Σe² / m + λ·(|θ₁′| + |θ₂′|), e = h − y, λ = 1',
    'The test loss is Σe² / m on the test points alone',
    'Starting at θ₀ = 0, θ₁ = 0, θ₂ = 0',
    'θ₁′ = 0.5·θ₁, θ₂′ = 1·θ₂',
  ]);
});

test.each([[{ data }], [{ model: 'polynomial', degree: 2, penalty: 'l2' }], [decay]])(
  'the hints of a fit lead to a pass: case %#',
  (problem) => {
    const task = { goal: 'fit', ...problem };
    const { line, symbols, names } = contextOf(task);
    const strides = Object.fromEntries(names.map((name) => [name, 1]));
    for (let tries = 0; ; tries++) {
      const [hint, values] = mark('grade', task, line);
      if (hint === 'task-passed') break;
      expect(tries).toBeLessThan(100);
      const name = names.find((name) => symbols.of[name] === values.name);
      if (strides[name] > 0 !== (hint === 'task-raise')) strides[name] /= -2;
      line[name] += strides[name];
    }
  },
);
