import { html, type TemplateResult } from 'lit';
import { writeCsv } from '../data/csv.js';
import { isoDate } from '../data/inline.js';
import { button, download, removeIcon } from '../plot/controls.js';
import { pagedTable, type Paging } from '../plot/table.js';
import { field } from './panels.js';
import type { PointEditor } from './point-editor.js';
import type { View } from './view.js';

/** Squares of larger numbers, summed, would overflow. The sentence `type-coordinate` names it too. */
const largest = 1e100;

function pointsFile({ snapshot, titles }: View): Promise<Blob> {
  const { x, y, xIsDate, yIsDate } = snapshot.dataset;
  const cell = (value: number, isDate?: boolean) => (isDate ? isoDate(value) : value);
  return writeCsv([titles.x, titles.y], x.length, (i) => [
    cell(x[i], xIsDate),
    cell(y[i], yIsDate),
  ]);
}

/** The points, as fields where there is an editor. */
export function pointsTable(view: View, paging: Paging, editor?: PointEditor): TemplateResult {
  const { say, titles, numbers } = view;
  const { x, y, xIsDate, yIsDate } = view.snapshot.dataset;
  const logistic = view.model.logistic;
  const bounded = {
    allows: (value: number) => Math.abs(value) <= largest,
    problem: say('type-coordinate'),
  };
  const row = (index: number) => {
    const number = index + 1;
    if (!editor) return [numbers.short(number), view.writeX(x[index]), view.writeY(y[index])];
    const xField = field(view, {
      name: 'x',
      label: say('point-x', { number }),
      value: x[index],
      isDate: xIsDate,
      ...bounded,
      set: (value) => editor.move(view, index, value, y[index]),
    });
    return [
      numbers.short(number),
      xField,
      html`${field(view, {
        name: 'y',
        label: say('point-y', { number }),
        value: y[index],
        isDate: yIsDate,
        ...bounded,
        ...(logistic && {
          allows: (v: number) => v >= 0 && v <= 1,
          problem: say('type-probability'),
        }),
        set: (value) => editor.move(view, index, x[index], value),
      })}${button({
        name: 'remove-point',
        label: say('remove-point', { number }),
        icon: removeIcon,
        act: () => editor.remove(view, index),
      })}`,
    ];
  };
  return pagedTable(
    {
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
    },
    say,
  );
}
