import type { Camera } from '../../plot/camera.js';
import { samplesAlong } from '../../plot/paths.js';
import { Plane, span } from '../../plot/plane.js';
import { Memo } from '../../scene/memo.js';
import { openingCamera } from '../projections/opening.js';
import { heightOn } from '../projections/projection.js';
import { groundBox } from '../projections/sight-lines.js';
import { edgeLosses, lossAt, lossGrid, type LossGrid } from '../sampling/loss-grid.js';
import { isSearched } from '../sampling/loss-sampler.js';
import { isWithin, perAxis, sharesIn, spotIn, type Domain, type Spot } from '../section/section.js';
import { around } from '../view.js';
import { bounds, keySpots, pathSpots, type Framing } from './auto-domain.js';

/** How the 3-D view frames a surface. */
export interface Bowl {
  domain: Domain;
  /** How far the rim is above the bottom. Cut level there, a valley's walls make a bowl. */
  depth: number;
  camera: Camera;
}

/** The rim is this many times as high as the highest thing that must be on show. */
const headroom = 1.25;
/** A rim is no lower than this share of the highest corner, where the valley would be too thin to draw. */
const lowestRim = 1 / 80;
/** A closed rim is sought this many maps' widths around the bottom. */
const searchViews = 4;
/** Cells a side of the sweeps that this takes, in the frame that asks: by what one cell costs. */
const cells = { instant: 161, passes: 33, searched: 7 };

/** So many places along the paths judge a camera. */
const pathSamples = 40;

function sample({ snapshot, section }: Framing, domain: Domain): LossGrid {
  const { sample, problem } = snapshot;
  const side =
    cells[isSearched(snapshot, section) ? 'searched' : problem.quadratic ? 'instant' : 'passes'];
  return lossGrid((sample ?? problem).sweep(section.grid(domain, side, side)), side);
}

/** The domain that just holds a level's whole contour, if that closes and is wide enough to draw. */
function closedDomain(
  framing: Framing,
  map: Domain,
  bottom: Spot,
  low: number,
  depth: number,
): Domain | undefined {
  const wide = perAxis((axis) => around(bottom[axis], searchViews * span(map[axis])));
  const grid = sample(framing, wide);
  const last = grid.columns - 1;
  const { losses, columns } = grid;
  const within: Spot[] = [];
  for (let row = 0; row <= last; row++) {
    let [from, to] = [0, last];
    while (from <= to && !(losses[row * columns + from] < low + depth)) from++;
    while (from < to && !(losses[row * columns + to] < low + depth)) to--;
    if (from <= to) within.push([from / last, row / last], [to / last, row / last]);
  }
  // The contour runs somewhere in the next cell.
  const shares = bounds(within).map(([lo, hi]) => [lo - 1.2 / last, hi + 1.2 / last]);
  const corners = shares[0].flatMap((x) => shares[1].map((y) => lossAt(grid, x, y) - low));
  const isInside = shares.flat().every((share) => share > 0 && share < 1);
  if (!isInside || Math.max(...corners) * lowestRim > depth) return;
  return perAxis((axis) => {
    const [lo, hi] = shares[axis].map((share) => spotIn(wide, [share, share])[axis]);
    return [lo, hi];
  });
}

/** Frames the 3-D view, and holds it still for as long as all that matters stays inside the rim. */
export class AutoBowl {
  #bowl!: Bowl;
  readonly #checked = new Memo<void>();
  readonly #afresh = new Memo<void>();
  readonly #camera = new Memo<Camera>();

  /** `map` is the map's domain, which is kept where the page set it or the rim would not close. */
  update(
    framing: Framing,
    map: Domain,
    edition: number,
    isAuthored: boolean,
    still: boolean,
  ): Bowl {
    const { dataset, start, descents, loss } = framing.snapshot;
    const runs = descents.map(({ run }) => run);
    if (still && this.#bowl) return this.#bowl;
    this.#checked.get([edition, dataset, loss, start, ...map.flat(), ...runs], () => {
      let isNew = false;
      this.#afresh.get([edition, loss, dataset, runs.filter(Boolean).length], () => (isNew = true));
      this.#fit(framing, map, edition, isAuthored, isNew);
    });
    return this.#bowl;
  }

  #fit(framing: Framing, map: Domain, edition: number, isAuthored: boolean, isNew: boolean): void {
    const { snapshot, section, bottom, extras } = framing;
    const grid = sample(framing, map);
    const paths = pathSpots(framing);
    const spots = [...keySpots(framing), ...paths].filter((spot) => isWithin(map, spot));
    const heights = spots.map((spot) => lossAt(grid, ...sharesIn(map, spot)) - grid.low);
    const needed = Math.max(0, ...heights.filter(Number.isFinite));
    const last = this.#bowl as Bowl | undefined;
    if (!isNew && needed < last!.depth && spots.every((spot) => isWithin(last!.domain, spot)))
      return;

    // A formula's other valleys are worth seeing too, so its rim is no lower than half of the edge.
    const edge = edgeLosses(grid);
    const lowest = edge[snapshot.model.formula ? edge.length >> 1 : 0] - grid.low;
    const wanted = Math.max(headroom * needed, lowest);
    const mayGrow =
      !isAuthored && !extras && !snapshot.model.formula && !isSearched(snapshot, section);
    const closed =
      mayGrow && bottom && wanted > 0
        ? closedDomain(framing, map, bottom, grid.low, wanted)
        : undefined;
    const domain = closed ?? map;
    // A saddle has no rim, and a picture without its penalty has other heights than these.
    const depth = extras || (snapshot.model.formula && !snapshot.best) ? Infinity : wanted;

    // The view does not swing round because a point was moved.
    const camera = this.#camera.get([edition, paths.length > 0], () => {
      const plane = new Plane(groundBox, ...domain);
      const heightAt = heightOn(plane, trimmed(closed ? sample(framing, closed) : grid, depth));
      const path = samplesAlong(
        paths.map((spot) => plane.pixel(...spot)),
        groundBox,
      ).slice(0, pathSamples);
      const start = closed ? [plane.pixel(...section.spotOf(snapshot.start))] : [];
      return openingCamera(heightAt, [...start, ...path], !!closed);
    });
    this.#bowl = { domain, depth, camera };
  }
}

/** A grid that ends `depth` above its bottom, or where its walls first reach an edge if that is higher. */
export function trimmed(grid: LossGrid, depth: number): LossGrid {
  const { low, top } = grid;
  const rim = Math.max(depth, edgeLosses(grid)[0] - low, lowestRim * (top - low));
  return rim < top - low ? { ...grid, top: low + rim } : grid;
}
