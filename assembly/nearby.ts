// Absolute and Huber loss are made of straight and parabolic pieces. While descent takes small
// steps, most points stay on their piece, and together they are exactly one quadratic in w and b.
// So only the points near a joint need visiting, until the line has drifted by a set margin.
import { F64s } from './arrays';
import {
  add,
  first,
  ifLess,
  LANES,
  last,
  magnitude,
  mulAdd,
  pair,
  read,
  splat,
  sub,
  total,
} from './lanes';
import { Pass, sum } from './loss';
import {
  B,
  COUNT,
  DB,
  DELTA,
  DW,
  FACTOR,
  FURTHEST_X,
  KINKED,
  LOSS,
  MARGIN,
  NEARBY,
  NEARBY_ROOM,
  W,
} from './state';

/** The quadratic: where it is taken, its value and gradient there, and its three curvatures. */
const ANCHOR_W = NEARBY;
const ANCHOR_B = NEARBY + 1;
const ANCHOR_LOSS = NEARBY + 2;
const ANCHOR_DW = NEARBY + 3;
const ANCHOR_DB = NEARBY + 4;
const BEND = NEARBY + 5;
const LISTED = NEARBY + 8;
/** The last margin that took in too many points, or 0. */
const TOO_WIDE = NEARBY + 9;
/** How many more points may be visited before the list is made anew, for steps that have since shrunk. */
const VISITS_LEFT = NEARBY + 10;

/** What making a list costs, in passes, with the pass that goes before it. */
const LIST_COST = 4;

/** The most that any error differs between (W, B) and another line. */
// @inline
function drift(s: F64s, w: f64, b: f64): f64 {
  return abs(s[W] - w) * s[FURTHEST_X] + abs(s[B] - b);
}

function sumListed(s: F64s, list: F64s, pass: Pass, sign: f64): void {
  sum(
    pass,
    s,
    list,
    0,
    list,
    i32(s[NEARBY_ROOM]),
    i32(s[LISTED]),
    s[W],
    s[B],
    (sign * s[FACTOR]) / s[COUNT],
  );
}

/** Measures at (W, B) if that is within the margin. Returns the points visited, or else -1. */
export function measureNearby(s: F64s, list: F64s, pass: Pass): i32 {
  if (s[VISITS_LEFT] < 0 || !(drift(s, s[ANCHOR_W], s[ANCHOR_B]) < s[MARGIN])) return -1;
  s[VISITS_LEFT] -= s[LISTED];
  const w = s[W] - s[ANCHOR_W],
    b = s[B] - s[ANCHOR_B];
  s[DW] = s[ANCHOR_DW] + s[BEND] * w + s[BEND + 1] * b;
  s[DB] = s[ANCHOR_DB] + s[BEND + 1] * w + s[BEND + 2] * b;
  s[LOSS] = s[ANCHOR_LOSS] + (w * (s[DW] + s[ANCHOR_DW]) + b * (s[DB] + s[ANCHOR_DB])) / 2;
  sumListed(s, list, pass, 1);
  s[LOSS] = max(s[LOSS], 0);
  return i32(s[LISTED]);
}

/**
 * After a full pass, sets the margin by the step that came from (lastW, lastB), and lists the points
 * within it of a joint. Returns its cost, in points.
 */
export function anchor(
  s: F64s,
  x: F64s,
  y: F64s,
  list: F64s,
  pass: Pass,
  lastW: f64,
  lastB: f64,
): i32 {
  const joint = s[KINKED] == 0 ? s[DELTA] : 0;
  const step = drift(s, lastW, lastB);
  // About the margin that would take in every point. The best one spends as much on visits as on
  // lists. The first is a guess.
  const whole = (s[MARGIN] * s[COUNT]) / (s[LISTED] + 1);
  // It narrows by tens at most, so that a run that stands still keeps its list.
  let margin = whole > 0 ? max(sqrt(LIST_COST * step * whole), s[MARGIN] / 10) : 24 * step;
  if (s[TOO_WIDE] > 0) margin = min(margin, s[TOO_WIDE] / 2);
  if (!(margin > 2 * LIST_COST * step)) return 0;
  const count = i32(s[COUNT]),
    room = i32(s[NEARBY_ROOM]);
  const ws = splat(s[W]),
    bs = splat(s[B]),
    joints = splat(joint),
    inside = splat(-margin);
  const zero = splat(0),
    one = splat(1);
  let listed = 0,
    squares = zero,
    sumX = zero,
    curved = zero;
  for (let i = 0; i < count && listed < room - 1; i += LANES) {
    const xs = read(x, i);
    let gap = sub(magnitude(sub(mulAdd(ws, xs, bs), read(y, i))), joints);
    if (LANES > 1 && i + 1 == count) gap = pair(first(gap), Infinity);
    const curvedX = ifLess(gap, inside, xs, zero);
    squares = mulAdd(curvedX, curvedX, squares);
    sumX = add(curvedX, sumX);
    curved = add(ifLess(gap, inside, one, zero), curved);
    // Each point is written and only some are kept, as no processor could foresee a branch here.
    list[listed] = x[i];
    list[room + listed] = y[i];
    listed += i32(abs(first(gap)) <= margin);
    if (LANES == 1) continue;
    list[listed] = x[i + 1];
    list[room + listed] = y[i + 1];
    listed += i32(abs(last(gap)) <= margin);
  }
  const hasFitted = listed < room - 1;
  s[MARGIN] = hasFitted ? margin : 0;
  s[TOO_WIDE] = hasFitted ? s[TOO_WIDE] : margin;
  s[LISTED] = listed;
  s[VISITS_LEFT] = 2 * LIST_COST * s[COUNT];
  s[BEND] = total(squares) / count;
  s[BEND + 1] = total(sumX) / count;
  s[BEND + 2] = total(curved) / count;
  // The quadratic is what the full pass found, less the listed points' share.
  sumListed(s, list, pass, -1);
  s[ANCHOR_W] = s[W];
  s[ANCHOR_B] = s[B];
  s[ANCHOR_LOSS] = s[LOSS];
  s[ANCHOR_DW] = s[DW];
  s[ANCHOR_DB] = s[DB];
  sumListed(s, list, pass, 1);
  return (LIST_COST - 1) * count;
}
