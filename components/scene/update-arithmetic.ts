// The arithmetic of each step of a run, for a reader to check by hand. It is all in scaled units.
import { ADAGRAD_EPSILON, BETA1, BETA2, EPSILON, RHO } from '../../assembly/hyperparameters.js';
import { defaults, optimizerTraits } from '../engine/names.js';
import type { WrittenForm } from '../engine/tables.js';
import type { DescentOptions, Job, Line, Problem, Run } from '../engine/types.js';
import type { Symbols } from './notation.js';
import { lineAt, type Parameter } from './parameters.js';

/** Read as `${symbol} ← ${rule} = ${numbers} = ${value}`. */
export interface Assignment {
  /** The parameter that it belongs to. */
  name: Parameter;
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
  fixed?: Parameter;
  write(value: number): string;
}

/** What a rule knows of one parameter in one step. */
interface Move {
  name: Parameter;
  from: Line;
  to: Line;
  /** The number of the step, from 1. */
  t: number;
  rate: number;
  momentum: number;
  fixed?: Parameter;
  /** The running averages after the step before. */
  memory: number[];
  /** A first derivative, by default this parameter's at `from`. */
  slope(at?: Line, of?: Parameter): number;
  /** A second derivative at `from`. */
  curvature(one: Parameter, other: Parameter): number;
}

/**
 * A value with its formula. `{g}` and the like stand for a symbol in the rule and for its number in
 * the working, so the two cannot differ.
 */
type Term = [symbol: string, formula: string, value: number];

/** The running averages, if any, and then `p`, the parameter itself. */
type Rule = (move: Move) => { terms: Term[]; values: Record<string, number> } | undefined;

const otherOf = (name: Parameter): Parameter => (name === 'w' ? 'b' : 'w');

const plain = ({ from, name, rate }: Move, g: number): ReturnType<Rule> => ({
  terms: [['p', '{p} − {η}·{g}', from[name] - rate * g]],
  values: { g },
});

/** Divides the step by the root of `s`, a running total of squared derivatives. */
const rooted =
  (formula: string, kept: number, added: number, epsilon: number): Rule =>
  ({ from, name, rate, slope, memory: [s = 0] }) => {
    const g = slope();
    const next = kept * s + added * g * g;
    return {
      terms: [
        ['s', formula, next],
        ['p', '{p} − {η}·{g} / (√{s} + {ε})', from[name] - (rate * g) / (next ** 0.5 + epsilon)],
      ],
      values: { g, s, ε: epsilon, ρ: kept },
    };
  };

/** Newton's step in one parameter, with the other held. */
function alone({ from, name, slope, curvature }: Move, rate?: number): ReturnType<Rule> {
  const [g, h] = [slope(), curvature(name, name)];
  const formula = `{p} − ${rate ? '{η}·' : ''}{g} / {h}`;
  return { terms: [['p', formula, from[name] - ((rate ?? 1) * g) / h]], values: { g, h } };
}

interface Row {
  rule: Rule;
  /** Whether a step depends on the steps before it. */
  remembers?: boolean;
  /** The order of the updates, where it matters. */
  order?: Parameter[];
}

/** Keeps a velocity `v`, and moves against a `direction` made of it. */
const withVelocity = (
  formula: string,
  direction: (v: number, g: number, μ: number) => number,
): Row => ({
  remembers: true,
  rule({ from, name, rate, momentum, slope, memory: [v = 0] }) {
    const g = slope();
    const next = momentum * v + g;
    return {
      terms: [
        ['v', '{μ}·{v} + {g}', next],
        ['p', `{p} − {η}·${formula}`, from[name] - rate * direction(next, g, momentum)],
      ],
      values: { g, v, μ: momentum },
    };
  },
});

/** With PyTorch's constants. */
const rows: Record<WrittenForm, Row> = {
  plain: { rule: (move) => plain(move, move.slope()) },
  'in-turn': {
    order: ['b', 'w'],
    rule: (move) =>
      plain(move, move.slope(move.name === 'w' ? { ...move.from, b: move.to.b } : move.from)),
  },
  'one-axis': {
    rule: (move) => (move.from[move.name] === move.to[move.name] ? undefined : alone(move)),
  },
  velocity: withVelocity('{v}', (v) => v),
  'look-ahead': withVelocity('({g} + {μ}·{v})', (v, g, momentum) => g + momentum * v),
  'total-squares': { remembers: true, rule: rooted('{s} + {g}²', 1, 1, ADAGRAD_EPSILON) },
  'mean-squares': {
    remembers: true,
    rule: rooted('{ρ}·{s} + (1 − {ρ})·{g}²', RHO, 1 - RHO, EPSILON),
  },
  moments: {
    remembers: true,
    rule({ from, name, rate, t, slope, memory: [v = 0, s = 0] }) {
      const g = slope();
      const [β1, β2, ε] = [BETA1, BETA2, EPSILON];
      const [mean, squares] = [β1 * v + (1 - β1) * g, β2 * s + (1 - β2) * g * g];
      const [first, second] = [1 - β1 ** t, 1 - β2 ** t];
      const step = (rate * mean) / first / (Math.sqrt(squares / second) + ε);
      return {
        terms: [
          ['v', '{β₁}·{v} + (1 − {β₁})·{g}', mean],
          ['s', '{β₂}·{s} + (1 − {β₂})·{g}²', squares],
          ['p', '{p} − {η}·({v} / {(1 − β₁ᵗ)}) / (√({s} / {(1 − β₂ᵗ)}) + {ε})', from[name] - step],
        ],
        values: { g, v, s, 'β₁': β1, 'β₂': β2, '(1 − β₁ᵗ)': first, '(1 − β₂ᵗ)': second, ε },
      };
    },
  },
  'second-order': {
    rule(move) {
      const { from, name, rate, slope, curvature } = move;
      if (move.fixed) return alone(move, rate);
      const other = otherOf(name);
      const [g, G] = [slope(), slope(from, other)];
      const [h, H, c] = [curvature(name, name), curvature(other, other), curvature('b', 'w')];
      const value = from[name] - (rate * (H * g - c * G)) / (h * H - c * c);
      return {
        terms: [['p', '{p} − {η}·({H}·{g} − {c}·{G}) / ({h}·{H} − {c}²)', value]],
        values: { g, G, h, H, c },
      };
    },
  },
};

