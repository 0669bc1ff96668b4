import fc from 'fast-check';
import { expect, test } from 'vitest';
import { givensOf } from '../../../components/descent-task/given.ts';
import { losses } from '../../../components/engine/index.ts';
import { DescentError } from '../../../components/text/error.ts';
import { exam, expectError, finish } from '../engine/support.js';
import { contextOf, mark, points } from './support.js';

const data = points('1,1,4.5 2,1,5.5 1,3,1.5 2,3,4.5');
const slope = { ask: 'gradient-w' };
const grade = (task, typed) => mark('grade', { goal: 'formula', ...task }, typed);

test.each([
  [slope, '2*(w*x+b-y)*x'],
  [slope, '-2x(y − wx − b)'],
  [slope, '2*w*x^2 + 2*b*x - 2*x*y'],
  [slope, '2·[W·X + B − Y]·X'],
  [slope, '２ｘ（ｗｘ＋ｂ－ｙ）'],
  [{ ...slope, data: points('2019,1e-9 2020,3e-9') }, '2*(w*x+b-y)*x'],
  [{ ...slope, notation: 'theta', loss: 'half-mse' }, '(θ₀ + θ₁x − y)x'],
  [{ ...slope, notation: 'theta', loss: 'half-mse' }, '(theta0 + theta_1*x - y)*x'],
  [{ ask: 'gradient-b', fix: 'b' }, '2(wx+b-y)'],
  [{ ask: 'loss', loss: 'half-mse' }, '½(y − wx − b)²'],
  [{ ask: 'loss', loss: 'mae' }, '|wx+b-y|'],
  [{ ...slope, loss: 'mae' }, 'x sign(wx+b-y)'],
  [{ ...slope, loss: 'mae' }, 'x(wx+b-y)/abs(wx+b-y)'],
  [{ ...slope, model: 'logistic', data: exam }, '(1/(1+e^(-wx-b)) - y)x'],
  [{ ask: 'gradient-w2', data }, '2(w1x1 + w₂x₂ + b - y)x2'],
  [{ ask: 'gradient-w2', model: 'polynomial' }, '2(w1 x + w2 x² + b - y)x²'],
  [{ ...slope, penalty: 'l2', lambda: 0.5 }, '2(wx+b-y)x + 2λw'],
  [{ ...slope, penalty: 'l2', lambda: 0.5 }, '2(wx+b-y)x + w'],
  [
    { ask: 'gradient-k', model: 'a*exp(-k*x)', parameters: 'a:1 k:1' },
    '-2(a exp(-kx) - y)ax exp(-kx)',
  ],
  [
    { ...slope, model: 'w*log(x-100)+b', data: points('101,1 105,2') },
    '2(w ln(x-100)+b-y)ln(x-100)',
  ],
])('%# takes an equal form', (task, typed) => expect(grade(task, typed)).toEqual(['task-passed']));

