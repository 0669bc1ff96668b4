import { svg } from 'lit';
import type { Line, Range } from '../engine/types.js';
import { layOutAxes } from '../plot/axes.js';
import { dots, polyline } from '../plot/paths.js';
import { along, span, type Pixel, type Plane } from '../plot/plane.js';
import type { Size } from '../plot/viewport.js';
import { Memo } from '../scene/memo.js';
import { lossAt, type Field } from './field.js';
import { bestMark } from './layers.js';
import { flatStage, stroke, type Stage } from './stage.js';
import type { Survey } from './survey.js';
import { both, type Parameter, type View } from './view.js';

/** A straight line through the current point, in scaled units. */
interface Cut {
  /** The parameter that it is plotted against. */
  axis: Parameter;
  /** How far each parameter goes for one unit along the axis. */
  direction: Line;
  at(value: number): Line;
  holds(point: Line): boolean;
}

function cutOf({ scene, settings, fixed, window }: View): Cut {
  const through = scene.problem.toScaled(scene.reading);
  const slice = settings.get('slice') ?? (fixed === 'w' ? 'b' : 'w');
  const [w, b] = scene.reading.scaledGradient;
  const toward =
    typeof slice === 'string'
      ? { w: { w: 1, b: 0 }, b: { w: 0, b: 1 }, gradient: { w, b } }[slice]
      : slice;
  const isSteep =
    slice === 'gradient' ? Math.abs(b) / span(window.b) > Math.abs(w) / span(window.w) : !toward.w;
  const axis = isSteep ? 'b' : 'w';
  const other = isSteep ? 'w' : 'b';
  // At a minimum the gradient has no direction, and the cut is along w.
  const direction = both((name) => (name === axis ? 1 : toward[name] / toward[axis] || 0));
  const at = (value: number) =>
    both((name) =>
      name === axis ? value : through[name] + (value - through[axis]) * direction[name],
    );
  const holds = (point: Line) =>
    Math.abs(at(point[axis])[other] - point[other]) < 1e-6 * span(window[other]);
  return { axis, direction, at, holds };
}

/** The curve, with its chord, its tangent and its lowest point. */
function curveLayer(
  view: View,
  plane: Plane,
  { axis, direction, holds }: Cut,
  field: Field,
): unknown {
  const {
    scene: { reading, problem, best },
    shows,
    say,
    labels,
  } = view;
  const { losses, low } = field;
  const line = (name: string, ...pixels: Pixel[]) => stroke(name, polyline(pixels, plane.box));
  const curve = Array.from(losses, (loss, index) =>
    plane.pixel(along(plane.x, index / (losses.length - 1)), loss),
  );
  curve.forEach((at, index) => index % 4 || labels.avoid(at, 1, 2));

  const here = problem.toScaled(reading)[axis];
  const [dw, db] = reading.scaledGradient;
  const onTangent = (share: number) =>
    plane.pixel(
      here + share * span(plane.x),
      reading.loss + (dw * direction.w + db * direction.b) * share * span(plane.x),
    );
  const far = curve[Math.round((here < along(plane.x, 0.5) ? 0.85 : 0.15) * curve.length)];

  const lowest = () => {
    const bottom = best && problem.toScaled(best);
    const at = bottom && holds(bottom) && plane.pixel(bottom[axis], best.loss);
    if (at && plane.contains(at)) return bestMark(labels, at, say('best'));
    // At an end of the cut the curve is only cut off.
    const index = losses.indexOf(low);
    return index > 0 && index < losses.length - 1 && plane.contains(curve[index])
      ? bestMark(labels, curve[index], say('best-of-cut'))
      : '';
  };
  return svg`<g aria-hidden="true">${[
    line('curve', ...curve),
    shows('chord')
      ? [
          line('chord', onTangent(0), far),
          stroke('chord-end', dots(plane.contains(far) ? [far] : [])),
        ]
      : '',
    shows('gradient') ? line('tangent', onTangent(-0.2), onTangent(0.2)) : '',
    shows('best') ? lowest() : '',
  ]}</g>`;
}

/** The slice view: the loss along a cut. */
export class Slicer {
  #cut?: Cut;
  #losses?: Range;
  readonly #fitted = new Memo<void>();

  /** While the point is `held` it moves along the cut, which stays where it is. */
  stage(view: View, size: Size, survey: Survey, held: boolean): Stage {
    const { scene, window, shows, say } = view;
    const cut = (this.#cut = (held && this.#cut) || cutOf(view));
    const { axis, at, holds } = cut;
    const range = window[axis];
    survey.cut(view, at(range[0]), at(range[1]));
    const { field } = survey;
    const { plane, grid, frame } = layOutAxes(
      size,
      { range, title: view.title(axis) },
      {
        range: this.#lossRange(view, range, field),
        title: `${say('loss')} ${scene.symbols.loss}`,
        ticker: shows('loss') ? undefined : () => [],
      },
      view.numbers,
    );
    const curveAt = (value: number) =>
      field ? lossAt(field, (value - range[0]) / span(range), 0) : 0;
    return {
      ...flatStage(view, window, plane, [
        grid,
        frame,
        field ? curveLayer(view, plane, cut, field) : '',
      ]),
      axes: [axis],
      // A step that is off the cut is shown where the cut passes its value.
      flat: (point) =>
        plane.pixel(point[axis], (holds(point) ? point.loss : undefined) ?? curveAt(point[axis])),
      point: (flat) => at(plane.roundValue(flat)[0]),
      holds,
      onto: (point) => at(point[axis]),
    };
  }

  /** The loss axis holds still for as long as the curve is well in view, so that the curve is seen to shift. */
  #lossRange({ scene, settings }: View, range: Range, field?: Field): Range {
    const { low = NaN, top = NaN } = field ?? {};
    const inputs = [
      ...range,
      scene.lossName,
      settings.get('slice'),
      scene.lender.source.edits.edition,
    ];
    this.#fitted.get(inputs, () => (this.#losses = undefined));
    const kept = this.#losses;
    const fits =
      kept &&
      low >= kept[0] &&
      low < along(kept, 0.7) &&
      top > along(kept, 0.2) &&
      Math.min(scene.reading.loss, top) <= kept[1];
    if (top > low && !(kept && (fits || scene.dragging))) {
      this.#losses = [(low >= 0 && low < top / 2 ? 0 : low) - (top - low) / 11, top];
    }
    return this.#losses ?? [0, 1];
  }
}
