// A log-log chart of the time for each point, against how many there are.
import { html, svg } from 'lit';
import type { Name } from './cases.js';
import { contenders, names, verdict } from './contenders.js';
import { duration } from './format.js';
import type { Result } from './programme.js';

const box = { width: 300, height: 250, left: 46, right: 286, top: 10, bottom: 210 };

/** Shapes tell the contenders apart where colour does not. */
const marks: Record<Name, string> = {
  plain: 'm-2.6-2.6h5.2v5.2h-5.2z',
  js: 'm0-3.8 3.6 6.2h-7.2z',
  wasm: 'm0-3.8 3.8 3.8-3.8 3.8-3.8-3.8z',
  simd: 'm-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0',
};

export const swatch = (name: Name) =>
  html`<svg class="swatch ${name}" viewBox="-13 -6 26 12" aria-hidden="true">
    <path class="line" d="M-13 0H13" />
    <path class="marks" d="M0 0${marks[name]}" />
  </svg>`;

export const legend = () =>
  html`<ul class="legend">
    ${names.map((name) => html`<li>${swatch(name)}${contenders[name]}</li>`)}
  </ul>`;

/** The powers of ten that hold some values, and a value's share of the way between them. */
function logScale(values: number[]) {
  const lo = Math.floor(Math.log10(Math.min(...values)) + 1e-9);
  const hi = Math.max(Math.ceil(Math.log10(Math.max(...values)) - 1e-9), lo + 1);
  return {
    ticks: Array.from({ length: hi - lo + 1 }, (_, step) => 10 ** (lo + step)),
    share: (value: number) => (Math.log10(value) - lo) / (hi - lo),
  };
}

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

export interface Chart {
  title: string;
  /** What the sizes count, and what one time is for. */
  unit: string;
  per: string;
  sizes: number[];
  results: Result[];
}

export function chart({ title, unit, per, sizes, results }: Chart) {
  const series = names.map((name) => ({
    name,
    dots: results.flatMap(({ size, visits, timings: { [name]: timing } }) => {
      const each = (ms: number) => ms / size / visits;
      return timing
        ? [{ size, low: each(timing.low), at: each(timing.median), high: each(timing.high) }]
        : [];
    }),
  }));
  const times = series.flatMap(({ dots }) => dots.flatMap(({ low, high }) => [low, high]));
  const [across, up] = [logScale(sizes), logScale(times.length ? times : [1e-7, 1e-4])];
  const x = (size: number) => box.left + (box.right - box.left) * across.share(size);
  const y = (ms: number) => box.bottom - (box.bottom - box.top) * up.share(ms);
  const summary = results.length ? verdict(results, unit) : 'Not run yet.';
  const minor = up.ticks.length > 5 ? [] : up.ticks.slice(1).flatMap((ms) => [ms / 2, ms / 5]);

  const lines = series.map(({ name, dots }) => {
    if (!dots.length) return '';
    const along = (key: 'low' | 'at' | 'high') =>
      dots.map((dot) => `${x(dot.size)},${y(dot[key])}`);
    return svg`<g class=${name}>
      <path class="band" d="M${[...along('low'), ...along('high').reverse()].join('L')}z" />
      <path class="line" d="M${along('at').join('L')}" />
      <path class="marks" d=${along('at')
        .map((at) => `M${at}${marks[name]}`)
        .join('')} />
    </g>`;
  });

  return html`<div class="chart">
    <h3>${title} <small>time per ${per}</small></h3>
    <svg viewBox="0 0 ${box.width} ${box.height}" role="img" aria-label="${title}. ${summary}">
      ${minor.map((ms) => svg`<path class="grid minor" d="M${box.left} ${y(ms)}H${box.right}" />`)}
      ${up.ticks.map(
        (ms) => svg`<path class="grid" d="M${box.left} ${y(ms)}H${box.right}" />
          <text x=${box.left - 7} y=${y(ms) + 4} text-anchor="end">${duration(ms)}</text>`,
      )}
      ${across.ticks.map(
        (size) => svg`<path class="grid" d="M${x(size)} ${box.bottom}v4" />
          <text x=${x(size)} y=${box.bottom + 18} text-anchor="middle">${compact.format(size)}</text>`,
      )}
      <text x=${(box.left + box.right) / 2} y=${box.height - 4} text-anchor="middle">${unit}</text>
      ${lines}
    </svg>
    <p>${summary}</p>
  </div>`;
}
