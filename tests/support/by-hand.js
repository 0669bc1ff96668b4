// The sums that a student would do, written plainly and with nothing from the product.

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function leastSquares({ x, y }) {
  const [meanX, meanY] = [mean(x), mean(y)];
  const w =
    mean(x.map((v, i) => (v - meanX) * (y[i] - meanY))) / mean(x.map((v) => (v - meanX) ** 2));
  return { w, b: meanY - w * meanX };
}

export const meanSquaredError = ({ x, y }, { w, b }) =>
  mean(x.map((v, i) => (w * v + b - y[i]) ** 2));

/** Reads arithmetic as the product writes it, as a function of the names in it. */
export function calculation(text, ...names) {
  const power = (digits) =>
    digits.replace(/./g, (sign) => `${'⁰¹²³⁴⁵⁶⁷⁸⁹'.indexOf(sign)}`.replace('-1', '-'));
  const code = text
    .replace(/(?<=\d),(?=\d{3})/g, '')
    .replace(/×10([⁻⁰¹²³⁴-⁹]+)/g, (_, digits) => `e${power(digits)}`)
    .replace(/\|(\w)\|/g, 'abs($1)')
    .replace(/√([\d.]+)/g, 'sqrt($1)')
    .replace(/√/g, 'sqrt')
    .replace(/ln (\p{L})/gu, 'ln($1)')
    .replace(/½/g, '0.5*')
    .replace(/²/g, '**2')
    .replace(/\^/g, '**')
    .replace(/[·×]/g, '*')
    .replace(/−/g, '-');
  const prelude = 'const { abs, exp, log: ln, max, sqrt } = Math;';
  return new Function(...names, `${prelude} return ${code}`);
}
