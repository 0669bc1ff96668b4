// How a task writes its loss, with e for a point's error.
import { divisorOf, lossTraits } from '../engine/names.js';
import type { Question } from './question.js';

/** A sum over the points, divided as the loss is. */
function averaged({ lossName, symbols }: Question, sum: string): string {
  const multiple = divisorOf(lossTraits(lossName));
  return multiple
    ? `${sum} / ${multiple > 1 ? `(${multiple}${symbols.count})` : symbols.count}`
    : sum;
}

/** Such as "L = Σe² / n". */
export function lossEquation(question: Question): string {
  const { loss, output } = question.symbols;
  return `${loss} = ${averaged(question, `Σ${lossTraits(question.lossName).term.replaceAll('ŷ', output)}`)}`;
}

/** A line's derivative, such as "2·Σe·x / n" where `lever` is "·x". */
export const slopeFormula = (question: Question, lever: string): string =>
  averaged(question, lossTraits(question.lossName).slope.replace(/^(\d·)?/, '$1Σ') + lever).replace(
    /^2·(.*) \/ \(2(.*)\)$/,
    '$1 / $2',
  );

export const isLogistic = ({ lossName }: Question): boolean => !!lossTraits(lossName).logistic;