test.each([
  [['task-half'], slope, '(wx+b-y)x'],
  [['task-double'], { ...slope, loss: 'half-mse' }, '2(wx+b-y)x'],
  [['task-passed'], slope, '2*e*x'],
  [['task-passed'], slope, '2ex'],
  [['task-passed'], slope, '2(ŷ-y)x'],
  [['task-passed'], slope, '2x(y_hat - y)'],
  [['task-passed'], { ...slope, notation: 'theta' }, '2(h-y)x'],
  [['task-passed'], { ask: 'loss' }, 'e²'],
  [['task-passed'], { ...slope, model: 'logistic', data: exam }, '(ŷ-y)x'],
  [['task-passed'], { ...slope, model: 'logistic', data: exam }, '(1/(1+e^(-wx-b))-y)x'],
  [['task-half'], slope, 'e x'],
  [['task-sign'], slope, '2(y-ŷ)x'],
  [['task-sign'], slope, '2(y-wx-b)x'],
  [['task-sign-and-factor'], slope, '(y-wx-b)x'],
  [['task-factor'], slope, '2.001(wx+b-y)x'],
  [['task-term-divided'], slope, '2/n*(wx+b-y)x'],
  [['task-missing-x', { x: 'x' }], slope, '2(wx+b-y)'],
  [['task-missing-x', { x: 'x' }], slope, 'y-wx-b'],
  [['task-extra-x', { x: 'x' }], { ask: 'gradient-b' }, '2(wx+b-y)x'],
  [
    ['task-missing-x', { x: 'x²' }],
    { ask: 'gradient-w2', model: 'polynomial' },
    '2(w1x+w2x^2+b-y)',
  ],
  [['task-other-x', { x: 'x₁' }], { ask: 'gradient-w2', data }, '2(w1x1+w2x2+b-y)x1'],
  [['task-no-penalty'], { ...slope, penalty: 'l1' }, '2(wx+b-y)x'],
  [['task-half'], { ...slope, penalty: 'l2' }, '(wx+b-y)x + 2λw'],
  // Each of these is right at the starting line, or on one side of a corner.
  [['task-not-equal'], slope, '-2xy'],
  [['task-not-equal'], slope, '2(wx-y)x'],
  [['task-not-equal'], slope, '2(wx+b-y)|x|'],
  [['task-not-equal'], { ask: 'loss', loss: 'mae' }, 'wx+b-y'],
  [['task-not-equal'], { ask: 'loss', loss: 'huber', huberDelta: 1e4 }, '(wx+b-y)^2/2'],
  [['task-not-equal'], slope, '0'],
  [['task-not-equal'], slope, 'log(-1)'],
])('%j is said in case %#', (said, task, typed) => expect(grade(task, typed)).toEqual(said));

test.each([
  ['task-unknown-name', '2*q*x'],
  ['task-unknown-name', 'constructor'],
  ['task-unreadable', '2(wx+b-y'],
  ['task-unreadable', '2 3'],
  ['task-unreadable', '0,5x'],
])('%s: %s', (code, typed) => expectError(() => grade(slope, typed), code));

test.each(losses)('the worked answer passes, with the loss %s', (loss) => {
  const problem = loss === 'log' ? { model: 'logistic', data: exam } : { huberDelta: 0.3 };
  for (const ask of ['loss', 'gradient-w', 'gradient-b']) {
    for (const penalty of ['none', 'l1', 'l2']) {
      const task = { goal: 'formula', ...problem, loss, ask, penalty, scaling: 'standardize' };
      const answer = mark('answer', task);
      expect(grade(task, answer), answer).toEqual(['task-passed']);
      expect(mark('solve', task).at(-1)[0]).toBe(`The answer is ${answer}.`);
    }
  }
});

test.each([
  'a*exp(-k*x)',
  'a*x/(k+x)',
  'a*x^k - 1e-3*k',
  'a*sin(pi*k*x) + cos(k)^3',
  'sigmoid(a*x - k) + tanh(k*x)/sqrt(abs(a))',
  'a*relu(x - k) + atan(k/x) - min(a, k) + log(a^2)',
])('the worked derivatives of %s pass', (model) => {
  for (const ask of ['gradient-a', 'gradient-k']) {
    const task = { goal: 'formula', model, parameters: 'a:1 k:1', ask };
    const answer = mark('answer', task);
    expect(grade(task, answer), answer).toEqual(['task-passed']);
  }
});

test('the givens of a loss’s term do not hold it', () =>
  expect(givensOf(contextOf({ goal: 'formula', ask: 'loss' }))).toEqual([
    'ŷ = w·x + b',
    'Loss: the mean squared error',
    'L = Σ(your term) / n',
    'Write it in x, y, w, b',
  ]));

test('any text is graded or refused in words', () => {
  const context = contextOf({ goal: 'formula', ...slope });
  const piece = fc.constantFrom(
    ...'wxby2e.,()[|]+-*/^²½ _$'.split(''),
    'sign',
    'max',
    'π',
    '1e999',
  );
  const text = fc.oneof(fc.string({ unit: piece }), fc.string({ unit: 'grapheme' }));
  const property = fc.property(text, (typed) => {
    try {
      expect(finish(context.graders.formula.grade(context, typed))[0]).not.toBe('task-passed');
    } catch (thrown) {
      if (!(thrown instanceof DescentError)) throw thrown;
    }
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});
