import { html, type TemplateResult } from 'lit';
import type { commonText } from '../text/en/common.js';
import type { Say } from '../text/locale.js';
import { button } from './controls.js';
import type { Paging } from './pager.js';

export const pageSize = 10;

export interface Table extends Partial<Paging> {
  name: string;
  label: string;
  columns: unknown[];
  count: number;
  /** The cells of one row; the first is its heading. */
  row(index: number): unknown[];
  footer?: unknown[];
  /** A row to highlight. */
  current?: number;
  /** Controls to put under the table. */
  actions?: unknown;
}

/** More columns would wrap into a heap, so such a table scrolls. */
const mostWrappedColumns = 8;

const isText = (cell: unknown) => typeof cell === 'string';

/** A table of any length, one page at a time. */
export function pagedTable(table: Table, say: Say<typeof commonText>): TemplateResult {
  const { count, turn } = table;
  const around = Math.max(Math.min(table.around ?? 0, count - 1), 0);
  const first = around - (around % pageSize);
  const end = Math.min(first + pageSize, count);
  const turner = (name: 'earlier-rows' | 'later-rows', icon: string, to: number) =>
    button({ name, label: say(name), icon, disabled: to < 0 || to >= count, act: () => turn!(to) });
  const { columns, footer } = table;
  const rows = Array.from({ length: end - first }, (_, offset) => table.row(first + offset));
  const all = [columns, ...rows, ...(footer ? [footer] : [])];
  // A row of text wraps where it is too wide, so that no number is cut. Each cell makes room for
  // its whole column, so that all rows wrap alike. A changed `display` can drop the implicit roles.
  const wraps = columns.length <= mostWrappedColumns && all.flat().every(isText);
  const wholeColumns = columns.map((_, at) => (wraps ? all.map((row) => row[at]).join('\n') : ''));
  const heading = (cell: unknown, at: number, scope: 'row' | 'col') =>
    html`<th
      scope=${scope}
      role=${scope === 'row' ? 'rowheader' : 'columnheader'}
      data-column=${wholeColumns[at]}
    >
      ${cell}
    </th>`;
  const cells = (row: unknown[]) =>
    row.map((cell, at) =>
      at
        ? html`<td role="cell" data-column=${wholeColumns[at]}>${cell}</td>`
        : heading(cell, at, 'row'),
    );
  return html`<div class="scroll" role="group" tabindex="0" aria-label=${table.label}>
      <table class="${table.name} ${wraps ? 'wraps' : ''}" part="table" dir="ltr">
        <thead>
          <tr role="row">
            ${columns.map((column, at) => heading(column, at, 'col'))}
          </tr>
        </thead>
        <tbody>
          ${rows.map(
            (row, offset) =>
              html`<tr role="row" aria-current=${first + offset === table.current}>
                ${cells(row)}
              </tr>`,
          )}
        </tbody>
        ${
          footer &&
          html`<tfoot>
            <tr role="row">
              ${cells(footer)}
            </tr>
          </tfoot>`
        }
      </table>
    </div>
    <div class="row">
      ${table.actions}
      ${
        turn && count > pageSize
          ? html`<span class="end quiet"
                >${say('rows-shown', { first: first + 1, last: end, count })}</span
              >
              ${turner('earlier-rows', 'M10 3 5 8l5 5', first - pageSize)}
              ${turner('later-rows', 'm6 3 5 5-5 5', end)}`
          : ''
      }
    </div>`;
}
