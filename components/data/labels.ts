import { commonest, isAbsent, kindOf, readYesNo, simplify } from './cells/cell.js';
import { excerpt, fail } from './errors.js';
import type { Format } from './columns/format.js';
import { choice, note } from './notes.js';
import { CellValue } from './cells/number.js';
import type { Note } from './types.js';

const SUCCESS = /^(pass|succe|surviv|admit|accept|app?ro[vb]|bestanden|alive|w[io]n|on$|是)/;

/** The different labels among some cells. "absent" is one only where there is room for it. */
export function labelsIn(cells: (string | undefined)[]): string[] {
  const present = cells.filter((cell) => kindOf(cell) !== 'missing');
  const labels = [...new Set(present.map((cell) => simplify(cell!)))];
  return labels.length > 2 ? labels.filter((label) => !isAbsent(label)) : labels;
}

/** Numbers two words in the order in which they come. `recode` then settles which is 1. */
export function labelFormat(cells: string[]): Format | undefined {
  const keys = labelsIn(cells);
  if (keys.length > 2) return;
  const labels = keys.map((key) =>
    commonest(cells.filter((cell) => simplify(cell) === key))!.trim(),
  );
  return {
    kind: 'label',
    labels,
    parse(cell, into) {
      let index = labels.indexOf(cell);
      if (index < 0) index = keys.indexOf(simplify(cell));
      // In a sorted file the second label comes far down.
      if (index < 0 && keys.length < 2 && kindOf(cell) !== 'missing' && !isAbsent(cell)) {
        index = keys.push(simplify(cell)) - 1;
        labels.push(cell.trim());
      }
      return index >= 0 && into.set(index, index);
    },
  };
}

/** Whether `word`, rather than `other`, stands for 1: a yes or a success, or else the later in the alphabet. */
function isPositive(word: string, other: string): boolean {
  const parsed = new CellValue();
  const rank = (one: string, two: string) =>
    readYesNo(one, parsed) && !/^[a-z]$/.test(one)
      ? 2 * parsed.first - 1
      : +(SUCCESS.test(one) || two.endsWith(one));
  const lead = rank(word, other) - rank(other, word);
  return lead ? lead > 0 : word > other;
}

/** Turns a column of two labels into 0 and 1, in place, and says which is which. Probabilities stay. */
export function recode(y: Float64Array, words?: string[], positive?: string): Note | undefined {
  const [first] = y;
  const second = y.find((value) => value !== first) ?? NaN;
  const values = words ? [0, 1] : [first, second].sort((a, b) => a - b);
  const labels = words ?? values.map(String);
  if (words?.length === 1) throw fail('one-label', { label: excerpt(words[0]) });
  const areShares = values[0] >= 0 && values[1] <= 1 && !positive;
  if (!words && (areShares || !y.every((value) => values.includes(value)) || Number.isNaN(second)))
    return;

  const keys = labels.map(simplify);
  const one = positive
    ? keys.indexOf(simplify(positive))
    : +(!words || isPositive(keys[1], keys[0]));
  const [yes, no] = (one ? [labels[1], labels[0]] : labels).map((label) => excerpt(label));
  if (one < 0) throw fail('unknown-label', { label: excerpt(positive!), first: no, second: yes });
  y.forEach((value, i) => (y[i] = +(value === values[one])));
  return note('recoded', { yes, no }, [
    choice('other-label', { positiveLabel: labels[1 - one] }, { label: no }),
  ]);
}
