import { F64s, I32s } from './arrays';
import { atLeast, LANES, mul, read, splat, write } from './lanes';
import { Pass, sum } from './loss';
import {
  B,
  CELL_B,
  CELL_STRIDE,
  CELL_W,
  CELLS,
  CORNER,
  COUNT,
  END,
  FACTOR,
  FIRST,
  FORM,
  LANDSCAPE,
  LINE_STRIDE,
  LOSS,
  ORIGIN,
  PER_LINE,
  RECORD,
  VALUE,
  W,
} from './state';

/**
 * A way to sum the loss of some points at each cell of one line, which starts at the parameters
 * in their records, the first two being (w, b). The sums go at the start of `line`. The rest of that is the method's own.
 */
export type Sweep = (
  s: F64s,
  x: F64s,
  y: F64s,
  code: I32s,
  registers: F64s,
  pass: Pass,
  from: i32,
  count: i32,
  w: f64,
  b: f64,
  line: F64s,
) => void;

/** The way that suits any loss and any direction: a pass for each cell. */
export const sweepEach: Sweep = (s, x, y, _code, _registers, pass, from, count, w, b, line) => {
  for (let i = 0; i < i32(s[CELLS]); i++) {
    s[LOSS] = 0;
    sum(pass, s, x, from, y, from, count, w + i * s[CELL_W], b + i * s[CELL_B], 1);
    line[i] = s[LOSS];
  }
};

/** Adds some points' share to some lines of the result. The share from point 0 overwrites. */
export function sweep(
  s: F64s,
  x: F64s,
  y: F64s,
  code: I32s,
  registers: F64s,
  pass: Pass,
  method: Sweep,
  from: i32,
  count: i32,
  firstLine: i32,
  endLine: i32,
  line: F64s,
  result: F64s,
): void {
  const cells = i32(s[CELLS]),
    stride = i32(s[CELL_STRIDE]);
  const weight = splat(s[FACTOR] / s[COUNT]);
  // Rounding must not take a loss below 0, but a landscape may go there.
  const least = splat(s[FORM] == LANDSCAPE ? -Infinity : 0);
  const end = i32(s[END]);
  for (let index = firstLine; index < endLine; index++) {
    for (let p = FIRST; p < end; p += RECORD)
      s[p + VALUE] = s[p + ORIGIN] + s[end + cells + index] * s[p + PER_LINE];
    method(s, x, y, code, registers, pass, from, count, s[W], s[B], line);
    for (let i = 0; i < cells; i += LANES)
      write(line, i, mul(atLeast(read(line, i), least), weight));
    const corner = i32(s[CORNER] + index * s[LINE_STRIDE]);
    if (from) for (let i = 0, at = corner; i < cells; i++, at += stride) result[at] += line[i];
    else for (let i = 0, at = corner; i < cells; i++, at += stride) result[at] = line[i];
  }
}
