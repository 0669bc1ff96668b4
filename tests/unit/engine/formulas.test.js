import fc from 'fast-check';
import { expect, test } from 'vitest';
import { engines, expectError, expectNear, finish, onEveryBackend } from './support.js';

/** Random formulas with the fewest brackets that maths allows, each beside a function for it. */
const { formula } = fc.letrec((tie) => {
  const leaf = (text, at) => ({ text, at, rank: 5 });
  const wrap = (part, rank) => (part.rank < rank ? `(${part.text})` : part.text);
  const operators = [
    ['+', 1, (a, b) => a + b],
    ['-', 1, (a, b) => a - b],
    ['*', 2, (a, b) => a * b],
    ['/', 2, (a, b) => a / (b || NaN)],
  ];
  const part = tie('formula');
  return {
    formula: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(
        leaf('w', (w) => w),
        leaf('b', (_, b) => b),
        leaf('0.7', () => 0.7),
        leaf('2', () => 2),
        leaf('pi', () => Math.PI),
        leaf('e', () => Math.E),
      ),
      fc.tuple(fc.constantFrom(...operators), part, part).map(([[sign, rank, apply], a, b]) => ({
        text: wrap(a, rank) + sign + wrap(b, rank + 1),
        rank,
        at: (...p) => apply(a.at(...p), b.at(...p)),
      })),
      part.map((a) => ({ text: `-${wrap(a, 3)}`, rank: 3, at: (...p) => -a.at(...p) })),
      fc.tuple(part, part).map(([a, b]) => ({
        text: `${wrap(a, 5)}^${wrap(b, 3)}`,
        rank: 4,
        at: (...p) => (a.at(...p) > 0 ? a.at(...p) ** b.at(...p) : NaN),
      })),
      fc
        .tuple(fc.constantFrom('exp', 'log', 'sqrt', 'abs', 'sin', 'cos', 'tan', 'tanh'), part)
        .map(([name, a]) => leaf(`${name}(${a.text})`, (...p) => Math[name](a.at(...p)))),
      fc
        .tuple(fc.constantFrom('min', 'max'), part, part)
        .map(([name, a, b]) =>
          leaf(`${name}(${a.text}, ${b.text})`, (...p) => Math[name](a.at(...p), b.at(...p))),
        ),
    ),
  };
});

