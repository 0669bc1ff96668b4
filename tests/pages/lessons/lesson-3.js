// What each figure of lesson 3 must show, by its id.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { leastSquares, mean, movesOf, near, reversals } from './sums.js';

/** What a line on `x` leaves of `y`. */
function leftOver(x, y) {
  const { w, b } = leastSquares({ x, y });
  return y.map((value, i) => value - w * x[i] - b);
}

/** A feature's weight is the slope of what the other leaves of y, on what it leaves of that feature. */
const weightOf = (feature, other, y) =>
  leastSquares({ x: leftOver(other, feature), y: leftOver(other, y) }).w;

const valueOf = (it, quantity) =>
  it.root
    .locator(`[of="${quantity}"]`)
    .first()
    .evaluate(({ value }) => value);

const spreadOf = (values) => Math.max(...values) - Math.min(...values);

const curveAt = (x, { b, ...weights }) =>
  Object.values(weights).reduce((sum, weight, i) => sum + weight * x ** (i + 1), b);

export default {
  async 'how-good'(it) {
    await it.shows('R² = 0.9 ', '1.2 0.28284', '0.5 0.7746', '95% band', 'residual y − ŷ');
    await it.says('these 4 houses, the best line removes 90%');
    await it.set({ data: '1,1 2,3 3,2' });
    await it.says('these 3 houses, the best line removes 25%');
  },
  async 'two-features'(it) {
    const { x, y } = (await it.state()).points;
    const best = { w1: weightOf(x[0], x[1], y), w2: weightOf(x[1], x[0], y) };
    expect((await it.best()).parameters).toMatchObject(near(best, 8));
    await it.shows('least loss over b');
    expect(await valueOf(it, 'maxRate')).toBeLessThan(1e-6);
    await it.next();
    expect(Math.abs((await it.state()).parameters.w2 / best.w2)).toBeLessThan(0.001);
    await it.next();
    expect(await valueOf(it, 'maxRate')).toBeGreaterThan(0.5);
    await it.next();
    expect((await it.state()).parameters).toMatchObject(near(best, 1));

    if (!process.env.REFERENCE_DATA) return;
    const data = readFileSync(join(process.env.REFERENCE_DATA, 'ex1data2.txt'), 'utf8');
    await it.set({ data, predict: '1650, 3', digits: 8, show: 'best equation' });
    const published = { w1: 139.21067, w2: -8738.019, b: 89597.91 };
    expect((await it.best()).parameters).toEqual(near(published, 2));
    await it.shows('293,081.46');
  },
  async 'through-every-point'(it) {
    expect((await it.best(1)).parameters).toEqual(near({ w1: 37 / 3, w2: -5, w3: 2 / 3, b: -6.5 }));
    await it.shows('x³ − 5x² + 12.333x − 6.5', 'gives ŷ = 13.5', 'gives ŷ = 6.5');
    await it.says('degree 3 has 0.', 'the line says 6.5 and the curve says 13.5');
    await it.root.locator('[type=range]').press('Home');
    await it.says('degree 0 has 2.', 'the curve says 3.5');
  },
  async 'over-fitting'(it) {
    const losses = { training: [], test: [] };
    for (let degree = 0; degree <= 9; degree++) {
      await it.type('degree', degree);
      losses.training.push(await valueOf(it, 'best.loss'));
      losses.test.push(await valueOf(it, 'best.test.loss'));
    }
    expect(Math.max(...movesOf(losses.training))).toBeLessThanOrEqual(0);
    expect(losses.test[9]).toBeGreaterThan(5 * losses.test[3]);

    const fits = { 1: [], 9: [] };
    for (let sample = 0; sample < 5; sample++) {
      await it.root.getByRole('button', { name: 'Resample' }).click();
      for (const degree of [1, 9]) {
        await it.type('degree', degree);
        fits[degree].push((await it.best()).parameters);
      }
    }
    const swing = (degree) =>
      mean([0, 1, 2, 3, 4, 5, 6].map((x) => spreadOf(fits[degree].map((fit) => curveAt(x, fit)))));
    expect(swing(9)).toBeGreaterThan(3 * swing(1));
  },
  async 'shrinking-slope'(it) {
    await it.says('λ = 1.25 gives a slope of 0.6 and an intercept of 2.');
    await it.type('lambda', 1000);
    expect((await it.best()).w).toBeCloseTo(1.5 / 1001.25, 10);
    await it.next();
    await it.says('λ = 1 gives 0.8 and 1.5.');
    for (const lambda of [3, 4.5]) {
      await it.type('lambda', lambda);
      await it.says(`λ = ${lambda} gives 0 and 3.5.`);
      expect((await it.best()).w).toBe(0);
    }
  },
  async 'circle-and-diamond'(it) {
    await it.shows('no penalty', 'larger λ');
    expect(await it.root.locator('.constraint').count()).toBeGreaterThan(0);
    const { w1, w2 } = (await it.best()).parameters;
    expect(Math.min(w1, w2)).toBeGreaterThan(0);
    await it.next();
    const lasso = (await it.best()).parameters;
    expect([Math.sign(lasso.w1), lasso.w2]).toEqual([1, 0]);
    await it.says('a bedroom 0.');
  },
  async 'tamed-curve'(it) {
    await it.seen();
    const chosen = await valueOf(it, 'best.test.loss');
    for (const lambda of [0, 100]) {
      await it.type('lambda', lambda);
      expect(await valueOf(it, 'best.test.loss')).toBeGreaterThan(5 * chosen);
    }
  },
  async 'best-rate'(it) {
    await it.says('the cliff is at 0.1198');
    const counts = [];
    for (const rate of [0.01, 0.03, 0.1, 0.117]) {
      await it.type('rate', rate);
      const { run } = await it.state(2);
      expect(run.outcome).toBe('converged');
      counts.push(run.loss.length);
    }
    expect(Math.max(...movesOf(counts))).toBeLessThan(0);
    await it.type('rate', 0.125);
    expect((await it.state(2)).run.outcome).toBe('diverged');
  },
  async 'line-search'(it) {
    await it.shows('0.059878');
    await it.says('At step 1, this run is at (1.2275, 0.41915)');
    await it.next();
    const { run } = await it.state(1);
    const [across, up] = [movesOf(run.w), movesOf(run.b)];
    const headings = across.map((move, i) => Math.atan2(up[i], move));
    expect(headings.length).toBeGreaterThan(20);
    for (const turn of movesOf(headings)) expect(Math.cos(turn)).toBeCloseTo(0, 5);
  },
  async 'decaying-rate'(it) {
    const [fixed, decaying] = [(await it.state(1)).run, (await it.state(2)).run];
    expect(spreadOf(decaying.w.slice(-40))).toBeLessThan(spreadOf(fixed.w.slice(-40)) / 5);
    expect(mean(decaying.loss.slice(-40))).toBeCloseTo(0.2, 2);
  },
  async nesterov(it) {
    const [plain, ahead] = [(await it.state(1)).run, (await it.state(2)).run];
    expect(reversals(ahead.w)).toBeLessThan(reversals(plain.w));
    expect(mean(ahead.loss)).toBeLessThan(mean(plain.loss));
  },
  async 'own-run'(it) {
    await it.shows('at step 1: w is 2.05, where the engine has 0.5125', 'a sum over the points');
    for (const mistake of ['a missing 2', 'a wrong sign', 'a sequential update']) {
      await it.next();
      await it.shows('at step 1', `The likely mistake: ${mistake}`);
    }
  },
  async 'three-units'(it) {
    await it.shows('two main directions');
    await it.says('hinges are at x = 0, 2 and 4');
    await it.toEnd();
    const { parameters, points, loss } = await it.state();
    expect(Object.keys(parameters)).toHaveLength(10);
    const unit = (k, x) =>
      parameters[`v${k}`] * Math.max(parameters[`u${k}`] * x + parameters[`c${k}`], 0);
    const output = (x) => unit(1, x) + unit(2, x) + unit(3, x) + parameters.b;
    expect(loss).toBeCloseTo(mean(points.x.map((x, i) => (output(x) - points.y[i]) ** 2)), 10);
    // The noise alone gives 0.01.
    expect(loss).toBeLessThan(0.025);
  },
};
