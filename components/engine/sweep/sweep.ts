import * as at from '../../../assembly/state.js';
import type { Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import type { Objective } from '../objective/objective.js';
import { need } from '../on-demand.js';
import type { Job } from '../types.js';
import { cellAt, stepOf, turned, type Lattice, type Plane } from './lattice.js';
import { asLine } from './quadratic.js';
import { costsOf, Sweeper } from './sweeper.js';

/** Only a formula needs it. */
export const loadInterpolation = () => import('./interpolate.js');

/** A plane, taken the way that is quicker. */
function oriented({ constantTime, formula, definition }: Objective, plane: Plane): Lattice {
  const cost = (place: number) =>
    formula
      ? formula.sweepCosts[place] -
        1e4 * +formula.isLinearIn[place] -
        1e3 * +formula.bent.has(place)
      : -place * +(definition.form === at.LINE);
  if (constantTime || !plane.axes.length) return plane;
  return cost(plane.axes[0]) <= cost(plane.axes[1]) ? plane : turned(plane);
}

export function sweepCost(objective: Objective, plane: Plane): number {
  const { cell, cells, lines } = oriented(objective, plane);
  return lines * costsOf(objective, cell, cells).lineCost;
}

/** `others` are at their best in each cell, which only squared error on a linear model can do. */
function* fill(
  job: JobScope,
  lattice: Lattice,
  into?: Float64Array,
  others?: number[],
): Job<Float64Array> {
  const { cell, line, cells, lines } = lattice;
  const { objective } = job;
  const { constantTime, definition, formula } = objective;
  const { method, lineCost } = costsOf(objective, cell, cells);
  job.expected ||= (lineCost + cells) * lines;
  const sweeper = new Sweeper(job, lattice);
  const { state, result, width, height, pitch } = sweeper;
  const isRecast = constantTime && !formula && (!objective.isPlainLine || !!line[0] || !!others);
  if (constantTime) {
    const quadratic = isRecast ? job.copy(state.view.slice()) : state;
    if (isRecast) asLine(quadratic.view, objective, lattice, others);
    yield* sweeper.overLines('sweepQuadratic', quadratic);
  } else if (method === 'sweepFormula' && definition.shortcuts)
    yield* need(loadInterpolation).interpolate(sweeper);
  else yield* sweeper.fill([0, width], [0, height]);
  if (definition.penalty && !(isRecast && definition.penalty === 2 && objective.factor))
    yield* sweeper.overLines('penalizeSweep');

  if (!formula && pitch === width && width * height < 3e5) {
    into?.set(result.view);
    // Made from another array, a typed array is not filled with zeros first.
    return into ?? new Float64Array(result.view);
  }
  const copy = into ?? new Float64Array(width * height);
  let [loss, lowestRow] = [Infinity, 0];
  for (let row = 0; row < height; row++) {
    copy.set(result.view.subarray(row * pitch, row * pitch + width), row * width);
    const least = formula ? sweeper.leastOf(result, row * pitch, width) : Infinity;
    if (least < loss) [loss, lowestRow] = [least, row];
    if (row % 64 === 63) yield* job.spend(256 * width);
  }
  if (formula) {
    const column = copy.indexOf(loss, lowestRow * width) % width;
    objective.record.note({ values: cellAt(lattice, column, lowestRow), loss });
  }
  return copy;
}

export const sweep = (
  job: JobScope,
  plane: Plane,
  into?: Float64Array,
  others?: number[],
): Job<Float64Array> => fill(job, oriented(job.objective, plane), into, others);

export function cut(job: JobScope, origin: Vector, end: Vector, cells: number): Job<Float64Array> {
  const cell = origin.map((value, place) => stepOf(value, end[place], cells));
  return fill(job, { origin, cell, line: cell.map(() => 0), cells, lines: 1 });
}
