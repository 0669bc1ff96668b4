// Exact minima of any loss, from its value and gradient alone. Like every rule, these functions
// are called once per measurement and say where to measure next.
import { F64s } from './arrays';
import { Rule } from './rule';
import * as slot from './state';

// Each axis remembers the two ends of its bracket. NEAR is the lowest point so far on the side of
// the start, and the loss falls from it towards FAR.
const NEAR = 0;
const FAR = 4;
// What an end holds: where it is, the loss, and its slopes along the axis and across it.
const AT = 0;
const HEIGHT = 1;
const ALONG = 2;
const ACROSS = 3;
/** The measurements so far, or -1 while going back to NEAR for good. */
const TRIES = 8;
const STRIDE = 9;
/** How often in a row NEAR (above 0) or FAR (below 0) was the end that moved. */
const STREAK = 10;
/** What the loss will be at the next point if both ends' tangents reach it. */
const EXPECTED = 11;
/** The other parameter, as it was at NEAR. */
const OTHER = 12;

/**
 * Moves the parameter of record `p` downhill to the first minimum, where it reports STEPPED. It has 13
 * slots from `own`, and carries along the parameter of `other`, which may be its own. A flat piece counts as
 * having a trace of the slope `lean`, so that 1 gives its lower end, −1 its upper, and 0 any point.
 */
export function searchAxis(s: F64s, own: i32, p: i32, other: i32, unit: f64, lean: f64 = 0): i32 {
  const near = own + NEAR,
    far = own + FAR;
  const at = s[p + slot.VALUE],
    value = s[slot.LOSS];
  // On a flat piece the slope is a sum that cancels, and which way it rounds must not decide.
  const terms = p == slot.FIRST ? abs(s[slot.MEAN_X]) + sqrt(s[slot.VARIANCE]) : 1;
  const isLevel =
    s[slot.KINKED] != 0 && s[slot.FORM] < slot.FORMULA && abs(s[p + slot.SLOPE]) < 1e-14 * terms;
  const along = isLevel ? lean * 1e-30 : s[p + slot.SLOPE];
  const tries = s[own + TRIES];
  s[own + TRIES] = 0;
  if (tries < 0) return slot.STEPPED;
  if (tries == 0) {
    if (value - value != 0) return slot.NOT_FINITE;
    // Most searches start a few corners from their end, and more points put those closer together.
    const stride =
      s[slot.KINKED] == 0 || s[slot.FORM] >= slot.FORMULA ? 0.02 : min(0.02, 20 / s[slot.COUNT]);
    s[own + STRIDE] = (along > 0 ? -stride : stride) * unit;
    s[own + STREAK] = 0;
    s[far + AT] = NaN;
  }

  // The rounding of a sum grows with the root of its length.
  const noise = max(1e-14, 1e-16 * sqrt(s[slot.COUNT])) * abs(value);
  const isLow = tries == 0 || value <= s[near + HEIGHT] + 1e-9 * abs(s[near + HEIGHT]);
  const isNear = tries == 0 || (isLow && along * s[own + STRIDE] < 0);
  const end = isNear ? near : far;
  s[end + AT] = at;
  s[end + HEIGHT] = value;
  s[end + ALONG] = along;
  s[end + ACROSS] = s[other + slot.SLOPE];
  if (isNear) s[own + OTHER] = s[other + slot.VALUE];
  const streak = isNear ? max(s[own + STREAK], 0) + 1 : min(s[own + STREAK], 0) - 1;
  s[own + STREAK] = streak;

  const from = s[near + AT],
    width = s[far + AT] - from;
  const nearSlope = s[near + ALONG],
    farSlope = s[far + ALONG];
  let next = from;
  s[own + TRIES] = tries + 1;
  if (width != width) {
    // No far end yet.
    next += s[own + STRIDE];
    s[own + STRIDE] *= tries < 12 ? 2.5 : tries < 36 ? 16 : 1e10;
    s[own + STREAK] = 0;
    if ((tries > 36 && abs(next) > 1e30) || value == -Infinity) return slot.UNBOUNDED;
  } else {
    const margin = (1e-15 * abs(from) + 1e-17 * unit) / abs(width);
    const zero = nearSlope / (nearSlope - farSlope);
    const isKinked = s[slot.KINKED] != 0;
    const isSettled = margin > 0.4 || tries > 200 || (isLow && along == 0);
    // A formula's pieces are curved, and only as good as flat in a narrow bracket.
    const isFlat =
      isKinked && ((s[slot.FORM] < slot.FORMULA && s[slot.PENALTY] != 2) || margin > 1e-7);
    if (isSettled || (isFlat && abs(value - s[own + EXPECTED]) <= noise)) {
      if (isLow && nearSlope != 0) {
        // At a kink, the slope across is that of the blend of both sides that is level along.
        if (zero >= 0 && zero <= 1)
          s[other + slot.SLOPE] = s[near + ACROSS] + zero * (s[far + ACROSS] - s[near + ACROSS]);
        s[own + TRIES] = 0;
        return slot.STEPPED;
      }
      s[own + TRIES] = -1;
    } else {
      // Tangents meet exactly at a lone kink; on a smooth loss the slope is nearly straight.
      let share = isKinked
        ? ((s[far + HEIGHT] - s[near + HEIGHT]) / width - farSlope) / (nearSlope - farSlope)
        : zero;
      const isUseful = share >= 0 && share <= 1 && abs(streak) < 4 && farSlope * width > 0;
      s[own + EXPECTED] = isUseful ? s[near + HEIGHT] + share * width * nearSlope : NaN;
      // When one end keeps moving, aim past the estimate so that the other comes in too.
      if (!isFlat && abs(streak) > 1) share = isNear ? 2 * share : 2 * share - 1;
      if (!isUseful || share < 0 || share > 1) share = 0.5;
      next += width * min(max(share, margin), 1 - margin);
    }
  }
  if (width != width) s[own + EXPECTED] = NaN;
  s[other + slot.VALUE] = s[own + OTHER];
  s[p + slot.VALUE] = next;
  return slot.PROBING;
}

