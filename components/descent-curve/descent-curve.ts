import { bisectCenter, bisectLeft, bisectRight } from 'd3-array';
import { html, svg, type TemplateResult } from 'lit';
import { Figure } from '../element/figure.js';
import { blankControls, blankHead, blankTable } from '../element/placeholder.js';
import { startOverButton } from '../element/start-over.js';
import { keptInDrag } from '../element/view.js';
import type { Range } from '../engine/types.js';
import { Chart, chartStyles } from '../plot/chart.js';
import { toolbar, ValuesToggle } from '../plot/controls.js';
import { arrowSteps, type Drag } from '../plot/gestures.js';
import { focusHandle, handle } from '../plot/handle.js';
import { stroke, xy } from '../plot/paths.js';
import { clamp, distance, type Pixel } from '../plot/plane.js';
import type { ScaleKind } from '../plot/scales.js';
import { pager } from '../plot/table.js';
import { Viewport, type Size } from '../plot/viewport.js';
import { Memo } from '../scene/memo.js';
import type { Ready } from '../scene/snapshot.js';
import { describe, gapNote, readouts, valueText, valuesTable } from './panels.js';
import { curveSchema, type CurveAgainst, type CurveLayer, type CurveOf } from './schema.js';
import { StepPlot } from './steps.js';
import { curveStyles } from './styles.js';
import { SweepPlot } from './sweep.js';
import { checkSuits, isWithheld, viewOf, type Plot, type View } from './view.js';

interface Drawing {
  view: View;
  plot?: Plot;
  /** Why there is no plot. */
  note?: 'curve-withheld' | 'no-points' | 'working';
}

/** The value that lies `moves` keystrokes from the one on show. */
function nudged({ stops, last }: Plot, value: number, moves: number): number {
  if (!stops) return clamp(value + moves, 0, last);
  const from = moves > 0 ? bisectRight(stops, value) - 1 : bisectLeft(stops, value);
  return stops[clamp(from + moves, 0, stops.length - 1)];
}

/**
 * One result against one setting: the loss, the parameters or the steps to converge, against the
 * step, the degree, λ or the rate. Dragging along it sets that value in the problem.
 *
 * @tag descent-curve
 */
export class DescentCurve extends Figure<typeof curveSchema, Drawing> {
  /** @internal */
  static override schema = this.defineProperties(curveSchema);
  static override styles = [Figure.styles, chartStyles, curveStyles];

  /** What runs along x: `step`, `degree`, `lambda` or `rate`. @attr against @default step */
  declare against: CurveAgainst;
  /** What is drawn: `loss` (training and test), `parameters`, or `steps` to converge. @attr of @default loss */
  declare of: CurveOf;
  /** `linear` or `log`. By default λ and the rate are on a log scale, and a long run's first steps get the most room. @attr x-scale */
  declare xScale: ScaleKind | undefined;
  /** `linear` or `log`. By default it is `log` where the values are far apart. @attr y-scale */
  declare yScale: ScaleKind | undefined;
  /** The degrees, λs or rates to try, `"lo hi"`. By default they are chosen for the problem. @attr x-range */
  declare xRange: Range | undefined;
  /** `readout` by default; also `table`. `+name` and `-name` adjust the default. @attr show */
  declare show: string | readonly CurveLayer[];

  /** @internal */
  override readonly viewport: Viewport = new Viewport(this, {
    // A finger drags the handle and scrolls the page anywhere else; a tap still sets the value.
    grab: (at, reach, { pointerType }) => {
      const isOnHandle = !!this.#knob && distance(at, this.#knob) <= reach;
      if (pointerType === 'touch' && !isOnHandle) return;
      focusHandle(this.renderRoot, 'cursor');
      return this.#moveTo;
    },
    click: (at) => this.#moveTo(at, true),
  });

  readonly #steps = new StepPlot(this.pending);
  readonly #sweep = new SweepPlot(this.pending);
  readonly #values = new ValuesToggle(this);
  readonly #paging = pager(this);
  readonly #mode = new Memo<void>();
  readonly #retry = new Memo<void>();
  readonly #layout = new Memo<Chart>();
  /** As last drawn. */
  #drawn?: { plot: Plot; chart: Chart };
  #knob?: Pixel;

  readonly #moveTo: Drag = (at, done) => {
    if (!this.#drawn) return;
    const { plot, chart } = this.#drawn;
    const x = chart.xAt(at);
    const { stops, last } = plot;
    this.#set(stops ? stops[bisectCenter(stops, x)] : Math.min(Math.round(x), last), done);
  };

