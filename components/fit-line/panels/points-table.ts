import type { TemplateResult } from 'lit';
import { writeCsv } from '../../data/csv.js';
import { download } from '../../data/download.js';
import { isoDate } from '../../data/iso-date.js';
import { button, removeIcon } from '../../plot/controls.js';
import { numberField } from '../../plot/number-field.js';
import { pagedTable, type Paging } from '../../plot/table.js';
import { pointAt } from '../../scene/dataset.js';
import { featureSymbol } from '../features.js';
import { isHeldOut, type PointEditor } from '../interaction/point-editor.js';
import { withFeature } from '../interaction/point-moves.js';
import type { View } from '../view.js';

/** Squares of larger numbers, summed, would overflow. The sentence `type-coordinate` names it too. */
const largest = 1e100;

const titlesOf = ({ snapshot, titleOf, yTitle }: View): string[] => [
  ...snapshot.dataset.features.map((_, j) => titleOf(j)),
  yTitle,
];

function pointsFile(view: View): Promise<Blob> {
  const { features, y, xAreDates, yIsDate } = view.snapshot.dataset;
  const cell = (value: number, isDate: boolean) => (isDate ? isoDate(value) : value);
  return writeCsv(titlesOf(view), y.length, (i) => [
    ...features.map((column, j) => cell(column[i], xAreDates[j])),
    cell(y[i], yIsDate),
  ]);
}

/** The fields of one point, the last with a button that removes it. */
function fieldsOf(view: View, editor: PointEditor, index: number): unknown[] {
  const { say, snapshot, model } = view;
  const { dataset } = snapshot;
  const number = index + 1;
  const point = pointAt(dataset, index);
  const bounded = {
    allows: (value: number) => Math.abs(value) <= largest,
    problem: say('type-coordinate'),
  };
  const probability = {
    allows: (value: number) => value >= 0 && value <= 1,
    problem: say('type-probability'),
  };
  const xFields = point.x.map((value, j) =>
    numberField(view, {
      name: 'x',
      label: say('point-value', { name: featureSymbol(snapshot, j), number }),
      value,
      isDate: dataset.xAreDates[j],
      ...bounded,
      set: (to) => editor.move(view, index, withFeature(point, j, to)),
    }),
  );
  const yField = numberField(view, {
    name: 'y',
    label: say('point-value', { name: 'y', number }),
    value: point.y,
    isDate: dataset.yIsDate,
    ...(model.logistic ? probability : bounded),
    set: (y) => editor.move(view, index, { ...point, y }),
  });
  const remove = button({
    name: 'remove-point',
    label: say('remove-point', { number }),
    icon: removeIcon,
    act: () => editor.remove(view, index),
  });
  return [...xFields, [yField, remove]];
}

/** The points, as fields where there is an editor. Test points that were given apart come last. */
export function pointsTable(view: View, paging: Paging, editor?: PointEditor): TemplateResult {
  const { say, numbers, snapshot } = view;
  const { dataset, test, trainingRows } = snapshot;
  const count = dataset.y.length;
  const apart = trainingRows ? undefined : test;
  const row = (index: number) => {
    const isOwn = index < count;
    const { x, y } = isOwn ? pointAt(dataset, index) : pointAt(apart!, index - count);
    const number = numbers.short(index + 1);
    return [
      isOwn && !isHeldOut(snapshot, index) ? number : say('test-row', { number }),
      ...(editor && isOwn
        ? fieldsOf(view, editor, index)
        : [...x.map(view.writeX), view.writeY(y)]),
    ];
  };
  return pagedTable(say, {
    name: 'points-table',
    label: say('points-table'),
    columns: [say('point'), ...titlesOf(view)],
    count: count + (apart?.y.length ?? 0),
    row,
    ...paging,
    actions: button({
      name: 'download',
      label: say('download-csv'),
      act: () => download(pointsFile(view), 'points.csv'),
    }),
  });
}
