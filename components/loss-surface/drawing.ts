import { nothing, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { bestCaption } from '../plot/best-fit.js';
import type { contourLines } from '../plot/contour-lines.js';
import { stroke } from '../plot/paths.js';
import type { Size } from '../plot/viewport.js';
import { Memo } from '../scene/memo.js';
import { backgroundOf } from './layers/background.js';
import { handlesLayer, railLayer } from './layers/handles.js';
import { marksLayer, previewLayer } from './layers/marks.js';
import { minimaLayer } from './layers/minima.js';
import { runsLayer } from './layers/runs.js';
import type { Shading } from './layers/shading.js';
import { levelsOf } from './layers/surface-image.js';
import { extras } from './load.js';
import type { PenaltyLayers } from './penalty/penalty-layers.js';
import type { Projection } from './projections/projection.js';
import type { LossGrid } from './sampling/loss-grid.js';
import type { Bottom, LossSampler } from './sampling/loss-sampler.js';
import { nameOf, valuesOf, type Lowest } from './sampling/lowest.js';
import type { View } from './view.js';

/** In a plot narrower than this, the best fit's values take more than one line. */
const narrowEms = 32;
/** In a plot squeezed below its usual least height, a second line of them would lie on a 3-D surface. */
const shortEms = 17;

/** All that one frame of a surface shows. */
export interface Drawing extends Pick<LossSampler, 'minima' | 'basins'> {
  view: View;
  size: Size;
  /** Absent until there is room to draw in. */
  projection?: Projection;
  /** The loss as it is painted, where there is one to paint. */
  grid?: LossGrid;
  shading?: Shading;
  /** While it moves, it may be drawn coarsely. */
  isMoving: boolean;
  lowest?: Lowest;
  bottom?: Bottom;
  /** Only while one of its layers is on show. */
  penalty?: PenaltyLayers;
  /** For a vector image, in which the contours are paths. */
  tracer?: { contourLines: typeof contourLines };
}

/** What the painted picture depends on. */
export const pictureInputs = ({ view, size, projection, grid, shading }: Drawing): unknown[] => [
  ...[size, grid, shading, view.settings.levels, view.settings.show, projection?.box.left],
  Object.values(projection?.camera ?? {}).join(),
];

/** Puts the layers together, and keeps those that the point does not change between frames. */
export function cachedPlot(): (drawing: Drawing, projection: Projection) => TemplateResult {
  const memo = new Memo<ReturnType<typeof backgroundOf>>();
  return (drawing, projection) => {
    const { view, size, grid, shading, minima, basins, lowest, bottom, penalty, tracer } = drawing;
    const { shows, labels, snapshot, numbers, section } = view;
    const { symbols, hidden, best } = snapshot;
    const { box } = projection;
    const isCoarse = drawing.isMoving && !!projection.camera;
    const inputs = [
      ...pictureInputs(drawing),
      isCoarse,
      basins,
      numbers,
      symbols,
      hidden,
      best,
      section,
    ];
    const background =
      grid &&
      memo.get(inputs, () => backgroundOf(view, projection, size, grid, isCoarse, shading, basins));
    const contours = grid && tracer?.contourLines(grid, levelsOf(view, grid), projection.plane);
    const runs = runsLayer(view, projection);
    const drawn = [
      contours?.map((ring) =>
        stroke(
          'contour-line',
          projection.pathData(ring.map((at) => (projection.isGlass?.(at) ? [NaN, NaN] : at))),
        ),
      ),
      guard([background], () => background?.shapes),
      grid && shows('troughs') ? extras().batchLayer(view, projection) : '',
      grid ? railLayer(view, projection) : '',
      grid && penalty?.render(view, projection, grid, bottom),
      runs.paths,
      // The best fit is first to be labelled, but lies on top.
      [
        grid && shows('best') ? minimaLayer(view, projection, minima, lowest, bottom) : '',
        grid && shows('gradient') ? extras().gradientLayer(view, projection) : '',
      ].reverse(),
      runs.heads,
      marksLayer(view, projection),
    ];
    const handles = handlesLayer(view, projection);
    if (background) {
      labels.addLine(view.say('valley-floor'), '', background.floor);
      labels.add(...background.contourLabels);
    }
    const isNarrow = size.width < narrowEms * size.fontSize;
    const hasRoom = snapshot.names.length <= 2 || !(isNarrow || projection.cut);
    // A draft from a sample of the points is close enough to draw, but not to quote.
    if (lowest && hasRoom && snapshot.progress === undefined)
      labels.caption = {
        ...bestCaption(nameOf(view, lowest), valuesOf(view, lowest)),
        rows: projection.camera && size.height < shortEms * size.fontSize ? 1 : undefined,
      };
    return svg`${guard([projection.frame], () => projection.frame)}<g aria-hidden="true">${drawn}</g>${handles}
      <g class=${projection.camera ? 'risen' : nothing} aria-hidden="true">${labels.render(projection.labelBox ?? projection.box, size.fontSize, view.say)}${previewLayer(view, projection, size.fontSize)}</g>
      <rect class="camera" tabindex="0" role="application" x=${box.left} y=${box.top} width=${box.right - box.left}
        height=${box.bottom - box.top} aria-label=${view.say(projection.camera ? 'turn-keys' : 'pan-keys')} />`;
  };
}