onEveryBackend('formulas', (engine) => {
  const valueOf = (landscape, w = 3, b = 2) => engine.problem({ landscape }).loss(w, b);

  test.each(
    Object.entries({
      '-w^2': -9,
      '(-w)^2': 9,
      '--w^2': 9,
      '2^b^w': 256,
      '2^-b': 0.25,
      '2^-b^2': 1 / 16,
      '-2^-b*w': -0.75,
      'w-b-1': 0,
      'w/b/2': 0.75,
      'w*-b^2': -12,
      '(-b)^3': -8,
      '(-b)^-2': 0.25,
      '(-b)^(1+1)': 4,
      '1e2+.5+2.': 102.5,
      'min(w,b,1)+max(w,b)': 4,
      'w**b − 2×π÷pi': 7,
      'ln(e)': 1,
      '(w-3)^0': 1,
      '(w-3)^b': 0,
      7: 7,
      'sqrt(-w)': NaN,
      'log(-w)': NaN,
      'max(1,log(-w))': NaN,
    }),
  )('%s is %d', (text, value) => expectNear(valueOf(text), value));

  test('the functions are accurate over their whole range', () => {
    const spread = (lo, hi) => Array.from({ length: 2001 }, (_, i) => lo + ((hi - lo) * i) / 2000);
    const ranges = {
      exp: spread(-700, 709),
      log: [...spread(-300, 300).map((power) => 10 ** power), ...spread(0, 2)],
      sin: spread(-1000, 1000),
      cos: spread(-1000, 1000),
      tanh: [...spread(-30, 30), ...spread(-1e-3, 1e-3), 1e5],
    };
    for (const [name, x] of Object.entries(ranges)) {
      expectNear(
        engine.problem({ model: `${name}(x)` }).predict({ w: 0, b: 0 }, x),
        x.map(Math[name]),
        2e-15,
        name === 'exp' ? 0 : 1,
      );
    }
    expect([valueOf('exp(w)', 711), valueOf('exp(w)', -800)]).toEqual([Infinity, 0]);
  });

  test('random formulas have the right value and gradient', () => {
    let checked = 0;
    fc.assert(
      fc.property(formula, ({ text, at }) => {
        const [w, b, h] = [1.3, 0.45, 1e-6];
        const slopes = (step) =>
          [at(w + step, b) - at(w - step, b), at(w, b + step) - at(w, b - step)].map(
            (change) => change / (2 * step),
          );
        fc.pre(Math.abs(at(w, b)) < 1e3 && slopes(h).every((slope) => Math.abs(slope) < 1e3));
        const problem = engine.problem({ landscape: text });
        expectNear(problem.loss(w, b), at(w, b), 1e-9);
        expectNear(problem.gradient(w, b), slopes(h), 1e-5);
        problem.dispose();
        checked += /[wb]\b/.test(text);
      }),
      { seed: 3, numRuns: 1500 },
    );
    expect(checked).toBeGreaterThan(500);
  });

  test('a point at x = 0 does not spoil the gradient', () => {
    for (const model of ['w*x^b', 'sqrt(w*x)+b', '(w*x)^b']) {
      const at = (x, y) => engine.problem({ x, y, model }).gradient(2, 0.5);
      expectNear(
        at([0, 3], [model.endsWith('+b') ? 0.5 : 0, 1]),
        at([3], [1]).map((slope) => slope / 2),
      );
    }
  });

  test('a sweep is NaN just where the formula is undefined', () => {
    const grid = { w: [-1, 1], b: [1, 1], width: 3, height: 1 };
    expectNear(engine.problem({ landscape: 'sqrt(w)-b' }).sweep(grid), [NaN, -1, 0]);
    expectNear(engine.problem({ x: [4], y: [0], model: 'b*sqrt(w*x)' }).sweep(grid), [NaN, 0, 4]);
  });

  test('the best of a landscape is the lowest, the one that a start leads to, or none', () => {
    const best = (landscape, start) => engine.problem({ landscape }).best(start);
    expectNear(
      [best('two-valleys').w, best('two-valleys', { w: 1, b: 1 }).w],
      [-1.03558, 0.96015],
      1e-5,
    );
    const numbers = ({ w, b, loss, unique, certain }) => [w, b, loss, +unique, +certain];
    expectNear(numbers(best('rosenbrock', { w: -1.2, b: 1 })), [1, 1, 0, 1, 1]);
    expectNear(numbers(best('abs(w-1)+abs(b+w)')), [1, -1, 0, 1, 0]);
    expect([best('himmelblau').unique, best('(w+b)^2').unique]).toEqual([false, false]);
    for (const landscape of ['saddle', 'w*b', 'w+b^2', 'w^3+b^2', 'exp(w)+b^2', 'sqrt(-1-w^2)'])
      expect(best(landscape), landscape).toBeUndefined();
    expect(
      finish(engine.problem({ landscape: 'saddle' }).jobs.minima({ w: [-2, 2], b: [-2, 2] })),
    ).toEqual([]);
  });
});

const [engine] = engines;

test.each([
  ['2w', 'formula-missing-operator', 'position 2', '2*w'],
  ['w(b+1)', 'formula-missing-operator', 'position 2'],
  ['w*foo', 'formula-unknown-name', 'position 3', 'foo', 'tanh'],
  ['w*x', 'formula-unknown-name', '“x”'],
  ['constructor', 'formula-unknown-name'],
  ['w*(b+1', 'formula-open-bracket', 'position 3'],
  ['w+1)', 'formula-stray-bracket', 'position 4'],
  ['w+', 'formula-missing-value', 'position 3'],
  ['0,5*w', 'formula-unknown-character', 'position 2', 'decimal point'],
  ['w%2', 'formula-unknown-character', '%'],
  ['sin w', 'formula-one-argument', 'sin(w)'],
  ['exp(w,b)', 'formula-one-argument', 'position 1'],
  ['1+max(w)', 'formula-two-arguments', 'position 3'],
  [' ', 'formula-empty'],
  ['', 'formula-empty'],
  ['w+'.repeat(250) + 'b', 'formula-over-limit', '500'],
])('the mistake in “%s” is named', (landscape, ...expected) =>
  expectError(() => engine.problem({ landscape }), ...expected),
);

test('any text is a formula or gets a formula error', () => {
  const pieces = [
    ...'wbxe+-*/^(),.1 0?"[!',
    '((',
    'min(',
    'sin(',
    '2e3',
    '1e999',
    '**',
    'this',
    'true',
    '😀',
    'ſ',
  ];
  const longest = [
    '('.repeat(249) + 'w' + ')'.repeat(249),
    '-'.repeat(499) + 'w',
    'w^'.repeat(249) + 'b',
  ];
  const texts = fc.oneof(
    fc.array(fc.constantFrom(...pieces), { maxLength: 9 }).map((list) => list.join('')),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(texts, (model) => {
      try {
        const problem = engine.problem({ x: [1, 2, 3], y: [1, 2, 4], model });
        expect(typeof problem.loss(1, 2)).toBe('number');
        problem.dispose();
      } catch (error) {
        expect(error.code).toMatch(/^formula-/);
      }
    }),
    { seed: 11, numRuns: 10_000, examples: longest.map((text) => [text]) },
  );
});
