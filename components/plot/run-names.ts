import type { Descent } from '../scene/descent.js';
import type { Ready } from '../scene/snapshot.js';
import type { commonText } from '../text/en/common.js';
import type { Say } from '../text/locale.js';
import type { Numbers } from '../text/numbers.js';

export type Named = Pick<Descent, 'index' | 'label'> & Partial<Pick<Descent, 'options' | 'path'>>;

/** A run's label; or else the optimizer or rate that sets it apart from the others; or else its number. */
export function nameOfRun(
  own: Named,
  { descents, symbols }: Ready,
  { say, numbers }: { say: Say<typeof commonText>; numbers: Numbers },
): string {
  if (own.label !== undefined) return own.label;
  const number = say('run-number', { number: own.index + 1 });
  const others = descents.filter((other) => other !== own);
  if (!own.options || own.path || !others.length || others.length === descents.length)
    return number;
  const { optimizer, rate } = own.options;
  const alike = others.filter(({ options }) => options.optimizer === optimizer);
  if (!alike.length) return optimizer!;
  if (!rate || alike.some(({ options }) => options.rate === rate)) return number;
  const byRate = `${symbols.rate} = ${numbers.precise(rate, 6)}`;
  return alike.length < others.length ? `${optimizer}, ${byRate}` : byRate;
}
