import { range } from 'd3-array';
import { html, type TemplateResult } from 'lit';
import type { commonText } from '../text/en/common.js';
import type { Say } from '../text/locale.js';
import { button } from './controls.js';

/** Rows on a page: few enough that the plot stays in view above them. */
export const pageSize = 10;

export interface Paging {
  /** The page on show is the one that holds this row. */
  around: number;
  /** The reader turned to the page that starts at this row. */
  turn(first: number): void;
}

/** Remembers which page of a table the reader is on. */
export function pager(host: { invalidate(): void }): Paging {
  const turn = (first: number) => {
    paging.around = first;
    host.invalidate();
  };
  const paging = { around: 0, turn };
  return paging;
}

/** The rows of the page that holds row `around`, or of the last. */
export function pageOf(count: number, around = 0): number[] {
  const first = Math.floor(Math.max(Math.min(around, count - 1), 0) / pageSize) * pageSize;
  return range(first, Math.min(first + pageSize, count));
}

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

/** A table of any length, one page at a time. One that is too wide scrolls sideways. */
export function pagedTable(say: Say<typeof commonText>, table: Table): TemplateResult {
  const { count, turn } = table;
  const page = pageOf(count, table.around);
  const [first, end] = [page[0], page[0] + page.length];
  const turner = (name: 'earlier-rows' | 'later-rows', icon: string, to: number) =>
    button({ name, label: say(name), icon, disabled: to < 0 || to >= count, act: () => turn!(to) });
  const { columns, footer } = table;
  const cells = (row: unknown[]) =>
    row.map((cell, at) => (at ? html`<td>${cell}</td>` : html`<th scope="row">${cell}</th>`));
  return html`<div class="scroll" role="group" tabindex="0" aria-label=${table.label}>
      <table class=${table.name} part="table" dir="ltr">
        <thead>
          <tr>
            ${columns.map((column) => html`<th scope="col">${column}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${page.map(
            (index) =>
              html`<tr aria-current=${index === table.current}>
                ${cells(table.row(index))}
              </tr>`,
          )}
        </tbody>
        ${
          footer &&
          html`<tfoot>
            <tr>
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
          ? html`<span class="row end"
              ><span class="quiet"
                >${say('rows-shown', { first: first + 1, last: end, count })}</span
              >
              ${turner('earlier-rows', 'M10 3 5 8l5 5', first - pageSize)}
              ${turner('later-rows', 'm6 3 5 5-5 5', end)}</span
            >`
          : ''
      }
    </div>`;
}
