import type { TemplateResult } from 'lit';
import { writeCsv } from '../data/csv.js';
import { download } from '../data/download.js';
import { isoDate } from '../data/iso-date.js';
import { button, removeIcon } from '../plot/controls.js';
import { numberField } from '../plot/number-field.js';
import { pagedTable, type Paging } from '../plot/table.js';
import type { PointEditor } from './point-editor.js';
import type { View } from './view.js';

/** Squares of larger numbers, summed, would overflow. The sentence `type-coordinate` names it too. */
const largest = 1e100;

function pointsFile({ snapshot, titles }: View): Promise<Blob> {
  const {
    features: [x],
    y,
    xIsDate,
    yIsDate,
  } = snapshot.dataset;
  const cell = (value: number, isDate?: boolean) => (isDate ? isoDate(value) : value);
  return writeCsv([titles.x, titles.y], x.length, (i) => [
    cell(x[i], xIsDate),
    cell(y[i], yIsDate),
  ]);
}

/** The points, as fields where there is an editor. */
export function pointsTable(view: View, paging: Paging, editor?: PointEditor): TemplateResult {
  const { say, titles, numbers } = view;
  const { dataset, model } = view.snapshot;
  const {
    features: [x],
    y,
  } = dataset;
  const bounded = {
    allows: (value: number) => Math.abs(value) <= largest,
    problem: say('type-coordinate'),
  };
  const probability = {
    allows: (value: number) => value >= 0 && value <= 1,
    problem: say('type-probability'),
  };
  const row = (index: number) => {
    const number = index + 1;
    const point = { x: x[index], y: y[index] };
    if (!editor) return [numbers.short(number), view.writeX(point.x), view.writeY(point.y)];
    const field = (name: 'x' | 'y') =>
      numberField(view, {
        name,
        label: say(`point-${name}`, { number }),
        value: point[name],
        isDate: dataset[`${name}IsDate`],
        ...(name === 'y' && model.logistic ? probability : bounded),
        set: (value) => editor.move(view, index, { ...point, [name]: value }),
      });
    const label = say('remove-point', { number });
    const remove = button({
      name: 'remove-point',
      label,
      icon: removeIcon,
      act: () => editor.remove(view, index),
    });
    return [numbers.short(number), field('x'), [field('y'), remove]];
  };
  return pagedTable(say, {
    name: 'points-table',
    label: say('points-table'),
    columns: [say('point'), titles.x, titles.y],
    count: x.length,
    row,
    ...paging,
    actions: button({
      name: 'download',
      label: say('download-csv'),
      act: () => download(pointsFile(view), 'points.csv'),
    }),
  });
}
