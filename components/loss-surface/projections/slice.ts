import { svg } from 'lit';
import type { Line, Range } from '../../engine/types.js';
import { cachedAxes } from '../../plot/axes.js';
import { dots, polyline, stroke } from '../../plot/paths.js';
import { along, span, type Pixel, type Plane } from '../../plot/plane.js';
import type { Size } from '../../plot/viewport.js';
import { Memo } from '../../scene/memo.js';
import { perParameter, type Parameter } from '../../scene/parameters.js';
import { bestMark } from '../layers/minima.js';
import { lossAt, type LossGrid } from '../sampling/loss-grid.js';
import type { LossSampler } from '../sampling/loss-sampler.js';
import { lowestOf, nameOf, type Lowest } from '../sampling/lowest.js';
import { type View } from '../view.js';
import { flatProjection, type Projection } from './projection.js';

/** A straight line through the current point, in scaled units. */
interface Cut {
  /** The parameter that it is plotted against. */
  axis: Parameter;
  /** How far each parameter goes for one unit along the axis. */
  direction: Line;
  at(value: number): Line;
  isOnCut(point: Line): boolean;
}

function cutOf({ snapshot, settings, fixed, domain }: View): Cut {
  const through = snapshot.problem.toScaled(snapshot.shown);
  const slice = settings.slice ?? (fixed === 'w' ? 'b' : 'w');
  const [w, b] = snapshot.shown.scaledGradient;
  const toward =
    typeof slice === 'string'
      ? { w: { w: 1, b: 0 }, b: { w: 0, b: 1 }, gradient: { w, b } }[slice]
      : slice;
  const isSteep =
    slice === 'gradient' ? Math.abs(b) / span(domain.b) > Math.abs(w) / span(domain.w) : !toward.w;
  const axis = isSteep ? 'b' : 'w';
  const other = isSteep ? 'w' : 'b';
  // At a minimum the gradient has no direction, and the cut is along w.
  const direction = perParameter((name) => (name === axis ? 1 : toward[name] / toward[axis] || 0));
  const at = (value: number) =>
    perParameter((name) =>
      name === axis ? value : through[name] + (value - through[axis]) * direction[name],
    );
  // A millionth of the view is far under a pixel, and far over rounding.
  const isOnCut = (point: Line) =>
    Math.abs(at(point[axis])[other] - point[other]) < 1e-6 * span(domain[other]);
  return { axis, direction, at, isOnCut };
}

/** The curve, with its chord, its tangent and its lowest point. */
function curveLayer(
  view: View,
  plane: Plane,
  { axis, direction, isOnCut }: Cut,
  grid: LossGrid,
  lowest?: Lowest,
): unknown {
  const { shows, say, labels } = view;
  const { shown, problem } = view.snapshot;
  const { losses, low } = grid;
  const line = (name: string, ...pixels: Pixel[]) => stroke(name, polyline(pixels, plane.box));
  const curve = Array.from(losses, (loss, index) =>
    plane.pixel(along(plane.x, index / (losses.length - 1)), loss),
  );
  labels.avoidLine(curve);

  const here = problem.toScaled(shown)[axis];
  const [dw, db] = shown.scaledGradient;
  const onTangent = (share: number) =>
    plane.pixel(
      here + share * span(plane.x),
      shown.loss + (dw * direction.w + db * direction.b) * share * span(plane.x),
    );
  // The chord ends well up the opposite wall.
  const far = curve[Math.round((here < along(plane.x, 0.5) ? 0.85 : 0.15) * curve.length)];

  const bottomMark = () => {
    const bottom = lowest && problem.toScaled(lowest.point);
    const at = bottom && isOnCut(bottom) && plane.pixel(bottom[axis], lowest.point.loss);
    if (at && plane.contains(at)) return bestMark(labels, at, nameOf(view, lowest));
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
    shows('best') ? bottomMark() : '',
  ]}</g>`;
}

const noTicks = () => [];

/** The slice view: the loss along a cut. */
export class SliceView {
  #cut?: Cut;
  #losses?: Range;
  readonly #layOutAxes = cachedAxes();
  readonly #fitted = new Memo<void>();

  /** While the point is `held` it moves along the cut, which stays where it is. */
  projection(view: View, size: Size, sampler: LossSampler, held: boolean): Projection {
    const { snapshot, domain, say } = view;
    const cut = (this.#cut = (held && this.#cut) || cutOf(view));
    const { axis, at, isOnCut } = cut;
    const range = domain[axis];
    sampler.sampleCut(view, at(range[0]), at(range[1]));
    const { grid } = sampler;
    const {
      plane,
      grid: gridLines,
      frame,
    } = this.#layOutAxes(
      size,
      { range, title: view.title(axis) },
      {
        range: this.#lossRange(view, range, grid),
        title: `${say('loss')} ${snapshot.symbols.loss}`,
        ticker: snapshot.hidden.loss ? noTicks : undefined,
      },
      view.numbers,
    );
    const curveAt = (value: number) =>
      grid ? lossAt(grid, (value - range[0]) / span(range), 0) : 0;
    return {
      ...flatProjection(view, domain, plane, [
        gridLines,
        frame,
        grid ? curveLayer(view, plane, cut, grid, lowestOf(view, sampler)) : '',
      ]),
      axes: [axis],
      // A step that is off the cut is shown where the cut passes its value.
      toPlane: (point) =>
        plane.pixel(point[axis], (isOnCut(point) ? point.loss : undefined) ?? curveAt(point[axis])),
      fromPlane: (position) => at(plane.roundValue(position)[0]),
      isOnCut,
      ontoCut: (point) => at(point[axis]),
    };
  }

  /** The loss axis holds still while the curve is well in view, so that it is seen to shift. */
  #lossRange({ snapshot, settings }: View, range: Range, grid?: LossGrid): Range {
    const { low = NaN, top = NaN } = grid ?? {};
    const inputs = [...range, snapshot.loss, settings.slice, snapshot.edition];
    this.#fitted.get(inputs, () => (this.#losses = undefined));
    const kept = this.#losses;
    // Well in view: its bottom is in the lower 70% of the axis, and its top above the lowest 20%.
    const fits =
      kept &&
      low >= kept[0] &&
      low < along(kept, 0.7) &&
      top > along(kept, 0.2) &&
      Math.min(snapshot.shown.loss, top) <= kept[1];
    if (top > low && !(kept && (fits || snapshot.dragging))) {
      this.#losses = [(low >= 0 && low < top / 2 ? 0 : low) - (top - low) / 11, top];
    }
    return this.#losses ?? [0, 1];
  }
}
