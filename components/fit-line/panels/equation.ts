import type { ParameterSet } from '../../engine/types.js';
import { parameterDigits, parameterText } from '../../plot/parameter-text.js';
import { along, span } from '../../plot/plane.js';
import { typeset } from '../../scene/notation.js';
import { perName } from '../../scene/parameters.js';
import { asWritten, digitsTo, raised } from '../../text/numbers.js';
import { featureSymbol } from '../features.js';
import { outputAt, type View } from '../view.js';

/** More terms or values than this do not fit a heading, which then gives only the first and last. */
const mostTerms = 4;
/** What is left of it cannot be computed with, so it needs only the usual digits. */
const briefDigits = 5;
/** It gives the first two if they have no more characters than this. */
const longestStart = 18;
/** A line this many plots above or below the middle of the plot has run away, and more digits would not help. */
const astrayBeyond = 100;
/** The most characters to keep room for: about one line of a phone. */
const mostReserved = 28;
/** A curve that is off by this share of the plot's height is another curve to the eye. */
const visibleShare = 0.02;

/** The digits that give a parameter to so many `grains`, however much its term cancels with others. */
const digitsNeeded = (view: View, name: string, value: number, grains = 1): number =>
  view.model.formula ? 0 : digitsTo(value, grains * view.grain(name));

/** As every element writes it, unless that would move the model visibly. */
export const parameter = (view: View, name: string, value: number, grains?: number): string =>
  parameterText(view.snapshot, view.numbers, name, value, digitsNeeded(view, name, value, grains));

/** Whether a line's parameters, as `parameter` writes them, give visibly another curve. */
export function isRoundedTooFar(view: View, line: ParameterSet, grains?: number): boolean {
  const { snapshot, domain } = view;
  const written = perName(snapshot.names, (name) =>
    asWritten(line[name], parameterDigits(snapshot, digitsNeeded(view, name, line[name], grains))),
  );
  const x = domain.features.map((range) => [0.1, 0.5, 0.9].map((share) => along(range, share)));
  const [rough, exact] = [written, line].map((one) => snapshot.problem.predict(one, x));
  return rough.some((output, i) => Math.abs(output - exact[i]) > visibleShare * span(domain.y));
}

/**
 * Whether the equation is whole, and yet not the curve that is drawn. That must hold of the best fit too,
 * or a note of it would come and go as the line moves.
 */
export function isEquationRough(view: View): boolean {
  const { snapshot, model, numbers, line } = view;
  const isWhole = view.shows('equation') && !view.blank && snapshot.names.length <= mostTerms;
  return (
    isWhole &&
    !!(numbers.digits || model.formula) &&
    [snapshot.best ?? line, line].every(({ parameters }) => isRoundedTooFar(view, parameters))
  );
}

/** What a linear model's parameter multiplies, such as x² or x₂. */
export function termSymbol(view: View, name: string): string {
  const { feature, power } = view.termOf(name);
  return power ? featureSymbol(view.snapshot, feature) + (power > 1 ? raised(power) : '') : '';
}

type Writer = (name: string, value: number) => string;

function isAstray({ snapshot, domain, rise }: View, line: ParameterSet): boolean {
  if (line === snapshot.best?.parameters) return false;
  const middle = domain.features.map((range) => along(range, 0.5));
  return Math.abs(outputAt(snapshot, line, middle) - domain.y[0]) > astrayBeyond * rise;
}

/** The model with its numbers put in, such as "ŷ = 1.2x + 0.5", or with its symbols where there is no line. */
export function equation(
  view: View,
  line: ParameterSet,
  write: Writer = (name, value) => parameter(view, name, value),
): string {
  const { model, snapshot } = view;
  const { symbols, settings } = snapshot;
  // Powers fall towards an intercept that is written last.
  const weights = symbols.order.filter((name) => name !== 'b');
  const order =
    model.powers && symbols.order[0] !== 'b' ? [...weights.reverse(), 'b'] : symbols.order;
  const briefly: Writer = (name, value) =>
    parameterText(snapshot, view.numbers, name, asWritten(value, settings.digits ?? briefDigits));
  const list = (part: (name: string, value: string) => string) => {
    const isLong = order.length > mostTerms;
    const writer = isLong || isAstray(view, line) ? briefly : write;
    const written = (name: string) =>
      part(name, view.blank ? symbols.of[name] : writer(name, line[name]));
    if (!isLong) return order.map(written);
    const first = order.slice(0, 2).map(written);
    return [
      ...first.slice(0, first.join('').length > longestStart ? 1 : 2),
      '…',
      written(order.at(-1)!),
    ];
  };
  const output = settings.notation === 'theta' ? `${symbols.output}(x)` : symbols.output;
  if (model.formula) {
    const values = view.blank ? [] : list((name, value) => `${symbols.of[name]} = ${value}`);
    return `${output} = ${[typeset(settings.model, symbols.of), ...values].join(', ')}`;
  }
  const terms = list((name, value) => {
    const term = termSymbol(view, name);
    return `${value}${term && value.includes('×') ? '·' : ''}${term}`;
  });
  const sum = terms.join(' + ').replaceAll('+ −', '− ');
  return `${output} = ${model.logistic ? `σ(${sum})` : sum}`;
}

/** With its trailing zeros. Room is kept for that, so that what follows stays put as a line moves. */
export function widestEquation(view: View, line: ParameterSet): string {
  if (view.model.formula || view.numbers.digits || view.snapshot.names.length > 2) return '';
  const widest = equation(view, line, (name, value) =>
    view.numbers.fixed(value, view.grain(name) / 100),
  );
  // Digits are all as wide, and a text that stays the same is not laid out again.
  return widest.length > mostReserved ? '' : widest.replace(/\d/g, '0');
}
