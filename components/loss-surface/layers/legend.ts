import { svg } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { rampColor } from '../../engine/painter.js';
import { textWidth } from '../../plot/axes.js';
import { tenth } from '../../plot/paths.js';
import type { Size } from '../../plot/viewport.js';
import type { Projection } from '../projections/projection.js';
import type { LossGrid } from '../sampling/loss-grid.js';
import type { View } from '../view.js';
import type { Shading } from './shading.js';
import { levelsOf, rampPower } from './surface-image.js';

/** The ramp is flat bands, which an exported image can redraw. With this many they look continuous. */
const bands = 24;

const ramp = (shading: Shading, left: number, right: number, y: number, height: number) =>
  Array.from({ length: bands }, (_, index) => {
    const [red, green, blue] = rampColor(shading, (index + 0.5) / bands).map(Math.round);
    const x = left + ((right - left) * index) / bands;
    // Each reaches to the end, under those that follow, so that no seam shows.
    return svg`<rect x=${x} y=${y} width=${right - x} height=${height} fill="rgb(${red} ${green} ${blue})" />`;
  });

/** The ramp with a tick for each contour, in the margin above the plot. */
export function legend(
  view: View,
  projection: Projection,
  grid: LossGrid,
  shading: Shading,
  { width, fontSize: em }: Size,
): unknown {
  const { low, top } = grid;
  const [from, to] = [low, top].map((loss) =>
    view.numbers.precise(+view.tidy(loss).toPrecision(3), 3),
  );
  const name = `${view.snapshot.settings.symbols?.loss ?? view.say('loss')} ${from}`;
  // The labels have a fixed room, so that the bar holds still while they change.
  const right = width - 1.4 * em - Math.max(textWidth(to, em), 2.4 * em);
  const left = Math.max(
    right - 9 * em,
    textWidth(projection.camera ? '' : view.axes[1].title, em) + textWidth(name, em) + em,
  );
  const hasMargin = projection.camera || projection.box.top > 1.5 * em;
  if (!hasMargin || !(right - left > 2 * em)) return '';
  const y = 0.4 * em;
  const bar = (share: number) => `M${left} ${y}h${share * (right - left)}v${0.7 * em}H${left}Z`;
  const ticks = levelsOf(view, grid).filter((level) => level > low && level < top);
  return svg`<g class="legend" part="legend" aria-hidden="true">
    ${guard([shading, left, right, em], () => ramp(shading, left, right, y, 0.7 * em))}
    <path class="rungs" d=${bar(1) + ticks.map((level) => `M${tenth(left + (right - left) * ((level - low) / (top - low)) ** (1 / rampPower))} ${y}v${0.7 * em}`).join('')} />
    <text x=${left - 0.4 * em} y=${1.1 * em} text-anchor="end">${name}</text>
    <text x=${right + 0.4 * em} y=${1.1 * em}>${to}</text>
  </g>`;
}
