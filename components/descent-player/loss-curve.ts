import type { TemplateResult } from 'lit';
import { keptInDrag } from '../element/view.js';
import { Chart, type Point, type Series } from '../plot/chart.js';
import { RunCurves } from '../plot/run-curves.js';
import type { Viewport } from '../plot/viewport.js';
import { Memo } from '../scene/memo.js';
import type { Work } from '../scene/work.js';
import type { View } from './view.js';

export type Losses = ReturnType<RunCurves['update']>;

/** The loss at every step, for one run or all the runs of a race. */
export class LossCurve {
  readonly #curves: RunCurves;
  readonly #layout = new Memo<Chart>();
  /** As last drawn. */
  chart?: Chart;

  constructor(tests: Work<Point[][]>) {
    this.#curves = new RunCurves(tests);
  }

  update(view: View): Losses {
    const { xScale, yScale } = view.settings;
    return this.#curves.update(view.snapshot, view, view.race, { xScale, yScale });
  }

  render(view: View, { curves, marks }: Losses, viewport: Viewport): TemplateResult {
    const { run, descent, snapshot, race, say } = view;
    const description = keptInDrag(snapshot, () => {
      const final = snapshot.problem.tidyLoss(run.loss[descent.last]);
      return say('curve-description', { first: run.loss[0], final, last: descent.last });
    });
    const size = viewport.room;
    // Racers are named by their rows.
    const isLabelled = ({ className }: Series) => race.length === 1 || className.includes('test');
    const layOut = () => {
      const last = this.chart;
      const isHeld = snapshot.dragging === 'point' && last?.size === size;
      const like = isHeld && last?.holds(curves.series) ? last : undefined;
      const { x, y } = like ?? curves;
      return new Chart(size!, x, y, curves.series, view, { isLabelled, like });
    };
    this.chart = size && this.#layout.get([curves, size, snapshot.dragging], layOut);
    return viewport.render(description, this.chart?.render(marks, true), 'aim');
  }
}
