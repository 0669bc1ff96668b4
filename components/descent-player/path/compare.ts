// Compares a given run with the engine's, and looks for the mistakes that would explain it.
import { optimizerTraits } from '../../engine/names.js';
import type { DescentOptions, Job, Range, Run } from '../../engine/types.js';
import { along } from '../../plot/plane.js';
import { lineAt, perName } from '../../scene/parameters.js';
import { ruleOf } from '../../scene/update-rules.js';
import { withProblem } from '../../scene/with-problem.js';
import { lastPlaces } from './digits.js';
import { follow, type Followed, type Written } from './follow.js';
import { Method, noise } from './method.js';
import {
  changesOf,
  partialMistakes,
  recordMistakes,
  scaleMistakes,
  shapeMistakes,
  standardizedMistakes,
  wrongSign,
  type Changes,
  type Mistake,
  type Setting,
} from './mistakes.js';

export type Comparison =
  /** `rate` is the one that was found, where none was given. `arrives` is at the lowest loss. */
  | { verdict: 'agrees'; rate?: number; arrives: boolean }
  /** The run has choices of its own, such as the order of the points; has too few digits; or never moves. */
  | { verdict: 'unchecked' | 'coarse' | 'still' }
  /** It starts on a corner, and takes the slope there from one side. */
  | { verdict: 'still-corner' | 'agrees-corner' }
  | {
      verdict: 'parts';
      step: number;
      /** The parameter that is furthest off, where the engine has one run to compare with. */
      difference?: { parameter: string; given: number; expected: number };
      /** Each is some mistakes that together give this run, the simplest first. */
      explanations: Mistake[][];
    };

/** A mistake must explain this many steps past the first that is wrong. */
const proofSteps = 50;
/** Enough steps to tell a rate from. */
const firstSteps = 200;
/** How many steps a loop may take between two that it records. */
const strides = [2, 5, 10, 20, 25, 50, 100, 200, 500, 1000];
/** Among more parameters, trying each one and each pair for a mistake of its own would take seconds. */
const mostSuspects = 4;
/** Past this, squares overflow in single precision. */
const huge = 1e18;
const anyRate: Range = [0, Infinity];

/** The number with the fewest digits in a range, if the range says enough. */
function roundest([lo, hi]: Range): number | undefined {
  if (!(lo > 0 && hi < Infinity)) return;
  for (let digits = 1; ; digits++) {
    const value = +((lo + hi) / 2).toPrecision(digits);
    if (value >= lo && value <= hi) return value;
  }
}

class Comparer {
  readonly #last: number;
  readonly #path: Written;
  /** The parameters that never move. */
  readonly #still: string[];
  readonly #isRateless: boolean;
  /** The rate that the path should have, if that is known. */
  readonly #rate?: number;
  /** The engine's run, once the path is known to be that but for its digits. */
  #twin?: Run;

