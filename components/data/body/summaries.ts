// Rows that only sum up other rows. Arithmetic tells them; a name only makes a match more believable.
import type { Pause } from '../pace.js';
import { placeOf, Stats, TYPED_ROWS, type Statistic } from './running-stats.js';

const NAMES = {
  sum: '(?:grand |sub-?)?tota+l[esit]?|sum(?:me|a|ma)?|somm[ea]|(?:ins)?gesamt|合计|合計|总计|итого',
  mean: 'mean|average|avg|mittel(?:wert)?|durchschnitt|moyenne|m[eé]dia|promedio|gemiddelde|(?:gennem|gjennom)snitt?|medel(?:värde)?|średnia|среднее|平均[值値]?|평균|ø',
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
  return NAMED.test(label) ? NAME + NAMED.exec(label)!.slice(1).findIndex(Boolean) : otherwise;
}

export const isNamedTotal = (mark: number): boolean => STATISTICS[mark - NAME] === 'sum';

/** Rows are summaries if a true point would match as well less often than this: at a table's end, falling to the second within it. */
const BY_CHANCE = { end: 1e-3, within: 1e-5 };
/** Above this chance, a row may go along with a summary, but is no sign of one. */
const WEAK = 0.02;
/** A row with no name is tried against many statistics, and so matches one this many times as often. */
const TRIES = 5;
const LONGEST_BLOCK = 12; // One row for each of the statistics.
/** A long table is scanned in pieces of this many numbers, each a few milliseconds' work. */
const NUMBERS_AT_ONCE = 200_000;

// Equal but for the rounding of a long sum.
const isExact = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * Math.abs(a);

/** How often a true value would be as near to the statistic as this one; Infinity if it is not near. */
function chanceOfValue(value: number, stats: Stats, statistic: Statistic, named: boolean): number {
  // 3.0 has lost its zero by now, but is written as finely as its column, unless its name says otherwise.
  const place = Math.min(placeOf(value), stats.place);
  const written = Math.min(named ? placeOf(value) : place, 1);
  // The total of rounded values may be out by a little.
  const slack = 0.501 * written * (named && statistic === 'sum' ? Math.sqrt(stats.count) : 1);
  const isNear = (result: number) => isExact(result, value) || Math.abs(result - value) <= slack;
  if (!stats.of(statistic).some(isNear)) return Infinity;
  // The width of a bell curve, or the distance to it.
  const spread = Math.max(2.5 * Math.sqrt(stats.variances[0]), Math.abs(value - stats.mean));
  return Math.min(Math.max(place, 2 * slack) / spread, 1);
}

/** The same for a row, which may lack some values. */
function chanceOfRow(row: number[], all: Stats[], statistic: Statistic, mark: number): number {
  const columns = all.filter((_, i) => !Number.isNaN(row[i]));
  const values = row.filter((value) => !Number.isNaN(value));
  const count = Math.min(...columns.map(({ count }) => count));
  const named = STATISTICS[mark - NAME] === statistic;
  const isSum = statistic === 'sum';
  // Two rows have too little in them for more than a sum.
  if (!values.length || count < (named || isSum ? 2 : 3)) return Infinity;

  const differ = (ratio: (stats: Stats, i: number) => number) =>
    columns.map(ratio).some((one, _, [first]) => Math.abs(one - first) > 1e-9 * Math.abs(first));
  const exact =
    count > 2 && columns.every((stats, i) => isExact(stats.of(statistic)[0], values[i]));
  // In y = kx one column's sum implies the other's, and on any straight line its mean does.
  if (isSum && exact && (mark || count > 3) && differ(({ greatest }, i) => values[i] / greatest))
    return mark ? BY_CHANCE.within : BY_CHANCE.end;
  if (!mark) return Infinity;
  const onLine = !differ((stats) => stats.variances[0] / stats.of('range')[0] ** 2);

  const chances = columns.map((stats, i) => chanceOfValue(values[i], stats, statistic, named));
  const best = Math.min(...chances);
  if (chances.includes(Infinity)) {
    // The total of one column may stand beside the average or the rate of another.
    if (named && (isSum || statistic === 'mean') && best < TRIES * WEAK) return 0;
    // Each further pair of columns is another try.
    const inAny = best * Math.max(chances.length / 2, 1);
    return isSum && count > 2 && inAny < BY_CHANCE.end ? TRIES * inAny : Infinity;
  }
  const chance = chances.reduce((product, one) => product * one);
  if (named || (mark === WORDED && (isSum || chance < TRIES * WEAK))) return 0;
  if (isSum) return chance;
  if (statistic === 'mean') {
    const telling = mark === WORDED || (exact && !onLine && chance < 2 * WEAK);
    return telling ? Math.min(chance / count, BY_CHANCE.end) : onLine ? best : chance;
  }
  // A point often repeats the least, the greatest or the middle value, or is a small whole number.
  const repeats = !/^(dev|var|err)/.test(statistic) && statistic !== 'median';
  const isAmong = columns.every((stats, i) => stats.includes(values[i]));
  return Math.min(Math.max(TRIES * chance, repeats || isAmong ? TRIES * WEAK : 0), 1);
}

