// Where a formula is straight along a line of cells but for one corner, as abs(w·x + b) and relu are,
// a point's squared error is one parabola up to its corner and another after it.
import { clear, F64s } from './arrays';
import { inColumn } from './bins';
import { copy } from './blocks';
import { indexFirst, splat } from './lanes';
import { evaluate } from './model';
import { BLOCK, DERIVATIVES, RESULT } from './program';
import { CELLS, FIRST, PER_CELL, RECORD, VALUE } from './state';
import { Sweep } from './sweep';
import { movingPlace } from './sweep-models';

/** A sum of parabolas in the cell's number t is kept as (slope·t + error)² + least, in which nothing cancels. */
const PARABOLA = 3;

/** Adds (slope·t + error)² to the one at `at`, by a Givens rotation. */
function addParabola(sums: F64s, at: i32, slope: f64, error: f64): void {
  const ownSlope = sums[at],
    ownError = sums[at + 1];
  const norm = sqrt(ownSlope * ownSlope + slope * slope);
  if (norm != 0) {
    const cosine = ownSlope / norm,
      sine = slope / norm;
    sums[at] = norm;
    sums[at + 1] = cosine * ownError + sine * error;
    error = cosine * error - sine * ownError;
  }
  sums[at + 2] += error * error;
}

/** Each point's two parabolas go in the bins at its corner. A scan each way carries them to their cells. */
export const sweepCorner: Sweep = (s, x, y, code, r, _pass, from, count, _w, _b, line) => {
  const cells = i32(s[CELLS]),
    place = movingPlace(s);
  const record = FIRST + place * RECORD,
    values = code[RESULT],
    slopes = code[DERIVATIVES + place];
  const start = s[record + VALUE],
    step = s[record + PER_CELL];
  const firstValues = cells + (cells & 1),
    firstSlopes = firstValues + BLOCK,
    carried = firstSlopes + BLOCK,
    befores = carried + PARABOLA,
    afters = befores + PARABOLA * (cells + 1);
  clear(line, 0, cells);
  clear(line, befores, 2 * PARABOLA * (cells + 1));
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    evaluate(s, x, code, r, from, n, true);
    copy(line, firstValues, r, values, n);
    copy(line, firstSlopes, r, slopes, n);
    s[record + VALUE] = start + (cells - 1) * step;
    evaluate(s, x, code, r, from, n, true);
    s[record + VALUE] = start;
    for (let i = 0; i < n; i++) {
      // The two pieces are the tangents at the line's ends.
      const slopeBefore = line[firstSlopes + i] * step,
        slopeAfter = r[slopes + i] * step;
      const before = line[firstValues + i] - y[from + i],
        after = r[values + i] - y[from + i] - (cells - 1) * slopeAfter;
      const corner = (after - before) / (slopeBefore - slopeAfter);
      const bin = PARABOLA * indexFirst(inColumn(splat(corner + 0.5), splat(cells)));
      addParabola(line, befores + bin, slopeBefore, before);
      addParabola(line, afters + bin, slopeAfter, after);
    }
  }
  for (let visit = 0; visit < 2 * cells; visit++) {
    const isUp = visit < cells;
    const cell = isUp ? visit : 2 * cells - 1 - visit;
    const bin = isUp ? afters + PARABOLA * cell : befores + PARABOLA * (cell + 1);
    if (visit == 0 || visit == cells) clear(line, carried, PARABOLA);
    if (line[bin] != 0) addParabola(line, carried, line[bin], line[bin + 1]);
    line[carried + 2] += line[bin + 2];
    const error = line[carried] * cell + line[carried + 1];
    line[cell] += error * error + line[carried + 2];
  }
};
