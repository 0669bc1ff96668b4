// What each figure of the front page and lesson 1 must show, by its id.
import { expect } from 'vitest';
import { coloursIn } from '../../support/visit.js';
import { errorsOf, leastSquares, near } from './sums.js';

export default {
  async 'first-look'(it) {
    await it.shows('ŷ = −0.1x + 2.5', 'It will converge');
    await it.says('4 houses and a line whose loss is 3.875', 'where the loss is 0.2');
    for (const part of ['fit-line', 'loss-surface', '.play']) {
      const box = await it.root.locator(part).boundingBox();
      expect(box.y + box.height).toBeLessThan(900);
    }
  },
  async 'two-dials'(it) {
    await it.shows('ŷ = 1x + 0', 'slope w', 'intercept b');
    const state = await it.state();
    await it.says('−0.5, −1.5, −0.5 and −1.5');
    expect(errorsOf(state, state.points)).toEqual([-0.5, -1.5, -0.5, -1.5]);
    await it.setLine(1, 1);
    await it.says('0.5, −0.5, 0.5 and −0.5');
  },
  async 'line-to-bowl'(it) {
    const [line, surface] = ['fit-line', 'loss-surface'].map((tag) => it.root.locator(tag));
    await it.says('a slope of 1 and an intercept of 0');
    expect(await line.evaluate(({ show }) => show)).not.toContain('squares');
    await it.next();
    await it.says('squares, here 1.25');
    expect(await line.evaluate(({ show }) => show)).toContain('squares');
    await it.next();
    await it.says('the loss is 0.25');
    expect(await surface.isVisible()).toBe(false);
    await it.next();
    await it.says('map, at (1, 1)');
    expect(await coloursIn(surface)).toBeGreaterThan(20);
    await it.next();
    await it.says('where the loss is 2.9');
    await it.next();
    expect(await surface.evaluate(({ view }) => view)).toBe('3d');
    await it.next();
    await it.says('w = 1.2 and b = 0.5. The loss there is 0.2');
    expect(await it.state(1)).toMatchObject(near({ w: 1.2, b: 0.5, loss: 0.2 }));
    expect(await it.best(1)).toMatchObject(near({ w: 1.2, b: 0.5, loss: 0.2 }));
  },
  async squares(it) {
    await it.shows(
      '1 1.5 1 −0.5 0.25 2 3.5 2 −1.5 2.25 3 3.5 3 −0.5 0.25 4 5.5 4 −1.5 2.25',
      '/ 4 = 1.25',
      'This square has an area of 2.25',
    );
    await it.setLine(1, 1);
    await it.shows('/ 4 = 0.25');
    await it.setLine(1.5, 0);
    await it.shows('/ 4 = 0.375');
    await it.says('add up to 1.5, and their mean is 0.375');
  },
  async 'slope-only'(it) {
    expect(await it.best(1)).toMatchObject(near({ w: 41 / 30, b: 0, loss: 29 / 120 }));
    await it.says('held at 0, the lowest loss is 0.24167, at w = 1.3667');
    await it.setLine('41/30');
    await it.shows('1.3667x + 0 L = 0.24167');
    await it.next();
    expect(await it.best(1)).toMatchObject(near({ w: 1.2, b: 0.5 }));
    await it.says('held at 0.5 instead, it is 0.2, at w = 1.2');
    await it.setLine(1.2);
    await it.shows('1.2x + 0.5 L = 0.2 ');
  },
  async 'marked-lines'(it) {
    await it.shows(' A ', ' B ', ' C ', ' D ', 'L = 7.5w² + 5wb + b² − 20.5w − 7b + 14.25');
    for (const [w, b] of [
      [2, -1.5],
      [0.4, 2.5],
    ]) {
      await it.setLine(w, b);
      await it.shows('L = 1 ');
      await it.says('the formula gives 1.');
    }
  },
  async convex(it) {
    await it.shows('L = 1.65');
    expect(await it.root.locator('.chord').count()).toBeGreaterThan(0);
  },
  async 'valley-floor'(it) {
    await it.shows('means', 'valley floor', 'L = 0.25');
    await it.says('size 2.5 and price 3.5', 'b = 3.5 − 2.5w');
    await it.setLine(1.4, 0);
    await it.shows('L = 0.25');
  },
  async 'one-dial-at-a-time'(it) {
    await it.shows(
      '2 1.36667 0.0833333 0.416667 0 0.234722',
      '4 1.33889 0.152778 0.347222 0 0.224113',
    );
    await it.says('closes the same small share');
    const { run } = await it.state(1);
    const left = (step) => Math.hypot(run.w[step] - 1.2, run.b[step] - 0.5);
    for (const step of [2, 4, 20]) expect(left(step + 2) / left(step)).toBeCloseTo(5 / 6, 9);
  },
  async 'balanced-errors'(it) {
    await it.shows('Σe = 0 Σe·x = 0');
    await it.says('Σe = 0 and Σe·x = 0');
    await it.setLine(1, 0);
    await it.says('Σe = −4 and Σe·x = −11');
  },
  async prediction(it) {
    await it.shows('gives ŷ = 3.5');
    await it.says('2.5 gives 3.5');
    expect(await it.seen()).not.toContain('outside the data');
    await it.next();
    await it.shows('gives ŷ = 6.5', 'outside the data');
    await it.says('5 gives 6.5');
  },
  async 'no-single-bottom'(it) {
    await it.shows('L = 0.66667', 'all best');
    await it.says('2w + b = 4 has the least loss, 0.66667');
    await it.setLine(0, 4);
    await it.shows('L = 0.66667');
    expect((await it.best()).unique).toBe(false);
    await it.set({ data: '2,3 2,4 3,5' });
    expect((await it.best()).unique).toBe(true);
  },
  async 'typing-error'(it) {
    await it.says('slope of 2.4', 'house at 4.5', 'were 1.2 and 3.5', 'an innocent house');
    await it.shows('2.4x − 1.5', 'gives ŷ = 4.5', 'without the slip');
    const { best, points } = await it.state();
    const sizes = errorsOf(best, points).map(Math.abs);
    expect(sizes.indexOf(Math.max(...sizes))).toBe(2);
    await it.set({ data: '1,1.5 2,3.5 3,3.5 4,5.5' });
    await it.shows('1.2x + 0.5', 'gives ŷ = 3.5');
    await it.says('slope of 1.2', 'house at 3.5');
  },
  async 'outlier-lab'(it) {
    const { points, w, b } = await it.state();
    await it.says('a slope of 1.21 until', 'a slope of 1.79', 'even Huber follows');
    expect(leastSquares({ ...points, y: points.y.with(8, 11.2) })).toEqual(near({ w, b }, 2));
    await it.next();
    await it.says('Absolute loss fits 1.2571');
    await it.set({ data: points.x.map((x, i) => [x, points.y.with(8, 90)[i]]).join(' ') });
    await it.says('Absolute loss fits 1.2571');
    await it.next();
    await it.says('Huber loss fits 1.2735');
    await it.set({ data: '1,1.5 2,3.5 3,3.5 4,9.5' });
    expect(await it.best()).toMatchObject(near({ w: 18 / 7, b: -1.5, loss: 9 / 14 }, 6));
  },
  async logistic(it) {
    await it.shows('ŷ = σ(1x − 1)', 'best: w = ');
    await it.next();
    await it.shows('No curve is best');
  },
  async 'fit-by-hand'(it) {
    expect(await it.answer(0)).toBe(false);
    await it.setLine(0.5, 1);
    await it.shows('L = 0.5 ');
    expect([await it.answer(0), await it.answer(1, '1/2')]).toEqual([true, true]);
  },
  async 'loss-by-hand'(it) {
    expect(await it.seen()).not.toContain('L = 0.25');
    expect(await it.answer(0, '0,25')).toBe(true);
    await it.root.getByRole('radio', { name: 'Their loss' }).check();
    expect(await it.answer(1)).toBe(true);
  },
};