// A search along a direction keeps, in each parameter's record, where it starts and its part of the direction.
export const FROM = slot.OWN;
export const DIRECTION = slot.OWN + 1;
/** How far along it is. */
export const ALONG_LINE = slot.MEMORY + 14;

export function moveAlong(s: F64s, distance: f64): void {
  s[ALONG_LINE] = distance;
  for (let p = slot.FIRST; p < i32(s[slot.END]); p += slot.RECORD)
    s[p + slot.VALUE] = s[p + FROM] + distance * s[p + DIRECTION];
}

/** As `searchAxis`, along the direction. The first record stands in for the distance and the slope along it. */
export function searchLine(s: F64s, unit: f64): i32 {
  let slope: f64 = 0;
  for (let p = slot.FIRST; p < i32(s[slot.END]); p += slot.RECORD)
    slope += s[p + slot.SLOPE] * s[p + DIRECTION];
  s[slot.FIRST + slot.VALUE] = s[ALONG_LINE];
  s[slot.FIRST + slot.SLOPE] = slope;
  const status = searchAxis(s, slot.MEMORY, slot.FIRST, slot.FIRST, unit);
  moveAlong(s, s[slot.FIRST + slot.VALUE]);
  return status;
}

// The last two rules are for two parameters.
const SECOND = slot.FIRST + slot.RECORD;

/**
 * One step, to a minimum in both: the second is searched, with the first at its best for each value.
 * No valley is too thin for this, and on a loss of flat pieces it ends exactly on a corner.
 */
export const minimize: Rule = (s) => {
  const inner =
    s[slot.UNIT_W] == 0
      ? slot.STEPPED
      : searchAxis(s, slot.MEMORY, slot.FIRST, SECOND, s[slot.UNIT_W]);
  if (inner == slot.PROBING || inner == slot.UNBOUNDED || s[slot.UNIT_B] == 0) return inner;
  return searchAxis(s, slot.FREE, SECOND, slot.FIRST, s[slot.UNIT_B]);
};

/** One step, to the minimum along AXIS. What slope is left across it tells a flat bottom from a point. */
export const profile: Rule = (s) => {
  const p = s[slot.AXIS] == 0 ? slot.FIRST : SECOND,
    other = slot.FIRST + SECOND - p;
  const status =
    s[p + slot.UNIT] == 0 ? slot.STEPPED : searchAxis(s, slot.MEMORY, p, other, s[p + slot.UNIT]);
  s[slot.PROFILE_SLOPE] = s[other + slot.SLOPE];
  return status;
};
