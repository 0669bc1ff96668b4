import { svg } from 'lit';
import type { Line, Range } from '../engine/types.js';
import { layOutAxes } from '../plot/axes.js';
import { dots, polyline } from '../plot/paths.js';
import { along, span, type Pixel } from '../plot/plane.js';
import type { Size } from '../plot/viewport.js';
import { Memo } from '../scene/memo.js';
import { bestMark } from './layers.js';
import { flatStage, stroke, type Stage } from './stage.js';
import { lossAt, type Survey } from './survey.js';
import { both, type Parameter, type View } from './view.js';

/** The slice view: the loss along a straight cut through the current point. */
export class Slicer {
  #cut!: { axis: Parameter; through: Line; direction: Line };
  #losses?: Range;
  readonly #fitted = new Memo<void>();

  /** While the reader `holds` the point it moves along the cut, which stays where it is. */
  stage(view: View, size: Size, survey: Survey, holds: boolean): Stage {
    const { scene, window, shows, say } = view;
    const { reading, problem, best } = scene;
    const here = problem.toScaled(reading);
    if (!holds || !this.#cut) this.#aim(view, here);
    const { axis, through, direction } = this.#cut;
    const range = window[axis];
    const pointAt = (value: number) =>
      both((name) =>
        name === axis ? value : through[name] + (value - through[axis]) * direction[name],
      );
    survey.cut(view, pointAt(range[0]), pointAt(range[1]));
    const { losses = [], low = NaN, top = NaN } = survey.field ?? {};

    // The loss axis holds still while the cut moves, so that the curve is seen to shift.
    this.#fitted.get(
      [
        ...range,
        axis,
        scene.lossName,
        view.settings.get('slice'),
        scene.lender.source.edits.edition,
      ],
      () => (this.#losses = undefined),
    );
    const wanted: Range = [(low >= 0 && low < top / 2 ? 0 : low) - (top - low) / 11, top];
    const kept = this.#losses;
    const fits =
      kept &&
      low >= kept[0] &&
      low < along(kept, 0.7) &&
      top > along(kept, 0.2) &&
      (reading.loss <= kept[1] || top <= kept[1]);
    if (top > low && !(kept && (fits || scene.dragging))) this.#losses = wanted;

    const { plane, grid, frame } = layOutAxes(
      size,
      { range, title: view.title(axis) },
      {
        range: this.#losses ?? [0, 1],
        title: `${say('loss')} ${scene.symbols.loss}`,
        ticker: shows('loss') ? undefined : () => [],
      },
      view.numbers,
    );
    const isOnCut = (point: Line) =>
      (['w', 'b'] as const).every(
        (name) => Math.abs(pointAt(point[axis])[name] - point[name]) < 1e-6 * span(window[name]),
      );
    const onCurve = (value: number): Pixel =>
      plane.pixel(
        value,
        value === here[axis]
          ? reading.loss
          : survey.field
            ? lossAt(survey.field, (value - range[0]) / span(range), 0)
            : 0,
      );
    const curve = Array.from(losses, (loss, index) =>
      plane.pixel(along(range, index / (losses.length - 1)), loss),
    );
    const point = onCurve(here[axis]);

    const [dw, db] = reading.scaledGradient;
    const slope = dw * direction.w + db * direction.b;
    const tangent = [-0.2, 0.2].map((share) =>
      plane.pixel(here[axis] + share * span(range), reading.loss + slope * share * span(range)),
    );
    const far = onCurve(along(range, here[axis] < along(range, 0.5) ? 0.85 : 0.15));
    const bottom = best && problem.toScaled(best);
    curve.forEach((at, index) => index % 4 || view.labels.avoid(at, 1, 2));
    const lowest = (losses as number[]).indexOf(low);

    return {
      ...flatStage(
        view,
        window,
        plane,
        svg`${grid}${frame}<g aria-hidden="true">
        ${stroke('curve', polyline(curve, plane.box))}
        ${shows('chord') ? svg`${stroke('chord', polyline([point, far], plane.box))}${plane.contains(far) ? stroke('chord-end', dots([far])) : ''}` : ''}
        ${shows('gradient') ? stroke('tangent', polyline(tangent, plane.box)) : ''}
        ${
          !shows('best')
            ? ''
            : bottom && isOnCut(bottom) && plane.contains(plane.pixel(bottom[axis], best.loss))
              ? bestMark(view.labels, plane.pixel(bottom[axis], best.loss), say('best'))
              : lowest > 0 && lowest < losses.length - 1
                ? bestMark(view.labels, curve[lowest], say('best-of-cut'))
                : ''
        }
      </g>`,
      ),
      axes: [axis],
      // A step that is off the cut is shown where the cut passes its value.
 flat: (at) => (at.loss !== undefined && isOnCut(at) ? plane.pixel(at[axis], at.loss) : onCurve(at[axis])),
      point: (flat) => pointAt(plane.roundValue(flat)[0]),
      holds: isOnCut,
      onto: (at) => pointAt(at[axis]),
    };
  }

  #aim({ scene, settings, fixed, window }: View, here: Line): void {
    const slice = settings.get('slice') ?? (fixed === 'w' ? 'b' : 'w');
    const [w, b] = scene.reading.scaledGradient;
    const isSteep = Math.abs(b) / span(window.b) > Math.abs(w) / span(window.w);
    const toward =
      slice === 'gradient'
        ? { w, b }
        : typeof slice === 'string'
          ? both((name) => +(name === slice))
          : slice;
    const axis = (slice === 'gradient' ? isSteep : !toward.w) ? 'b' : 'w';
    // At a minimum the gradient has no direction, and the cut is along w.
    const direction = both((name) => (name === axis ? 1 : toward[name] / toward[axis] || 0));
    this.#cut = { axis, through: here, direction };
  }
}
