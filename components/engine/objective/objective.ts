import { BLOCK } from '../../../assembly/program.js';
import * as at from '../../../assembly/state.js';
import { BestRecord, type Measured } from '../best/record.js';
import { fail } from '../checks.js';
import type { Core } from '../core/load.js';
import type { Block, Scope } from '../core/memory.js';
import type { Formula } from '../formula/index.js';
import type { ProblemOptions, Range } from '../types.js';
import type { Definition } from './definition.js';
import { rowsIn, type Design } from './design.js';
import { blankSlots, linearLayout, slotOf, type Frame, type Units, type Vector } from './frame.js';
import { columnOf, rangeOf, type LoadedPoints } from './points.js';

/** The lengths in x over which a model might do something. */
export interface Lengths {
  range: number;
  /** The distance of the furthest point from zero. */
  reach: number;
}

type Loaded = Pick<Objective, 'scope' | 'points' | 'design'>;

/** A loss over the parameters, as the kernels need it. The rest of the engine works on this. */
export class Objective {
  readonly scope: Scope;
  readonly points: LoadedPoints;
  readonly design: Design;
  readonly frame: Frame;
  /** The places of the parameters that may move. */
  readonly free: number[] = [];
  /** Multiplies the mean of the points' losses. */
  readonly factor: number;
  /** How many points a line's descent may list; see assembly/nearby.ts. */
  readonly nearbyRoom: number;
  /** Squared error on a linear model, whose bottom and curvature have a formula. */
  readonly squared: boolean;
  /** One feature and no penalty, for which there are quicker ways. */
  readonly isPlainLine: boolean;
  /** Whether values come with no pass over the points. */
  readonly constantTime: boolean;
  /** About how many nanoseconds a point takes, and a whole measurement. */
  readonly pointCost: number;
  readonly passCost: number;
  /** The standard deviation of y, and its root mean square. */
  readonly deviationY: number;
  readonly sizeOfY: number;
  /** How large each parameter may be expected to be, in the data's units. */
  readonly scales: Vector;
  readonly record: BestRecord = new BestRecord(this);
  /** The best flat line's loss, once it is known. */
  flatLoss?: number;
  /** A formula's latest default rates, each of which took a run to prove. */
  rates?: Map<string, number>;
  /** A linear model's largest and smallest singular values, which with many parameters take milliseconds. */
  stretches?: Map<number, number[]>;
  /** For a logistic line's descent, once its nodes are placed; see assembly/quadrature.ts. */
  steepest = 0;
  disposed = false;
  readonly #extents: Range[] = [];

  constructor(
    readonly core: Core,
    readonly definition: Definition,
    readonly formula: Formula | undefined,
    { scope, points, design }: Loaded,
    units?: Units,
  ) {
    const { form, names, held, loss, scaling, landscape, shortcuts } = definition;
    const { count, floor, slope, variance } = points;
    const { means, deviations } = design;
    [this.scope, this.points, this.design] = [scope, points, design];
    held.forEach((value, place) => value === undefined && this.free.push(place));
    this.deviationY = Math.sqrt(floor + slope * variance * slope);
    this.sizeOfY = Math.hypot(points.meanY, this.deviationY);
    this.factor = landscape ? 1 : (loss.factor ?? 1) * (loss.summed ? count : +!!count);
    this.squared = !!loss.squared && !formula;
    this.isPlainLine = form === at.LINE && !definition.penalty;
    this.constantTime = (this.squared && shortcuts) || !(count || landscape);
    this.pointCost = loss.cost + (form === at.LINE ? 0 : (formula?.cost ?? 0) + 0.5 * names.length);
    const setUp = form === at.LINE ? 25 : 25 + (formula?.code.length ?? 2 * names.length ** 2);
    this.passCost = setUp + (this.constantTime ? 0 : count * this.pointCost);
    // With few points the list saves nothing, and with very many its making would be too long a job.
    const isListed = loss.pieced && shortcuts && form === at.LINE && count > 200 && count < 6e5;
    this.nearbyRoom = isListed ? count >> 1 : 0;
    const unit = loss.logistic ? 1 : this.deviationY || this.sizeOfY || 1;
    this.scales = formula
      ? this.scalesAt(this.lengths.range)
      : [...deviations.map((deviation, j) => unit / (deviation || Math.abs(means[j]) || 1)), unit];
    this.frame = this.frameIn(
      units ?? {
        centres: means.map((mean) => (scaling === 'none' ? 0 : mean)),
        spreads: deviations.map((deviation) => (scaling === 'standardize' && deviation) || 1),
      },
      scope,
    );
  }

