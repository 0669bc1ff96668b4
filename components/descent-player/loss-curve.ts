import { ticks } from 'd3-array';
import { svg, type TemplateResult } from 'lit';
import type { Range } from '../engine/types.js';
import { layOutAxes, type Axes, type Ticker } from '../plot/axes.js';
import { dots, polyline } from '../plot/paths.js';
import { distance, span, type Pixel, type Plane } from '../plot/plane.js';
import type { Size } from '../plot/viewport.js';
import { runClass } from '../scene/descent.js';
import { Memo } from '../scene/memo.js';
import type { Timeline } from './timeline.js';
import type { View } from './view.js';

/** A loss that changes by more than this factor is drawn on a log scale. */
const widestLinear = 300;

/** A log scale stops at this share of the starting loss: further down, a run has simply arrived. */
const deepest = 1e-9;

const powerTicks: Ticker = ([lo, hi], count, numbers) =>
  ticks(lo, hi, Math.min(count, hi - lo))
    .filter(Number.isInteger)
    .map((value) => ({ value, label: numbers.short(+`1e${value}`).replace(/^1×/, '') }));

/** The steps worth drawing: in each pixel's stretch of the run, its lowest and its highest. */
function outline(loss: Float64Array, timeline: Timeline, pixels: number): number[] {
  const steps: number[] = [];
  for (let column = 0, step = 0; step < loss.length; column++) {
    const end = Math.min(timeline.stepAt((timeline.last * column) / pixels), loss.length - 1);
    if (end < step) continue;
    let lowest = step;
    let highest = step;
    for (; step <= end; step++) {
      if (loss[step] < loss[lowest]) lowest = step;
      if (loss[step] > loss[highest]) highest = step;
    }
    steps.push(Math.min(lowest, highest));
    if (lowest !== highest) steps.push(Math.max(lowest, highest));
  }
  return steps.filter((step) => Number.isFinite(loss[step]));
}

interface Chart extends Axes {
  at(step: number, loss: number): Pixel;
  curves: { steps: number[]; pixels: Pixel[]; whole: string }[];
}

function chart(view: View, size: Size, timeline: Timeline, losses: Float64Array[]): Chart {
  const { say, numbers, snapshot } = view;
  const outlines = losses.map((loss) => outline(loss, timeline, size.width / 2));
  const values = outlines.flatMap((steps, run) =>
    steps.map((step) => snapshot.problem.tidyLoss(losses[run][step])),
  );
  const [least, most] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const logarithmic = least > 0 && most > widestLinear * least;
  const scale = logarithmic ? Math.log10 : Number;
  const ends: Range = logarithmic
    ? [scale(Math.max(least, losses[0][0] * deepest)), scale(most)]
    : [Math.min(least, 0), most];
  const room = (span(ends) || Math.abs(most) || 1) * 0.06;
  const title = `${say('loss')} ${snapshot.symbols.loss}`;
  const axes = layOutAxes(
    size,
    {
      range: [0, timeline.last || 1],
      title: say('step'),
      ticker: (_, count) =>
        timeline
          .marks(count)
          .map((step) => ({ value: timeline.place(step), label: numbers.short(step) })),
    },
    {
      range: [ends[0] && ends[0] - room, ends[1] + room],
      title: logarithmic ? say('log-loss-axis', { loss: title }) : title,
      ticker: logarithmic ? powerTicks : undefined,
    },
    numbers,
  );
  const at = (step: number, loss: number) => axes.plane.pixel(timeline.place(step), scale(loss));
  const curves = outlines.map((steps, run) => {
    const pixels = steps.map((step) => at(step, losses[run][step]));
    return { steps, pixels, whole: polyline(pixels, axes.plane.box) };
  });
  return { ...axes, at, curves };
}

/** The loss at every step, for one run or all the runs of a race. */
export class LossCurve {
  /** As last drawn. */
  plane?: Plane;
  readonly #chart = new Memo<Chart>();

  render(view: View, size: Size): TemplateResult {
    const { timeline, race } = view;
    const losses = race.map((descent) => descent.run!.loss);
    const { plane, grid, frame, at, curves } = this.#chart.get(
      [size, view.numbers, view.snapshot.symbols, ...losses],
      () => chart(view, size, timeline, losses),
    );
    this.plane = plane;
    return svg`${grid}${frame}${race.map((descent, index) => {
      const { steps, pixels, whole } = curves[index];
      const { step } = descent;
      const now = at(step, losses[index][step]);
      const past = [...pixels.filter((_, place) => steps[place] < step), now];
      const apart = past.filter(
        (pixel, place) => steps[place] === place && distance(pixel, pixels[place + 1] ?? pixel) > 7,
      );
      return svg`<g class=${runClass(descent.index)} aria-hidden="true">
        <path class="curve ahead" d=${whole} />
        <path class="curve" part="curve" d=${polyline(past, plane.box)} />
        <path class="steps" d=${dots(apart)} />
        ${plane.contains(now) ? svg`<circle class="now" cx=${now[0]} cy=${now[1]} r="4.5" />` : ''}
      </g>`;
    })}`;
  }
}
