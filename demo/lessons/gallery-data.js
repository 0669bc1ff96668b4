import { readFileSync } from 'node:fs';

const read = (name) => readFileSync(`node_modules/vega-datasets/data/${name}`, 'utf8');
const csv = (rows) => rows.map((row) => `${row.join()}\n`).join('');

/** The gallery's files, by their path in the site. They come from vega-datasets at build time. */
export function galleryFiles() {
  const penguins = JSON.parse(read('penguins.json'));
  const anscombe = JSON.parse(read('anscombe.json'));
  const series = ['I', 'II', 'III', 'IV'].map((name) =>
    anscombe.filter((row) => row.Series === name),
  );
  // vega-datasets has 4.81 here, where the published table has 4.82.
  series[0].find((point) => point.X === 7).Y = 4.82;
  return {
    'data/co2.csv': read('co2-concentration.csv'),
    'data/penguins.csv': csv([Object.keys(penguins[0]), ...penguins.map(Object.values)]),
    'data/anscombe.csv': csv([
      series.flatMap((_, index) => [`x${index + 1}`, `y${index + 1}`]),
      ...series[0].map((_, row) => series.flatMap((points) => [points[row].X, points[row].Y])),
    ]),
  };
}
