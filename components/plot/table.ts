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

const cells = ([heading, ...rest]: unknown[]) =>
  html`<th scope="row">${heading}</th>
    ${rest.map((cell) => html`<td>${cell}</td>`)}`;

/** A table of any length, one page at a time. */
export function pagedTable(table: Table, say: Say<typeof commonText>): TemplateResult {
  const { count, turn } = table;
  const around = Math.max(Math.min(table.around ?? 0, count - 1), 0);
  const first = around - (around % pageSize);
  const end = Math.min(first + pageSize, count);
  const turner = (name: 'earlier-rows' | 'later-rows', icon: string, to: number) =>
    button({ name, label: say(name), icon, disabled: to < 0 || to >= count, act: () => turn!(to) });
  return html`<div class="scroll" role="group" tabindex="0" aria-label=${table.label}>
      <table class=${table.name} part="table" dir="ltr">
        <thead>
          <tr>
            ${table.columns.map((column) => html`<th scope="col">${column}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${Array.from(
            { length: end - first },
            (_, offset) =>
              html`<tr aria-current=${first + offset === table.current}>
                ${cells(table.row(first + offset))}
              </tr>`,
          )}
        </tbody>
        ${
          table.footer &&
          html`<tfoot>
            <tr>
              ${cells(table.footer)}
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
