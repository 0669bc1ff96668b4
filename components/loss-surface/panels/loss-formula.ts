import { landscapeFormula, lossTraits } from '../../engine/names.js';
import { typeset } from '../../scene/notation.js';
import { denoise } from '../../text/numbers.js';
import type { View } from '../view.js';

/** A squared loss multiplied out, such as "7.5w² + 5wb + b² − 20.5w − 7b + 14.25". */
function polynomial({ scene, numbers }: View): string {
  const {
    problem,
    symbols: { w, b },
  } = scene;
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
  return terms
    .filter(([value]) => value)
    .map(([value, powers]) => {
      const number = numbers.short(value * (lossTraits(scene.lossName).factor ?? 1));
      return (powers ? number.replace(/^(−?)1$/, '$1').replace(/×.*/, '$&·') : number) + powers;
    })
    .join(' + ')
    .replaceAll('+ −', '− ');
}

/** The loss written out, in the data's units. */
export function lossFormula(view: View): string {
  const { scene, numbers } = view;
  const { symbols, settings, problem } = scene;
  const { w, b, count: n, output } = symbols;
  const landscape = settings.get('landscape');
  const model = scene.isFormula ? typeset(settings.get('model'), symbols) : `${w}x + ${b}`;
  const error = `${model} − y`;
  const sums: Partial<Record<string, string>> = {
    mse: `(1/${n}) Σ (${error})²`,
    'half-mse': `(1/2${n}) Σ (${error})²`,
    mae: `(1/${n}) Σ |${error}|`,
    huber: `(1/${n}) Σ Huber(${error}), δ = ${numbers.short(settings.get('huberDelta'))}`,
    log: `−(1/${n}) Σ [y ln ${output} + (1 − y) ln(1 − ${output})], ${output} = σ(${model})`,
  };
  const written = landscape
    ? typeset(landscapeFormula(landscape), symbols)
    : problem.quadratic && problem.summary.count
      ? polynomial(view)
      : (sums[scene.lossName] ?? `(1/${n}) Σ ${scene.lossName}(${error})`);
  return `${symbols.loss} = ${written}`;
}
