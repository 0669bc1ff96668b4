// Numbers that stand for a missing value, such as -999.
import { itemsOf } from '../options.js';
import type { Table } from '../layout/table.js';
import type { ReadOptions } from '../types.js';

/** With the -9 of surveys, and the -999.25 of well logs. */
const NINES = /^(-?(99+(\.9+)?|9\.99+)|-9|-999\.25)$/;
const MISSING = /missing|no.?data|fill.?value|not available|fehl(end|wert)|manquant|缺[失测]/i;
const NUMBER = String.raw`["'“(]?([-−]?\d+(?:\.\d+|,9+)?)["'”)]?`;
/** A number that a sentence gives as a code: "denoted by 0", "missing = 0", "0 means missing". */
const CODE = RegExp(
  String.raw`(?:(?:(?:not|cod|mark|indicat|flagg|record|represent)ed (?:by|as|with)|value|code|=)[\s:=]*)${NUMBER}(?![\w-]| \w)` +
    String.raw`|${NUMBER} ?(?:=|means|denotes|indicates) ?(?:an? )?(?:missing|no data)`,
  'gi',
);

/** The stand-ins that the option gives, or else those that the lines above the table declare. */
export function declaredStandIns({ top, start }: Table, { missing }: ReadOptions): string[] {
  if (missing !== undefined) return itemsOf(missing);
  const sentences = top
    .slice(0, start)
    .flatMap((row) => row.join(' ').slice(0, 1000).split(/\.\s/)); // Longer is no remark.
  return sentences
    .filter((sentence) => MISSING.test(sentence))
    .flatMap((sentence) => {
      const isPlain = (number: string) => number[0] === '-' || NINES.test(number);
      const numbers = sentence.replace(/−/g, '-').match(/(?:^|[^\w.-])-?\d+(?:\.\d+|,9+)?/g) ?? [];
      // Such a line may also hold a year, a count or the number of a column.
      const near = sentence.slice(Math.max(sentence.search(MISSING) - 20, 0));
      return [
        ...numbers.map((number) => number.replace(/^[^\d-]/, '')).filter(isPlain),
        ...Array.from(near.matchAll(CODE), ([, after, before]) => after ?? before),
      ];
    });
}

function extentWithout(values: Float64Array, passed: number[]): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if ((value < low || value > high) && !passed.includes(value)) {
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return [low, high];
}

/** The runs of nines that lie far outside the rest of a column. In `prices`, a 999 is a price. */
export function outlyingNines(values: Float64Array, prices: boolean): number[] {
  // Only the least or the greatest value can be outside the rest, so they are peeled off in turn.
  const nines: number[] = [];
  let [low, high] = extentWithout(values, nines);
  for (let end; (end = [low, high].find((value) => NINES.test(`${value}`)));) {
    nines.push(end);
    [low, high] = extentWithout(values, nines);
  }
  if (!nines.length) return nines;
  // The top of the column is enough to judge by.
  const rest = values.subarray(0, 1000).filter((value) => value >= low && value <= high);
  if (low > high) return [];
  prices ||= 2 * rest.filter((value) => /9$/.test(`${value}`)).length > rest.length;

  const isFar = (value: number) => {
    const range = high - low;
    // −9 is often real, so it must lie well below a column with no negatives.
    if (value === -9) return low >= 0 && low - value > 3 * range && rest.length > 2;
    if (value < 0) return value < 2 * low && (low - value > range || (low >= 0 && value < -99));
    // A few values say little about how far their column reaches, unless the nines come again.
    const telling = rest.length >= 10 || values.indexOf(value) < values.lastIndexOf(value);
    return (
      !prices &&
      (telling || rest.length > 1) &&
      value > 2 * high &&
      value - high > (telling ? 3 : 8) * range
    );
  };
  return nines.reverse().filter((value) => {
    if (isFar(value)) return true;
    [low, high] = [Math.min(low, value), Math.max(high, value)];
  });
}
