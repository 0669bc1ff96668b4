import * as at from '../../assembly/state.js';
import { range, side } from './checks.js';
import type { Block } from './memory.js';
import type { Task } from './task.js';
import type { Grid, Job, Line } from './types.js';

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

function* fill(
  task: Task,
  { start, cell, line, cells, lines, upright }: Lattice,
): Job<Float64Array> {
  const { objective } = task;
  const { core, settings, formula, frame, constantTime } = objective;
  const { kernels } = core;
  const quick = !formula && settings.shortcuts && upright && cell.b > 1e-300 && settings.loss.sweep;
  const method =
    kernels[
      quick
        ? quick[0]
        : settings.landscape
          ? 'sweepLandscape'
          : formula
            ? 'sweepModel'
            : 'sweepEach'
    ];
  const state = task.copy(frame.slots),
    result = task.doubles(cells * lines);
  const scratch = task.doubles(constantTime ? 0 : quick ? SCRATCH * (cells + 3) : cells);
  scratch.view.fill(0);
  state.view.set([start.w, start.b], at.W);
  state.view.set(
    [cell.w, cell.b, line.w, line.b, cells, upright ? lines : 1, upright ? 1 : cells],
    at.CELL_W,
  );

  // A slice is several whole lines or, where one is too long, some of the points of one.
  const count = constantTime ? 1 : frame.slots[at.COUNT];
  const pointCost = quick ? quick[1] : cells * objective.pointCost;
  const lineCost = constantTime ? cells : count * pointCost + cells * (quick ? 3 * quick[1] : 10);
  const linesAtOnce = Math.ceil(task.slice / 4 / lineCost);
  const pointsAtOnce = Math.ceil(task.slice / pointCost);
  task.expected ||= (lineCost + 3 * cells) * lines;
  for (let first = 0; first < lines; first += linesAtOnce) {
    const end = Math.min(first + linesAtOnce, lines);
    for (let from = 0; from < count; from += pointsAtOnce) {
      const some = Math.min(count - from, pointsAtOnce);
      if (constantTime) kernels.sweepQuadratic(state.pointer, first, end, result.pointer);
      else
        kernels.sweep(
          ...objective.operands(state, frame),
          method,
          from,
          some,
          first,
          end,
          scratch.pointer,
          result.pointer,
        );
      yield* task.spend(((end - first) * lineCost * some) / count);
    }
  }
  return yield* copyOut(task, result);
}

function* copyOut(task: Task, block: Block): Job<Float64Array> {
  const { length } = block.view,
    piece = 2 ** 18;
  // Made from another array, a typed array is not filled with zeros first.
  if (length <= piece) return new Float64Array(block.view);
  const copy = new Float64Array(length);
  for (let from = 0; from < length; from += piece) {
    copy.set(block.view.subarray(from, from + piece), from);
    yield* task.spend(5 * piece);
  }
  return copy;
}

export function sweep(task: Task, { w, b, width, height }: Grid): Job<Float64Array> {
  const { constantTime, formula } = task.objective;
  const start = { w: w[0], b: b[0] };
  const across = { w: stepOf(...w, width), b: 0 },
    up = { w: 0, b: stepOf(...b, height) };
  return fill(
    task,
    constantTime || formula?.isCheaperAlongW
      ? { start, cell: across, line: up, cells: width, lines: height }
      : { start, cell: up, line: across, cells: height, lines: width, upright: true },
  );
}

export function cut(task: Task, start: Line, end: Line, cells: number): Job<Float64Array> {
  const cell = { w: stepOf(start.w, end.w, cells), b: stepOf(start.b, end.b, cells) };
  return fill(task, {
    start,
    cell,
    line: cell,
    cells,
    lines: 1,
    upright: !cell.w && !task.objective.constantTime,
  });
}
