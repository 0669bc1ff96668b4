import { commonest, isNumber, isValue, isWord, kindOf, readYesNo } from '../cells/cell.js';
import type { CellKind } from '../cells/cell.js';
import { dateFormat, dateInDisguise } from './date-format.js';
import { excerpt, fail } from '../errors.js';
import { note } from '../notes.js';
import { labelFormat } from '../labels.js';
import { readNumber } from '../cells/number.js';
import { periodFormat } from './period-format.js';
import { timeFormat } from './time-format.js';
import type { Format, ColumnTop } from './format.js';

/** `binary` says that the column may hold any two words. */
export function formatOf(kind: CellKind, sample: ColumnTop, binary: boolean): Format {
  const { title, cells } = sample;
  const labels = binary && isWord(kind) && labelFormat(cells);
  if (labels) return labels;
  const periods = (kind === 'text' || kind === 'date') && periodFormat(sample);
  if (periods) return periods;
  if (kind === 'yes-no') {
    if (!binary) sample.notes.push(note('yes-and-no', { column: title }));
    return { kind: 'label', parse: readYesNo };
  }
  if (kind === 'text') {
    // Words may outnumber the values, as in a column with many an "absent".
    const found = commonest(cells.map(kindOf).filter(isValue));
    if (!found) throw fail('text-column', { column: title, cell: excerpt(cells[0] ?? '') });
    kind = found;
  }
  const alike = { ...sample, cells: cells.filter((cell) => kindOf(cell) === kind) };
  if (!isNumber(kind)) return (kind === 'time' ? timeFormat : dateFormat)(alike);
  return dateInDisguise(alike) ?? { kind: 'number', parse: readNumber };
}
