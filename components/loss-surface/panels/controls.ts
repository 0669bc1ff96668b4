import { html, type TemplateResult } from 'lit';
import { buttonRow } from '../../plot/button-row.js';
import { button, select } from '../../plot/controls.js';
import { numberField } from '../../plot/number-field.js';
import {
  draggablePoints,
  movePoint,
  type DraggablePoint,
} from '../interaction/draggable-points.js';
import type { SurfaceGestures } from '../interaction/gestures.js';
import { othersNames, viewNames, type Others, type ViewName } from '../schema.js';
import type { View } from '../view.js';

const lens = 'M2.5 7a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M10.4 10.4 14 14M5 7h4';

const zoomIcons = [
  ['reset-view', 0, 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10'],
  ['zoom-out', -1, lens],
  ['zoom-in', 1, `${lens}M7 5v4`],
] as const;

export const zoomButtons = ({ say }: View, gestures: SurfaceGestures, moved: boolean): unknown =>
  zoomIcons.map(([name, way, icon]) => {
    const act = () => gestures.zoom(way);
    return button({ name, label: say(name), icon, disabled: !way && !moved, act });
  });

/** A field or a button for everything that is otherwise a drag. */
export function valuesPanel(view: View, gestures: SurfaceGestures): TemplateResult {
  const { snapshot, say } = view;
  const draggables = view.isLocked ? [] : draggablePoints(view);
  const arrows = [
    ['view-left', -1, 0, 'M10 3 5 8l5 5'],
    ['view-right', 1, 0, 'm6 3 5 5-5 5'],
    ['view-up', 0, 1, 'm3 10 5-5 5 5'],
    ['view-down', 0, -1, 'm3 6 5 5 5-5'],
  ] as const;
  const fields = ({ line, owner }: DraggablePoint) =>
    snapshot.symbols.order.map((name) => {
      const set = (value: number) => movePoint(view, owner, { ...line, [name]: value }, true);
      const field = { name, label: view.nameOf(name), value: line[name], digits: 6, set };
      return html`<label
        >${snapshot.symbols.of[name]}
        ${numberField(view, { ...field, disabled: snapshot.held.includes(name) })}</label
      >`;
    });
  const row = (point: DraggablePoint) =>
    html`<div class="row" role="group" aria-label=${point.label}>
      ${draggables.length > 1 ? point.label : ''} ${fields(point)}
    </div>`;
  return html`${draggables.map(row)}
  ${buttonRow(
    { className: 'row quiet', label: say('move-view'), dir: 'ltr' },
    arrows
      .slice(0, view.kind === 'slice' ? 2 : 4)
      .map(([name, right, up, icon]) =>
        button({ name, label: say(name), icon, act: () => gestures.step(right, up) }),
      ),
  )}`;
}

export const viewSwitch = ({ say, kind }: View, choose: (name: ViewName) => void): TemplateResult =>
  buttonRow(
    { className: 'row views', label: say('views'), part: 'views' },
    viewNames.map((name) =>
      button({
        name: `view-${name}`,
        label: say(`view-${name}`),
        pressed: name === kind,
        act: () => choose(name),
      }),
    ),
  );

/** A picker for each axis, and one for what is done with the other parameters. */
export function axisPickers(
  { snapshot, section, settings, say }: View,
  chooseAxes: (axes: string) => void,
  chooseOthers: (others: Others) => void,
): TemplateResult {
  const { symbols, names, held, descents } = snapshot;
  const { axes, isWhole } = section.basis;
  const options = symbols.order.map((name): [string, string] => [name, symbols.of[name]]);
  // No parameter's name is empty.
  if ((descents.length && names.length - held.length > 2) || !axes.length)
    options.push(['', say('axes-path')]);
  const picker = (axis: number) =>
    select(say(axis ? 'axis-up' : 'axis-across'), options, axes[axis] ?? '', (name) => {
      // The parameter that the other axis has changes places with this one.
      const other = [axes[1 - axis], axes[axis], ...names].find((one) => one && one !== name);
      chooseAxes(name ? (axis ? `${other} ${name}` : `${name} ${other}`) : 'path');
    });
  const ways = othersNames.map((name) => [name, say(`others-${name}`)] as const);
  return html`<div class="row axes-pickers" part="axis-pickers">
    ${picker(0)} ${picker(1)}
    ${axes.length && !isWhole ? select(say('others'), ways, settings.others, chooseOthers) : ''}
  </div>`;
}