  /** A line's x is left for the caller to put in these units, unless `inBlocks` has it worked out as any model is. */
  frameIn({ centres, spreads }: Units, scope: Scope, { inBlocks = false } = {}): Frame {
    const { points, formula, definition } = this;
    const { loss, held, lambdas, landscape } = definition;
    const form = inBlocks && definition.form === at.LINE ? at.COLUMNS : definition.form;
    const slots = blankSlots(form, held.length, definition.features, points.stride);
    slots[at.COUNT] = landscape ? 1 : points.count;
    slots[at.FACTOR] = this.factor;
    slots[at.DELTA] = definition.delta;
    slots[at.KINKED] = +!!loss.kinked;
    slots[at.PENALTY] = definition.penalty;
    slots[at.QUADRATIC] = +this.constantTime;
    this.scales.forEach((scale, place) => {
      slots[slotOf(place, at.UNIT)] = held[place] === undefined ? scale * (spreads[place] ?? 1) : 0;
      slots[slotOf(place, at.LAMBDA)] = lambdas[place];
    });
    const { x, y } = points;
    const units = { centres, spreads };
    if (formula) {
      const code = scope.allocate(Int32Array, formula.code.length);
      code.view.set(formula.code);
      return { centres, spreads, x, y, code, registers: scope.copy(formula.registers), slots };
    }
    if (form !== at.LINE) {
      // Centres within 16 deviations of zero cancel about one digit.
      const isNear = centres.every(
        (centre, j) => Math.abs(centre) <= 16 * this.design.deviations[j],
      );
      slots[at.READS_RAW] = +(form === at.COLUMNS && isNear);
      // In blocks it goes through the points, and has no use for these.
      const rows = this.squared && !inBlocks ? this.rowsIn(units) : [];
      return { centres, spreads, x, y, ...linearLayout(scope, slots, units, rows), slots };
    }

    slots[at.MEAN_X] = (points.meanX - centres[0]) / spreads[0];
    slots[at.MEAN_Y] = points.meanY;
    slots[at.VARIANCE] = points.variance / spreads[0] ** 2;
    slots[at.BEST_W] = points.slope * spreads[0];
    slots[at.FLOOR] = points.floor;
    const code = scope.allocate(Int32Array, 0);
    const registers = scope.doubles(loss.logistic ? 2 * BLOCK : 0);
    return { centres, spreads, x, y, code, registers, slots };
  }

  rowsIn(units: Units): number[][] {
    return rowsIn(this.design, this.points.meanY, units);
  }

  /** The scaled units, but centred unless b is held. The penalty is the same in them, and less cancels. */
  get centredUnits(): Units {
    const { centres, spreads } = this.frame;
    return {
      centres: this.definition.held.at(-1) === undefined ? this.design.means : centres,
      spreads,
    };
  }

  get canStandardize(): boolean {
    const { scaling, held, penalty } = this.definition;
    // A penalty is in scaled units, so other scaling would make it another problem.
    return !this.formula && held.at(-1) === undefined && scaling !== 'standardize' && !penalty;
  }

  /** The points, with each column as `copy` makes it. */
  data(copy: (values: Float64Array) => Float64Array): ProblemOptions {
    const x = Array.from({ length: this.definition.features }, (_, j) =>
      copy(columnOf(this.points, j)),
    );
    return { x, y: copy(this.points.y.view) };
  }

