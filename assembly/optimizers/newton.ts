import { F64s } from '../arrays';
import { Rule } from '../rule';
import { searchAxis } from '../search';
import {
  B,
  DB,
  DW,
  FORMULA,
  GUARDED,
  LOSS,
  MEAN_X,
  MEMORY,
  NUDGE,
  PROBES,
  PROBING,
  RATE,
  SEARCHED,
  SINGULAR,
  STEPPED,
  UNIT_W,
  W,
} from '../state';

// The slots before these are the line search's.
/** Where the step starts, and the loss there. */
const FROM = MEMORY + 16;
/** The slopes along the two directions below: at the start, after a turn, and after a lift. */
const SLOPES = FROM + 3;
const DIRECTION = SLOPES + 6;
/** How far along the direction the line search is, or NaN while the full step is on trial. */
const ALONG = DIRECTION + 2;

/** A formula's parameters may end far from the size at which they began. */
function unitOf(s: F64s, axis: i32): f64 {
  const unit = s[UNIT_W + axis];
  return s[FORMULA] == 0 || unit == 0 ? unit : max(abs(s[FROM + axis]), 1e-3 * unit);
}

function moveAlong(s: F64s, distance: f64): void {
  s[W] = s[FROM] + distance * s[DIRECTION];
  s[B] = s[FROM + 1] + distance * s[DIRECTION + 1];
}

/** Keeps the full step if it went down, and otherwise goes to the lowest point in its direction. */
function guard(s: F64s): i32 {
  let status = PROBING;
  if (s[ALONG] != s[ALONG]) {
    if (s[LOSS] <= s[FROM + 2]) return STEPPED;
    s[ALONG] = 0;
  } else {
    s[W] = s[ALONG];
    s[DW] = s[DW] * s[DIRECTION] + s[DB] * s[DIRECTION + 1];
    status = searchAxis(s, 0, 1);
    s[ALONG] = s[W];
    s[SEARCHED] += f64(status == STEPPED);
  }
  moveAlong(s, s[ALONG]);
  return status;
}

/**
 * The curvature is the change in the exact gradient along two directions: turning the line about
 * the mean of x, and lifting it. Those stay apart however far from zero the data lie.
 */
export const newton: Rule = (s) => {
  const probes = i32(s[PROBES]);
  if (probes > 2) return guard(s);
  if (probes == 0) for (let slot = W; slot <= LOSS; slot++) s[FROM + slot] = s[slot];
  const unitW = unitOf(s, 0),
    unitB = unitOf(s, 1);
  const pivot = unitB == 0 ? 0 : s[MEAN_X];
  s[SLOPES + 2 * probes] = unitW * (s[DW] - pivot * s[DB]);
  s[SLOPES + 2 * probes + 1] = unitB * s[DB];
  let turn = f64(probes == 0),
    lift = f64(probes == 1),
    distance = s[NUDGE];
  if (probes == 2) {
    // On a plateau the slopes are so small that their products would vanish.
    let size: f64 = 1e-300;
    for (let i = 0; i < 6; i++) size = max(size, abs(s[SLOPES + i]));
    const g = s[SLOPES] / size,
      h = s[SLOPES + 1] / size;
    let gg = s[SLOPES + 2] / size - g,
      hh = s[SLOPES + 5] / size - h;
    const gh = s[SLOPES + 3] / size - h;
    if (unitW == 0) gg = hh;
    if (unitB == 0) hh = gg;
    // Only for a line are the two directions known to be alike in scale.
    const scale = gh * gh + (s[FORMULA] == 0 ? gg * gg + hh * hh : 0);
    const isRegular = abs(gg * hh - gh * gh) > 1e-7 * scale;
    if (!isRegular && s[GUARDED] == 0) return SINGULAR;
    const isBowl = isRegular && gg > 0 && gg * hh > gh * gh;
    const isFull = isBowl || s[GUARDED] == 0;
    if (!isFull) {
      // Enough added curvature for the direction to lead down.
      const middle = (gg + hh) / 2,
        apart = sqrt((gg - middle) * (gg - middle) + gh * gh);
      const largest = abs(middle) + apart;
      const added = largest == 0 ? 1 : max(2 * (apart - middle), 0) + 1e-9 * largest;
      gg += added;
      hh += added;
    }
    const determinant = gg * hh - gh * gh;
    turn = (gh * h - hh * g) / determinant;
    lift = (gh * g - gg * h) / determinant;
    distance *= s[RATE];
    s[ALONG] = isFull ? NaN : 0;
    // A line search takes its direction at the length of one unit.
    const length = max(abs(turn), abs(lift));
    if (length > 0) {
      distance = isFull ? distance * length : 0;
      turn /= length;
      lift /= length;
    }
  }
  s[DIRECTION] = turn * unitW;
  s[DIRECTION + 1] = lift * unitB - turn * unitW * pivot;
  moveAlong(s, distance);
  return probes == 2 && s[GUARDED] == 0 ? STEPPED : PROBING;
};
