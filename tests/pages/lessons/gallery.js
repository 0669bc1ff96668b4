// What each figure of the gallery must show, by its id.
import { expect } from 'vitest';
import { errorsOf, leastSquares, mean, near } from './sums.js';

export default {
  async anscombe(it) {
    expect((await it.seen()).match(/L = 1\.2[45]/g)).toHaveLength(4);
    for (const nth of [0, 1, 2, 3])
      expect(await it.best(nth)).toMatchObject(near({ w: 0.5, b: 3 }, 2));
    // The published fit of the first set.
    expect(await it.best()).toMatchObject(near({ w: 0.5001, b: 3.0001 }, 4));
    expect((await it.state()).points.y).toContain(4.82);
  },
  async penguins(it) {
    await it.shows('Body Mass (g)', '2 rows', 'It will converge');
    expect(await it.best()).toMatchObject(near({ w: 49.68557 }));
  },
  async co2(it) {
    await it.shows('1960', '2020', 'CO₂');
    await it.says('above it at both ends and below it in the middle');
    const { points } = await it.state();
    const line = leastSquares(points);
    await it.shows(`ŷ = ${+line.w.toPrecision(5)}x + ${+line.b.toPrecision(5)}`);
    await it.says(`${(365.25 * line.w).toPrecision(3)} parts per million a year`);
    expect(await it.root.locator('path.line').count()).toBe(0);
    const errors = errorsOf(line, points);
    const decades = [0, (errors.length - 120) >> 1, errors.length - 120];
    expect(decades.map((from) => Math.sign(mean(errors.slice(from, from + 120))))).toEqual([
      -1, 1, -1,
    ]);
  },
  async 'own-data'(it) {
    await it.seen();
    const buffer = Buffer.from('Größe;Gewicht\r\n1,5;50\r\n1,7;70\r\n1,9;90\r\n', 'latin1');
    await it.root
      .locator('[type=file]')
      .setInputFiles({ name: 'mine.csv', mimeType: 'text/csv', buffer });
    await it.root.getByRole('button', { name: 'Use 3 points' }).click();
    await it.shows('Größe', 'Gewicht');
    expect(await it.best()).toMatchObject(near({ w: 100, b: -100 }));
    await it.says('these 3 points, the best fit has an R² of 1.');
  },
};
