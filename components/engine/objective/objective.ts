import * as at from '../../../assembly/state.js';
import { BestRecord } from '../best/record.js';
import { fail } from '../checks.js';
import type { Core } from '../core/load.js';
import { registerOf } from '../formula/compile.js';
import { scalesOf } from '../formula/scales.js';
import type { Formula } from '../formula/index.js';
import { Scope, type Block } from '../core/memory.js';
import { extent, loadPoints, refuseNotProbabilities, type LoadedPoints } from './points.js';
import type { Definition } from './definition.js';
import type { Line, ProblemOptions, Range } from '../types.js';

/** x′ = (x − centre) / spread */
export interface Units {
  centre: number;
  spread: number;
}

/** The problem in some units of x: those x, and the slots that all work in them starts from. */
export interface Frame extends Units {
  x: Block;
  y: Block;
  slots: number[];
}

/** The lengths in x over which a model might do something. */
export interface Lengths {
  range: number;
  /** The distance of the furthest point from zero. */
  reach: number;
}

export const into = ({ centre, spread }: Units, { w, b }: Line): Line => ({
  w: w * spread,
  b: b + w * centre,
});

export const outOf = ({ centre, spread }: Units, { w, b }: Line): Line => ({
  w: w / spread,
  b: b - (w / spread) * centre,
});

/** A loss over the parameter plane, as the kernels need it. The rest of the engine works on this. */
export class Objective {
  readonly scope: Scope;
  readonly points: LoadedPoints;
  readonly frame: Frame;
  readonly code: Block<Int32Array>;
  /** A formula's, or else room for a list of `nearbyRoom` points. Only kernels' scratch. */
  readonly registers: Block;
  readonly nearbyRoom: number;
  /** Squared error on a line, whose bottom and curvature have a formula. */
  readonly squared: boolean;
  /** Whether values come from the moments, with no pass over the points. */
  readonly constantTime: boolean;
  /** About how many nanoseconds a point takes, and a whole measurement. */
  readonly pointCost: number;
  readonly passCost: number;
  /** How large each of a formula's parameters may be expected to be. */
  readonly scales: readonly number[];
  readonly record: BestRecord = new BestRecord(this);
  /** The best flat line's loss, once it is known. */
  flatLoss?: number;
  /** A formula's latest default rates, each of which took a run to prove. */
  readonly rates = new Map<string, number>();
  disposed = false;
  private ranges?: { x: Range; y: Range };

  constructor(
    readonly core: Core,
    readonly definition: Definition,
    readonly formula: Formula | undefined,
    data: ProblemOptions,
    units?: Units,
  ) {
    const { loss, scaling, landscape } = definition;
    const scope = (this.scope = new Scope(core.heap));
    try {
      const { x = [], y = [] } = landscape ? {} : data;
      const points = (this.points = loadPoints(core, scope, x, y));
      if (loss.logistic) refuseNotProbabilities(points);
      this.squared = !!loss.squared && !formula;
      this.constantTime = (this.squared && definition.shortcuts) || !(points.count || landscape);
      this.pointCost = loss.cost + (formula?.cost ?? 0);
      this.passCost =
        25 + (this.constantTime ? 0 : points.count * this.pointCost + (formula?.code.length ?? 0));
      this.code = scope.allocate(Int32Array, formula?.code.length ?? 0);
      this.code.view.set(formula?.code ?? []);
      // With few points the list saves nothing, and with very many its making would be too long a job.
      const isListed =
        loss.pieced && definition.shortcuts && !formula && points.count > 200 && points.count < 6e5;
      this.nearbyRoom = isListed ? points.count >> 1 : 0;
      this.registers = formula ? scope.copy(formula.registers) : scope.doubles(2 * this.nearbyRoom);
      this.scales = formula ? this.scalesAt(this.lengths.range) : [];
      this.frame = this.frameIn(
        units ?? {
          centre: scaling === 'none' ? 0 : points.meanX,
          spread: (scaling === 'standardize' && Math.sqrt(points.variance)) || 1,
        },
        scope,
      );
    } catch (error) {
      scope.free();
      throw error;
    }
  }

  /** `lift` is taken off every y, and off b. */
  frameIn({ centre, spread }: Units, scope: Scope, lift = 0): Frame {
    const { points, formula } = this;
    const { loss, delta, fix, landscape } = this.definition;
    const rescaled = (values: Block, centre: number, spread: number) => {
      if (!centre && spread === 1) return values;
      const block = scope.doubles(points.count);
      this.core.kernels.rescale(values.pointer, points.count, centre, spread, block.pointer);
      return block;
    };
    const slots = Array<number>(at.SLOTS).fill(0);
    const unit = loss.logistic ? 1 : this.deviationY || Math.abs(points.meanY) || 1;
    slots[at.COUNT] = landscape ? 1 : points.count;
    slots[at.FACTOR] = landscape ? 1 : points.count && (loss.factor ?? 1);
    slots[at.DELTA] = delta;
    slots[at.KINKED] = +!!loss.kinked;
    slots[at.QUADRATIC] = +this.constantTime;
    slots[at.MEAN_X] = formula ? 0 : (points.meanX - centre) / spread;
    slots[at.MEAN_Y] = points.meanY - lift;
    slots[at.VARIANCE] = points.variance / spread ** 2;
    slots[at.SLOPE] = points.slope * spread;
    slots[at.FLOOR] = points.floor;
    slots[at.UNIT_W] =
      'w' in fix ? 0 : unit / (Math.sqrt(slots[at.VARIANCE]) || Math.abs(slots[at.MEAN_X]) || 1);
    slots[at.UNIT_B] = 'b' in fix ? 0 : unit;
    slots[at.FORMULA] = landscape ? 2 : +!!formula;
    this.scales.forEach((scale, place) => (slots[at.UNIT_W + place] &&= scale));
    const [x, y] = [rescaled(points.x, centre, spread), rescaled(points.y, lift, 1)];
    return { centre, spread, x, y, slots };
  }

