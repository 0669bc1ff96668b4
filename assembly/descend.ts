import { F64s, I32s } from './arrays';
import { sumFormula } from './formula';
import { Pass, sum } from './loss';
import { anchor, measureNearby } from './nearby';
import { batch } from './optimizers/batch';
import { record } from './path';
import { quadratic } from './quadratic';
import { Rule } from './rule';
import { batchPoint } from './shuffle';
import {
  B,
  BATCH_SIZE,
  BUDGET,
  COUNT,
  CURSOR,
  DB,
  DW,
  FACTOR,
  FORMULA,
  LENGTH,
  LOSS,
  MARGIN,
  NEARBY_ROOM,
  NOT_FINITE,
  PROBES,
  PROBING,
  QUADRATIC,
  STEPPED,
  UNIT_B,
  UNIT_W,
  W,
  WANTED,
} from './state';

/** What a step costs beside its points, counted in points. */
const OVERHEAD = 32;

// @inline
function clearSums(s: F64s): void {
  s[LOSS] = 0;
  s[DW] = 0;
  s[DB] = 0;
}

/** Adds some points' share to the loss and gradient at (W, B). */
function measure(
  s: F64s,
  x: F64s,
  y: F64s,
  code: I32s,
  registers: F64s,
  pass: Pass,
  from: i32,
  count: i32,
  weight: f64,
): void {
  if (s[FORMULA] != 0) sumFormula(s, x, y, code, registers, pass, from, count, weight);
  else sum(pass, s, x, from, y, from, count, s[W], s[B], weight);
}

/**
 * Follows a rule until the path has the WANTED length (STEPPED), the BUDGET is spent (PROBING) or
 * it cannot go on. Call again to resume, even in the middle of a pass.
 */
export function descend(
  s: F64s,
  x: F64s,
  y: F64s,
  code: I32s,
  registers: F64s,
  pass: Pass,
  rule: Rule,
  path: F64s,
  capacity: i32,
): i32 {
  const count = s[QUADRATIC] == 0 ? i32(s[COUNT]) : 0;
  const wanted = i32(s[WANTED]),
    batchSize = i32(s[BATCH_SIZE]);
  let length = i32(s[LENGTH]),
    budget = i32(s[BUDGET]);
  // Below `count` the cursor is in the full pass. Past it the point is recorded, and it is in the batch.
  let cursor = i32(s[CURSOR]);
  let status = PROBING;
  // Other work may have used the registers since the last call.
  s[MARGIN] = 0;
  const hasRoom = s[NEARBY_ROOM] > 0;
  while (budget > 0) {
    if (cursor <= count) {
      const visited = hasRoom && cursor == 0 ? measureNearby(s, registers, pass) : -1;
      if (visited >= 0) {
        budget -= visited;
        cursor = count;
      } else if (count == 0) {
        const steps = rule == batch && !batchSize ? min(wanted - 1 - length, budget >> 4) : 0;
        length = quadratic(s, path, capacity, length, steps);
        s[LENGTH] = length;
        budget -= steps << 4;
      } else {
        if (cursor == 0) clearSums(s);
        const some = min(count - cursor, budget);
        measure(s, x, y, code, registers, pass, cursor, some, s[FACTOR] / count);
        budget -= some;
        cursor += some;
        if (cursor < count) break;
        if (hasRoom && length && s[PROBES] == 0)
          budget -= anchor(s, x, y, registers, pass, path[length - 1], path[capacity + length - 1]);
      }
      budget -= OVERHEAD;
      cursor++;
      if (s[UNIT_W] == 0) s[DW] = 0;
      if (s[UNIT_B] == 0) s[DB] = 0;
      if (s[PROBES] == 0) {
        const w = s[W],
          b = s[B],
          loss = s[LOSS];
        status = NOT_FINITE;
        if (w - w + (b - b) + (loss - loss) != 0) break;
        record(path, capacity, length, w, b, loss);
        s[LENGTH] = ++length;
        status = STEPPED;
        if (length == wanted) break;
        status = PROBING;
      }
    }
    if (batchSize) {
      const place = cursor - count - 1;
      const point = batchPoint(s, length - 1, place);
      if (point >= 0) {
        if (place == 0) clearSums(s);
        measure(s, x, y, code, registers, pass, point, 1, s[FACTOR]);
        budget -= 2 * OVERHEAD;
        cursor++;
        continue;
      }
      s[DW] = s[UNIT_W] == 0 ? 0 : s[DW] / place;
      s[DB] = s[UNIT_B] == 0 ? 0 : s[DB] / place;
    }
    cursor = 0;
    status = rule(s);
    if (status > PROBING) break;
    s[PROBES] = status == STEPPED ? 0 : s[PROBES] + 1;
    status = PROBING;
  }
  s[CURSOR] = cursor;
  s[BUDGET] = budget;
  return status;
}
