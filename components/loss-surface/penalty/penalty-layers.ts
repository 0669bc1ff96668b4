import type { ParameterSet } from '../../engine/types.js';
import { dots, stroke, xy } from '../../plot/paths.js';
import { along, distance, span, type Pixel } from '../../plot/plane.js';
import type { Ready } from '../../scene/snapshot.js';
import type { Work } from '../../scene/work.js';
import { cased, visibleSamples, contourOf } from '../layers/shapes.js';
import type { Projection } from '../projections/projection.js';
import { gridBottom, vertexOf, type LossGrid } from '../sampling/loss-grid.js';
import type { Bottom } from '../sampling/loss-sampler.js';
import { perAxis, spotIn, type Domain, type Section, type Spot } from '../section/section.js';
import type { View } from '../view.js';
import { penaltyPath } from './path.js';
import { convexRegion } from './region.js';

/** The most fits along the penalty's path: enough for a smooth curve, and what a frame has time for. */
const pathFits = { still: 80, moving: 20 };
/** A fit with no penalty that is more views away than this would leave the rest a dot. */
const furthestViews = 6;
/** Two marks closer than this many pixels are one. */
const samePlace = 6;

/** The layers `constraint` and `penalty-path`. */
export class PenaltyLayers {
  #path: ParameterSet[] = [];

  constructor(private readonly work: Work<ParameterSet[]>) {}

  /** The penalty at each spot, on all the weights that a profile does not choose. */
  penaltyOn({ names, settings }: Ready, { basis }: Section): (spot: Spot) => number {
    const { origin, directions, profiled } = basis;
    const [across, up] = directions;
    const places = [...names.keys()].filter(
      (place) => names[place] !== 'b' && !profiled.includes(names[place]),
    );
    const isAbsolute = settings.penalty === 'l1';
    return ([x, y]) => {
      let sum = 0;
      for (const place of places) {
        const weight = origin[place] + x * across[place] + y * up[place];
        sum += isAbsolute ? Math.abs(weight) : weight * weight;
      }
      return settings.lambda * sum;
    };
  }

  /** What should be in view: the whole circle or diamond, and the fit that has no penalty. */
  extent(snapshot: Ready, section: Section, domain: Domain, bottom?: Bottom): Spot[] {
    const { axes } = section.basis;
    if (!bottom || axes.length < 2) return [];
    const { spot } = bottom;
    const weights = perAxis((axis) => (axes[axis] === 'b' ? 0 : Math.abs(spot[axis])));
    const radius =
      snapshot.settings.penalty === 'l1' ? weights[0] + weights[1] : Math.hypot(...weights);
    const corners = [-radius, radius].map((end) =>
      perAxis((axis) => (axes[axis] === 'b' ? spot[axis] : end)),
    );

    const gaps = perAxis((axis) => span(domain[axis]) / 8);
    const near = (shift: Spot) => perAxis((axis) => spot[axis] + shift[axis] * gaps[axis]);
    const ranges = perAxis((axis) => [near([-1, -1])[axis], near([1, 1])[axis]] as const);
    const losses = (snapshot.sample ?? snapshot.problem).sweep(section.grid(ranges, 3, 3));
    const penalty = this.penaltyOn(snapshot, section);
    const vertex = vertexOf(
      (across, up) => losses[3 * up + across + 4] - penalty(near([across, up])),
    );
    const isNear = vertex && Math.hypot(...vertex.shift) < 8 * furthestViews;
    return isNear ? [...corners, near(vertex.shift)] : corners;
  }

  update({ snapshot, section, domain, shows, kind }: View, moving: boolean): void {
    if (!shows('penalty-path') || kind === 'slice') {
      this.#path = [];
      return this.work.drop();
    }
    const { training, names, options, held, settings } = snapshot;
    // The path is the same whatever λ is now.
    const problem = [
      training,
      names,
      held,
      ...Object.values(options.fix!),
      settings.model,
      settings.loss,
      settings.huberDelta,
      settings.penalty,
      settings.scaling,
    ];
    const inputs = [...problem, ...section.basis.directions.flat(), ...domain.flat(), moving];
    const { result } = this.work.update(inputs, () =>
      penaltyPath(snapshot, section, domain, pathFits[moving ? 'moving' : 'still']),
    );
    this.#path = result ?? (moving ? this.#path : []);
  }

  render(view: View, projection: Projection, grid: LossGrid, bottom?: Bottom): unknown {
    return [
      this.#path.length ? this.#pathLayer(view, projection, !grid.whole) : '',
      view.shows('constraint') && grid.whole && bottom
        ? this.#constraint(view, projection, grid, bottom)
        : '',
    ];
  }

  /** Through the lowest place of the plane go the edge of the region and one contour, which touch there. */
  #constraint(view: View, projection: Projection, grid: LossGrid, { spot, loss }: Bottom): unknown {
    const { snapshot, section, labels, say } = view;
    const { plane, domain, camera } = projection;
    // With no λ there is no limit.
    if (!snapshot.settings.lambda) return '';
    const penalty = this.penaltyOn(snapshot, section);
    const budget = penalty(spot);
    // A little larger than the plot, whose own edges are then not outlined.
    const { left, right, top, bottom } = plane.box;
    const box = { left: left - 2, right: right + 2, top: top - 2, bottom: bottom + 2 };
    const corners = convexRegion(box, (at) => penalty(plane.value(at)) - budget);
    const outline = [...corners, ...corners.slice(0, 1)];
    const contour = contourOf(projection, grid.losses, grid.columns, loss - budget);
    labels.avoidLine(visibleSamples(projection, outline));

    const free = gridBottom(grid, snapshot.problem.quadratic);
    const position = free && projection.toPlane(spotIn(domain, free.shares));
    const isApart =
      position &&
      projection.isVisible(position) &&
      distance(position, projection.toPlane(spot)) > samePlace;
    const centre: Pixel[] = isApart ? [projection.toScreen(position)] : [];
    for (const at of centre) labels.addPoint(say('no-penalty'), '', at);
    return [
      // A filled shape could not go behind a hill.
      camera || !corners.length
        ? ''
        : stroke('allowed', `M${corners.map((at) => xy(plane.clamp(at))).join('L')}Z`),
      stroke('touching', projection.pathData(contour)),
      stroke('constraint', projection.pathData(outline)),
      cased('unpenalized', dots(centre)),
    ];
  }

  #pathLayer({ labels, say }: View, projection: Projection, namesStart: boolean): unknown {
    const positions = this.#path.map((line) => projection.positionOf(line));
    const samples = visibleSamples(projection, positions);
    const start =
      namesStart && projection.isVisible(positions[0]) ? [projection.toScreen(positions[0])] : [];
    for (const at of start) labels.addPoint('λ = 0', '', at);
    labels.addLine(say('larger-lambda'), 'best-label', samples, {
      anchors: samples.slice(Math.floor(along([0, samples.length], 0.6))).reverse(),
      tinted: true,
    });
    return [
      cased('penalty-path', projection.pathData(positions)),
      cased('unpenalized', dots(start)),
    ];
  }
}
