import { svg } from 'lit';
import { dot } from '../../engine/algebra/svd.js';
import type { ParameterSet, Range } from '../../engine/types.js';
import { cachedAxes } from '../../plot/axes.js';
import { dots, polyline, stroke } from '../../plot/paths.js';
import { along, span, type Pixel, type Plane } from '../../plot/plane.js';
import type { Size } from '../../plot/viewport.js';
import { Memo } from '../../scene/memo.js';
import { lineAt } from '../../scene/parameters.js';
import { bestMark } from '../layers/minima.js';
import { lossAt, type LossGrid } from '../sampling/loss-grid.js';
import type { LossSampler } from '../sampling/loss-sampler.js';
import { lowestOf, nameOf, type Lowest } from '../sampling/lowest.js';
import { cutOf, type Cut } from '../section/cut.js';
import { perAxis } from '../section/section.js';
import type { View } from '../view.js';
import { flatProjection, type Projection } from './projection.js';

/** The curve, with its chord, its tangent and its lowest point. */
function curveLayer(
  view: View,
  plane: Plane,
  { axis, section: cut }: Cut,
  grid: LossGrid,
  lowest?: Lowest,
): unknown {
  const { shows, say, labels, section } = view;
  const { shown, hidden } = view.snapshot;
  const { losses, low } = grid;
  const line = (name: string, ...pixels: Pixel[]) => stroke(name, polyline(pixels, plane.box));
  const curve = Array.from(losses, (loss, index) =>
    plane.pixel(along(plane.x, index / (losses.length - 1)), loss),
  );
  labels.avoidLine(curve);

  const here = section.spotOf(shown.parameters)[axis];
  // A profile is not the loss through the point, so its own height and slope are taken from the curve.
  const heightAt = (value: number) => lossAt(grid, (value - plane.x[0]) / span(plane.x), 0);
  const step = span(plane.x) / losses.length;
  const [height, slope] = cut.basis.profiled.length
    ? [heightAt(here), (heightAt(here + step) - heightAt(here - step)) / 2 / step]
    : [shown.loss, dot(shown.scaledGradient, cut.basis.directions[0])];
  const onTangent = (share: number) =>
    plane.pixel(here + share * span(plane.x), height + slope * share * span(plane.x));
  // The chord ends well up the opposite wall.
  const far = curve[Math.round((here < along(plane.x, 0.5) ? 0.85 : 0.15) * curve.length)];

  const bottomMark = () => {
    const best = lowest?.point;
    const at =
      best &&
      cut.contains(best.parameters) &&
      plane.pixel(section.spotOf(best.parameters)[axis], best.loss);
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
    shows('gradient') && !hidden.gradient ? line('tangent', onTangent(-0.2), onTangent(0.2)) : '',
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
    const { snapshot, domain, say, section } = view;
    const cut = (this.#cut = (held && this.#cut) || cutOf(view));
    const { axis } = cut;
    const range = domain[axis];
    sampler.sampleCut(view, cut.section, range);
    const { grid } = sampler;
    const {
      plane,
      grid: gridLines,
      frame,
    } = this.#layOutAxes(
      size,
      { range, title: view.axes[axis].title },
      {
        range: this.#lossRange(view, range, grid),
        title: `${say('loss')} ${snapshot.symbols.loss}`,
        ticker: snapshot.hidden.loss ? noTicks : undefined,
      },
      view.numbers,
    );
    const curveAt = (value: number) =>
      grid ? lossAt(grid, (value - range[0]) / span(range), 0) : 0;
    const contains = (line: ParameterSet) => cut.section.contains(line);
    const isProfile = cut.section.basis.profiled.length > 0;
    /** A line that is off the cut is shown where the cut passes its value. */
    const positionOf = (line: ParameterSet, loss?: number) => {
      const value = section.spotOf(line)[axis];
      return plane.pixel(
        value,
        loss !== undefined && !isProfile && contains(line) ? loss : curveAt(value),
      );
    };
    return {
      ...flatProjection(view, domain, plane, [
        gridLines,
        frame,
        grid ? curveLayer(view, plane, cut, grid, lowestOf(view, sampler, cut)) : '',
      ]),
      cut,
      positionOf,
      positionsOf: (run, steps) =>
        steps.map((step) => positionOf(lineAt(run, step), run.loss[step])),
      contains,
      spotAt: (position) =>
        perAxis((one) => (one === axis ? plane.roundValue(position)[0] : along(domain[one], 0.5))),
      lineAt: (position) => cut.lineAt(plane.roundValue(position)[0]),
    };
  }

  /** The loss axis holds still while the curve is well in view, so that it is seen to shift. */
  #lossRange({ snapshot, settings }: View, range: Range, grid?: LossGrid): Range {
    const { low = NaN, top = NaN } = grid ?? {};
    const inputs = [...range, snapshot.loss, settings.slice, settings.others, snapshot.edition];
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
