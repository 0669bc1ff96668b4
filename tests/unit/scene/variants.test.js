import fc from 'fast-check';
import { expect, test } from 'vitest';
import { generated, heldOutRows, noisy } from '../../../components/scene/variants.ts';
import { mean } from '../../support/by-hand.js';
import { engines, expectNear, houses } from '../engine/support.js';
import stored from './stored-variants.json';

const [engine] = engines;
const recipe = { formula: 'sin(x)', count: 20, range: [0, 6], variant: '1', binary: false };

// A student's homework must be the same in every release: never store these again.
test.each(Object.keys(stored))(
  'variant “%s” gives the stored points on every backend',
  (variant) => {
    for (const engine of engines) {
      const { features, y } = generated(engine, { ...recipe, count: 8, variant });
      const labels = generated(engine, {
        ...recipe,
        formula: 'sigmoid(x-3)',
        binary: true,
        variant,
      });
      expect({
        x: [...features[0]],
        y: [...y],
        noisyY: [...noisy(y, 0.3, variant, true)],
        houses: [...noisy(Float64Array.from(houses.y), 0.5, variant)],
        labels: labels.y.join(''),
        heldOut: heldOutRows(20, 0.3, variant).join(''),
      }).toEqual(stored[variant]);
    }
  },
);

test('generated points lie on their formula, within any range', () => {
  const scale = fc.constantFrom(1e-9, 1, 1e9);
  const property = fc.property(
    scale,
    fc.integer({ min: -3000, max: 3000 }),
    fc.string(),
    (unit, from, variant) => {
      const range = [from * unit, (from + 7) * unit];
      const {
        features: [x],
        y,
      } = generated(engine, { ...recipe, formula: '3*x^2', range, variant });
      expect(x.every((value, i) => value >= (x[i - 1] ?? range[0]) && value <= range[1])).toBe(
        true,
      );
      expect(new Set(x).size).toBeGreaterThan(17);
      expectNear(
        y,
        x.map((value) => 3 * value ** 2),
        1e-11,
        0,
      );
    },
  );
  fc.assert(property, { seed: 1 });
});

test('a formula with no value at some x is refused, and says where', () =>
  expect(() => generated(engine, { ...recipe, formula: 'log(x-3)' })).toThrow(
    /no value at x = 0\./,
  ));

test.each([1e-12, 0.3, 2e9])('noise of %d is normal with that standard deviation', (noise) => {
  const z = [...noisy(new Float64Array(20_000), noise, 'a', true)].map((value) => value / noise);
  const moments = [1, 2, 3, 4].map((power) => mean(z.map((value) => value ** power)));
  // About three standard errors of each moment.
  moments.forEach((moment, i) => expectNear(moment, [0, 1, 0, 3][i], [0.025, 0.03, 0.09, 0.08][i]));
});

test('like student numbers get unlike noise', () => {
  const first = (id) => noisy(Float64Array.of(0), 1, `s${id}`, true)[0];
  const draws = Array.from({ length: 4000 }, (_, id) => first(100_000 + id));
  expectNear(mean(draws.map((value) => value ** 2)), 1, 0.07);
  expectNear(mean(draws.slice(1).map((value, i) => value * draws[i])), 0, 0.05);
});

test.each([
  [[400, 330, 369], /^\d+$/],
  [[1.5, 3, 0.1 + 0.2], /^-?\d+(\.\d)?$/],
  [[10.25, 3.5, 7], /^-?\d+(\.\d\d?)?$/],
])('noise keeps the decimals of %j', (y, form) => {
  const changed = [...noisy(Float64Array.from(y), 5, '1')];
  expect(changed).not.toEqual(y);
  for (const value of changed) expect(String(value)).toMatch(form);
});

test('a share holds out that many rows, each as often as another', () => {
  const times = Array(10).fill(0);
  for (let variant = 0; variant < 2000; variant++) {
    const rows = heldOutRows(10, 0.3, `${variant}`);
    expect(rows.reduce((sum, one) => sum + one)).toBe(3);
    rows.forEach((one, row) => (times[row] += one / 2000));
  }
  expectNear(times, Array(10).fill(0.3), 0.035);
});
