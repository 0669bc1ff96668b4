import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { end, expectNear, onEveryBackend } from './support.js';

const folder = process.env.REFERENCE_DATA;
const read = (file) => readFileSync(join(folder, file), 'utf8');
const plainFiles = /\.dat$|^(ex1data1|two_points|engel|challenger|anscombe|cars)\./;
const cases = folder
  ? JSON.parse(read('expected.json')).filter(({ file }) => plainFiles.test(file))
  : [];

function pointsOf({ file, x, y, firstDataLine = 1 }) {
  const lines = read(file)
    .split(/\r?\n/)
    .slice(firstDataLine - 1)
    .filter((line) => line.trim());
  const rows = lines.map((line) => line.trim().split(file.endsWith('.dat') ? /\s+/ : ','));
  const header = file.endsWith('.dat') ? ['y', 'x'] : typeof x === 'string' ? rows.shift() : [1, 2];
  const pairs = rows
    .map((row) =>
      [x, y]
        .map((name) => row[header.indexOf(name)])
        .map((cell) => ({ yes: 1, no: 0 })[cell] ?? parseFloat(cell)),
    )
    .filter((pair) => pair.every(Number.isFinite));
  return { x: pairs.map((pair) => pair[0]), y: pairs.map((pair) => pair[1]) };
}

onEveryBackend('published results', (engine) => {
  test.skipIf(!folder)('the costs that the course prints', () => {
    const problem = engine.problem({
      ...pointsOf({ file: 'ex1data1.txt', x: 1, y: 2 }),
      loss: 'half-mse',
    });
    expect([problem.loss(0, 0).toFixed(2), problem.loss(2, -1).toFixed(2)]).toEqual([
      '32.07',
      '54.24',
    ]);
  });

  for (const known of cases) {
    test(`${known.file} ${known.y} ${JSON.stringify({ ...known.problem, ...known.descend })}`, () => {
      const problem = engine.problem({ ...pointsOf(known), ...known.problem });
      expect(problem.summary.count).toBe(known.n);
      const ends = known.descend
        ? [end(problem.descend(known.descend))]
        : [undefined, ...(known.starts ?? [])]
            .map((start) => problem.best(start))
            .map(({ w, b }) => [w, b]);
      for (const found of ends) expectNear(found, [known.w, known.b], 10 ** -known.digits, 0);
    });
  }
});
