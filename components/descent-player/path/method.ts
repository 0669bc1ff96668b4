// A descent, right or mistaken, as the move that it would make from any point.
import { defaults, optimizerTraits } from '../../engine/names.js';
import type { DescentOptions, ParameterSet } from '../../engine/types.js';
import { lineAt, perName } from '../../scene/parameters.js';
import { ruleOf, type Move } from '../../scene/update-rules.js';
import type { Changes, Setting } from './mistakes.js';

/** A value for each parameter, in their order. */
export type Vector = number[];

interface Moved {
  move: Vector;
  doubt: Vector;
}

/** What single precision, as PyTorch has by default, may get wrong in a value over one step. */
export const noise = 1e-6;
/** A gradient by finite differences is off by about this share. */
const gradientNoise = 1e-4;

/** Keep one for each walk along a path: it has the optimizer's running averages. */
export class Method {
  /** The running averages of each parameter: for the gradient as it is, at its highest and its lowest. */
  readonly #memory: number[][][] = [[], [], []];
  readonly #totals: Vector[] = [[], [], []];
  /** Parameters whose moves the digits no longer tell. */
  readonly #lost = new Set<number>();
  readonly #isRateless: boolean;
  /** What a unit of each of the path's columns is in the rule's units. */
  readonly #basis: Vector[];

  constructor(
    private readonly setting: Setting,
    private readonly descent: DescentOptions,
    private readonly changes: Changes,
  ) {
    const names = setting.problem.parameters;
    this.#isRateless = !!optimizerTraits(descent.optimizer!).rateless;
    this.#basis = names.map((own) => this.position(names.map((name) => +(name === own))));
  }

  /** A row of the path, in the units in which the rule runs. */
  position(row: Vector): Vector {
    const { rotated, units } = this.changes;
    const values = rotated ? [...row.slice(1), row[0]] : row;
    if (units) return values;
    const scaled = Object.values(this.setting.problem.toScaled(this.#named(values)));
    return scaled.map((value, place) => value / this.#shrink(place));
  }

  /** How far off a position may be, if its row is off by so much. */
  slack(row: Vector): Vector {
    return row.map((_, place) =>
      this.#basis.reduce((sum, unit, column) => sum + Math.abs(unit[place]) * row[column], 0),
    );
  }

  /**
   * The move at a rate of 1 in step `t`, from 1, and how far off it may be if `from` is off by `slack`.
   * Where parameters move in turn, the later ones see `to`. It pauses after each pass over the points.
   */
  *move(t: number, from: Vector, to: Vector, slack: Vector): Generator<void, Moved> {
    const { sees = ruleOf(this.descent)?.inTurn ? 'later' : 'none', frozen } = this.changes;
    const here = this.#slopes(from);
    const hasMoved = (other: number, own: number) => (sees === 'later' ? other > own : other < own);
    const seenBy = (own: number) => from.map((value, at) => (hasMoved(at, own) ? to[at] : value));
    const slopes = [...here];
    for (const own of sees === 'none' ? [] : here.keys()) {
      slopes[own] = this.#slopes(seenBy(own))[own];
      yield;
    }
    const spread = yield* this.#spread(from, here, slack);
    const [move, ...bounds] = [0, 1, -1].map((side, lane) =>
      this.#apply(
        t,
        lane,
        slopes.map((slope, place) => slope + side * spread[place]),
      ),
    );
    const { option } = optimizerTraits(this.descent.optimizer!);
    // A rule that divides by the gradient's size makes a full step out of what is lost in rounding.
    const divides = ruleOf(this.descent)?.remembers && option !== 'momentum';
    // Close to a valley's floor, the length of a searched step swings wildly within the digits.
    const isWild = this.#isRateless && Math.hypot(...spread) > 0.2 * Math.hypot(...move);
    const doubt = move.map((middle, place) => {
      if (divides && Math.abs(slopes[place]) < spread[place]) this.#lost.add(place);
      const off = Math.max(...bounds.map((bound) => Math.abs(bound[place] - middle)));
      return isWild || this.#lost.has(place) ? Infinity : divides ? 2 * off : off;
    });
    const { problem, held } = this.setting;
    problem.parameters.forEach((name, place) => {
      if (held.includes(name) || frozen?.includes(place)) move[place] = doubt[place] = 0;
    });
    return { move, doubt };
  }

  #named(values: Vector): ParameterSet {
    return perName(this.setting.problem.parameters, (_, place) => values[place]);
  }

  /** How much each slope may differ within `slack` of a point. */
  *#spread(at: Vector, slopes: Vector, slack: Vector): Generator<void, Vector> {
    const { problem, options } = this.setting;
    const isLinear = problem.quadratic && options.penalty !== 'l1' && !this.#isRateless;
    // A corner that all the parameters reach together is this much further for any one of them.
    const reaches = isLinear ? [1] : [1, -1].map((side) => side * at.length);
    const largest = Math.max(...slopes.map(Math.abs));
    const spread = slopes.map((slope) => gradientNoise * Math.abs(slope) + noise * largest);
    for (const [moved, length] of slack.entries()) {
      const near = reaches.map((reach) =>
        this.#slopes(at.map((value, place) => (place === moved ? value + reach * length : value))),
      );
      slopes.forEach((slope, place) => {
        spread[place] += Math.max(...near.map((other) => Math.abs(other[place] - slope)));
      });
      yield;
    }
    return spread;
  }

