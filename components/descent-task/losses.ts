import { lossTraits } from '../engine/names.js';
import type { LossName } from '../engine/types.js';
import type { Question } from './question.js';

/** How a loss is written, with e for a point's error. */
export interface LossForm {
  /** The sum over the points. */
  sum: string;
  /** The sum is divided by this many times the number of points. */
  divisor?: number;
  /** The sum that, over the number of points, is the derivative in b. */
  slope?: string;
}

const forms: Partial<Record<LossName, LossForm>> = {
  mse: { sum: 'Σe²', slope: '2·Σe' },
  'half-mse': { sum: 'Σe²', divisor: 2, slope: 'Σe' },
  mae: { sum: 'Σ|e|', slope: 'Σsign(e)' },
  huber: { sum: 'Σ½(e² − max(|e| − δ, 0)²)', slope: 'Σclamp(e, −δ, δ)' },
  log: { sum: '−Σ(y·ln ŷ + (1 − y)·ln(1 − ŷ))', slope: 'Σe' },
};

export const lossFormOf = ({ lossName }: Question): LossForm =>
  forms[lossName] ?? { sum: `Σ${lossName}(e)` };

/** Such as "L = Σe² / n". */
export function lossEquation(question: Question): string {
  const { loss, output, count } = question.symbols;
  const { sum, divisor } = lossFormOf(question);
  return `${loss} = ${sum.replaceAll('ŷ', output)} / ${divisor ? `(${divisor}${count})` : count}`;
}

export const isLogistic = ({ lossName }: Question): boolean => !!lossTraits(lossName).logistic;
