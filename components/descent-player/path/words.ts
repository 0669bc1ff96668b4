// Says what a comparison found.
import { breaksOff } from '../../scene/path.js';
import { rateLimit, type View } from '../view.js';
import type { Comparison } from './compare.js';
import type { Mistake } from './mistakes.js';

export { compare } from './compare.js';

function mistakesInWords({ say, snapshot, numbers }: View, mistakes: Mistake[]): string {
  const each = mistakes.map(({ name, parameters = ['b'], isPartial, value = 0 }) => {
    const [parameter = '', other = ''] = parameters.map((name) => snapshot.symbols.of[name]);
    const mistake = say(`mistake-${name}`, { value: numbers.precise(value, 6), parameter, other });
    if (!isPartial) return mistake;
    return say(other ? 'mistake-for-weights' : 'mistake-for-one', { mistake, parameter });
  });
  return each.reduce((first, second) => say('mistake-and', { first, second }));
}

function partingInWords(view: View, found: Extract<Comparison, { step: number }>): string[] {
  const { say, numbers, snapshot, descent } = view;
  const { step, difference, explanations } = found;
  if (step > descent.last) return [say('path-parts-not-finite', { step })];
  let parting = say(descent.options.rate ? 'path-parts' : 'path-parts-any-rate', { step });
  if (difference) {
    const { parameter, given, expected } = difference;
    // Enough digits to show that the two differ.
    const needed = 2 + Math.ceil(Math.log10(Math.abs(expected / (given - expected)) || 1));
    const write = (value: number) => numbers.precise(value, Math.min(Math.max(needed, 5), 15));
    const symbol = snapshot.symbols.of[parameter];
    parting = say('path-parts-at', {
      step,
      symbol,
      given: write(given),
      expected: write(expected),
    });
  }
  const [mistake, ...rivals] = explanations.map((mistakes) => mistakesInWords(view, mistakes));
  if (!mistake) return [parting, say('path-unexplained')];
  const others =
    rivals.length && rivals.reduce((first, second) => say('mistake-or', { first, second }));
  return [parting, say('path-mistake', { mistake }), others ? say('path-rivals', { others }) : ''];
}

function endingInWords(view: View, found: Comparison): string[] {
  const { say, numbers, run, descent } = view;
  if (found.verdict === 'parts' && found.step > descent.last) return [];
  const isRight = found.verdict === 'agrees';
  if (isRight && found.arrives) return [say('path-arrives')];
  if (run.outcome === 'converged') return [];
  const rate = isRight ? (found.rate ?? descent.options.rate) : undefined;
  const limit = rateLimit(view);
  return [
    rate! > limit! ? say('path-above-limit', { limit: numbers.precise(limit!, 6) }) : '',
    breaksOff(descent.path!, run) ? say('path-overflows', { step: descent.last + 1 }) : '',
  ];
}

export function comparisonInWords(view: View, found: Comparison): string {
  const { say, numbers } = view;
  const verdict =
    found.verdict === 'parts'
      ? partingInWords(view, found)
      : found.verdict === 'agrees' && found.rate
        ? [say('path-agrees-at', { rate: numbers.precise(found.rate, 6) })]
        : [say(`path-${found.verdict}`)];
  return [...verdict, ...endingInWords(view, found)].filter(Boolean).join(' ');
}