  /** The least and greatest of a column of x, or of y. Found on first use, as a fit has no need of them. */
  extentOf(feature: number | 'y'): Range {
    const { x, y, stride } = this.points;
    const key = feature === 'y' ? 0 : feature + 1;
    return (this.#extents[key] ??= rangeOf(
      this.core,
      this.points,
      key ? x : y,
      key && (key - 1) * stride,
    ));
  }

  lengthsOf(feature: number): Lengths {
    const [lo, hi] = this.extentOf(feature);
    const reach = Math.max(-lo, hi) || 1;
    return { range: hi - lo || reach, reach };
  }

  get lengths(): Lengths {
    return this.lengthsOf(0);
  }

  /** The scale of each of a formula's parameters, if it changes over this length of x. A landscape has no units. */
  scalesAt(length: number): number[] {
    const { names, features, landscape } = this.definition;
    if (landscape) return names.map(() => 1);
    const share = length / this.lengths.range;
    const sizes = Array.from({ length: features }, (_, j) => share * this.lengthsOf(j).range);
    return this.formula!.scales(sizes, this.deviationY || this.sizeOfY || 1);
  }

  /** The largest size of each of a linear model's scaled features. */
  get furthest(): number[] {
    const { centres, spreads } = this.frame;
    const isPower = this.definition.form === at.POWERS;
    return centres.map((centre, j) => {
      const ends = isPower ? this.extentOf(0).map((x) => x ** (j + 1)) : this.extentOf(j);
      return Math.max(...ends.map((x) => Math.abs(x - centre) / spreads[j]));
    });
  }

  /** How much a loss of this size may be out, if each prediction is out by `rounding`. */
  lossNoise(loss: number, rounding: number): number {
    const { loss: row, delta, landscape } = this.definition;
    const count = row.summed ? this.points.count : 1;
    const bound = row.pieced ? delta : Infinity;
    const slope = row.kinked
      ? 1
      : Math.min(2 * Math.sqrt(Math.abs(loss / count)) + 4 * rounding, bound);
    return (landscape ? 4e-15 : 1e-12) * Math.abs(loss) + 4 * count * slope * rounding;
  }

  /** How large a parameter of the best fit may be expected to be: ridge shrinks a weight, but not to 0. */
  shrunkScale(place: number): number {
    const { definition, design, frame, scales } = this;
    const ratio = (frame.spreads[place] / (design.deviations[place] || NaN)) ** 2;
    return scales[place] / (1 + (definition.lambdas[place] * ratio || 0));
  }

  /** The size of the terms that a prediction adds up. A formula's may be far larger than their sum. */
  termsAt(values: Vector): number {
    const start = this.formula ? 4 * this.sizeOfY : this.sizeOfY;
    return this.design.means.reduce((sum, mean, j) => sum + Math.abs(values[j] * mean), start);
  }

  /** As `lossNoise`, at one setting. */
  noiseAt({ values, loss }: Measured): number {
    if (this.definition.landscape)
      return this.lossNoise(loss, 1e-12 * Math.min(1, 1e-8 / Math.abs(loss)));
    return this.lossNoise(loss, Number.EPSILON * (this.termsAt(values) + 1e4 * this.deviationY));
  }

  tidyLoss(loss: number, values = this.record.best?.values): number {
    values ??= this.design.means.map(() => (this.isPlainLine ? this.points.slope : 0));
    // Least squares has no search, so its rounding stays well within the usual allowance.
    if (this.squared) values = values.map((value) => value / 4);
    // Where y is all 0, nothing sets a scale for a search's last traces.
    const noise = this.noiseAt({ values, loss }) + (this.sizeOfY ? 0 : 1e-130);
    return Math.abs(loss) < Infinity && Math.abs(loss) <= noise ? 0 : loss;
  }

  /** Whether a loss is clearly above that at a point. */
  isAbove(loss: number, point: Measured): boolean {
    // Less than a billionth is within a search's own tolerance.
    return loss - point.loss > 1e-9 * Math.abs(point.loss) + this.noiseAt(point);
  }

  /** The arguments that the descent and sweep kernels begin with. */
  operands(state: Block, { x, y, code, registers }: Frame) {
    const pass = this.core.kernels[this.definition.loss.pass];
    return [state.pointer, x.pointer, y.pointer, code.pointer, registers.pointer, pass] as const;
  }

  demandAlive(): void {
    if (this.disposed) throw fail('problem-disposed');
  }
}