  get deviationY(): number {
    const { floor, slope, variance } = this.points;
    return Math.sqrt(floor + slope * variance * slope);
  }

  get canStandardize(): boolean {
    const { scaling, fix } = this.definition;
    return !this.formula && !('b' in fix) && scaling !== 'standardize';
  }

  /** The same problem with x standardized, for as long as `scope` lasts. */
  standardized(scope: Scope): Objective {
    const data = { x: this.points.x.view.slice(), y: this.points.y.view.slice() };
    const other = new Objective(
      this.core,
      { ...this.definition, scaling: 'standardize' },
      undefined,
      data,
    );
    scope.hold(other.scope);
    other.record.best = this.record.best;
    return other;
  }

  /** The root mean square of y. */
  get sizeOfY(): number {
    return Math.hypot(this.points.meanY, this.deviationY);
  }

  /** The places of the parameters that may move. */
  get free(): number[] {
    return [0, 1].filter((place) => !(['w', 'b'][place] in this.definition.fix));
  }

  /** Each parameter that is held, and 0 for the others. */
  get held(): number[] {
    const { w = 0, b = 0 } = this.definition.fix;
    return [w, b];
  }

  get lengths(): Lengths {
    const [lo, hi] = this.extents.x;
    const reach = Math.max(-lo, hi) || 1;
    return { range: hi - lo || reach, reach };
  }

  /** The scale of each of a formula's parameters, if it changes over this length of x. A landscape has no units. */
  scalesAt(length: number): number[] {
    const { value, isLinearIn } = this.formula!;
    if (this.definition.landscape) return isLinearIn.map(() => 1);
    return scalesOf(value, isLinearIn.length, length, this.deviationY || this.sizeOfY || 1);
  }

  /** Puts the parameters where a formula's code reads them. Other work may change them at any pause. */
  loadParameters(values: readonly number[]): void {
    const { view } = this.registers;
    values.forEach((value, place) => view.fill(value, registerOf(place), registerOf(place) + 2));
  }

  /** How much a loss of this size may be out, if each prediction is out by `rounding`. */
  lossNoise(loss: number, rounding: number): number {
    const { loss: row, delta } = this.definition;
    const slope = row.kinked
      ? 1
      : Math.min(2 * Math.sqrt(Math.abs(loss)) + 4 * rounding, row.pieced ? delta : Infinity);
    return 1e-12 * Math.abs(loss) + 4 * slope * rounding;
  }

  /** As `lossNoise`, at one setting. A formula's terms may be far larger than their sum. */
  noiseAt({ w, loss }: Line & { loss: number }): number {
    if (this.definition.landscape) return this.lossNoise(loss, 1e-12);
    const terms =
      this.sizeOfY +
      (this.formula ? 3 * this.sizeOfY : Math.abs(w * this.points.meanX)) +
      1e4 * this.deviationY;
    return this.lossNoise(loss, Number.EPSILON * terms);
  }

  tidyLoss(loss: number): number {
    return Math.abs(loss) <= this.noiseAt({ w: this.points.slope, b: 0, loss }) &&
      Math.abs(loss) < Infinity
      ? 0
      : loss;
  }

  /** Whether a loss is clearly above that at a point. */
  isAbove(loss: number, point: Line & { loss: number }): boolean {
    return loss - point.loss > 1e-9 * Math.abs(point.loss) + this.noiseAt(point);
  }

  /** Found on first use, as a fit has no need of them. */
  get extents(): { x: Range; y: Range } {
    const of = (values: Block): Range => (this.points.count ? extent(values.view) : [0, 0]);
    return (this.ranges ??= { x: of(this.points.x), y: of(this.points.y) });
  }

  /** The largest size of a scaled x. */
  get furthestX(): number {
    const { centre, spread } = this.frame;
    return Math.max(...this.extents.x.map((x) => Math.abs(x - centre) / spread));
  }

  /** The arguments that the descent and sweep kernels begin with. */
  operands(state: Block, { x, y }: Frame) {
    const pass = this.core.kernels[this.definition.loss.pass];
    return [
      state.pointer,
      x.pointer,
      y.pointer,
      this.code.pointer,
      this.registers.pointer,
      pass,
    ] as const;
  }

  demandAlive(): void {
    if (this.disposed) throw fail('problem-disposed');
  }
}