  /** Where a place on the axes was last drawn, in CSS pixels from the element's top left corner, or `undefined` if it is out of view. */
  toPixel(x: number, y: number): { left: number; top: number } | undefined {
    return this.viewport.outward(this.#drawn?.chart?.pixelOf([x, y]));
  }

  /** The reverse of `toPixel`. */
  fromPixel(left: number, top: number): { x: number; y: number } | undefined {
    const at = this.viewport.inward(left, top);
    return at && this.#drawn?.chart?.valuesAt(at);
  }

  /** Several keys may come before the next frame, and each goes on from the last. */
  #set(value: number, done: boolean): void {
    const { plot } = this.#drawn!;
    plot.value = value;
    plot.set(value, done);
  }

  #onKey(event: KeyboardEvent): void {
    const { plot } = this.#drawn!;
    const [right, up] = arrowSteps(event) ?? [0, 0];
    const moves = { Home: -Infinity, End: Infinity }[event.key] ?? right + up;
    if (!moves) return;
    event.preventDefault();
    this.#set(nudged(plot, plot.value, moves), true);
  }

  protected override resetOwn(): void {
    this.#steps.reset();
    this.#sweep.reset();
    super.resetOwn();
  }

  protected override accept(snapshot: Ready): void {
    const { values } = this.settings;
    const { problem, testProblem } = snapshot;
    // A run's jobs are on the scene's problems, and could only fail once those are replaced.
    const borrowed = values.against === 'step' ? [problem, testProblem] : [];
    this.#mode.get([values.against, ...borrowed], () => this.pending.drop());
    this.#retry.get([snapshot, values], () => void (this.pending.error && this.pending.drop()));
    checkSuits(values, snapshot);
  }

  protected override computeView(snapshot: Ready): Drawing {
    const view = viewOf(this, snapshot);
    if (isWithheld(view)) return { view, note: 'curve-withheld' };
    if (snapshot.options.y?.length === 0) return { view, note: 'no-points' };
    const plot = (view.settings.against === 'step' ? this.#steps : this.#sweep).update(view);
    return plot ? { view, plot } : { view, note: 'working' };
  }

  protected override renderPlaceholder(plot: unknown): unknown {
    const { show } = this.settings.values;
    return [
      show.includes('readout') ? blankHead(2) : '',
      plot,
      show.includes('table') ? [blankTable(Infinity), blankControls()] : '',
    ];
  }

  protected override renderFigure({ view, plot, note }: Drawing): TemplateResult {
    const { say, shows, snapshot } = view;
    const size = this.viewport.room;
    const tools = keptInDrag(snapshot, () =>
      toolbar(say, startOverButton(view), this.#values.render(say('curve-show-table'))),
    );
    const content = plot && size ? this.#renderPlot(view, plot, size) : (this.#drawn = undefined);
    return html`${
      shows('readout')
        ? html`<div class="row head">
            <span class="readouts" part="readout">${plot && readouts(view, plot)}</span>${tools}
          </div>`
        : ''
    }
    ${
      plot
        ? this.viewport.render(
            keptInDrag(snapshot, () => describe(view, plot)),
            content,
            'slide',
          )
        : html`<p class="placeholder quiet">${say(note!)}</p>`
    }
    ${plot && gapNote(view, plot)}
    ${plot && (this.#values.open || shows('table')) ? valuesTable(view, plot, this.#paging) : ''}`;
  }

  #renderPlot(view: View, plot: Plot, size: Size): unknown {
    const { curves, marks, value, limit } = plot;
    const last = this.#drawn;
    const isHeld = view.snapshot.dragging && last?.chart.size === size && last.chart.y === curves.y;
    const like =
      isHeld && String(last.chart.x.range) === String(curves.x.range) ? last.chart : undefined;
    const chart = this.#layout.get(
      [curves, size],
      () => new Chart(size, curves.x, curves.y, curves.series, view, { like }),
    );
    this.#drawn = { plot, chart };
    const { plane } = chart.axes;
    const { top, bottom, left } = plane.box;
    // A λ of 0 lies beyond the start of a log scale.
    const across = (x: number) => (x ? chart.at([x, 1])[0] : chart.at([0, 1])[0] || left - 1);
    const upright = (name: string, x: number) =>
      plane.contains([across(x), top]) ? stroke(name, `M${xy([across(x), bottom])}V${top}`) : '';
    const at: Pixel = [across(value), bottom];
    this.#knob = plane.clamp(at);
    return [
      upright('cursor-line', value),
      limit && plane.contains([across(limit), top])
        ? svg`${upright('limit', limit)}<text class="limit-name" text-anchor="end" aria-hidden="true"
            transform="translate(${xy([across(limit) + 1.2 * size.fontSize, top])}) rotate(-90)">${view.say('curve-limit')}</text>`
        : '',
      chart.render(marks, !plot.stops),
      handle(plane, {
        name: 'cursor',
        at,
        label: curves.x.title,
        value,
        valueText: valueText(view, plot),
        onKey: (event) => this.#onKey(event),
      }),
    ];
  }
}
