// How a task writes its loss, with e for a point's error; and the penalty's part in it.
import { sum } from 'd3-array';
import { divisorOf, lossTraits } from '../engine/names.js';
import type { ParameterSet } from '../engine/types.js';
import { penaltyTerms } from '../scene/penalty.js';
import { primed } from '../scene/update-arithmetic.js';
import { scalingOf, weightsOf } from './model.js';
import type { Context, Question } from './question.js';

/** A sum over the points, divided as the loss is. */
function averaged({ lossName, symbols }: Question, total: string): string {
  const multiple = divisorOf(lossTraits(lossName));
  return multiple
    ? `${total} / ${multiple > 1 ? `(${multiple}${symbols.count})` : symbols.count}`
    : total;
}

/** Such as "Σe² / n". */
export const dataLoss = (question: Question): string =>
  averaged(
    question,
    `Σ${lossTraits(question.lossName).term.replaceAll('ŷ', question.symbols.output)}`,
  );

/** Such as " + λ·(w₁² + w₂²)", or nothing. `write` gives each weight in scaled units. */
export function writtenPenalty(
  question: Question,
  write = (name: string) => primed(question, name),
): string {
  if (!question.penalty) return '';
  const term = penaltyTerms[question.penalty];
  const terms = weightsOf(question).map((name) => term.write(write(name)));
  return ` + λ·${terms.length > 1 ? `(${terms.join(' + ')})` : terms[0]}`;
}

/** Such as " + 2·λ·w", or nothing. `weight` is the parameter as it is written in scaled units. */
export const writtenPenaltySlope = ({ penalty }: Question, name: string, weight: string): string =>
  penalty && name !== 'b' ? ` + ${penaltyTerms[penalty].writeSlope(weight)}` : '';

export const lossEquation = (question: Question): string =>
  `${question.symbols.loss} = ${dataLoss(question)}${writtenPenalty(question)}`;

/** A linear model's derivative, such as "2·Σe·x / n" where `lever` is "·x". */
export const slopeFormula = (question: Question, lever: string): string =>
  averaged(question, lossTraits(question.lossName).slope.replace(/^(\d·)?/, '$1Σ') + lever).replace(
    /^2·(.*) \/ \(2(.*)\)$/,
    '$1 / $2',
  );

/** What the penalty adds at a line to the loss or, given a `name`, to its derivative in the data's units. */
export function penaltyAt(context: Context, line: ParameterSet, name?: string): number {
  const { penalty, lambda } = context;
  if (!penalty || name === 'b') return 0;
  const { size, slope } = penaltyTerms[penalty];
  const spread = (weight: string) => scalingOf(context, weight).spread;
  if (name) return lambda * slope(line[name] * spread(name)) * spread(name);
  return lambda * sum(weightsOf(context), (weight) => size(line[weight] * spread(weight)));
}

/** Whether a derivative may be asked for at a corner. */
export const hasCorners = ({ lossName, penalty }: Question): boolean =>
  !!lossTraits(lossName).kinked || penalty === 'l1';
