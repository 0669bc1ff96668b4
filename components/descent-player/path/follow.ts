// Walks along a path, and keeps the range of rates at which a method could have made it. Each step is
// judged from the path's own point before it, so rounding cannot grow into a mistake.
import type { Job, Range } from '../../engine/types.js';
import { noise, type Method, type Vector } from './method.js';

export interface Written {
  row(step: number): Vector;
  /** One unit in the last place of each value. */
  units(step: number): Vector;
}

export interface Followed {
  /** The first step that no rate explains, along with those before it. */
  partsAt?: number;
  rates: Range;
}

/** Sums by hand go on for about this many steps, and round at every turn. */
const stepsByHand = 10;

/** The positive rates at which a `move`, give or take its `doubt`, comes within `slack` of a `change`. */
function narrowed(
  [lo, hi]: Range,
  change: number,
  slack: number,
  move: number,
  doubt: number,
): Range {
  for (const side of [1, -1]) {
    // rate × least ≤ most. A number that has overflowed rules nothing out.
    const [least, most] = [side * move - doubt, side * change + slack];
    if (!Number.isFinite(least + most)) continue;
    if (least > 0) hi = Math.min(hi, most / least);
    else if (most < 0) lo = Math.max(lo, least ? most / least : Infinity);
  }
  return [lo, hi];
}

const isOpen = ([lo, hi]: Range): boolean => lo <= hi && lo < Infinity && hi > 0;

/** `factors` has the schedule's factor for each step, if there is one. */
export function* follow(
  path: Written,
  method: Method,
  steps: number,
  allowed: Range,
  factors?: Float64Array,
): Job<Followed> {
  const read = (step: number) => {
    const row = path.row(step);
    const fuzz = method.slack(row.map((value) => noise * Math.abs(value)));
    return { at: method.position(row), unit: method.slack(path.units(step)), fuzz };
  };
  // Either the numbers were rounded only to be printed, or each step went on from the rounded ones.
  let [printed, rounded] = [allowed, allowed];
  const start = read(0);
  const [moved, doubted, fuzzed] = [0, 0, 0].map(() => start.at.map(() => 0));
  for (let step = 1, from = start; step <= steps; step++) {
    const to = read(step);
    const slack = to.unit.map(
      (unit, place) => Math.max(unit, from.unit[place]) + to.fuzz[place] + from.fuzz[place],
    );
    const moving = method.move(step, from.at, to.at, slack);
    let progress = moving.next();
    for (; !progress.done; progress = moving.next()) yield step / steps;
    const { move, doubt } = progress.value;
    const factor = factors?.[step - 1] ?? 1;
    const before = isOpen(printed) ? printed : rounded;
    to.at.forEach((value, place) => {
      // Values that were cut short may be off in opposite ways.
      const [change, own, off] = [
        value - from.at[place],
        factor * move[place],
        factor * doubt[place],
      ];
      moved[place] += own;
      doubted[place] += off;
      fuzzed[place] += to.fuzz[place];
      printed = narrowed(
        printed,
        change,
        slack[place] + Math.min(to.unit[place], from.unit[place]),
        own,
        off,
      );
      if (step <= stepsByHand) return void (rounded = printed);
      // Steps too short for the digits still add up, since the errors of printing do not.
      const whole = start.unit[place] + to.unit[place] + fuzzed[place];
      printed = narrowed(printed, value - start.at[place], whole, moved[place], doubted[place]);
      rounded = narrowed(rounded, change, 0.51 * to.unit[place] + to.fuzz[place], own, 0);
    });
    if (!isOpen(printed) && !isOpen(rounded)) return { partsAt: step, rates: before };
    from = to;
  }
  return { rates: isOpen(printed) ? printed : rounded };
}
