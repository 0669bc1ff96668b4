import { html, type TemplateResult } from 'lit';
import { excerpt } from '../../data/errors.js';
import { pacer } from '../../data/pace.js';
import { pagedTable } from '../../plot/table.js';
import type { ShownData } from '../../scene/dataset.js';
import type { commonText } from '../../text/en/common.js';
import type { importText } from '../../text/en/import.js';
import type { Say } from '../../text/locale.js';
import type { Numbers } from '../../text/numbers.js';

export type ImportSay = Say<typeof commonText & typeof importText>;

/** Enough to see how numbers and dates were read. */
const rowsShown = 5;
/** A plot is a grid of this many places each way, with at most one dot in each. */
const places = 80;

/** A cell or a name, cut to what a narrow column can show. */
export const shortened = (cell: string): string => excerpt(cell, 24);

/** What was read, with the least and the greatest of each column (y last), and y plotted against each feature. */
export interface Understood {
  dataset: ShownData;
  ends: number[][];
  paths: string[];
}

/** A column's least and greatest value, and the place of each value between them. */
function placed(values: Float64Array): { ends: number[]; at: Uint8Array } {
  let [least, greatest] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    least = Math.min(least, values[i]);
    greatest = Math.max(greatest, values[i]);
  }
  const at = new Uint8Array(values.length).fill(places / 2);
  if (greatest > least)
    for (let i = 0; i < at.length; i++)
      at[i] = Math.round(((values[i] - least) / (greatest - least)) * (places - 1));
  return { ends: [least, greatest], at };
}

function dotsAt(across: Uint8Array, up: Uint8Array): string {
  const taken = new Uint8Array(places * places);
  for (let i = 0; i < up.length; i++) taken[across[i] * places + up[i]] = 1;
  let path = '';
  taken.forEach((dot, at) => {
    if (dot) path += `M${Math.floor(at / places)} ${places - 1 - (at % places)}h0`;
  });
  return path;
}

/** Every point is looked at, since a single stray one is what the plots are there to show. */
export async function sketched(dataset: ShownData, signal: AbortSignal): Promise<Understood> {
  const pause = pacer(signal);
  const y = placed(dataset.y);
  const [ends, paths]: [number[][], string[]] = [[], []];
  for (const feature of dataset.features) {
    await pause();
    const x = placed(feature);
    ends.push(x.ends);
    paths.push(dotsAt(x.at, y.at));
  }
  return { dataset, ends: [...ends, y.ends], paths };
}

const sketch = (path: string) =>
  html`<svg
    class="sketch"
    viewBox="-4 -4 ${places + 7} ${places + 7}"
    preserveAspectRatio="none"
    aria-hidden="true"
  >
    <path d=${path} vector-effect="non-scaling-stroke" />
  </svg>`;

/** The first points as they were read, with a small plot of them all for each feature. */
export function importPreview(
  { dataset, ends, paths }: Understood,
  say: ImportSay,
  numbers: Numbers,
): TemplateResult {
  const columns = [...dataset.features, dataset.y];
  const areDates = [...dataset.xAreDates, dataset.yIsDate];
  const write = (value: number, column: number) =>
    areDates[column]
      ? numbers.date(value, { dateStyle: 'medium', timeStyle: value % 1 ? 'short' : undefined })
      : numbers.short(value, 10);
  const spans = ends.map((pair, column) => pair.map((value) => write(value, column)));
  const [bottom, top] = spans.at(-1)!;
  const table = (names: string[]) =>
    pagedTable(say, {
      name: 'understood-table',
      label: say('understood-table'),
      columns: [...names, 'y'],
      count: Math.min(dataset.y.length, rowsShown),
      row: (index) => columns.map((values, column) => write(values[index], column)),
    });
  if (paths.length === 1) {
    const [left, right] = spans[0];
    return html`<p>${say('understood-plot', { left, right, bottom, top })}</p>
      <div class="understood">
        <div>${table(['x'])}</div>
        ${sketch(paths[0])}
      </div>`;
  }
  const names = dataset.xLabels.map((label, j) => shortened(label) || `x${j + 1}`);
  return html`<p>${say('understood-plots', { bottom, top })}</p>
    <div class="sketches">
      ${paths.map((path, j) => {
        const [left, right] = spans[j];
        return html`<div>
          ${sketch(path)}
          <p><bdi>${names[j]}</bdi></p>
          <p class="quiet">${say('understood-span', { left, right })}</p>
        </div>`;
      })}
    </div>
    <div>${table(names)}</div>`;
}
