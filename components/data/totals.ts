import type { Row } from './split.js';

const SUMMARY =
  /^\s*((grand |sub-?)?totale?s?|sum(me|a)?|(ins)?gesamt|mean|average|avg|median|mittelwert|moyenne|min(imum)?|max(imum)?|std?\.? ?dev|sd|count|合计|总计)\s*(:|\(.*)?$/i;

/** A point whose row is labelled like a total or an average. */
export interface Suspect {
  index: number;
  line: number;
  label: string;
}

export function summaryLabel(row: Row, column: number): string | undefined {
  const cell = row[column];
  return cell && SUMMARY.test(cell) ? cell : undefined;
}

function isSum(values: Float64Array, at: number, from: number, to: number): boolean {
  let sum = 0;
  for (let i = from; i < to; i++) sum += values[i];
  return to - from > 1 && sum !== 0 && Math.abs(sum - values[at]) <= 1e-9 * Math.abs(sum);
}

/**
 * The points that only sum up others. A label alone is not enough in the middle of a table, where
 * "average" may be a grade and "Total" a company; there the arithmetic must agree.
 */
export function findTotals(
  x: Float64Array,
  y: Float64Array,
  count: number,
  suspects: Suspect[],
  lastLine: number,
): Suspect[] {
  const closes = ({ index }: Suspect, i: number) => count - index === suspects.length - i;
  const inside = new Set(suspects.filter((s, i) => !closes(s, i)).map(({ label }) => label));
  const totals = suspects.filter(
    (suspect, i) =>
      (closes(suspect, i) && suspects.length < count && !inside.has(suspect.label)) ||
      isSum(y, suspect.index, (suspects[i - 1]?.index ?? -1) + 1, suspect.index) ||
      isSum(y, suspect.index, suspect.index + 1, suspects[i + 1]?.index ?? count),
  );
  // Under five rows or more, a last row that is the sum of both columns needs no label.
  const index = count - 1;
  const unlabelled = !totals.length && index >= 5 && [x, y].every((v) => isSum(v, index, 0, index));
  return unlabelled ? [{ index, line: lastLine, label: '' }] : totals;
}
