// The second derivatives are differences of the exact gradient along the directions of a basis, in
// which a linear model's are all alike in size, however far from zero its data lie.
import { F64s } from '../arrays';
import { Rule } from '../rule';
import { DIRECTION, FROM, moveAlong, searchLine } from '../search';
import * as slot from '../state';

// The loss where the step starts, and whether the full step is on trial.
const START_LOSS = slot.FREE;
const ON_TRIAL = slot.FREE + 1;

// From END come the basis, a row for each direction; the second derivatives, each row followed by
// minus its slope; and a copy of those to work on.
// @inline
function matrixAt(s: F64s, index: i32): i32 {
  return i32(s[slot.END]) + index * i32(s[slot.SIZE]) * (i32(s[slot.SIZE]) + 1);
}

/** A formula's parameters may end far from the size at which they began, so its basis follows them. */
function basis(s: F64s, direction: i32, place: i32): f64 {
  const p = slot.FIRST + place * slot.RECORD,
    entry = s[matrixAt(s, 0) + direction * i32(s[slot.SIZE]) + place];
  return s[slot.FORM] < slot.FORMULA
    ? entry
    : entry * max(abs(s[p + FROM]), 1e-3 * s[p + slot.UNIT]);
}

/**
 * Solves for the step with `added` on the diagonal, by Gaussian elimination, into the last column of
 * the copy. Without `pivots` it fails unless the loss is a bowl. Returns whether it succeeded.
 */
function solve(s: F64s, added: f64, pivots: bool): bool {
  const n = i32(s[slot.DIRECTIONS]),
    width = n + 1,
    source = matrixAt(s, 1),
    m = matrixAt(s, 2);
  let largest: f64 = 0;
  for (let i = 0; i < n * width; i++) s[m + i] = s[source + i];
  for (let i = 0; i < n; i++) largest = max(largest, abs((s[m + i * width + i] += added)));
  for (let column = 0; column < n; column++) {
    const row = m + column * width;
    for (let below = row + width; pivots && below < m + n * width; below += width) {
      if (abs(s[below + column]) <= abs(s[row + column])) continue;
      for (let j = 0; j < width; j++) {
        const kept = s[row + j];
        s[row + j] = s[below + j];
        s[below + j] = kept;
      }
    }
    // Only a linear model's directions are known to be alike in scale.
    const pivot = s[row + column],
      scale = s[slot.FORM] < slot.FORMULA ? largest : abs(s[source + column * width + column]);
    if (!((pivots ? abs(pivot) : pivot) > (added == 0 ? 1e-7 * scale : 0))) return false;
    for (let j = 0; j < width; j++) s[row + j] /= pivot;
    for (let other = m; other < m + n * width; other += width) {
      const share = other == row ? 0 : s[other + column];
      for (let j = 0; j < width; j++) s[other + j] -= share * s[row + j];
    }
  }
  return true;
}

/** Adds curvature until the direction leads down. */
function solveAsBowl(s: F64s): void {
  const n = i32(s[slot.DIRECTIONS]);
  let largest: f64 = 1e-300;
  for (let i = 0; i < n * (n + 1); i++) largest = max(largest, abs(s[matrixAt(s, 1) + i]));
  for (let added = 1e-9 * largest; added < 1e9 * largest && !solve(s, added, false);) added *= 4;
}

/** Keeps the full step if it went down, and otherwise goes to the lowest point in its direction. */
function guard(s: F64s): i32 {
  if (s[ON_TRIAL] == 0) {
    const status = searchLine(s, 1);
    s[slot.SEARCHED] += f64(status == slot.STEPPED);
    return status;
  }
  if (s[slot.LOSS] <= s[START_LOSS]) return slot.STEPPED;
  s[ON_TRIAL] = 0;
  moveAlong(s, 0);
  return slot.PROBING;
}

export const newton: Rule = (s) => {
  const probes = i32(s[slot.PROBES]),
    size = i32(s[slot.SIZE]),
    n = i32(s[slot.DIRECTIONS]);
  if (probes > n) return guard(s);
  if (probes == 0) {
    s[START_LOSS] = s[slot.LOSS];
    for (let p = slot.FIRST; p < i32(s[slot.END]); p += slot.RECORD)
      s[p + FROM] = s[p + slot.VALUE];
  }
  for (let direction = 0; direction < n; direction++) {
    let slope: f64 = 0;
    for (let j = 0; j < size; j++)
      slope += basis(s, direction, j) * s[slot.FIRST + j * slot.RECORD + slot.SLOPE];
    const row = matrixAt(s, 1) + direction * (n + 1);
    if (probes == 0) s[row + n] = -slope;
    else s[row + probes - 1] = (slope + s[row + n]) / s[slot.NUDGE];
  }
  if (probes < n) {
    for (let j = 0; j < size; j++)
      s[slot.FIRST + j * slot.RECORD + DIRECTION] = basis(s, probes, j);
    moveAlong(s, s[slot.NUDGE]);
    return slot.PROBING;
  }

  const isGuarded = s[slot.GUARDED] != 0,
    isFull = solve(s, 0, !isGuarded);
  if (!isFull && !isGuarded) return slot.SINGULAR;
  if (!isFull) solveAsBowl(s);
  // A line search takes its direction at the length of one unit.
  let length: f64 = 1e-300;
  for (let i = 0; i < n; i++) length = max(length, abs(s[matrixAt(s, 2) + i * (n + 1) + n]));
  for (let j = 0; j < size; j++) {
    let part: f64 = 0;
    for (let i = 0; i < n; i++)
      part += (s[matrixAt(s, 2) + i * (n + 1) + n] / length) * basis(s, i, j);
    s[slot.FIRST + j * slot.RECORD + DIRECTION] = part;
  }
  s[ON_TRIAL] = f64(isFull);
  moveAlong(s, isFull ? s[slot.RATE] * length : 0);
  return isGuarded ? slot.PROBING : slot.STEPPED;
};
