import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectNear, onEveryBackend } from './support.js';

const folder = process.env.REFERENCE_DATA;
const read = (file) => readFileSync(join(folder, file), 'utf8');
const cases = folder ? JSON.parse(read('models.json')) : [];

function pointsOf({ file, x, y, firstDataLine = 1 }) {
  const lines = read(file)
    .split(/\r?\n/)
    .slice(firstDataLine - 1)
    .filter((line) => line.trim());
  const rows = lines.map((line) => line.trim().split(x ? ',' : /\s+/));
  const header =
    typeof y === 'string' ? rows.shift().map((name) => name.replaceAll('"', '')) : [1, 2, 3];
  const column = (index) => rows.map((row) => Number(row[index]));
  if (x) return { x: x.map((name) => column(header.indexOf(name))), y: column(header.indexOf(y)) };
  const [first, ...rest] = rows[0].map((_, index) => column(index));
  return { x: rest, y: first };
}

function expectNamed(found, wanted, digits) {
  expect(Object.keys(found).sort()).toEqual(Object.keys(wanted).sort());
  const names = Object.keys(wanted);
  expectNear(
    names.map((name) => found[name]),
    Object.values(wanted),
    10 ** -digits,
    0,
  );
}

onEveryBackend('certified results', (engine) => {
  test.skipIf(!folder)('there are cases', () => expect(cases.length).toBeGreaterThan(20));

  for (const known of cases) {
    test(`${known.file} ${known.problem.penalty ?? ''}`, () => {
      const problem = engine.problem({ ...pointsOf(known), ...known.problem });
      expect(problem.summary.count).toBe(known.n);
      for (const start of known.starts ?? [undefined]) {
        expectNamed(problem.best(start).parameters, known.parameters, known.digits);
        const { standardErrors, r2 } = problem.statistics(start);
        if (known.standardErrors)
          expectNamed(standardErrors, known.standardErrors, known.digits - 2);
        if (known.r2) expectNear(r2, known.r2, 10 ** (2 - known.digits));
      }
      problem.dispose();
    });
  }
});
