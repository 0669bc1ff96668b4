import { divisorOf, landscapeFormula } from '../../engine/names.js';
import { typeset } from '../../scene/notation.js';
import { denoise } from '../../text/numbers.js';
import type { View } from '../view.js';

/** A squared loss multiplied out, such as "7.5w² + 5wb + b² − 20.5w − 7b + 14.25". */
function polynomial({ snapshot, numbers }: View): string {
  const { problem } = snapshot;
  const { w, b } = snapshot.symbols;
  const { count, meanX, meanY, deviationX, deviationY } = problem.summary;
  const [x, y] = [Math.hypot(meanX, deviationX), Math.hypot(meanY, deviationY)];
  const terms: [number, string][] = [
    [x * x, `${w}²`],
    [denoise(2 * meanX, x), w + b],
    [1, `${b}²`],
    [denoise((2 * problem.errorSums({ w: 0, b: 0 })[1]) / count, x * y), w],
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

/** The loss written out, in the data's units. */
export function lossFormula(view: View): string {
  const { snapshot, numbers } = view;
  const { symbols, settings, problem, loss } = snapshot;
  const { w, b, count: n, output } = symbols;
  const landscape = settings.landscape;
  const model = snapshot.model.formula ? typeset(settings.model, symbols.of) : `${w}x + ${b}`;
  const multiple = divisorOf(loss);
  // The error is written out where it stands once, and named where it stands more often.
  const uses = loss.term.match(/\be\b/g)?.length ?? 0;
  const error = `${model} − y`;
  const term =
    uses === 1
      ? loss.term.replace(/\|e\|/, `|${error}|`).replace(/\be\b/, `(${error})`)
      : loss.term;
  const sum = [
    `${multiple ? `(1/${multiple > 1 ? multiple : ''}${n}) ` : ''}Σ ${term.replaceAll('ŷ', output)}`,
    uses > 1 && `e = ${error}`,
    loss.option && `δ = ${numbers.short(settings[loss.option])}`,
    loss.logistic && `${output} = σ(${model})`,
  ];
  const written = landscape
    ? typeset(landscapeFormula(landscape), symbols.of)
    : problem.quadratic && problem.summary.count
      ? polynomial(view)
      : sum.filter(Boolean).join(', ');
  return `${symbols.loss} = ${written}`;
}
