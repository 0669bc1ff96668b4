// Rows that only sum up other rows. Arithmetic tells them; a name only makes a match more believable.
import { Tally, TYPED_ROWS, type Statistic } from './tally.js';

const NAMES = {
  sum: '(?:grand |sub-?)?tota+l[esit]?|sum(?:me|a|ma)?|somm[ea]|(?:ins)?gesamt|合计|合計|总计|итого',
  mean: 'mean|average|avg|mittel(?:wert)?|durchschnitt|moyenne|m[eé]dia|promedio|平均值?',
  deviation: 's\\.?d\\.?|st(?:d|andard)?\\.? ?(?:dev(?:iation)?)?',
  median: 'm[eé]dian[ae]?|中位数',
  least: 'm[ií]n(?:imum|imo)?|lowest|最小值?',
  greatest: 'm[aá]x(?:imum|imo)?|highest|最大值?',
};
/** Those with a name come first. */
const STATISTICS = [
  ...Object.keys(NAMES),
  'variance',
  'error',
  'range',
  'count',
  'lower',
  'upper',
] as Statistic[];

const NAMED = RegExp(`^\\s*(?:(${Object.values(NAMES).join(')|(')}))\\s*(?::|\\(.*)?$`, 'i');

/** What a row's label says: nothing, that the row stands apart from the last, or (from `NAME` on) a statistic's name. */
export const UNLABELLED = 0;
export const LABELLED = 1;
/** A word in place of a value. Such a row is no point anyway, so little is risked by calling it a summary. */
export const WORDED = 2;
const NAME = 3;

export function markOf(label: string, otherwise: number): number {
  const match = NAMED.exec(label);
  return match ? NAME + match.slice(1).findIndex(Boolean) : otherwise;
}

export const isNamedTotal = (mark: number): boolean => STATISTICS[mark - NAME] === 'sum';

/** Rows are summaries if a true point would match as well less often than this: at a table's end, falling to the second within it. */
const BY_CHANCE = { end: 1e-3, within: 1e-5 };
/** A point often repeats the least, the greatest or the middle value. */
const REPEATS = 0.11;
const LONGEST_BLOCK = 12;
/** A long table is scanned in pieces of this many rows, each a few milliseconds' work. */
const ROWS_AT_ONCE = 50_000;

/** The last decimal place that a value was written to. */
function placeOf(value: number): number {
  const [digits, power] = value.toExponential().split('e');
  return Math.min(10 ** (+power - (digits.split('.')[1]?.length ?? 0)), 1);
}

const isExact = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * Math.abs(a);

/** How often a true value would be as near to the statistic as this one; Infinity if it is not near. */
function chanceOfValue(value: number, tally: Tally, statistic: Statistic, named: boolean): number {
  const place = placeOf(value);
  // The total of rounded values may be out by a little.
  const slack = place * (named && statistic === 'sum' ? Math.sqrt(tally.count) : 1) * 0.501;
  const exact = tally.of(statistic).some((result) => isExact(result, value));
  if (!exact && !tally.of(statistic).some((result) => Math.abs(result - value) <= slack))
    return Infinity;
  // The width of a bell curve, or the distance to it.
  const spread = Math.max(2.5 * Math.sqrt(tally.variances[0]), Math.abs(value - tally.mean));
  return Math.min((2 * slack) / spread || 1, 1);
}

/** The same for a row, which may lack some values. */
function chanceOfRow(row: number[], tallies: Tally[], statistic: Statistic, mark: number): number {
  const at = row.flatMap((value, i) => (Number.isNaN(value) ? [] : [i]));
  const count = Math.min(...at.map((i) => tallies[i].count));
  if (!at.length || count < 2) return Infinity;
  const named = STATISTICS[mark - NAME] === statistic;
  const isSum = statistic === 'sum';
  const exact =
    count > 2 && at.length > 1 && at.every((i) => isExact(tallies[i].of(statistic)[0], row[i]));
  // In y = kx, one column's sum implies the other's.
  const independent = () =>
    at.some((i) => !isExact(tallies[i].greatest * row[at[0]], tallies[at[0]].greatest * row[i]));
  if (isSum && exact && (mark || count > 3) && independent()) return mark ? 0 : BY_CHANCE.end;
  if (!mark) return Infinity;

  const chances = at.map((i) => chanceOfValue(row[i], tallies[i], statistic, named));
  const chance = chances.reduce((all, one) => all * one);
  if (chance === Infinity) {
    // The total of one column may stand beside the average or the rate of another.
    const best = Math.min(...chances);
    if (named && (isSum || statistic === 'mean') && best < REPEATS) return 0;
    return isSum && count > 2 ? best / REPEATS : Infinity;
  }
  if (named || (mark === WORDED && (isSum || chance < REPEATS))) return 0;
  if (mark === WORDED && statistic === 'mean') return BY_CHANCE.end;
  const isBetween = statistic === 'median' && at.some((i) => !tallies[i].includes(row[i]));
  if (isBetween || /^(sum|mean|dev|var|err)/.test(statistic))
    return statistic === 'mean' && exact && chance < REPEATS
      ? Math.min(chance / count, BY_CHANCE.end)
      : chance;
  return Math.max(chance, REPEATS);
}

