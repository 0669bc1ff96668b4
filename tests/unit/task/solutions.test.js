import { describe, expect, test } from 'vitest';
import { givensOf } from '../../../components/descent-task/given.ts';
import { solutionOf } from '../../../components/descent-task/graders.ts';
import { optimizers, scalings } from '../../../components/engine/index.ts';
import { exam, finish, houses } from '../engine/support.js';
import { contextOf, points, recompute } from './support.js';

function solution(task, ...others) {
  const questions = others.map(({ revealed, ...other }) => ({
    question: contextOf(other),
    revealed,
  }));
  return finish(solutionOf(contextOf(task), questions));
}

describe('the arithmetic of a step', () => {
  const cases = optimizers.flatMap((optimizer) => scalings.map((scaling) => [optimizer, scaling]));
  test.each(cases)('adds up for %s with scaling %s', (optimizer, scaling) => {
    const rate = optimizer === 'newton' ? 0.5 : 0.05;
    for (const ask of ['next-w', 'next-b']) {
      const lines = solution({ ask, optimizer, scaling, rate, w: 0.3, b: -1, afterSteps: 3 });
      expect(recompute(lines)).toBeGreaterThanOrEqual(5);
      expect(lines.join('\n')).toMatch(/^w′? ← w′? − /m);
      expect(lines.at(-2).split(' = ').at(-1)).toBe(/is (.*)\.$/.exec(lines.at(-1))[1]);
      // Only coordinate descent, which leaves one parameter alone, has a move with no formula.
      const bare = lines.filter((line) => /^[wb]′? ← \S+ \+ \S+ = /.test(line));
      expect(bare.filter((line) => !line.includes('+ 0 ='))).toEqual([]);
    }
  });

  test.each([
    [{ loss: 'huber', optimizer: 'adam' }],
    [{ loss: 'mae', optimizer: 'coordinate' }],
    [{ data: exam, model: 'logistic', optimizer: 'newton' }],
    [{ landscape: 'rosenbrock', optimizer: 'momentum', rate: 0.001 }],
    [{ fix: 'b', optimizer: 'newton', scaling: 'none' }],
    [{ data: points('2015,3.1 2016,3.4 2017,3.3'), scaling: 'standardize', ask: 'next-b' }],
  ])('adds up for %j', (task) => {
    const lines = solution({ ask: 'next-w', rate: 0.05, w: 0.3, b: -1, afterSteps: 2, ...task });
    expect(recompute(lines)).toBeGreaterThanOrEqual(2);
  });

  test('is the textbook’s for Adam', () => {
    expect(solution({ ask: 'next-w', optimizer: 'adam', rate: 0.05 })).toEqual(
      expect.arrayContaining([
        '∂L/∂w = 2·Σe·x / n = −20.5',
        'v(w) ← 0.9·0 + (1 − 0.9)·(−20.5) = −2.05',
        's(w) ← 0.999·0 + (1 − 0.999)·(−20.5)² = 0.42025',
        'The answer is 0.05.',
      ]),
    );
  });
});

test('the working of a best line adds up, with a parameter held and far from zero', () => {
  const data = points('2015,3.1 2016,3.4 2017,3.3 2018,3.9 2019,4.2 2020,4.4');
  expect(recompute(solution({ ask: 'best-b', data }))).toBe(2);
  expect(solution({ ask: 'best-w', fix: 'b' })).toContain('w = 41 / 30 = 1.36667');
  expect(solution({ ask: 'best-b', fix: 'w', w: 1 })).toContain('b = 3.5 − 1·2.5 = 1');
});

describe('a solution', () => {
  const text = (...tasks) => solution(...tasks).join('\n');
  const fit = { goal: 'fit' };
  const step = { ask: 'next-w', rate: 0.05 };

  test.each([
    [fit, { ask: 'best-w' }, /1\.2|6 \/ 5/],
    [fit, { ask: 'best-b' }, /0\.5/],
    [fit, { answer: 1.2 }, /1\.2/],
    [fit, { goal: 'choice', ask: 'best-w' }, /1\.2/],
    [{ ask: 'best-b' }, { ask: 'best-w' }, /1\.2|6 \/ 5/],
    [{ ask: 'best-b' }, fit, /1\.2|6 \/ 5/],
    [{ ask: 'best-loss' }, fit, /= 1\.2|= 0\.5/],
    [{ ask: 'best-w', fix: 'b' }, { ...fit, fix: 'b' }, /1\.36/],
    [{ ...step, afterSteps: 2 }, step, /1\.025/],
    [{ ...step, afterSteps: 2 }, { ...step, ask: 'next-b' }, /0\.35/],
    [{ ask: 'next-w', optimizer: 'newton' }, { ask: 'best-w' }, /1\.2/],
    [{ goal: 'converge' }, { goal: 'diverge' }, /0\.119/],
    [{ goal: 'converge' }, { goal: 'converge', maxSteps: 300 }, /works/],
  ])('to %j leaves %j open', (task, other, secret) => {
    expect(text(task, other)).not.toMatch(secret);
    expect(text(task, other)).toContain('would answer another question');
    expect(text(task, { ...other, revealed: true })).toMatch(secret);
  });

  test('gives half of an open fit, but never both halves', () => {
    expect(text({ ask: 'best-b' }, fit)).toContain('The answer is 0.5.');
    expect(text({ ask: 'best-b' }, fit, { ask: 'best-w', revealed: true })).not.toContain('0.5');
  });

  test('is whole beside a task whose answer is the same number by chance', () => {
    const data = points('1,1 2,3 3,2');
    expect(text({ ask: 'best-w', data }, { ask: 'best-loss', data })).toContain(
      'The answer is 0.5.',
    );
  });
});

describe('the givens', () => {
  const givens = (task) => givensOf(contextOf(task));

  test('of a step name all that it depends on', () => {
    const task = { ask: 'next-b', w: 0.123456789, rate: 0.05, optimizer: 'rmsprop', fix: 'w' };
    expect(givens({ ...task, loss: 'huber', scaling: 'standardize', plot: undefined })).toEqual([
      'Points (x; y): (1; 1.5) (2; 3.5) (3; 3.5) (4; 5.5)',
      'ŷ = w·x + b',
      'L = Σ½(e² − max(|e| − δ, 0)²) / n, e = ŷ − y, δ = 1',
      'Starting at w = 0.123456789, b = 0',
      'Held still: w = 0.123456789',
      'Method: RMSProp, with ρ = 0.99 and ε = 10⁻⁸',
      'Learning rate η = 0.05',
      'Descent runs on x′ = (x − 2.5) / 1.118034; w and b are for x itself',
      'Steps: 1',
    ]);
  });

  test('of a stochastic step name the point that it takes', () => {
    const task = { ask: 'next-w', optimizer: 'sgd', rate: 0.05 };
    const point = givens(task).at(-1).split(': ')[1] - 1;
    const w = +(0.05 * 2 * houses.x[point] * houses.y[point]).toPrecision(6);
    expect(solution(task).at(-1)).toBe(`The answer is ${w}.`);
  });
});
