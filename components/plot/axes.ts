import { tickStep, ticks } from 'd3-array';
import { svg, type TemplateResult } from 'lit';
import type { Range } from '../engine/types.js';
import { Memo } from '../scene/memo.js';
import type { Numbers } from '../text/numbers.js';
import { Plane, span, type Box } from './plane.js';
import type { Size } from './viewport.js';

export interface Tick {
  value: number;
  label: string;
}

/** Picks about `count` ticks for a range. */
export type Ticker = (range: Range, count: number, numbers: Numbers) => Tick[];

export interface Axis {
  range: Range;
  title: string;
  ticker?: Ticker;
}

export interface Axes {
  plane: Plane;
  /** Faint lines across the plane at each tick. */
  grid: TemplateResult;
  /** Axis lines, ticks and titles. */
  frame: TemplateResult;
}

export const roundTicks: Ticker = ([lo, hi], count, numbers) => {
  let values = ticks(lo, hi, count);
  // One tick gives no scale. Of the next finer ones, the outer two have the most room.
  if (values.length < 2 && count >= 2)
    values = ticks(lo, hi, (count *= 2)).filter((_, i, all) => !i || i === all.length - 1);
  const [step, largest] = [tickStep(lo, hi, count), Math.max(...values.map(Math.abs))];
  return values.map((value) => ({ value, label: numbers.fixed(value, step, largest) }));
};

/** In ems: Han characters are square, and a few letters nearly so. */
const signWidth = (sign: string): number =>
  sign > '\u2e80' ? 1 : sign === 'm' || sign === 'M' || sign === 'W' ? 0.9 : 0.6;

/** An estimate, since measuring would force a layout. */
export function textWidth(text: string, fontSize: number): number {
  let width = 0;
  for (const sign of text) width += signWidth(sign);
  return width * fontSize;
}

const widest = (marks: Tick[], fontSize: number): number =>
  Math.max(0, ...marks.map(({ label }) => textWidth(label, fontSize)));

export function shorten(text: string, room: number, fontSize: number): string {
  const share = (1.12 * room) / textWidth(text, fontSize);
  return share < 1 ? `${text.slice(0, text.length * share - 1)}…` : text;
}

/** Below this many ems of height, rows for the titles would leave the plot less than half. */
const compactBelow = 11;
/** Below this many, they would leave too little even to spare a title from being cut. */
const alwaysCompactBelow = 8;

/** Lays two axes out in a plot, with margins and tick counts that leave every label clear. */
export function layOutAxes(size: Size, x: Axis, y: Axis, numbers: Numbers): Axes {
  const em = size.fontSize;
  // A compact plot has its y title inside, and its x title at the end of the row of ticks.
  const shortTitle = shorten(x.title, size.width / 4, em);
  const compact = size.height < (shortTitle === x.title ? compactBelow : alwaysCompactBelow) * em;
  const top = Math.round(compact ? 0.6 * em : y.title ? 2.1 * em : em);
  const bottom = Math.max(Math.round(size.height - (compact ? 1.8 : 3.3) * em), top + 10);
  const allYTicks = (y.ticker ?? roundTicks)(
    y.range,
    Math.max((bottom - top) / 4 / em, 2),
    numbers,
  );
  const yGap = ((allYTicks[1]?.value - allYTicks[0]?.value) / span(y.range)) * (bottom - top);
  const yTicks = allYTicks.filter((_, index) => index % (Math.ceil((1.2 * em) / yGap) || 1) === 0);
  const left = Math.round(Math.max(widest(yTicks, em), 2 * em) + 0.8 * em);
  const titleRoom = compact ? textWidth(shortTitle, em) + em / 2 : 0;
  const right = Math.max(Math.round(size.width - em - titleRoom), left + 10);
  const box: Box = { left, right, top, bottom };
  const plane = new Plane(box, x.range, y.range);

  const edge = ({ value, label }: Tick, side: number) =>
    plane.pixel(value, 0)[0] + (side * textWidth(label, em)) / 2;
  let xTicks: Tick[] = [];
  for (let count = Math.max(plane.width / 5.5 / em, 3); count >= 1; count *= 0.7) {
    xTicks = (x.ticker ?? roundTicks)(x.range, count, numbers);
    if (xTicks.every((tick, i) => !i || edge(tick, -1) - edge(xTicks[i - 1], 1) > 0.6 * em)) break;
  }

  const xAt = ({ value }: Tick) => Math.round(plane.pixel(value, 0)[0]) + 0.5;
  const yAt = ({ value }: Tick) => Math.round(plane.pixel(0, value)[1]) + 0.5;
  const strokes = (down: string, across: string) =>
    xTicks.map((tick) => `M${xAt(tick)} ${bottom}v${down}`).join('') +
    yTicks.map((tick) => `M${left} ${yAt(tick)}h${across}`).join('');
  const centre = (tick: Tick) => {
    const half = textWidth(tick.label, em) / 2;
    return Math.min(Math.max(xAt(tick), half), size.width - titleRoom - half);
  };
  const title = (text: string, anchor: string, x: number, y: number) =>
    svg`<text class="title" part="axis-title" text-anchor=${anchor} x=${x} y=${y}>${text}</text>`;
  const titles = compact
    ? [
        title(shortTitle, 'end', size.width, bottom + 1.45 * em),
        title(shorten(y.title, size.width - left, em), 'end', size.width, top + 0.5 * em),
      ]
    : [
        title(shorten(x.title, plane.width, em), 'middle', (left + right) / 2, bottom + 2.9 * em),
        title(shorten(y.title, right, em), 'start', 0, top - em),
      ];

  return {
    plane,
    grid: svg`<path class="grid" part="grid" d=${strokes(`${-plane.height}`, `${plane.width}`)} />`,
    frame: svg`<g class="axes" part="axes" aria-hidden="true">
      <path d="M${left - 0.5} ${top}V${bottom + 0.5}H${right}${strokes('5', '-5')}" />
      <g class="x-ticks" text-anchor="middle">${xTicks.map(
        (tick) => svg`<text x=${centre(tick)} y=${bottom + 1.45 * em}>${tick.label}</text>`,
      )}</g>
      <g class="y-ticks" text-anchor="end">${yTicks.map(
        (tick) => svg`<text x=${left - 8} y=${yAt(tick) + 0.34 * em}>${tick.label}</text>`,
      )}</g>
      ${titles}
    </g>`,
  };
}

/** A `layOutAxes` that does nothing while the axes hold still, so that its plane keeps its identity. */
export function cachedAxes(): typeof layOutAxes {
  const memo = new Memo<Axes>();
  const partsOf = ({ range, title, ticker }: Axis) => [...range, title, ticker];
  return (size, x, y, numbers) =>
    memo.get([size, numbers, ...partsOf(x), ...partsOf(y)], () => layOutAxes(size, x, y, numbers));
}