/** One pass down the rows, or up them for a total that heads its rows. Adds what it finds to `found`. */
function* scan(
  columns: Float64Array[],
  marks: Uint8Array,
  found: Set<number>,
  up: boolean,
): Generator<void> {
  const { length } = marks;
  const indexAt = (step: number) => (up ? length - 1 - step : step);
  const fresh = () => columns.map(() => new Tally());
  const all = fresh();
  /** The rows since the last summary. */
  let group = all;
  let lastPoint = length - 1;
  while (lastPoint > 0 && columns.some((values) => Number.isNaN(values[indexAt(lastPoint)])))
    lastPoint--;

  /** The steps of the summaries that begin at `start`, each of which gives another statistic. */
  function blockAt(start: number, tallies: Tally[]): number[] {
    const isNearEnd = start > lastPoint - LONGEST_BLOCK;
    // Any other statistic in the middle of a table follows a sum, a mean or a name.
    const left = new Set<Statistic>(up ? ['sum'] : STATISTICS);
    const steps: number[] = [];
    let chance = 1;
    for (let step = start; step < Math.min(start + LONGEST_BLOCK, length); step++) {
      const index = indexAt(step);
      const row = columns.map((values) => values[index]);
      const tried =
        steps.length || isNearEnd
          ? [...left]
          : [...left].filter((name, i) => i < 2 || name === STATISTICS[marks[index] - NAME]);
      const chances = tried.map((name) => chanceOfRow(row, tallies, name, marks[index]));
      const best = Math.min(...chances);
      if (best < 1) {
        left.delete(tried[chances.indexOf(best)]);
        chance *= best;
        steps.push(step);
      } else if (!steps.length || !marks[index] || step > steps.at(-1)! + 1) break;
    }
    const end = steps.at(-1) ?? -1;
    const bar = BY_CHANCE.end / (1 + Math.max(lastPoint - end, 0)) ** 2;
    if (chance > Math.max(bar, BY_CHANCE.within)) return [];
    if (steps.length < 2) return steps;
    // Among or right after several known statistics, a labelled row is one that is not known here.
    const through = lastPoint === end + 1 && marks[indexAt(lastPoint)] ? lastPoint : end;
    return Array.from({ length: through + 1 - start }, (_, i) => start + i);
  }

  for (let step = 0; step < length; step++) {
    const index = indexAt(step);
    const mark = marks[index];
    if (step % ROWS_AT_ONCE === 0) yield;
    const isCandidate = mark
      ? length <= TYPED_ROWS || mark > LABELLED || step > lastPoint - LONGEST_BLOCK
      : step === lastPoint && !up;
    if (isCandidate && !found.has(index)) {
      const block = blockAt(step, group);
      for (const one of block.length || group === all ? block : blockAt(step, all))
        found.add(indexAt(one));
    }
    if (found.size && found.has(index)) group = fresh();
    else
      for (let i = 0; i < columns.length; i++) {
        all[i].add(columns[i][index]);
        if (group !== all) group[i].add(columns[i][index]);
      }
  }
}

/** The indexes of the summary rows. NaN stands where a row lacks a value. */
export async function findSummaries(
  columns: Float64Array[],
  marks: Uint8Array,
  pause: () => Promise<void>,
): Promise<Set<number>> {
  const found = new Set<number>();
  for (const up of marks.includes(LABELLED) || marks[0] ? [false, true] : [false]) {
    const pass = scan(columns, marks, found, up);
    while (!pass.next().done) await pause();
  }
  return found;
}
