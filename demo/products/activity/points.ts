import { isoDate } from '../../../components/data/iso-date.js';
import type { View } from './format.js';
import { tree, type Tree } from './tree.js';

/** One point after another, with y last. */
export const dataText = (features: Float64Array[], y: Float64Array): string =>
  Array.from(y, (value, row) => [...features.map((column) => column[row]), value].join()).join(' ');

/** The cells of `data`, or none where it is not a plain list of rows of numbers. */
function cellsOf({ attributes: { data = '' } }: View): string[][] {
  const rows = (data.match(/\S+/g) ?? []).map((row) => row.split(','));
  const width = Math.max(rows[0]?.length ?? 0, 2);
  const isNumber = (cell: string) => cell !== '' && Number.isFinite(+cell);
  return rows.every((row) => row.length === width && row.every(isNumber)) ? rows : [];
}

/** A view's own points as they are read. */
export function rowsOf(view: View): string[][] {
  const { dates, yDates, features } = view;
  const isDate = (column: number, width: number) =>
    column === width - 1 ? yDates : width > 2 ? features?.[column]?.dates : dates;
  return cellsOf(view).map((row) =>
    row.map((cell, column) => (isDate(column, row.length) ? isoDate(+cell) : cell)),
  );
}

/** `data` for an element. Only its JSON form can give several features their titles. */
export function titledData(view: View): string | undefined {
  const rows = view.features ? cellsOf(view) : [];
  if (!rows.length) return view.attributes.data;
  const x = rows[0].map((_, column) => rows.map((row) => +row[column]));
  return JSON.stringify({ y: x.pop(), x, xLabels: view.features!.map(({ label }) => label) });
}

/** Every title of the header has a letter, so that none is mistaken for data or for a position. */
function headerOf({ attributes, features }: View, width: number): string[] {
  const titled = (name: string, label?: string) => (label ? `${name} (${label})` : name);
  const y = titled('y', attributes['y-label']);
  if (width === 2) return [titled('x', attributes['x-label']), y];
  const labels = Array.from({ length: width - 1 }, (_, index) => features?.[index]?.label ?? '');
  return [
    ...labels.map((label, j) => (/^\p{L}/u.test(label) ? label : titled(`x${j + 1}`, label))),
    y,
  ];
}

export function pointsTable(view: View, rows: string[][]): Tree {
  const row = (tag: string, cells: string[]) =>
    tree(
      'tr',
      {},
      cells.map((cell) => tree(tag, {}, [cell])),
    );
  const header = row('th', headerOf(view, rows[0].length));
  const body = rows.map((cells) => row('td', cells));
  return tree('table', {}, [tree('thead', {}, [header]), tree('tbody', {}, body)]);
}