/** One pass down the rows, or up them for a total that heads its rows. Adds what it finds to `found`. */
async function scan(
  columns: Float64Array[],
  marks: Uint8Array,
  found: Set<number>,
  up: boolean,
  pause: Pause,
): Promise<void> {
  const { length } = marks;
  const indexAt = (step: number) => (up ? length - 1 - step : step);
  const fresh = () => columns.map(() => new Stats());
  const all = fresh();
  /** The rows since the last summary. */
  let group = all;
  let lastPoint = length - 1;
  while (lastPoint > 0 && columns.some((values) => Number.isNaN(values[indexAt(lastPoint)])))
    lastPoint--;

  /** The steps of the summaries that begin at `start`, each of which gives another statistic. */
  function blockAt(start: number, above: Stats[]): number[] {
    const isNearEnd = start > lastPoint - LONGEST_BLOCK;
    // Any other statistic in the middle of a table follows a sum, a mean or a name.
    const left = new Set<Statistic>(up ? ['sum'] : STATISTICS);
    let matches: { step: number; chance: number; statistic: Statistic }[] = [];
    for (let step = start; step < Math.min(start + LONGEST_BLOCK, length); step++) {
      const index = indexAt(step);
      const mark = marks[index];
      const row = columns.map((values) => values[index]);
      const tried = [...left].filter(
        (name, i) => matches.length || isNearEnd || i < 2 || name === STATISTICS[mark - NAME],
      );
      const chances = tried.map((name) => chanceOfRow(row, above, name, mark));
      const chance = Math.min(...chances);
      const statistic = tried[chances.indexOf(chance)];
      if (chance <= 1) {
        left.delete(statistic);
        matches.push({ step, chance, statistic });
      } else if (!matches.length || !mark || step > matches.at(-1)!.step + 1) break;
    }
    const strong = matches.filter(({ chance }) => chance < WEAK);
    // Were a weak first row a point, the least and the greatest would be the same, but not a sum or a mean.
    if (strong[0] !== matches[0] && !strong.some(({ statistic }) => /sum|mean|dev/.test(statistic)))
      return [];
    // Within a table, a weak row after the last strong one may be the next group's first.
    if (!strong.length) return [];
    if (matches.at(-1)!.step < lastPoint - 1)
      matches = matches.slice(0, matches.indexOf(strong.at(-1)!) + 1);

    const end = matches.at(-1)?.step ?? -1;
    const bar = BY_CHANCE.end / (1 + Math.max(lastPoint - end, 0)) ** 2;
    const chance = matches.reduce(
      (product, { chance }) => product * (chance < WEAK ? chance : Math.sqrt(chance)),
      1,
    );
    if (chance > Math.max(bar, BY_CHANCE.within)) return [];
    if (matches.length < 2) return [start];
    // Among or right after several known statistics, a labelled row is one that is not known here.
    const through = lastPoint === end + 1 && marks[indexAt(lastPoint)] ? lastPoint : end;
    return Array.from({ length: through + 1 - start }, (_, i) => start + i);
  }

  /** The first step from `step` on whose row is a summary or may begin some, or else `limit`. */
  function nextCandidate(step: number, limit: number): number {
    const labelledFrom = length <= TYPED_ROWS ? 0 : lastPoint - LONGEST_BLOCK + 1;
    const unlabelled = up ? -1 : lastPoint;
    const anyFound = found.size > 0;
    for (; step < limit; step++) {
      const index = indexAt(step);
      const mark = marks[index];
      if (mark ? mark > LABELLED || step >= labelledFrom : step === unlabelled) break;
      if (anyFound && found.has(index)) break;
    }
    return step;
  }

  /** The rows before this step are in the statistics, or are summaries. */
  let counted = 0;
  for (let step = 0; step < length;) {
    await pause();
    const limit = Math.min(step + Math.ceil(NUMBERS_AT_ONCE / columns.length), length);
    step = nextCandidate(step, limit);
    for (const stats of group === all ? [all] : [all, group])
      columns.forEach((values, i) => stats[i].add(values, indexAt(counted), indexAt(step)));
    counted = step;
    if (step === limit) continue;

    const index = indexAt(step);
    if (!found.has(index)) {
      const block = blockAt(step, group);
      for (const one of block.length || group === all ? block : blockAt(step, all))
        found.add(indexAt(one));
    }
    step++;
    if (found.has(index)) [group, counted] = [fresh(), step];
  }
}

/** The indexes of the summary rows. NaN stands where a row lacks a value. */
export async function findSummaries(
  columns: Float64Array[],
  marks: Uint8Array,
  pause: Pause,
): Promise<Set<number>> {
  const found = new Set<number>();
  for (const up of marks.includes(LABELLED) || marks[0] ? [false, true] : [false])
    await scan(columns, marks, found, up, pause);
  return found;
}
