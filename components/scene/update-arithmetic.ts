// The arithmetic of each step of a run, for a reader to check by hand. It is all in scaled units.
import { defaults, optimizerTraits } from '../engine/names.js';
import type { DescentOptions, Job, ParameterSet, Problem, Run } from '../engine/types.js';
import type { Symbols } from './notation.js';
import { lineAt, perName } from './parameters.js';
import { ruleOf, type Move, type Row } from './update-rules.js';

/** Read as `${symbol} ← ${rule} = ${numbers} = ${value}`. */
export interface Assignment {
  /** The parameter that it belongs to. */
  name: string;
  symbol: string;
  /** Absent where there is no formula for the move. */
  rule?: string;
  numbers: string;
  value: number;
}

export interface Descending {
  problem: Problem;
  run: Run;
  options: DescentOptions;
  symbols: Symbols;
  /** Whether x is scaled, which puts a prime on each parameter. */
  scaled: boolean;
  /** The parameters that do not move. */
  held: readonly string[];
  write(value: number): string;
}

export const primed = ({ symbols, scaled }: Pick<Descending, 'symbols' | 'scaled'>, name: string) =>
  symbols.of[name] + (scaled ? '′' : '');

/** A number as a factor or a term: in brackets if it has a sign or a power of ten. */
export const bracketed = (text: string): string => (/[−×]/.test(text) ? `(${text})` : text);

/** Keep one for each run: it replays the running averages once, however many steps are asked for. */
export class UpdateArithmetic {
  readonly #row?: Row;
  /** The parameters that move, in the order in which their updates are written. */
  readonly #names: string[];
  /** Each parameter's running averages before each step. */
  readonly #memory: number[][][] = [[]];

  constructor(private readonly descending: Descending) {
    const { problem, options, symbols, held } = descending;
    this.#row = ruleOf(options);
    const order = this.#row?.inTurn ? [...problem.parameters].reverse() : symbols.order;
    this.#names = order.filter((name) => !held.includes(name));
  }

  /** The order of the parameters, if each one's derivative is taken after those before have moved. */
  get inTurn(): string[] | undefined {
    return this.#row?.inTurn ? this.#names : undefined;
  }

  /** The assignments that lead from `step` to the next, in their order. */
  *at(step: number): Job<Assignment[]> {
    const memory = this.#memory;
    while (this.#row?.remembers && memory.length <= step) {
      const after = (move: Move) => this.#row!.rule(move)!.terms.map(([, , value]) => value);
      memory.push(this.#moves(memory.length - 1).map(after));
      yield memory.length / (step + 1);
    }
    const assignments: Assignment[] = [];
    for (const [place, move] of this.#moves(step).entries()) {
      assignments.push(...this.#written(move));
      yield place / this.#names.length;
    }
    return assignments;
  }

  #moves(step: number): Move[] {
    const { problem, run, options } = this.descending;
    const [from, to]: ParameterSet[] = [step, step + 1].map((at) =>
      problem.toScaled(lineAt(run, at)),
    );
    const rate = run.rates?.[step] ?? run.rate;
    const { sampled } = optimizerTraits(options.optimizer ?? defaults.optimizer);
    const slopesAt = (line: ParameterSet) => {
      const { scaledGradient } = problem.measure(line);
      return perName(problem.parameters, (_, place) => scaledGradient[place]);
    };
    const slopesWith = (moved: ParameterSet) => slopesAt(problem.fromScaled({ ...from, ...moved }));
    // A batch's derivative is not the problem's, but the move tells it.
    const slopes = sampled
      ? perName(this.#names, (name) => (from[name] - to[name]) / rate)
      : slopesAt(lineAt(run, step));
    const curvature = (one: string, other: string) => {
      // On a quadratic any distance gives the exact value, and a long one the least rounding.
      const reach = Math.abs(to[other] - from[other]) + Math.abs(from[other]) || 1;
      const apart = problem.quadratic ? reach : 1e-6 * reach;
      const at = (side: number) => slopesWith({ [other]: from[other] + side * apart })[one];
      return (at(1) - at(-1)) / (2 * apart);
    };
    const momentum = options.momentum ?? defaults.momentum;
    return this.#names.map((name, place) => {
      const earlier = this.inTurn?.slice(0, place) ?? [];
      const slope = (of = name) =>
        (earlier.length ? slopesWith(perName(earlier, (moved) => to[moved])) : slopes)[of];
      const others = this.#names.filter((other) => other !== name);
      const memory = this.#memory[step]?.[place] ?? [];
      return { name, others, from, to, t: step + 1, rate, momentum, memory, slope, curvature };
    });
  }

  #written(move: Move): Assignment[] {
    const { symbols, run, write } = this.descending;
    const { name, others, from, to, rate } = move;
    const [p, q] = [name, others[0] ?? name].map((part) => primed(this.descending, part));
    const change = to[name] - from[name];
    // Where a line search stood in for some steps, a move does not tell what Newton's was.
    const worked = run.guarded && others.length > 1 ? undefined : this.#row?.rule(move);
    // A formula is written only where it gives the move that was made, to the digits on show.
    const miss = Math.abs((worked?.terms.at(-1)![2] ?? NaN) - to[name]);
    const largest = Math.max(...Object.values(to).map(Math.abs));
    const rounding = 1e-9 * Math.abs(from[name]) + 1e-12 * largest;
    if (!worked || !(miss <= 1e-5 * Math.abs(change) + rounding)) {
      const numbers = `${write(from[name])} + ${bracketed(write(change))}`;
      return [{ name, symbol: p, numbers, value: to[name] }];
    }
    const L = symbols.loss;
    const named: Record<string, string> = {
      p,
      η: symbols.rate + (run.rates ? 'ₜ' : ''),
      g: `∂${L}/∂${p}`,
      G: `∂${L}/∂${q}`,
      h: `(∂²${L}/∂${p}²)`,
      H: `(∂²${L}/∂${q}²)`,
      c: `(∂²${L}/∂${p}∂${q})`,
      d: `(H⁻¹∇${L})(${p})`,
      v: `v(${p})`,
      s: `s(${p})`,
    };
    // One letter must not be both a coefficient and a rate of decay.
    const decay = Object.values(symbols.of).some((symbol) => symbol.includes('β')) ? 'ρ' : 'β';
    const values: Record<string, number> = { ...worked.values, p: from[name], η: rate };
    return worked.terms.map(([key, formula, value]) => {
      const rule = formula
        .replace('{g}²', '({g})²')
        .replace(/{(.+?)}/g, (_, hole: string) => named[hole] ?? hole.replace('β', decay));
      const numbers = formula
        .replaceAll('·', ' × ')
        .replace(/{(.+?)}/g, (_, hole: string, place: number) =>
          place ? bracketed(write(values[hole])) : write(values[hole]),
        );
      values[key] = value;
      return { name, symbol: named[key], rule, numbers, value: key === 'p' ? to[name] : value };
    });
  }
}
