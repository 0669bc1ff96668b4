import { clamp } from '../../plot/plane.js';
import type { Size } from '../../plot/viewport.js';
import { Memo } from '../../scene/memo.js';
import type { PanZoom } from '../interaction/pan-zoom.js';
import { extras } from '../load.js';
import type { LossGrid } from '../sampling/loss-grid.js';
import type { LossSampler } from '../sampling/loss-sampler.js';
import { domainBetween, type Domain } from '../section/section.js';
import type { View } from '../view.js';
import { cachedMap } from './map.js';
import { equalScaleDomain, type Projection } from './projection.js';
import type { SliceView } from './slice.js';

/** Cells a side to sample: one a pixel up to a wide map, and the painter's mesh in 3-D. */
const cells = { fewest: 24, most: 700, mesh: 256 };

/** Lays out whichever view is on show, or the map on its way into 3-D. */
export class Projector {
  readonly #map = cachedMap();
  #slice?: SliceView;
  readonly #trimmed = [new Memo<LossGrid>(), new Memo<LossGrid>()];

  constructor(
    private readonly sampler: LossSampler,
    private readonly panZoom: PanZoom,
  ) {}

  /** `sample` measures the loss over a domain. The result has a `grid` where there is a surface to paint. */
  project(
    view: View,
    size: Size,
    sample: (domain: Domain, side: number) => void,
  ): { projection: Projection; grid?: LossGrid } {
    const { sampler, panZoom } = this;
    if (view.kind === 'slice') {
      this.#slice ??= new (extras().SliceView)();
      return { projection: this.#slice.projection(view, size, sampler, panZoom.held) };
    }
    const { bowl, orbit } = panZoom;
    const { rise, camera } = orbit;
    const map = rise < 1 ? this.#map(view, size) : undefined;
    const square = equalScaleDomain(view, 1, 1);
    const domain = map ? domainBetween(map.domain, square, rise) : square;
    sample(domain, rise ? cells.mesh : clamp(size.width, cells.fewest, cells.most));
    const { training, settings } = view.snapshot;
    const hasLoss = (training.y.length || settings.landscape) && !Number.isNaN(sampler.grid?.low);
    if (!bowl || !rise) return { projection: map!, grid: hasLoss ? sampler.grid : undefined };

    const { projection3d, trimmed } = extras();
    // The rim comes down from the map's highest corner as the surface rises.
    const [grid, gridAtRest] = [sampler.grid, sampler.gridAtRest].map(
      (whole, index) =>
        whole &&
        this.#trimmed[index].get([whole, bowl.depth, rise], () =>
          trimmed(whole, bowl.depth ** rise * (whole.top - whole.low) ** (1 - rise)),
        ),
    );
    const scenery = { domain, grid, gridAtRest, camera, opening: orbit.opening, map, rise };
    return { projection: projection3d(view, size, scenery), grid: hasLoss ? grid : undefined };
  }
}