export const primed = (
  { symbols, scaled }: Pick<Descending, 'symbols' | 'scaled'>,
  name: Parameter,
) => symbols[name] + (scaled ? '′' : '');

/** A number as a factor or a term: in brackets if it has a sign or a power of ten. */
export const bracketed = (text: string): string => (/[−×]/.test(text) ? `(${text})` : text);

/** Keep one for each run: it replays the running averages once, however many steps are asked for. */
export class UpdateArithmetic {
  readonly #row?: Row;
  readonly #names: Parameter[];
  /** Each parameter's running averages before each step. */
  readonly #memory: Record<Parameter, number[]>[] = [{ w: [], b: [] }];

  constructor(private readonly descending: Descending) {
    const { options, symbols, fixed } = descending;
    const { written } = optimizerTraits(options.optimizer ?? defaults.optimizer);
    this.#row = written && rows[written];
    this.#names = (this.#row?.order ?? symbols.pair).filter((name) => name !== fixed);
  }

  /** The order of the parameters, if each one's derivative is taken after the one before has moved. */
  get inTurn(): Parameter[] | undefined {
    return this.#row?.order;
  }

  /** The assignments that lead from `step` to the next, in their order. */
  *at(step: number): Job<Assignment[]> {
    const memory = this.#memory;
    while (this.#row?.remembers && memory.length <= step) {
      const after = (name: Parameter) =>
        this.#row!.rule(this.#move(memory.length - 1, name))!.terms.map(([, , value]) => value);
      memory.push({ w: after('w'), b: after('b') });
      yield memory.length / (step + 1);
    }
    return this.#names.flatMap((name) => this.#written(this.#move(step, name)));
  }

  #move(step: number, name: Parameter): Move {
    const { problem, run, options, fixed } = this.descending;
    const [from, to] = [step, step + 1].map((at) => problem.toScaled(lineAt(run, at)));
    const rate = run.rates?.[step] ?? run.rate;
    const { sampled } = optimizerTraits(options.optimizer ?? defaults.optimizer);
    const slope = (at = from, of = name) => {
      // A batch's derivative is not the problem's, but the move tells it.
      if (sampled) return (from[of] - to[of]) / rate;
      const { w, b } = at === from ? lineAt(run, step) : problem.fromScaled(at);
      return problem.measure(w, b).scaledGradient[of === 'w' ? 0 : 1];
    };
    const curvature = (one: Parameter, other: Parameter) => {
      // On a quadratic any distance gives the exact value, and a long one the least rounding.
      const reach = Math.abs(to[other] - from[other]) + Math.abs(from[other]) || 1;
      const apart = problem.quadratic ? reach : 1e-6 * reach;
      const at = (side: number) => slope({ ...from, [other]: from[other] + side * apart }, one);
      return (at(1) - at(-1)) / (2 * apart);
    };
    const memory = this.#memory[step]?.[name] ?? [];
    const momentum = options.momentum ?? defaults.momentum;
    return { name, from, to, t: step + 1, rate, momentum, fixed, memory, slope, curvature };
  }

  #written(move: Move): Assignment[] {
    const { symbols, write } = this.descending;
    const { name, from, to, rate } = move;
    const [p, q] = [name, otherOf(name)].map((part) => primed(this.descending, part));
    const change = to[name] - from[name];
    const worked = this.#row?.rule(move);
    // A formula is written only where it gives the move that was made, to the digits on show.
    const miss = Math.abs((worked?.terms.at(-1)![2] ?? NaN) - to[name]);
    const rounding = 1e-9 * Math.abs(from[name]) + 1e-12 * Math.abs(to[otherOf(name)]);
    if (!worked || !(miss <= 1e-5 * Math.abs(change) + rounding)) {
      const numbers = `${write(from[name])} + ${bracketed(write(change))}`;
      return [{ name, symbol: p, numbers, value: to[name] }];
    }
    const L = symbols.loss;
    const named: Record<string, string> = {
      p,
      η: symbols.rate,
      g: `∂${L}/∂${p}`,
      G: `∂${L}/∂${q}`,
      h: `(∂²${L}/∂${p}²)`,
      H: `(∂²${L}/∂${q}²)`,
      c: `(∂²${L}/∂${p}∂${q})`,
      v: `v(${p})`,
      s: `s(${p})`,
    };
    const values: Record<string, number> = { ...worked.values, p: from[name], η: rate };
    return worked.terms.map(([key, formula, value]) => {
      const rule = formula
        .replace('{g}²', '({g})²')
        .replace(/{(.+?)}/g, (_, hole: string) => named[hole] ?? hole);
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
