// The curve in words and numbers.
import { minIndex } from 'd3-array';
import { html } from 'lit';
import { note } from '../element/notes.js';
import { pagedTable, type Paging } from '../plot/table.js';
import type { Plot, View } from './view.js';

/** More series than this do not fit in a header. The table has them all. */
const mostListed = 3;

const written = (
  { say, numbers, settings }: View,
  value: number | undefined,
  digits?: number,
): string =>
  Number.isNaN(value ?? NaN)
    ? say(settings.of === 'steps' ? 'curve-not-converged' : 'curve-no-value')
    : numbers.short(value!, digits);

const position = ({ numbers }: View, { name, value }: Plot) => `${name} = ${numbers.short(value)}`;

function listed(view: View, { curves: { series }, marks }: Plot) {
  // A lower degree has no such weight.
  const present = series
    .map((one, place) => ({ ...one, value: marks[place][1] }))
    .filter(({ value }) => view.settings.of !== 'parameters' || !Number.isNaN(value));
  return (present.length > mostListed ? [] : present).map(({ name, className, value }) => ({
    className,
    text: `${name}${Number.isNaN(value) ? ':' : ' ='} ${written(view, value)}`,
  }));
}

export const readouts = (view: View, plot: Plot): unknown =>
  html`<span class="readout position">${position(view, plot)}</span>${listed(view, plot).map(
      ({ className, text }) => html`<span class="readout series ${className}">${text}</span>`,
    )}`;

/** What a screen reader hears as the handle moves. */
export const valueText = (view: View, plot: Plot): string =>
  [position(view, plot), ...listed(view, plot).map(({ text }) => text)].join(', ');

/** What is drawn, and where the last curve is lowest: that is the test loss, where there is one. */
export function describe(view: View, { curves: { x, y, series }, name, stops }: Plot): string {
  const { say, settings, numbers } = view;
  const what = say('curve-of', { y: y.title, x: x.title });
  const curve = series.at(-1);
  const lowest = curve && stops && settings.of !== 'parameters' ? minIndex(curve.ys) : -1;
  if (lowest < 0) return what;
  const at = `${name} = ${numbers.precise(curve!.xs[lowest], 4)}`;
  const value = written(view, curve!.ys[lowest]);
  return `${what} ${say('curve-lowest', { name: curve!.name, value, at })}`;
}

/** Why a part of the curve is missing. */
export function gapNote({ say, numbers }: View, { name, inexact = [], stops = [] }: Plot): unknown {
  const all = inexact.map((value) => numbers.precise(value, 4));
  const isUnbroken = stops.indexOf(inexact.at(-1)!) - stops.indexOf(inexact[0]) < all.length;
  const values = isUnbroken && all.length > 2 ? `${all[0]}–${all.at(-1)}` : all.join(', ');
  return note(all.length > 0 && say('curve-inexact', { name, values }));
}

export function valuesTable(view: View, plot: Plot, paging: Paging): unknown {
  const { say, numbers } = view;
  const { series, at } = plot.curves;
  const { stops, value } = plot;
  const cell = (row: number, place: number) => (at ? at(place, row) : series[place].ys[row]);
  return pagedTable(say, {
    name: 'curve-table',
    label: say('curve-table'),
    columns: [plot.name, ...series.map(({ name }) => name)],
    count: stops?.length ?? plot.last + 1,
    row: (row) => [
      numbers.precise(stops?.[row] ?? row, 4),
      ...series.map((_, place) => written(view, cell(row, place), 6)),
    ],
    current: stops ? stops.indexOf(value) : value,
    ...paging,
  });
}
