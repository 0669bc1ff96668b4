import * as at from '../../../assembly/state.js';
import type { Block } from '../core/memory.js';
import { slotOf, type Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import type { Objective } from '../objective/objective.js';
import type { Method } from '../tables.js';
import type { Job } from '../types.js';
import type { Lattice } from './lattice.js';

/** Some columns or rows of the result: the first, and how many. */
export type Span = [first: number, count: number];

/** The most numbers for a cell that a sweep method keeps beside its line. Ten more cells leave room for three blocks. */
const scratchPerCell = 40;

export function placesIn([first, count]: Span): number[] {
  const places = [];
  for (let i = 0; i < count; i++) places.push(first + i);
  return places;
}

/** A sweep method, and its cost for a point and line where that does not grow with the cells. */
function methodFor({ definition, formula }: Objective, cell: Vector): Method {
  const { form, loss, shortcuts } = definition;
  if (form === at.LANDSCAPE) return ['sweepLandscape'];
  if (form === at.LINE)
    return (shortcuts && !cell[0] && cell[1] > 1e-100 && loss.sweep) || ['sweepEach'];
  if (!formula) return ['sweepLinear'];
  const moving = [...cell.keys()].filter((place) => cell[place]);
  if (!shortcuts || !loss.squared || moving.length !== 1) return ['sweepFormula'];
  if (formula.isLinearIn[moving[0]]) return ['sweepParabola', 4 + formula.cost];
  return formula.bent.has(moving[0]) ? ['sweepCorner', 10 + 2 * formula.cost] : ['sweepFormula'];
}

/** In nanoseconds, for one point and for all, on one line of cells. */
export function costsOf(objective: Objective, cell: Vector, cells: number) {
  const { constantTime, frame, formula, definition } = objective;
  const [method, quickCost] = methodFor(objective, cell);
  const count = constantTime ? 1 : frame.slots[at.COUNT];
  const pointCost =
    quickCost ??
    cells * (formula ? objective.pointCost : definition.loss.cost + +(definition.form !== at.LINE));
  const lineCost = constantTime ? cells : count * pointCost + cells * (3 * (quickCost ?? 5));
  return { method, count, pointCost, lineCost };
}

/** Drives the sweep kernel over a lattice, or over parts of it. */
export class Sweeper {
  readonly state: Block;
  readonly result: Block;
  readonly width: number;
  readonly height: number;
  /** How far apart the rows of `result` are. */
  readonly pitch: number;
  readonly #scratch: Block;

  constructor(
    readonly job: JobScope,
    readonly lattice: Lattice,
  ) {
    const { origin, cell, line, cells, lines, upright } = lattice;
    const { frame, constantTime, deviationY } = job.objective;
    [this.width, this.height] = upright ? [lines, cells] : [cells, lines];
    // Rows a power of two apart would all compete for the same few cache lines.
    this.pitch = upright ? lines | 8 : cells;
    this.state = job.doubles(frame.slots.length + cells + lines);
    this.result = job.doubles(this.pitch * this.height);
    this.#scratch = job.doubles((constantTime ? 2 : scratchPerCell) * (cells + 10));
    const slots = this.state.view;
    slots.set(frame.slots);
    slots[at.ROUNDING] = Number.EPSILON * deviationY;
    origin.forEach((value, place) => {
      slots[slotOf(place, at.VALUE)] = value;
      slots.set([value, cell[place], line[place]], slotOf(place, at.ORIGIN));
    });
    this.#aim(cells, this.pitch, 0);
  }

  /** The exact loss in a rectangle of the result. */
  fill(columns: Span, rows: Span, method?: Method[0]): Job<void> {
    const { result, pitch } = this;
    return this.measure(
      placesIn(columns),
      placesIn(rows),
      result,
      pitch,
      rows[0] * pitch + columns[0],
      method,
    );
  }

  /** The loss where some columns and rows cross. For `sweepFormula` they need not be whole numbers. */
  *measure(
    columns: Vector,
    rows: Vector,
    target: Block,
    pitch: number,
    corner = 0,
    method?: Method[0],
  ): Job<void> {
    const { job, state, lattice } = this;
    const { objective } = job;
    const { kernels } = objective.core;
    const [cells, lines] = lattice.upright ? [rows, columns] : [columns, rows];
    this.#aim(cells.length, pitch, corner);
    state.view.set(cells.concat(lines), state.view[at.END]);
    // A slice is several whole lines or, where one is too long, some of the points of one.
    const costs = costsOf(objective, lattice.cell, cells.length);
    const { count, pointCost, lineCost } = costs;
    const linesAtOnce = Math.ceil(job.slice / 4 / lineCost);
    const pointsAtOnce = Math.ceil(job.slice / pointCost);
    for (let first = 0; first < lines.length; first += linesAtOnce) {
      const end = Math.min(first + linesAtOnce, lines.length);
      for (let from = 0; from < count; from += pointsAtOnce) {
        const some = Math.min(count - from, pointsAtOnce);
        kernels.sweep(
          ...objective.operands(state, objective.frame),
          kernels[method ?? costs.method],
          from,
          some,
          first,
          end,
          this.#scratch.pointer,
          target.pointer,
        );
        yield* job.spend(((end - first) * lineCost * some) / count);
      }
    }
  }

  /** Runs a kernel that takes about a nanosecond for a cell, on all the lines of the result. */
  *overLines(kernel: 'sweepQuadratic' | 'penalizeSweep', state: Block = this.state): Job<void> {
    const { job, result } = this;
    const { cells, lines } = this.lattice;
    const linesAtOnce = Math.ceil(job.slice / 4 / cells);
    this.#aim(cells, this.pitch, 0);
    for (let first = 0; first < lines; first += linesAtOnce) {
      const end = Math.min(first + linesAtOnce, lines);
      job.objective.core.kernels[kernel](
        state.pointer,
        first,
        end,
        result.pointer,
        this.#scratch.pointer,
      );
      yield* job.spend((end - first) * cells);
    }
  }

  /** Passes over NaN. The answer comes through the scratch, which holds nothing between kernel calls. */
  leastOf(block: Block, from: number, count: number): number {
    this.job.objective.core.kernels.extent(block.pointer, from, count, this.#scratch.pointer);
    return this.#scratch.view[0];
  }

  #aim(cells: number, pitch: number, corner: number): void {
    const strides = this.lattice.upright ? [pitch, 1] : [1, pitch];
    this.state.view.set([cells, ...strides, corner], at.CELLS);
  }
}