  /** The gradient or, for an optimizer that finds its own steps, its step backwards. */
  #slopes(at: Vector): Vector {
    const { problem, options } = this.setting;
    const { factor = 1, penaltyFactor = 1, slopes, penalizesIntercept, units } = this.changes;
    const isUnscaled = units === 'unscaled';
    const line = isUnscaled
      ? this.#named(at)
      : problem.fromScaled(this.#named(at.map((value, place) => value * this.#shrink(place))));
    if (!Object.values(line).every(Number.isFinite)) return at.map(() => NaN);
    if (this.#isRateless) {
      const run = problem.descend({ ...this.descent, start: line, steps: 1 });
      const next = Object.values(problem.toScaled(lineAt(run, run.loss.length - 1)));
      return at.map((value, place) => factor * (value - next[place]));
    }
    const { gradient, scaledGradient } = problem.measure(line);
    const { penalty, lambda = defaults.lambda } = options;
    const pull = (value: number) =>
      !penalty ? 0 : lambda * (penalty === 'l1' ? Math.sign(value) : 2 * value);
    const isIntercept = (place: number) => problem.parameters[place] === 'b';
    // The engine's sign of a weight that is 0 must be the one that is taken off.
    const pulls = Object.values(problem.toScaled(line)).map((value, place) =>
      isIntercept(place) ? 0 : pull(value) * (isUnscaled ? this.#spreadOfX(place) : 1),
    );
    const ofPoints = (isUnscaled ? gradient : scaledGradient).map(
      (all, place) => (all - pulls[place]) * this.#shrink(place),
    );
    const whole = (slopes?.(ofPoints) ?? ofPoints).map((slope, place) => {
      const isPulled = penalizesIntercept || !isIntercept(place);
      return factor * slope + (isPulled ? penaltyFactor * pull(at[place]) : 0);
    });
    return this.changes.gradient?.(whole) ?? whole;
  }

  /** The size of a parameter's scaled column in this descent, as a share of the engine's. */
  #shrink(place: number): number {
    const { parameters, summary } = this.setting.problem;
    const isShrunk = this.changes.sampleDeviation && parameters[place] !== 'b';
    return isShrunk ? Math.sqrt(1 - 1 / summary.count) : 1;
  }

  /** What scaling multiplies a weight by. */
  #spreadOfX(place: number): number {
    const { parameters, toScaled } = this.setting.problem;
    return toScaled(perName(parameters, (_, other) => +(other === place)))[parameters[place]];
  }

  #apply(t: number, lane: number, slopes: Vector): Vector {
    if (this.#isRateless) return slopes.map((slope) => -slope);
    const { rule } = ruleOf(this.descent)!;
    const { momentum = defaults.momentum } = this.descent;
    const [memories, totals] = [this.#memory[lane], this.#totals[lane]];
    return slopes.map((own, place) => {
      const slope = this.changes.accumulates ? (totals[place] = (totals[place] ?? 0) + own) : own;
      const memory = memories[place] ?? [];
      const known = { name: 'p', from: { p: 0 }, t, rate: 1, momentum, memory, slope: () => slope };
      memories[place] = rule(known as Partial<Move> as Move)!.terms.map(([, , value]) => value);
      return memories[place].at(-1)!;
    });
  }
}