  constructor(
    private readonly setting: Setting,
    private readonly descent: DescentOptions,
    private readonly run: Run,
  ) {
    const columns = Object.values(run.parameters);
    const places = lastPlaces(columns);
    this.#last = run.loss.length - 1;
    const isSame = (column: Float64Array) => column.every((value) => value === column[0]);
    this.#still = Object.keys(run.parameters).filter((name) => isSame(run.parameters[name]));
    this.#path = {
      row: (step) => columns.map((column) => column[step]),
      units: (step) => places.map((unitAt) => unitAt(step)),
    };
    this.#isRateless = !!optimizerTraits(descent.optimizer!).rateless;
    this.#rate = this.#isRateless ? 1 : descent.rate;
  }

  *compare(): Job<Comparison> {
    const { descent, setting } = this;
    const { sampled, rateless, findsRate, needsCurvature } = optimizerTraits(descent.optimizer!);
    if (yield* this.#isStuck()) {
      const [before, after] = yield* this.#slopesAtStart();
      // Where the loss is level all round, the engine's run stands still too.
      if (after) return { verdict: before ? 'still' : 'still-corner' };
    }
    if (this.#rate && (yield* this.#isEngines(descent.rate))) return yield* this.#ending();
    const takesTurns = rateless && !findsRate && !needsCurvature;
    if (takesTurns || (sampled && descent.batchSize! < setting.problem.summary.count))
      return { verdict: 'unchecked' };

    let followed = yield* this.#followRight(Math.min(this.#last, firstSteps));
    if (!followed.partsAt && this.#last > firstSteps) {
      const guess = this.#rate ? undefined : roundest(followed.rates);
      if (guess && (yield* this.#isEngines(guess))) return yield* this.#ending(guess);
      followed = yield* this.#followRight(this.#last);
    }
    const { partsAt: step, rates } = followed;
    if (!step && (yield* this.#takesSide())) return { verdict: 'agrees-corner' };
    if (!step) return yield* this.#ending(this.#rate ? undefined : roundest(rates));
    let explanations = yield* this.#explain(step);
    if (!explanations.length) explanations = yield* this.#explainByScaling(step);
    return { verdict: 'parts', step, ...(yield* this.#difference(step)), explanations };
  }

  #engines(steps: number, rate = this.descent.rate): Job<Run> {
    return this.setting.problem.jobs.descend({ ...this.descent, rate, steps });
  }

  /** Whether every row is the same, though that is no minimum. */
  *#isStuck(): Job<boolean> {
    if (!this.#last || this.#still.length < this.setting.problem.parameters.length) return false;
    return this.run.outcome !== 'converged' && (yield* this.#engines(1)).outcome !== 'converged';
  }

  /** Whether a right run's first step is not the engine's, because the slope jumps at the start. */
  *#takesSide(): Job<boolean> {
    if (!this.#rate || !this.#last) return false;
    const [before, after] = yield* this.#slopesAtStart();
    const isOff = this.#misses(1, yield* this.#engines(1)).some((miss) => miss > 2);
    return isOff && Math.abs(before - after) > (before + after) / 10;
  }

  /** The gradient's length just before the start and just after it, on the way of the engine's first step. */
  *#slopesAtStart(): Job<number[]> {
    const { problem } = this.setting;
    const run = yield* this.#engines(1);
    const [from, to] = [0, run.loss.length - 1].map((step) => lineAt(run, step));
    return [-noise, noise].map((share) => {
      const near = perName(problem.parameters, (name) => along([from[name], to[name]], share));
      return Math.hypot(...problem.gradient(near));
    });
  }

  /** How far a row is from the engine's, in units of its last place. */
  #misses(step: number, { parameters }: Run, at = step): number[] {
    const row = this.#path.row(step);
    const gaps = Object.values(parameters).map((column, place) =>
      Math.abs(row[place] - column[at]),
    );
    // Counting digits is slow, and a run in full precision needs none counted.
    if (gaps.every((gap, place) => gap <= noise * Math.abs(row[place]))) return gaps.fill(0);
    const units = this.#path.units(step);
    return gaps.map((gap, place) => gap / (units[place] + noise * Math.abs(row[place])));
  }

  /** Whether the path is the engine's own run, or every so many steps of it. */
  *#isEngines(rate?: number, stride = 1, steps = this.#last): Job<boolean> {
    const engines = yield* this.#engines(steps * stride, rate);
    yield 0;
    for (let step = 1; step <= steps; step++) {
      if (!this.#misses(step, engines, step * stride).every((miss) => miss <= 1)) return false;
      if (step % 200 === 0) yield step / steps;
    }
    if (stride === 1) this.#twin = engines;
    return true;
  }

  /** Whether the digits would pass steps of twice the length too, so that agreeing means little. */
  *#isCoarse(): Job<boolean> {
    const { rateless, sampled } = optimizerTraits(this.descent.optimizer!);
    const isStill = this.#still.length === this.setting.problem.parameters.length;
    if (rateless || sampled || isStill) return false;
    const { partsAt, rates } = yield* this.#follow({}, Math.min(this.#last, firstSteps));
    return !partsAt && rates[1] > 2 * rates[0];
  }

  /** All the finite steps are right. A correct run goes on to what is not finite only by overflow. */
  *#ending(rate?: number): Job<Comparison> {
    if (yield* this.#isCoarse()) return { verdict: 'coarse' };
    // Rounding must not give one run two verdicts.
    const { outcome, reason } = this.#twin ?? this.run;
    const agrees = {
      verdict: 'agrees',
      rate,
      arrives: outcome === 'converged' && !reason,
    } as const;
    if (this.run.reason !== 'overflow' || !(rate ?? this.#rate)) return agrees;
    const step = this.#last + 1;
    const { loss } = yield* this.#engines(step, rate);
    const isSound = Math.abs(loss[step]) < huge && Math.abs(this.run.loss[this.#last]) < huge;
    return isSound ? { verdict: 'parts', step, explanations: [] } : agrees;
  }

  *#difference(partsAt: number) {
    if (!this.#rate) return;
    const engines = yield* this.#engines(partsAt);
    // A row that is short because it is exact, not rounded, excuses nothing in the next.
    let step = 1;
    while (step < partsAt && !this.#misses(step, engines).some(Boolean)) step++;
    if (!this.#misses(step, engines).some((miss) => miss > 2)) step = partsAt;
    const misses = this.#misses(step, engines);
    const parameter = this.setting.problem.parameters[misses.indexOf(Math.max(...misses))];
    if (!parameter) return;
    const [given, expected] = [this.run, engines].map((run) => run.parameters[parameter][step]);
    return { step, difference: { parameter, given, expected } };
  }

  #follow(changes: Changes, steps: number, rate?: number): Job<Followed> {
    const { setting, descent } = this;
    const hasSchedule = descent.schedule && !changes.ignoresSchedule && !this.#isRateless;
    const t = new Float64Array(hasSchedule ? steps : 0).map((_, step) => step);
    const factors = t.length ? setting.engine.evaluate(descent.schedule!, { t }) : undefined;
    const method = new Method(setting, descent, changes);
    return follow(this.#path, method, steps, rate ? [rate, rate] : anyRate, factors);
  }

  /** Parameters that are meant to move in turn may do so in either order. */
  *#followRight(steps: number): Job<Followed> {
    const usual = yield* this.#follow({}, steps, this.#rate);
    if (!usual.partsAt || !ruleOf(this.descent)?.inTurn) return usual;
    const other = yield* this.#follow({ sees: 'earlier' }, steps, this.#rate);
    return (other.partsAt ?? Infinity) > usual.partsAt ? other : usual;
  }

  /** Of the candidates that give the path, those with the fewest mistakes. */
  *#simplest(candidates: Mistake[][], steps: number, rate?: number): Job<Mistake[][]> {
    const found = new Map<string, Mistake[]>();
    let fewest = Infinity;
    for (const mistakes of [...candidates].sort((one, other) => one.length - other.length)) {
      if (mistakes.length > fewest) break;
      const { partsAt, rates } = yield* this.#follow(changesOf(mistakes), steps, rate);
      const value = roundest(rates);
      if (partsAt || !value) continue;
      fewest = mistakes.length;
      const all = this.#rate && !rate ? [...mistakes, { name: 'rate', value } as const] : mistakes;
      found.set(mistakes.map(({ name, parameters }) => name + parameters).join(), all);
    }
    return [...found.values()];
  }

  /** The free parameters whose moves up to a step are most out of proportion to the engine's, in order. */
  *#suspects(step: number): Job<string[]> {
    const { problem, held } = this.setting;
    const free = problem.parameters.filter((name) => !held.includes(name));
    if (free.length <= mostSuspects) return free;
    const [given, right] = [this.run, yield* this.#engines(step)].map((run) => {
      const [from, to] = [0, step].map((at) => problem.toScaled(lineAt(run, at)));
      return perName(free, (name) => to[name] - from[name]);
    });
    const ratios = Float64Array.from(free, (name) => given[name] / right[name]);
    const known = ratios.filter(Number.isFinite).sort();
    const median = known[known.length >> 1];
    const excess = (name: string) => Math.abs(given[name] - median * right[name]);
    const ranked = [...free].sort((one, other) => excess(other) - excess(one));
    return free.filter((name) => ranked.indexOf(name) < mostSuspects);
  }

  *#explain(partsAt: number): Job<Mistake[][]> {
    const { setting, descent } = this;
    const steps = Math.min(partsAt + proofSteps, this.#last);
    const rate = this.#rate;
    if (this.#isRateless) return yield* this.#simplest([[wrongSign]], steps, rate);
    const partial = partialMistakes(setting, yield* this.#suspects(partsAt));
    const shapes = [...shapeMistakes(setting, descent, this.#still), ...partial];
    const others = [shapes, ...recordMistakes(setting)];
    const groups = [...scaleMistakes(setting), ...others];
    const atAnyRate = [[wrongSign], ...others].reduce(withOneOf, [[]]);
    const combined = groups.reduce(withOneOf, [[]]).slice(1);
    // Without a rate, a factor still shows against a penalty that does not share it.
    const uneven = combined.filter(isUneven);
    if (!rate) return yield* this.#simplest([...atAnyRate.slice(1), ...uneven], steps);

    const named = yield* this.#simplest(combined, steps, rate);
    const fewest = named[0]?.length ?? Infinity;
    // Another rate counts as one more mistake, and is told beside those that it could stand for.
    const rivals = atAnyRate.filter(({ length }) => length < fewest);
    const all = [...named, ...(yield* this.#simplest(rivals, steps))];
    // A schedule may have no value past the steps that were given.
    for (const value of descent.schedule ? [] : strides) {
      const rows = Math.min(steps, proofSteps);
      if (!(yield* this.#isEngines(rate, value, 1)) || !(yield* this.#isEngines(rate, value, rows)))
        continue;
      return [[{ name: 'stride', value }], ...all.filter(({ length }) => length === 1)];
    }
    return all;
  }

  *#explainByScaling(partsAt: number): Job<Mistake[][]> {
    const { setting, descent, run } = this;
    const ways = standardizedMistakes(setting).map((mistake) => [mistake]);
    if (!ways.length || this.#isRateless) return [];
    const candidates = (this.#rate ? scaleMistakes(setting) : []).reduce(withOneOf, ways);
    const steps = Math.min(partsAt + proofSteps, this.#last);
    const options = { ...setting.options, scaling: 'standardize' } as const;
    return yield* withProblem(setting.engine, options, (problem) => {
      const scaled = new Comparer({ ...setting, options, problem }, descent, run);
      return scaled.#simplest(candidates, steps, this.#rate);
    });
  }
}

/** Each list as it is, and with each mistake of a group added. */
const withOneOf = (lists: Mistake[][], group: Mistake[]): Mistake[][] =>
  lists.flatMap((list) => [list, ...group.map((mistake) => [...list, mistake]).filter(isDistinct)]);

/** No mistake is made for every parameter and then again for some. */
const isDistinct = (mistakes: Mistake[]): boolean =>
  new Set(mistakes.map(({ name }) => name)).size === mistakes.length;

/** Whether it is one mistake that stretches the points' part of the gradient and not the penalty's. */
const isUneven = ([{ changes }, other]: Mistake[]): boolean =>
  !other && !!changes?.factor && changes.penaltyFactor === undefined;

/** `run` is a path that was played, and `descent` says what it was meant to be. */
export const compare = (setting: Setting, descent: DescentOptions, run: Run): Job<Comparison> =>
  new Comparer(setting, descent, run).compare();
