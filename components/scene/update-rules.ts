// Each optimizer's rule, in the form in which a reader checks it by hand. It is all in scaled units.
import { ADAGRAD_EPSILON, BETA1, BETA2, EPSILON, RHO } from '../../assembly/hyperparameters.js';
import { defaults, optimizerTraits } from '../engine/names.js';
import type { WrittenForm } from '../engine/tables.js';
import type { DescentOptions, ParameterSet } from '../engine/types.js';

/** What a rule knows of one parameter in one step. */
export interface Move {
  name: string;
  /** The other parameters that move. */
  others: readonly string[];
  from: ParameterSet;
  to: ParameterSet;
  /** The number of the step, from 1. */
  t: number;
  rate: number;
  momentum: number;
  /** The values of the terms in the step before. */
  memory: number[];
  /** A first derivative where the rule takes it, by default this parameter's. */
  slope(of?: string): number;
  /** A second derivative at `from`. */
  curvature(one: string, other: string): number;
}

/**
 * A value with its formula. `{g}` and the like stand for a symbol in the rule and for its number in
 * the working, so the two cannot differ.
 */
type Term = [symbol: string, formula: string, value: number];

/** The running averages, if any, and then `p`, the parameter itself. */
type Rule = (move: Move) => { terms: Term[]; values: Record<string, number> } | undefined;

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

export interface Row {
  rule: Rule;
  /** Whether a step depends on the steps before it. */
  remembers?: boolean;
  /** Whether the parameters move from the last to the first, each seeing the moves before it. */
  inTurn?: boolean;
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
  'in-turn': { inTurn: true, rule: (move) => plain(move, move.slope()) },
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
      const { from, to, name, others, rate, slope, curvature } = move;
      if (!others.length) return alone(move, rate);
      // Nobody inverts a larger matrix by hand, so its product is told by the move.
      if (others.length > 1)
        return {
          terms: [['p', '{p} − {η}·{d}', to[name]]],
          values: { d: (from[name] - to[name]) / rate },
        };
      const [other] = others;
      const [g, G] = [slope(), slope(other)];
      const [h, H, c] = [curvature(name, name), curvature(other, other), curvature(name, other)];
      const value = from[name] - (rate * (H * g - c * G)) / (h * H - c * c);
      return {
        terms: [['p', '{p} − {η}·({H}·{g} − {c}·{G}) / ({h}·{H} − {c}²)', value]],
        values: { g, G, h, H, c },
      };
    },
  },
};

/** The written rule of a descent's optimizer, if it has one. */
export function ruleOf({ optimizer = defaults.optimizer }: DescentOptions): Row | undefined {
  const { written } = optimizerTraits(optimizer);
  return written && rows[written];
}
