// How a task writes its model. A linear one is a sum of weights times inputs, and the intercept.
import type { ParameterSet } from '../engine/types.js';
import { subscripted, typeset } from '../scene/notation.js';
import { perName, termOf } from '../scene/parameters.js';
import { raised } from '../text/numbers.js';
import type { Context, Question } from './question.js';

/** The parameters that a linear model multiplies, and that a penalty is on. */
export const weightsOf = ({ names }: Question): string[] => names.filter((name) => name !== 'b');

/** The features' names in a formula. */
export const featureNames = ({ training: { features } }: Context): string[] =>
  features.map((_, j) => (features.length > 1 ? `x${j + 1}` : 'x'));

/** What a weight multiplies as it is written, such as x₂ or x³, with `x` for each feature. */
export function writtenInput(
  context: Context,
  weight: string,
  x = featureNames(context).map(subscripted),
): string {
  const { feature, power } = termOf(context, weight);
  return x[feature] + (power > 1 ? raised(power) : '');
}

export const scaledInput = (context: Context, weight: string): string =>
  termOf(context, weight).power > 1
    ? `(${writtenInput(context, weight)})′`
    : `${writtenInput(context, weight)}′`;

/** The right side of the model's equation, with the given text for each parameter and feature. */
export function modelFormula(
  context: Context,
  parameters = context.symbols.of,
  x = featureNames(context).map(subscripted),
): string {
  const { formula, model } = context;
  if (formula) {
    const features = perName(featureNames(context), (_, j) => x[j]);
    return typeset(formula, { x1: x[0], ...features, ...parameters });
  }
  const products = weightsOf(context).map(
    (name) => `${parameters[name]}·${writtenInput(context, name, x)}`,
  );
  const score = [...products, parameters.b].join(' + ');
  return model.logistic ? `1 / (1 + exp(−(${score})))` : score;
}

/** Scaling makes a weight's input x′ = (x − centre) / spread. */
export function scalingOf({ problem, names, scaled }: Context, weight: string) {
  if (!scaled) return { centre: 0, spread: 1 };
  const unit = problem.toScaled(perName(names, (name) => +(name === weight)));
  return { centre: unit.b, spread: unit[weight] };
}

export const largestIn = (values: Float64Array): number =>
  values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** The most that a linear model's output moves for a unit of one parameter. */
export function leverOf(context: Context, name: string): number {
  if (name === 'b') return 1;
  const { feature, power } = termOf(context, name);
  return largestIn(context.training.features[feature]) ** power;
}

/** Such as "w = 1, b = 0". */
export const writtenLine = (
  { symbols }: Question,
  line: ParameterSet,
  write: (value: number) => string,
  names = symbols.order,
): string => names.map((name) => `${symbols.of[name]} = ${write(line[name])}`).join(', ');
