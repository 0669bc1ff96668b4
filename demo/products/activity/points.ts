import { isoDate } from '../../../components/data/iso-date.js';
import type { Points } from '../../../components/index.js';
import type { View } from './format.js';
import { tree, type Tree } from './tree.js';

export const dataText = ({ x, y }: Points): string =>
  Array.from(x, (value, index) => `${value},${y[index]}`).join(' ');

/** A view's own points as they are read, or none where `data` is not a plain list of pairs. */
export function rowsOf({ attributes: { data = '' }, dates, yDates }: View): string[][] {
  const rows = (data.match(/\S+/g) ?? []).map((pair) => pair.split(','));
  if (rows.some((row) => row.length !== 2 || !row[0] || !Number.isFinite(+row[0]))) return [];
  return rows.map(([x, y]) => [dates ? isoDate(+x) : x, yDates ? isoDate(+y) : y]);
}

/** The header always starts with x and y, so that no label can be mistaken for a row of data. */
export function pointsTable({ attributes }: View, rows: string[][]): Tree {
  const row = (tag: string, cells: string[]) =>
    tree(
      'tr',
      {},
      cells.map((cell) => tree(tag, {}, [cell])),
    );
  const header = ['x', 'y'].map((axis) => {
    const label = attributes[`${axis}-label`];
    return label ? `${axis} (${label})` : axis;
  });
  const body = rows.map((cells) => row('td', cells));
  return tree('table', {}, [tree('thead', {}, [row('th', header)]), tree('tbody', {}, body)]);
}
