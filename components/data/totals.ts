const SUMMARY =
  /^\s*((grand |sub-?)?total[es]?|sum(me|a)?|(ins)?gesamt|mean|average|avg|median|min|max|sd|合计)\s*(:|\(.*)?$/i;

export const isSummary = (label = ''): boolean => SUMMARY.test(label);

/** A point whose row may be a total or an average. */
export interface Suspect {
  index: number;
  line: number;
  label?: string;
}

function isSum(values: Float64Array, at: number, from: number, to: number): boolean {
  let sum = 0;
  for (let i = from; i < to; i++) sum += values[i];
  return to - from > 1 && Math.abs(sum - values[at]) < 1e-9 * Math.abs(sum);
}

/**
 * The points that only sum up others. A label alone is not enough in the middle of a table, where
 * "average" may be a grade and "Total" a company; there the arithmetic must agree.
 */
export function findTotals(
  x: Float64Array,
  y: Float64Array,
  labelled: Suspect[],
  last: Suspect,
): Suspect[] {
  const { index: end } = last;
  const closes = ({ index }: Suspect, i: number) => end + 1 - index === labelled.length - i;
  const inside = new Set(labelled.filter((row, i) => !closes(row, i)).map(({ label }) => label));
  const totals = labelled.filter(
    ({ index, label }, i) =>
      (closes(labelled[i], i) && labelled.length <= end && !inside.has(label)) ||
      isSum(y, index, (labelled[i - 1]?.index ?? -1) + 1, index) ||
      isSum(y, index, index + 1, labelled[i + 1]?.index ?? end + 1),
  );
  // A last row that sums both columns needs no label, unless chance or y = kx could explain it.
  const telling = end > (last.label === undefined ? 3 : 2) && x[0] * y[end] !== y[0] * x[end];
  return !totals.length && telling && isSum(x, end, 0, end) && isSum(y, end, 0, end)
    ? [last]
    : totals;
}
