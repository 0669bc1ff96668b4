import type { ParameterSet } from '../../engine/types.js';
import { along, clamp, roundStep, span } from '../../plot/plane.js';
import { typeset } from '../../scene/notation.js';
import { perName } from '../../scene/parameters.js';
import { asWritten, digitsTo, raised } from '../../text/numbers.js';
import { featureSymbol } from '../features.js';
import { outputAt, type View } from '../view.js';

/** More terms or values than this do not fit a heading, which then gives only the first and last. */
const mostTerms = 4;
/** What is left of a longer equation cannot be computed with, so it needs few digits. */
const briefDigits = 3;
/** A line this many plots above or below the middle of the plot has run away, and needs as few. */
const astrayBeyond = 100;
/** The most characters to keep room for: about one line of a phone. */
const mostReserved = 26;
/** All that a double holds; and as many as other results have, where no plot says how many matter. */
const [doubleDigits, formulaDigits] = [17, 5];
/** A curve that is off by this share of the plot's height is another curve to the eye. */
const visibleShare = 0.02;

/** 0 for a parameter that is only the rounding of a fit, as in a cubic through points on a line. */
export const tidyParameter = (view: View, name: string, value: number): number =>
  !view.model.formula && Math.abs(value) < 1e-10 * view.grain(name) ? 0 : value;

/** As many as move the model visibly, however much its terms cancel, and at least `least`. */
function digitsOf(view: View, name: string, value: number, least: number): number {
  if (view.numbers.digits) return view.numbers.digits;
  if (view.model.formula || !Number.isFinite(value)) return formulaDigits;
  const ownStep = roundStep(Math.abs(value) || 1) / 10 ** (least - 1);
  return clamp(digitsTo(value, Math.min(view.grain(name) / 10, ownStep)), 1, doubleDigits);
}

/** A small parameter is never written as 0. */
export function parameter(view: View, name: string, value: number, leastDigits = 2): string {
  const tidy = tidyParameter(view, name, value);
  return view.numbers.precise(tidy, digitsOf(view, name, tidy, leastDigits));
}

/** Whether a line's parameters, as `parameter` writes them, give visibly another curve. */
export function isRoundedTooFar(view: View, line: ParameterSet, leastDigits: number): boolean {
  const { snapshot, domain } = view;
  const written = perName(snapshot.names, (name) =>
    asWritten(line[name], digitsOf(view, name, line[name], leastDigits)),
  );
  return [0.1, 0.5, 0.9].some((share) => {
    const x = domain.features.map((range) => along(range, share));
    const miss = Math.abs(outputAt(snapshot, written, x) - outputAt(snapshot, line, x));
    return miss > visibleShare * span(domain.y);
  });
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
    view.numbers.short(tidyParameter(view, name, value), briefDigits);
  const list = (part: (name: string, value: string) => string) => {
    const isLong = order.length > mostTerms;
    const writer = isLong || isAstray(view, line) ? briefly : write;
    const written = (name: string) =>
      part(name, view.blank ? symbols.of[name] : writer(name, line[name]));
    if (!isLong) return order.map(written);
    // A number with an exponent takes the room of two.
    const first = order.slice(0, 2).map(written);
    return [...first.slice(0, first.join().includes('×') ? 1 : 2), '…', written(order.at(-1)!)];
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
    view.numbers.fixed(value, view.grain(name) / 10),
  );
  return widest.length > mostReserved ? '' : widest;
}
