import * as at from '../../../assembly/state.js';
import { range, side } from '../checks.js';
import type { Objective } from './objective.js';
import type { Method } from '../tables.js';
import type { JobScope } from './job.js';
import type { Grid, Job, Line } from '../types.js';

export const readGrid = (grid: Grid): Grid => ({
  w: range('w', grid?.w),
  b: range('b', grid.b),
  width: side('width', grid.width),
  height: side('height', grid.height),
});

/** The change from one of `count` even steps to the next. */
export const stepOf = (from: number, to: number, count: number): number =>
  count > 1 ? (to - from) / (count - 1) : 0;

/** Lines of cells: from `start`, in steps of `cell` along each and of `line` between them. */
interface Lattice {
  start: Line;
  cell: Line;
  line: Line;
  cells: number;
  lines: number;
  /** Whether a line is a column of the result, not a row. */
  upright?: boolean;
}

/** The most numbers for a cell that a sweep method keeps beside its line. */
const SCRATCH = 40;

/** A sweep method, and its cost for a point and line where that does not grow with the cells. */
function methodFor({ definition, formula }: Objective, { w, b }: Line): Method {
  const { loss, shortcuts, landscape } = definition;
  if (landscape) return ['sweepLandscape'];
  if (formula)
    return shortcuts && loss.squared && !(w && b) && formula.isLinearIn[+!w]
      ? ['sweepParabola', 4 + formula.cost]
      : ['sweepModel'];
  return (shortcuts && !w && b > 1e-100 && loss.sweep) || ['sweepEach'];
}

/** In nanoseconds, for one point and for all, on one line of cells. */
function costsOf(objective: Objective, cell: Line, cells: number) {
  const { constantTime, frame } = objective;
  const [, quickCost] = methodFor(objective, cell);
  const count = constantTime ? 1 : frame.slots[at.COUNT];
  const pointCost = quickCost ?? cells * objective.pointCost;
  const lineCost = constantTime ? cells : count * pointCost + cells * (3 * (quickCost ?? 5));
  return { count, pointCost, lineCost };
}

const goesAlongW = ({ constantTime, formula }: Objective) =>
  constantTime || formula?.isCheaperAlongW;

export const sweepCost = (objective: Objective, width: number, height: number): number =>
  goesAlongW(objective)
    ? height * costsOf(objective, { w: 1, b: 0 }, width).lineCost
    : width * costsOf(objective, { w: 0, b: 1 }, height).lineCost;

function* fill(
  job: JobScope,
  { start, cell, line, cells, lines, upright }: Lattice,
  into?: Float64Array,
): Job<Float64Array> {
  const { objective } = job;
  const { core, frame, constantTime } = objective;
  const { kernels } = core;
  const [method] = methodFor(objective, cell);
  const width = upright ? lines : cells,
    height = upright ? cells : lines;
  // Rows a power of two apart would all compete for the same few cache lines.
  const pitch = upright ? width | 8 : width;
  const state = job.copy(frame.slots),
    result = job.doubles(pitch * height);
  const scratch = job.doubles(constantTime ? 0 : SCRATCH * (cells + 4));
  state.view.set([start.w, start.b], at.W);
  state.view.set(
    [cell.w, cell.b, line.w, line.b, cells, upright ? pitch : 1, upright ? 1 : pitch],
    at.CELL_W,
  );

  // A slice is several whole lines or, where one is too long, some of the points of one.
  const { count, pointCost, lineCost } = costsOf(objective, cell, cells);
  const linesAtOnce = Math.ceil(job.slice / 4 / lineCost);
  const pointsAtOnce = Math.ceil(job.slice / pointCost);
  job.expected ||= (lineCost + cells) * lines;
  for (let first = 0; first < lines; first += linesAtOnce) {
    const end = Math.min(first + linesAtOnce, lines);
    for (let from = 0; from < count; from += pointsAtOnce) {
      const some = Math.min(count - from, pointsAtOnce);
      if (constantTime) kernels.sweepQuadratic(state.pointer, first, end, result.pointer);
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
  }

  if (objective.formula) {
    const { view } = result;
    let least = Infinity,
      [across, up] = [0, 0];
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++)
        if (view[row * pitch + column] < least)
          [least, across, up] = [view[row * pitch + column], column, row];
    }
    const [cells, lines] = upright ? [up, across] : [across, up];
    const along = (name: keyof Line) => start[name] + lines * line[name] + cells * cell[name];
    objective.record.note({ w: along('w'), b: along('b') }, least);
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

export function sweep(
  job: JobScope,
  { w, b, width, height }: Grid,
  into?: Float64Array,
): Job<Float64Array> {
  const start = { w: w[0], b: b[0] };
  const across = { w: stepOf(...w, width), b: 0 },
    up = { w: 0, b: stepOf(...b, height) };
  return fill(
    job,
    goesAlongW(job.objective)
      ? { start, cell: across, line: up, cells: width, lines: height }
      : { start, cell: up, line: across, cells: height, lines: width, upright: true },
    into,
  );
}

export function cut(job: JobScope, start: Line, end: Line, cells: number): Job<Float64Array> {
  const cell = { w: stepOf(start.w, end.w, cells), b: stepOf(start.b, end.b, cells) };
  return fill(job, {
    start,
    cell,
    line: cell,
    cells,
    lines: 1,
  });
}
