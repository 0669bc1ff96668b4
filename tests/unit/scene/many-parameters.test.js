import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pointAt, withoutPoint, withPoint } from '../../../components/scene/dataset.ts';
import { symbolsFor, typeset } from '../../../components/scene/notation.ts';
import { Splitter } from '../../../components/scene/split.ts';
import { leastSquares, meanSquaredError } from '../../support/by-hand.js';
import { cloud, expectNear, houses } from '../engine/support.js';
import { datasetOf, modelOf, request } from './support.js';

const plain = ({ features: [x], y }) => ({ x: [...x], y: [...y] });
const plane = {
  x: [
    [1, 2, 3, 4, 5],
    [2, 1, 5, 3, 3],
  ],
  y: [9, 8, 22, 18, 20],
};

describe('parameters', () => {
  test.each([
    [{}, houses, { w: 1.2, b: 0.5 }],
    [{ penalty: 'l2', lambda: 1.25 }, houses, { w: 0.6, b: 2 }],
    [{ penalty: 'l1', lambda: 3 }, houses, { w: 0, b: 3.5 }],
    [{ model: 'polynomial', degree: 3 }, houses, { w1: 37 / 3, w2: -5, w3: 2 / 3, b: -6.5 }],
    [{ model: 'polynomial', degree: 0 }, houses, { b: 3.5 }],
    [{}, plane, { w1: 2, w2: 3, b: 1 }],
    [{ fix: 'w2, b', parameters: 'w2:3 w1:9', b: 1 }, plane, { w1: 2, w2: 3, b: 1 }],
    [{ model: 'm*x1+k*x2+c', parameters: 'm k:1 c' }, plane, { m: 2, k: 3, c: 1 }],
  ])('%j has its best fit by name', async (attributes, points, expected) => {
    const { names, best } = await modelOf(attributes, { dataset: datasetOf(points) }).settle();
    expect(names).toEqual(Object.keys(expected));
    expectNear(Object.values(best.parameters), Object.values(expected), 1e-9);
  });

  test.each([
    [{ model: 'a*x+c', parameters: 'a' }, /“c”/],
    [{ parameters: 'k:1' }, /“k”.*w, b/],
    [{ fix: 'w3' }, /fix="w3".*w, b/],
    [{ model: 'polynomial', marks: 'A:1,2' }, /marks.*w1, w2, b.*gives 2/],
  ])('%j is refused with its cause', async (attributes, words) =>
    expect((await modelOf(attributes).settle()).error.message).toMatch(words),
  );

  test('a start of a player’s own is completed, and keeps what is held', async () => {
    const descents = [[1, 2, 3], { w2: 7 }, { w: 1, b: 2 }].map((ownStart) =>
      request({ steps: 0 }, { ownStart }),
    );
    const attributes = { model: 'polynomial', parameters: 'w1:5', fix: 'b', b: 4 };
    const snapshot = await modelOf(attributes, { descents }).settle();
    expect(snapshot.descents.map(({ ownStart, error }) => ownStart ?? error.code)).toEqual([
      { w1: 1, w2: 2, b: 4 },
      { w1: 5, w2: 7, b: 4 },
      'parameter-count',
    ]);
  });

  test.each([
    [['w1', 'w2', 'b'], 'wb', {}, 'w₁ w₂ b'],
    [['w1', 'w12', 'b'], 'theta', {}, 'θ₀ θ₁ θ₁₂'],
    [['w', 'b'], 'beta', {}, 'β₀ β₁'],
    [['a', 'b', 'k_2'], 'theta', { a: 'A' }, 'A b k₂'],
    [['w1', 'w2', 'b'], 'wb', { w: 'φ₁', b: 'φ₀' }, 'φ₁ φ₂ φ₀'],
    [['constructor'], 'wb', {}, 'constructor'],
  ])('%j in %s with %j are written %s', (names, notation, own, written) => {
    const { of, order } = symbolsFor(names, notation, own);
    expect(order.map((name) => of[name]).join(' ')).toBe(written);
  });

  test('a formula is typeset with their symbols', () =>
    expect(typeset('w1*exp(-x2)+1e-3*b', { w1: 'θ₁', b: 'θ₀' })).toBe('θ₁·exp(−x₂)+1e-3·θ₀'));
});

describe('held-out points', () => {
  const points = cloud(20);
  const holdout = { test: 0.3, variant: 'Ada' };

  test('are neither fitted nor used for scaling, and their loss has no penalty', async () => {
    const attributes = { scaling: 'standardize', w: 2, b: 1, penalty: 'l2', lambda: 0 };
    const { settings, settle } = modelOf(attributes, { dataset: datasetOf(points), holdout });
    const { training, test, best, problem, shown } = await settle();
    expect([training.y.length, test.y.length]).toEqual([14, 6]);
    expect([...training.y, ...test.y].sort()).toEqual([...points.y].sort());
    expectNear(Object.values(best.parameters), Object.values(leastSquares(plain(training))));
    const mean = training.y.reduce((sum, y) => sum + y) / 14;
    expectNear(problem.toScaled(best).b, mean);
    expectNear(shown.testLoss, meanSquaredError(plain(test), { w: 2, b: 1 }));
    settings.assign('lambda', 5);
    const penalized = (await settle()).shown;
    expect(penalized.loss).toBeGreaterThan(shown.loss + 1);
    expect(penalized.testLoss).toBe(shown.testLoss);
  });

  test('stay the same points through any edits, and a new point is fitted', () => {
    const edit = fc.tuple(fc.constantFrom('add', 'move', 'remove'), fc.nat());
    const property = fc.property(fc.array(edit), (edits) => {
      const splitter = new Splitter();
      let dataset = datasetOf(points);
      const testXs = new Set(splitter.split(dataset, holdout).test.features[0]);
      for (const [kind, pick] of edits) {
        const count = dataset.y.length;
        const index = pick % count;
        if (kind === 'add' || !count) dataset = withPoint(dataset, count, { x: [-1], y: 0 });
        else if (kind === 'remove') dataset = withoutPoint(dataset, index);
        else dataset = withPoint(dataset, index, { ...pointAt(dataset, index), y: pick });
      }
      expect([...splitter.split(dataset, holdout).test.features[0]]).toEqual(
        [...dataset.features[0]].filter((x) => testXs.has(x)),
      );
    });
    fc.assert(property, { seed: 1 });
  });

  test.each([
    [{ test: 0.9 }, /every point \(4 of 4\)/],
    [{ testData: { points: datasetOf(plane) } }, /must have 2 numbers/],
    [{ test: 0.5, testData: { points: datasetOf(houses) } }, /both set/],
  ])('that cannot be had are refused: %#', async (given, words) => {
    const { error } = await modelOf({}, { holdout: { variant: '1', ...given } }).settle();
    expect(error.message).toMatch(words);
  });
});
