import { divisorOf, landscapeFormula } from '../../engine/names.js';
import { subscripted, typeset } from '../../scene/notation.js';
import { perName } from '../../scene/parameters.js';
import { denoise, raised } from '../../text/numbers.js';
import type { View } from '../view.js';

/** A squared loss multiplied out, such as "7.5w² + 5wb + b² − 20.5w − 7b + 14.25". */
function polynomial({ snapshot, numbers }: View): string {
  const { problem, names, symbols } = snapshot;
  const [w, b] = names.map((name) => symbols.of[name]);
  const { count, meanX, meanY, deviationX, deviationY } = problem.summary;
  const [x, y] = [Math.hypot(meanX, deviationX), Math.hypot(meanY, deviationY)];
  const terms: [number, string][] = [
    [x * x, `${w}²`],
    [denoise(2 * meanX, x), w + b],
    [1, `${b}²`],
    [denoise((2 * problem.errorSums(perName(names, () => 0))[1]) / count, x * y), w],
    [denoise(-2 * meanY, y), b],
    [y * y, ''],
  ];
  const multiple = divisorOf(snapshot.loss);
  return terms
    .filter(([value]) => value)
    .map(([value, powers]) => {
      const number = numbers.short(multiple ? value / multiple : value * count);
      return (powers ? number.replace(/^(−?)1$/, '$1').replace(/×.*/, '$&·') : number) + powers;
    })
    .join(' + ')
    .replaceAll('+ −', '− ');
}

/** A longer sum is written as its first two terms, dots and its last. */
const mostTerms = 4;

const sumOf = (terms: string[]): string =>
  (terms.length > mostTerms ? [terms[0], terms[1], '…', terms.at(-1)] : terms).join(' + ');

function linearModel({ snapshot: { names, symbols, model } }: View): string {
  const weights = names.filter((name) => name !== 'b');
  const feature = (place: number) => {
    if (model.powers) return place > 1 ? `x${raised(place)}` : 'x';
    return weights.length > 1 ? subscripted(`x${place}`) : 'x';
  };
  const terms = weights.map((name, index) => symbols.of[name] + feature(index + 1));
  return [sumOf(terms), symbols.of.b].filter(Boolean).join(' + ');
}

/** It is on the scaled weights, which only standardizing makes differ from the others. */
function penaltyTerm({ snapshot: { names, symbols, settings } }: View): string {
  const prime = settings.scaling === 'standardize' ? '′' : '';
  const terms = names
    .filter((name) => name !== 'b')
    .map((name) => symbols.of[name] + prime)
    .map((symbol) => (settings.penalty === 'l1' ? `|${symbol}|` : `${symbol}²`));
  if (!settings.penalty || !terms.length) return '';
  return terms.length > 1 ? ` + λ(${sumOf(terms)})` : ` + λ${terms[0]}`;
}

/** The loss written out, in the data's units. */
export function lossFormula(view: View): string {
  const { snapshot, numbers } = view;
  const { symbols, settings, problem, loss } = snapshot;
  const { count: n, output } = symbols;
  const landscape = settings.landscape;
  const model = snapshot.model.formula ? typeset(settings.model, symbols.of) : linearModel(view);
  const penalty = penaltyTerm(view);
  const multiple = divisorOf(loss);
  // The error is written out where it stands once, and named where it stands more often.
  const uses = loss.term.match(/\be\b/g)?.length ?? 0;
  const error = `${model} − y`;
  const term =
    uses === 1
      ? loss.term.replace(/\|e\|/, `|${error}|`).replace(/\be\b/, `(${error})`)
      : loss.term;
  const sum = `${multiple ? `(1/${multiple > 1 ? multiple : ''}${n}) ` : ''}Σ ${term.replaceAll('ŷ', output)}`;
  const definitions = [
    uses > 1 && `e = ${error}`,
    loss.option && `δ = ${numbers.short(settings[loss.option])}`,
    loss.logistic && `${output} = σ(${model})`,
    penalty && `λ = ${numbers.short(settings.lambda)}`,
  ];
  const written = landscape
    ? typeset(landscapeFormula(landscape), symbols.of)
    : problem.quadratic && problem.summary.count && snapshot.names.length === 2
      ? polynomial(view)
      : sum;
  const used = written === sum ? definitions : definitions.slice(-1);
  return [`${symbols.loss} = ${written}${penalty}`, ...used].filter(Boolean).join(', ');
}
