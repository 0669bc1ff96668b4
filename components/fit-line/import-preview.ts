import { extent } from 'd3-array';
import { html, type TemplateResult } from 'lit';
import type { Dataset } from '../data/types.js';
import { pagedTable } from '../plot/table.js';
import type { commonText } from '../text/en/common.js';
import type { importText } from '../text/en/import.js';
import type { Say } from '../text/locale.js';
import type { Numbers } from '../text/numbers.js';

/** Enough to see how numbers and dates were read. */
const rowsShown = 5;
/** The plot is a grid of this many places each way, with at most one dot in each. */
const places = 80;

interface Sketch {
  path: string;
  ends: { x: number[]; y: number[] };
}

const sketches = new WeakMap<Dataset, Sketch>();

/** Every point is looked at, since a single stray one is what the plot is there to show. */
function sketchOf({ x, y }: Dataset): Sketch {
  const ends = { x: extent(x) as number[], y: extent(y) as number[] };
  const place = (value: number, ends: number[]) =>
    ends[1] > ends[0]
      ? Math.round(((value - ends[0]) / (ends[1] - ends[0])) * (places - 1))
      : places / 2;
  const taken = new Uint8Array(places * places);
  for (let i = 0; i < x.length; i++) taken[place(x[i], ends.x) * places + place(y[i], ends.y)] = 1;
  let path = '';
  taken.forEach((dot, at) => {
    if (dot) path += `M${Math.floor(at / places)} ${places - 1 - (at % places)}h0`;
  });
  return { path, ends };
}

/** The first points as they were read, beside a small plot of them all. */
export function importPreview(
  dataset: Dataset,
  say: Say<typeof commonText & typeof importText>,
  numbers: Numbers,
): TemplateResult {
  if (!sketches.has(dataset)) sketches.set(dataset, sketchOf(dataset));
  const { path, ends } = sketches.get(dataset)!;
  const write = (axis: 'x' | 'y', value: number) =>
    dataset[`${axis}IsDate`]
      ? numbers.date(value, { dateStyle: 'medium', timeStyle: value % 1 ? 'short' : undefined })
      : numbers.short(value, 10);
  const [[left, right], [bottom, top]] = (['x', 'y'] as const).map((axis) =>
    ends[axis].map((value) => write(axis, value)),
  );
  const table = {
    name: 'understood-table',
    label: say('understood-table'),
    columns: ['x', 'y'],
    count: Math.min(dataset.y.length, rowsShown),
    row: (index: number) => [write('x', dataset.x[index]), write('y', dataset.y[index])],
  };
  return html`<p>${say('understood-plot', { left, right, bottom, top })}</p>
    <div class="understood">
      <div>${pagedTable(say, table)}</div>
      <svg
        class="sketch"
        viewBox="-4 -4 ${places + 7} ${places + 7}"
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        <path d=${path} vector-effect="non-scaling-stroke" />
      </svg>
    </div>`;
}
