import { F64s, I32s } from './arrays';
import { Pass, sum } from './loss';
import { sumModel } from './model';
import { anchor, measureNearby } from './nearby';
import { batch } from './optimizers/batch';
import { record } from './path';
import { penalize } from './penalty';
import { BLOCK, SCRATCH } from './program';
import { quadratic, quadraticOf } from './quadratic';
import { measureAtNodes } from './quadrature';
import { Rule } from './rule';
import { batchPoint } from './shuffle';
import {
  B,
  BATCH_SIZE,
  BUDGET,
  COUNT,
  CURSOR,
  END,
  FACTOR,
  FIRST,
  FORM,
  HAS_RATES,
  LENGTH,
  LINE,
  LOSS,
  NEARBY_ROOM,
  NOT_FINITE,
  PENALTY,
  PROBES,
  PROBING,
  QUADRATIC,
  RATE,
  RECORD,
  SIZE,
  SLOPE,
  STEPPED,
  UNIT,
  W,
  WANTED,
} from './state';

/** What a step costs beside its points, counted in points. */
const OVERHEAD = 32;

/** A pass is summed in parts of this many points whatever the budget, so that pausing changes no digit. */
const CHUNK = 8192;

// @inline
function clearSums(s: F64s): void {
  s[LOSS] = 0;
  for (let p = FIRST; p < i32(s[END]); p += RECORD) s[p + SLOPE] = 0;
}

/** Makes sums over `points` points a mean, adds the penalty, and takes the slope off what is held. */
// @inline
function finishSums(s: F64s, points: i32): void {
  if (points > 1) for (let p = FIRST; p < i32(s[END]); p += RECORD) s[p + SLOPE] /= points;
  if (s[PENALTY] != 0) penalize(s);
  for (let p = FIRST; p < i32(s[END]); p += RECORD) if (s[p + UNIT] == 0) s[p + SLOPE] = 0;
}

/** Adds some points' share to the loss and its slopes. */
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
  if (s[FORM] == LINE) sum(pass, s, x, from, y, from, count, s[W], s[B], weight);
  else sumModel(s, x, y, code, registers, pass, from, count, weight);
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
  const hasRoom = s[NEARBY_ROOM] > 0;
  const rates = s[HAS_RATES] == 0 ? 0 : (i32(s[SIZE]) + 1) * capacity - 1;
  const isPlain = rule == batch && !batchSize && !rates && s[PENALTY] == 0;
  while (budget > 0) {
    if (cursor <= count) {
      const visited =
        cursor || !count
          ? -1
          : hasRoom
            ? measureNearby(s, registers, pass)
            : measureAtNodes(s, registers);
      if (visited >= 0) {
        budget -= visited;
        cursor = count;
      } else if (count == 0 && s[FORM] == LINE) {
        const steps = isPlain ? min(wanted - 1 - length, budget >> 4) : 0;
        length = quadratic(s, path, capacity, length, steps);
        s[LENGTH] = length;
        budget -= steps << 4;
      } else if (count == 0) {
        clearSums(s);
        // A linear model's rows follow its registers.
        if (s[COUNT] > 0) quadraticOf(s, registers, code[SCRATCH] + 2 * BLOCK);
      } else {
        if (cursor == 0) clearSums(s);
        const some = min(count - cursor, CHUNK);
        measure(s, x, y, code, registers, pass, cursor, some, s[FACTOR] / count);
        budget -= some;
        cursor += some;
        if (cursor < count) continue;
        if (hasRoom && length && s[PROBES] == 0)
          budget -= anchor(
            s,
            x,
            y,
            registers,
            pass,
            path[capacity + length - 1],
            path[2 * capacity + length - 1],
          );
      }
      budget -= OVERHEAD;
      cursor++;
      finishSums(s, 1);
      if (s[PROBES] == 0) {
        status = NOT_FINITE;
        if (!record(s, path, capacity, length, s[LOSS])) break;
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
      finishSums(s, place);
    }
    cursor = 0;
    if (rates) s[RATE] = path[rates + length];
    status = rule(s);
    if (status > PROBING) break;
    if (rates && status == STEPPED) path[rates + length] = s[RATE];
    s[PROBES] = status == STEPPED ? 0 : s[PROBES] + 1;
    status = PROBING;
  }
  s[CURSOR] = cursor;
  s[BUDGET] = budget;
  return status;
}
