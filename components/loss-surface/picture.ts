// The painted surface and its legend.
import { svg } from 'lit';
import { createPainter } from '../engine/painter.js';
import { textWidth } from '../plot/axes.js';
import type { Theme } from '../plot/theme.js';
import type { Size, Viewport } from '../plot/viewport.js';
import { engine } from '../scene/solver.js';
import type { Stage } from './stage.js';
import type { Field } from './field.js';
import type { View } from './view.js';

/** The page's levels, or some evenly spread in tone: close near the bottom, and wide apart far from it. */
function levelsOf({ scene, settings, shows }: View, { low, top }: Field): number[] {
  const levels = shows('contours') ? settings.get('levels') : [];
  if (typeof levels !== 'number') return levels;
  // A saddle has no bottom to look closely at.
  const power = scene.isFormula && !scene.best ? 1.5 : 4;
  return Array.from(
    { length: levels },
    (_, index) => low + (top - low) * (0.13 + (0.87 * (index + 0.5)) / levels) ** power,
  );
}

export function paint(
  viewport: Viewport,
  view: View,
  { box, camera }: Stage,
  field: Field,
  theme: Theme,
  ratio: number,
): void {
  const width = Math.ceil((box.right - box.left) * ratio);
  const height = Math.ceil((box.bottom - box.top) * ratio);
  // The basins' tints take the ramp's place.
  const colors = view.shows('basins') ? { ...theme, low: theme.high } : theme;
  createPainter(engine!)(
    {
      ...field,
      swapped: view.axes[0] === 'b',
      levels: levelsOf(view, field),
      colors,
      width,
      height,
      ratio,
      camera,
    },
    (pixels) => viewport.showImage(new ImageData(pixels, width), box),
  );
}

/** The ramp with a tick for each contour, in the margin above the plot. */
export function legend(
  view: View,
  stage: Stage,
  field: Field,
  { width, fontSize: em }: Size,
): unknown {
  const { low, top } = field;
  const [from, to] = [low, top].map((loss) => view.numbers.short(+view.tidy(loss).toPrecision(3)));
  const name = `${view.say('loss')} ${from}`;
  // The labels have a fixed room, so that the bar holds still while they change.
  const right = width - 1.4 * em - Math.max(textWidth(to, em), 2.4 * em);
  const left = Math.max(
    right - 9 * em,
    textWidth(stage.camera ? '' : view.title(view.axes[1]), em) + textWidth(name, em) + em,
  );
  if (!(right - left > 2 * em)) return '';
  const y = 0.4 * em;
  const bar = (share: number) => `M${left} ${y}h${share * (right - left)}v${0.7 * em}H${left}Z`;
  const ticks = levelsOf(view, field).filter((level) => level > low && level < top);
  return svg`<g class="legend" part="legend" aria-hidden="true">
    <path class=${view.shows('basins') ? 'high' : 'low'} d=${bar(1)} />
    ${Array.from({ length: 24 }, (_, index) => svg`<path class="high" fill-opacity=${1 / (24 - index)} d="M${right} ${y}H${left + ((right - left) * (index + 0.5)) / 24}v${0.7 * em}H${right}Z" />`)}
    <path class="rungs" d=${bar(1) + ticks.map((level) => `M${left + (right - left) * ((level - low) / (top - low)) ** 0.25} ${y}v${0.7 * em}`).join('')} />
    <text x=${left - 0.4 * em} y=${1.1 * em} text-anchor="end">${name}</text>
    <text x=${right + 0.4 * em} y=${1.1 * em}>${to}</text>
  </g>`;
}
