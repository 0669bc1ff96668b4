import { html } from 'lit';
import { contenders, effects, gain, names } from './contenders.js';
import { count, duration, spread, times } from './format.js';
import type { Result } from './programme.js';
import type { Timing } from './race.js';

const none = '–';

export const timeCell = (timing?: Timing): unknown =>
  timing ? html`${duration(timing.median)} <small>${spread(timing)}</small>` : none;

export const ratioCell = (ratio?: number): string => (ratio ? times(ratio) : none);

/** The first cell of each row is its heading. A narrow page scrolls the table, also by keyboard. */
export const table = (caption: string, header: string[], rows: unknown[][]) =>
  html`<div class="scroll" role="group" tabindex="0" aria-label=${caption}>
    <table>
      <caption>
        ${caption}
      </caption>
      <thead>
        <tr>
          ${header.map((title) => html`<th scope="col">${title}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ([title, ...cells]) =>
            html`<tr>
              <th scope="row">${title}</th>
              ${cells.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;

/** Every time behind some charts, with the three effects. */
export function numbers(caption: string, results: Result[]) {
  const header = [
    'Work',
    'Size',
    ...Object.values(contenders),
    'Algorithm',
    'Target',
    'SIMD',
    'Answers',
  ];
  const order = results.map(({ work }) => work);
  const rows = [...results]
    .sort((one, other) => order.indexOf(one.work) - order.indexOf(other.work))
    .map((result) => [
      html`${result.work} <small>${result.detail}</small>`,
      count(result.size),
      ...names.map((name) => timeCell(result.timings[name])),
      ...effects.map((effect) => ratioCell(gain(result, effect))),
      result.agrees ? 'agree' : html`<strong>differ</strong>`,
    ]);
  return html`<details>
    <summary>Every time, and the three effects in each</summary>
    ${rows.length ? table(`${caption}: the time of one call`, header, rows) : 'Not run yet.'}
  </details>`;
}
