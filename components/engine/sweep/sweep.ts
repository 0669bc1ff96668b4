import * as at from '../../../assembly/state.js';
import { slotOf, type Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import type { Objective } from '../objective/objective.js';
import type { Method } from '../tables.js';
import type { Job } from '../types.js';
import { cellAt, stepOf, turned, type Lattice, type Plane } from './lattice.js';
import { asLine } from './quadratic.js';

/** The most numbers for a cell that a sweep method keeps beside its line. */
const scratchPerCell = 40;

/** A sweep method, and its cost for a point and line where that does not grow with the cells. */
function methodFor({ definition, formula }: Objective, cell: Vector): Method {
  const { form, loss, shortcuts } = definition;
  if (form === at.LANDSCAPE) return ['sweepLandscape'];
  if (form === at.LINE)
    return (shortcuts && !cell[0] && cell[1] > 1e-100 && loss.sweep) || ['sweepEach'];
  if (!formula) return ['sweepLinear'];
  const moving = [...cell.keys()].filter((place) => cell[place]);
  const isParabola =
    shortcuts && loss.squared && moving.length === 1 && formula.isLinearIn[moving[0]];
  return isParabola ? ['sweepParabola', 4 + formula.cost] : ['sweepFormula'];
}

/** In nanoseconds, for one point and for all, on one line of cells. */
function costsOf(objective: Objective, { cell, cells }: Lattice) {
  const { constantTime, frame, formula, definition } = objective;
  const [, quickCost] = methodFor(objective, cell);
  const count = constantTime ? 1 : frame.slots[at.COUNT];
  const pointCost =
    quickCost ??
    cells * (formula ? objective.pointCost : definition.loss.cost + +(definition.form !== at.LINE));
  const lineCost = constantTime ? cells : count * pointCost + cells * (3 * (quickCost ?? 5));
  return { count, pointCost, lineCost };
}

/** A plane, taken the way that is quicker. */
function oriented({ constantTime, formula, definition }: Objective, plane: Plane): Lattice {
  const cost = (place: number) =>
    formula
      ? formula.sweepCosts[place] - 1e3 * +formula.isLinearIn[place]
      : -place * +(definition.form === at.LINE);
  if (constantTime || !plane.axes.length) return plane;
  return cost(plane.axes[0]) <= cost(plane.axes[1]) ? plane : turned(plane);
}

export function sweepCost(objective: Objective, plane: Plane): number {
  const lattice = oriented(objective, plane);
  return lattice.lines * costsOf(objective, lattice).lineCost;
}

/** `others` are at their best in each cell, which only squared error on a linear model can do. */
function* fill(
  job: JobScope,
  lattice: Lattice,
  into?: Float64Array,
  others?: number[],
): Job<Float64Array> {
  const { origin, cell, line, cells, lines, upright } = lattice;
  const { objective } = job;
  const { core, frame, constantTime, definition } = objective;
  const { kernels } = core;
  const [method] = methodFor(objective, cell);
  const width = upright ? lines : cells,
    height = upright ? cells : lines;
  // Rows a power of two apart would all compete for the same few cache lines.
  const pitch = upright ? width | 8 : width;
  const [cellStride, lineStride] = upright ? [pitch, 1] : [1, pitch];
  const state = job.copy(frame.slots),
    result = job.doubles(pitch * height);
  const scratch = job.doubles(constantTime ? 0 : scratchPerCell * (cells + 4));
  origin.forEach((value, place) => {
    state.view[slotOf(place, at.VALUE)] = value;
    state.view.set([value, cell[place], line[place]], slotOf(place, at.ORIGIN));
  });
  state.view.set([cells, cellStride, lineStride, Infinity], at.CELLS);
  const isRecast =
    constantTime && !objective.formula && (!objective.isPlainLine || !!line[0] || !!others);
  const quadratic = isRecast ? job.copy(state.view.slice()) : state;
  if (isRecast) asLine(quadratic.view, objective, lattice, others);

  // A slice is several whole lines or, where one is too long, some of the points of one.
  const { count, pointCost, lineCost } = costsOf(objective, lattice);
  const linesAtOnce = Math.ceil(job.slice / 4 / lineCost);
  const pointsAtOnce = Math.ceil(job.slice / pointCost);
  job.expected ||= (lineCost + cells) * lines;
  for (let first = 0; first < lines; first += linesAtOnce) {
    const end = Math.min(first + linesAtOnce, lines);
    for (let from = 0; from < count; from += pointsAtOnce) {
      const some = Math.min(count - from, pointsAtOnce);
      if (constantTime) kernels.sweepQuadratic(quadratic.pointer, first, end, result.pointer);
      else
        kernels.sweep(
          ...objective.operands(state, frame),
          kernels[method],
          from,
          some,
          first,
          end,
          scratch.pointer,
          result.pointer,
        );
      yield* job.spend(((end - first) * lineCost * some) / count);
    }
    if (definition.penalty && !(isRecast && definition.penalty === 2 && objective.factor))
      kernels.penalizeSweep(state.pointer, first, end, result.pointer);
  }
  if (objective.formula) {
    const lowest = state.view[at.LOWEST_AT];
    const [column, row] = [lowest % pitch, Math.floor(lowest / pitch)];
    const values = upright ? cellAt(lattice, row, column) : cellAt(lattice, column, row);
    objective.record.note({ values, loss: result.view[lowest] });
  }

  // Made from another array, a typed array is not filled with zeros first.
  if (!into && pitch === width && width * height < 3e5) return new Float64Array(result.view);
  const copy = into ?? new Float64Array(width * height);
  for (let row = 0; row < height; row++) {
    copy.set(result.view.subarray(row * pitch, row * pitch + width), row * width);
    if (row % 64 === 63) yield* job.spend(256 * width);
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
