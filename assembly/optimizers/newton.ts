import { F64s } from '../arrays';
import { Rule } from '../descend';
import {
  B,
  DB,
  DW,
  FORMULA,
  MEAN_X,
  MEMORY,
  PROBES,
  PROBING,
  QUADRATIC,
  RATE,
  SINGULAR,
  STEPPED,
  UNIT_W,
  W,
} from '../state';

const FROM = MEMORY;
/** The slopes along the two directions below: at the start, after a turn, and after a lift. */
const SLOPES = MEMORY + 2;

/** A formula's parameters may have grown far beyond their start. */
function unitOf(s: F64s, axis: i32): f64 {
  const unit = s[UNIT_W + axis];
  return s[FORMULA] == 0 || unit == 0 ? unit : max(unit, abs(s[FROM + axis]));
}

/**
 * The curvature is the change in the exact gradient along two directions: turning the line about
 * the mean of x, and lifting it. Those stay apart however far from zero the data lie.
 */
export const newton: Rule = (s) => {
  const probes = i32(s[PROBES]);

  const size = s[QUADRATIC] == 0 ? 1e-7 : 1;
  if (probes == 0) {
    s[FROM] = s[W];
    s[FROM + 1] = s[B];
  }
  const unitW = unitOf(s, 0),
    unitB = unitOf(s, 1);
  const pivot = unitB == 0 ? 0 : s[MEAN_X];
  s[SLOPES + 2 * probes] = unitW * (s[DW] - pivot * s[DB]);
  s[SLOPES + 2 * probes + 1] = unitB * s[DB];
  let turn = f64(probes == 0),
    lift = f64(probes == 1);
  if (probes == 2) {
    const g = s[SLOPES],
      h = s[SLOPES + 1];
    let gg = s[SLOPES + 2] - g,
      hh = s[SLOPES + 5] - h;
    const gh = s[SLOPES + 3] - h;
    if (unitW == 0) gg = hh;
    if (unitB == 0) hh = gg;
    const determinant = gg * hh - gh * gh;
    // Only for a line are the two directions known to be alike in scale.
    const scale = gh * gh + (s[FORMULA] == 0 ? gg * gg + hh * hh : 0);
    if (!(abs(determinant) > 1e-7 * scale)) return SINGULAR;
    turn = (s[RATE] * (gh * h - hh * g)) / determinant;
    lift = (s[RATE] * (gh * g - gg * h)) / determinant;
  }
  s[W] = s[FROM] + size * turn * unitW;
  s[B] = s[FROM + 1] + size * (lift * unitB - turn * unitW * pivot);
  return probes == 2 ? STEPPED : PROBING;
};
