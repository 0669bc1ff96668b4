import type { Line } from '../engine/types.js';
import { typeset } from '../scene/notation.js';
import type { View } from './view.js';

/** w or b, always with the same decimals, so that it does not jump while the line is dragged. */
export const parameter = (
  { numbers, grain, model }: View,
  name: 'w' | 'b',
  value: number,
): string => (model.formula ? numbers.short(value) : numbers.fixed(value, grain[name] / 10));

/** The model with its numbers put in, such as "ŷ = 1.200x + 0.500". */
export function equation(view: View, line: Line): string {
  const { symbols, settings } = view.snapshot;
  if (!view.isPair) {
    const { parameters } = line as unknown as { parameters: Record<string, number> };
    return symbols.order
      .map((name) => `${symbols.of[name]} = ${view.numbers.short(parameters[name], 3)}`)
      .join(', ');
  }
  const theta = settings.notation === 'theta';
  const w = parameter(view, 'w', line.w);
  const b = parameter(view, 'b', line.b);
  const output = theta ? `${symbols.output}(x)` : symbols.output;
  if (view.model.formula) {
    const formula = typeset(settings.model, symbols.of);
    return `${output} = ${formula}, ${symbols.w} = ${w}, ${symbols.b} = ${b}`;
  }
  const slope = `${w}${w.includes('×') ? '·' : ''}x`;
  const sum = (theta ? `${b} + ${slope}` : `${slope} + ${b}`).replace('+ −', '− ');
  return `${output} = ${view.model.logistic ? `σ(${sum})` : sum}`;
}
