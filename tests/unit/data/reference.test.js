import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { previewTable, readPoints } from '../../../components/data/index.ts';

const folder = process.env.REFERENCE_DATA;
const bytesOf = (file) => readFileSync(join(folder, file));
const cases = folder ? JSON.parse(bytesOf('expected.json')) : [];

function leastSquares({ x, y }) {
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const [mx, my] = [mean(x), mean(y)];
  const w = mean(x.map((v, i) => (v - mx) * (y[i] - my))) / mean(x.map((v) => (v - mx) ** 2));
  return { w, b: my - w * mx };
}

/** Newton's method on the log loss, from (0, 0). */
function logistic({ x, y }) {
  let [w, b] = [0, 0];
  for (let step = 0; step < 30; step++) {
    let [gw, gb, ww, wb, bb] = [0, 0, 0, 0, 0];
    x.forEach((v, i) => {
      const p = 1 / (1 + Math.exp(-(w * v + b)));
      const weight = p * (1 - p);
      [gw, gb] = [gw + (p - y[i]) * v, gb + p - y[i]];
      [ww, wb, bb] = [ww + weight * v * v, wb + weight * v, bb + weight];
    });
    const determinant = ww * bb - wb * wb;
    [w, b] = [w - (bb * gw - wb * gb) / determinant, b - (ww * gb - wb * gw) / determinant];
  }
  return { w, b };
}

describe.skipIf(!folder)('public files with known answers', () => {
  for (const known of cases.filter(({ file, firstDataLine }) => file && !firstDataLine))
    it(`${known.file}: ${known.x}, ${known.y}`, async () => {
      const points = await readPoints(new Blob([bytesOf(known.file)]), { x: known.x, y: known.y });
      expect(points.x.length).toBe(known.n);
      // Other losses and descents are the engine's to check; each such file has a plain case too.
      if (known.descend || known.problem.loss) return;
      const fit = (known.problem.model === 'logistic' ? logistic : leastSquares)(points);
      for (const name of ['w', 'b'])
        expect(Math.abs(fit[name] / known[name] - 1)).toBeLessThan(10 ** -known.digits);
    });

  it.each([
    ['anscombe.csv', 'x1', 'x2', 0],
    ['cars.csv', 'speed', 'dist', 0],
    ['challenger.csv', 'Temperature', 'Pressure', 0],
    ['ex1data1.txt', '', '', 0],
    ['fr_temp_tunisie.csv', 'Janv', 'Fev', 0],
    ['fred_DGS10.csv', 'DATE', 'DGS10', 6],
    ['nasa_gistemp.csv', 'Year', 'Jan', 0],
    ['noaa_co2_annmean_mlo.csv', 'year', 'mean', 0],
    ['penguins.csv', 'bill_length_mm', 'bill_depth_mm', 2],
    ['utf16_alcoholtobacco.txt', 'Alcohol', 'Tobacco', 0],
    ['worldbank_fertility.csv', '1960', '1961', 29],
  ])('%s has sensible default columns', async (file, xLabel, yLabel, skipped) => {
    const points = await readPoints(bytesOf(file));
    expect(points).toMatchObject({ xLabel, yLabel, skipped });
    expect((await previewTable(bytesOf(file))).columns).toEqual(points.columns);
  });
});
