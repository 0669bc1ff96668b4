import { html, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { Figure } from '../element/figure.js';
import { isGliding } from '../element/gliding.js';
import { note } from '../element/notes.js';
import { blankControls, blankHead, blankText } from '../element/placeholder.js';
import { startOverButton } from '../element/start-over.js';
import type { Range } from '../engine/types.js';
import { bestCaption } from '../plot/best-fit.js';
import type { Camera } from '../plot/camera.js';
import { toolbar, ValuesToggle } from '../plot/controls.js';
import { stroke } from '../plot/paths.js';
import { clamp } from '../plot/plane.js';
import { plotCorner } from '../plot/transform.js';
import { Viewport, type Size } from '../plot/viewport.js';
import { Memo } from '../scene/memo.js';
import type { Ready } from '../scene/snapshot.js';
import { trimmed } from './interaction/bowl.js';
import { SurfaceGestures } from './interaction/gestures.js';
import { PanZoom } from './interaction/pan-zoom.js';
import { backgroundOf } from './layers/background.js';
import { gradientLayer } from './layers/gradient.js';
import { handlesLayer, railLayer } from './layers/handles.js';
import { marksLayer, previewLayer } from './layers/marks.js';
import { minimaLayer } from './layers/minima.js';
import { runsLayer } from './layers/runs.js';
import { cachedShading, type Shading } from './layers/shading.js';
import { levelsOf, paintSurface } from './layers/surface-image.js';
import { batchLayer } from './layers/troughs.js';
import { axisPickers, valuesPanel, viewSwitch, zoomButtons } from './panels/controls.js';
import { describe, planeNote } from './panels/description.js';
import { lossFormula } from './panels/loss-formula.js';
import { cachedMap } from './projections/map.js';
import { equalScaleDomain, type Projection } from './projections/projection.js';
import { SliceView } from './projections/slice.js';
import { projection3d } from './projections/view-3d.js';
import type { PenaltyLayers } from './penalty/penalty-layers.js';
import type { LossGrid } from './sampling/loss-grid.js';
import { LossSampler, type Bottom } from './sampling/loss-sampler.js';
import { bottomOf, lowestOf, nameOf, valuesOf, type Lowest } from './sampling/lowest.js';
import {
  surfaceSchema,
  type Colormap,
  type Others,
  type Slice,
  type SurfaceLayer,
  type ViewName,
} from './schema.js';
import { domainBetween } from './section/section.js';
import { checkNames, Sections } from './section/sections.js';
import { surfaceStyles } from './styles.js';
import { viewOf, type View } from './view.js';

/** Cells a side to sample: one a pixel up to a wide map, and the painter's mesh in 3-D. */
const cells = { fewest: 24, most: 700, mesh: 256 };
/** At rest a 3-D outline is smoothed by painting at least this many pixels for each that is shown. */
const supersampling = 1.5;

const loadContours = () => import('../plot/contour-lines.js');
const loadPenalty = () => import('./penalty/penalty-layers.js');

interface Drawing {
  view: View;
  /** Absent until there is room to draw in. */
  projection?: Projection;
  lowest?: Lowest;
  bottom?: Bottom;
  /** Only while one of its layers is on show. */
  penalty?: PenaltyLayers;
  shading?: Shading;
  /** For a vector image, in which the contours are paths. */
  tracer?: Awaited<ReturnType<typeof loadContours>>;
}

/**
 * The parameter plane: the loss of every line, as a contour map, a 3-D surface or one cut through it.
 *
 * @tag loss-surface
 */
export class LossSurface extends Figure<typeof surfaceSchema, Drawing> {
  /** @internal */
  static override schema = this.defineProperties(surfaceSchema);
  static override styles = [Figure.styles, surfaceStyles];

  /** `map` (shaded contours), `3d`, or `slice` (the loss along one direction). @attr view @default map */
  declare view: ViewName;
  /** The direction of the cut through the current point: a parameter, `gradient`, or a number for each parameter, such as `"1,-2.5"`. By default the first parameter that is not held. @attr slice */
  declare slice: Slice | undefined;
  /** The two parameters along the axes, such as `"w1 w2"`; by default the first two. `path` is the plane of the first run's two main directions. @attr axes */
  declare axes: string | undefined;
  /** What is done with the parameters that are on no axis: `current` (a cut through the point on show) or `best` (the least loss over them). @attr others @default current */
  declare others: Others;
  /** Layers and controls: `contours best path legend` by default; also `formula`, `floor`, `chord`, `gradient`, `field`, `troughs`, `basins`, `constraint`, `penalty-path`, `views`, `axes`. `+name` and `-name` adjust the default. @attr show */
  declare show: string | readonly SurfaceLayer[];
  /** How many contours there are, or a list of their losses, which are then written on them. For one whole loss write `"1.0"`. @attr levels @default 14 */
  declare levels: number | string | readonly number[];
  /** The ends of the first axis (w's, for a line) in scaled units, `"lo hi"`; by default they hold the start, the minimum and a converging path. @attr w-range */
  declare wRange: Range | undefined;
  /** The ends of the second axis, likewise. @attr b-range */
  declare bRange: Range | undefined;
  /** A unit is as long on both axes, so that steps meet contours at right angles. @attr equal-scale */
  declare equalScale: boolean;
  /** The shading: `viridis`, `magma`, `gray`, or colours from the least loss to the greatest, such as `"navy #6cf white"`. By default it suits the page's theme. @attr colormap */
  declare colormap: Colormap | string | undefined;
  /** Where the 3-D view is seen from: `"turn elevation"`, in degrees. By default an angle that shows the path, which the property then reads back. @attr camera */
  declare camera: Camera | string;
  /** The point cannot be dragged. @attr locked */
  declare locked: boolean;

  readonly #panZoom = new PanZoom(this);
  readonly #gestures = new SurfaceGestures(this, this.#panZoom);
  /** @internal */
  override readonly viewport: Viewport = new Viewport(this, this.#gestures);

  readonly #values = new ValuesToggle(this);
  readonly #sampler = new LossSampler(this.pending);
  readonly #sections = new Sections(this.pending);
  #penalty?: PenaltyLayers;
  readonly #shading = cachedShading(this.pending);
  readonly #trimmed = [new Memo<LossGrid>(), new Memo<LossGrid>()];
  /** The sampler's grid as it is drawn, which in 3-D ends at a rim. */
  #grid?: LossGrid;
  #drawnShading?: Shading;
  readonly #map = cachedMap();
  readonly #sliceView = new SliceView();
  readonly #background = new Memo<ReturnType<typeof backgroundOf>>();
  readonly #painted = new Memo<void>();

  /** @internal */
  override get isChanged(): boolean {
    return super.isChanged || this.#panZoom.moved;
  }

  /**
   * Where a pair of axis values is, in CSS pixels from the element's top left corner. In 3-D that is on the
   * surface, and in a slice `y` is a loss. It is `undefined` where the place cannot be seen.
   */
  toPixel(x: number, y: number): { left: number; top: number } | undefined {
    const projection = this.#gestures.drawn?.projection;
    const position = projection?.plane.pixel(x, y);
    if (!position || !projection!.isVisible(position) || !this.viewport.canvas) return;
    const [at, corner] = [projection!.toScreen(position), plotCorner(this, this.viewport.canvas.parentElement!)];
    return { left: corner[0] + at[0], top: corner[1] + at[1] };
  }

  /** The reverse of `toPixel`. In 3-D it is `undefined` off the surface. */
  fromPixel(left: number, top: number): { x: number; y: number } | undefined {
    const projection = this.#gestures.drawn?.projection;
    if (!projection || !this.viewport.canvas) return;
    const corner = plotCorner(this, this.viewport.canvas.parentElement!);
    const position = projection.fromScreen([left - corner[0], top - corner[1]]);
    if (!position) return;
    const [x, y] = projection.plane.value(position);
    return { x, y };
  }

  protected override accept(snapshot: Ready): void {
    this.#sampler.setProblem(snapshot.problem);
    checkNames(snapshot, this.settings.authored);
  }

  protected override resetOwn(): void {
    super.resetOwn();
    this.#panZoom.reset();
  }

  protected override release(): void {
    this.#gestures.letGo();
    super.release();
  }

  protected override renderPlaceholder(plot: unknown): unknown {
    const show = this.settings.get('show');
    return [
      blankHead(5),
      plot,
      show.includes('formula') ? blankText() : '',
      show.includes('views') ? blankControls() : '',
      show.includes('axes') ? blankControls() : '',
    ];
  }

  protected override computeView(snapshot: Ready): Drawing {
    const sampler = this.#sampler;
    const { values: settings, authored } = this.settings;
    const isHeld = this.#panZoom.held && !this.#gestures.moving;
    const flat = this.#sections.update(snapshot, settings, isHeld);
    const penalty = this.#penaltyLayers(snapshot);
    sampler.findBottom(snapshot, flat);
    const { section, domain } = this.#panZoom.update({
      snapshot,
      section: flat,
      settings,
      authoredAxes: authored.axes,
      bottom: sampler.bottom?.spot,
      isSeeking: snapshot.busy || sampler.isSeekingBottom,
      extras: penalty && ((domain) => penalty.extent(snapshot, flat, domain, sampler.bottom)),
    });
    const { bowl } = this.#panZoom;
    if (bowl) this.settings.setDefault('camera', bowl.camera);
    const view = viewOf(this, snapshot, section, domain);
    const size = this.viewport.room;
    const projection = size && this.#project(view, size, penalty);
    this.#gestures.drawn = projection && { view, projection };
    this.#penalty?.update(view, this.#moving);
    const lowest = view.shows('best') ? lowestOf(view, sampler, projection?.cut) : undefined;
    const bottom =
      projection && !projection.cut ? bottomOf(view, sampler, projection.domain) : undefined;
    // The search was on the section at rest, whose axes may be slanted just now.
    const slanted = bottom && bottom === sampler.bottom && section !== flat;
    const spot = slanted && section.spotOf(flat.lineAt(bottom.spot));
    const shading = (this.#drawnShading = this.#shading(this.theme, settings));
    const tracer = this.output?.isVector ? this.pending.module(loadContours) : undefined;
    return {
      view,
      projection,
      lowest,
      bottom: spot ? { ...bottom, spot } : bottom,
      penalty,
      shading,
      tracer,
    };
  }

  #penaltyLayers({ settings, hidden }: Ready): PenaltyLayers | undefined {
    const show = this.settings.get('show');
    const isWanted = show.includes('constraint') || show.includes('penalty-path');
    if (!isWanted || !settings.penalty || hidden.best) return;
    const module = this.pending.module(loadPenalty);
    return (this.#penalty ??= module && new module.PenaltyLayers(this.pending.work()));
  }

  protected override renderFigure(drawing: Drawing): TemplateResult {
    const { view, projection, lowest, bottom } = drawing;
    const { shown, names } = view.snapshot;
    const hasChoice = names.length > 1;
    const gestures = this.#gestures;
    const cursor = view.kind === '3d' ? 'grab' : 'aim';
    const values = view.write(shown.parameters, shown.loss).split(/(?<=, )/);
    return html`
      <div class="row head">
        <bdi class="reading readout" part="reading" dir="ltr"
          >${values.map((part) => html`<span>${part}</span>`)}</bdi
        >
        ${toolbar(view.say, startOverButton(view), zoomButtons(view, gestures, this.#panZoom.moved), this.#values.render(view.say('show-fields')))}
      </div>
      ${this.viewport.render(describe(view, this.#sampler.minima, lowest, bottom), projection && this.#renderPlot(drawing, projection), cursor)}
      ${note(Number.isNaN(this.#sampler.grid?.low) && view.say('nothing-defined'))}
      ${note(planeNote(view, projection?.cut))}
      ${view.shows('formula') ? html`<p class="formula" part="formula" dir="ltr">${lossFormula(view)}</p>` : ''}
      ${view.shows('views') && hasChoice ? viewSwitch(view, (name) => this.choose('view', name)) : ''}
      ${
        view.shows('axes') && hasChoice
          ? axisPickers(
              view,
              (axes) => this.choose('axes', axes),
              (others) => this.choose('others', others),
            )
          : ''
      }
      ${this.#values.open ? valuesPanel(view, gestures) : ''}
    `;
  }

  protected override updated(): void {
    const { viewport, canvasRatio } = this;
    const shading = this.#drawnShading;
    const hasContours = !this.output?.isVector;
    const { view, projection } = this.#gestures.drawn ?? {};
    if (!view || !projection || !viewport.canvas || !shading || !canvasRatio) return;
    const grid = this.#area(view);
    // Coarse while it moves.
    const ratio = this.#moving
      ? Math.min(canvasRatio, 1)
      : Math.max(canvasRatio, projection.camera ? supersampling : 0);
    this.#painted.get(
      [...this.#imageInputs(view, projection), grid, viewport.canvas, shading, ratio, hasContours],
      () =>
        grid
          ? paintSurface(viewport, view, projection, grid, shading, ratio, hasContours)
          : viewport.showImage(undefined, projection.box),
    );
  }

  /** The loss over the domain, where there is one to paint. */
  #area({ snapshot, kind }: View): LossGrid | undefined {
    const grid = this.#grid;
    const hasLoss = snapshot.dataset.y.length || snapshot.settings.landscape;
    if (kind !== 'slice' && hasLoss && !Number.isNaN(grid?.low)) return grid;
  }

  /** Whether the surface itself is changing under the reader's hand. */
  get #moving(): boolean {
    return (
      this.#gestures.moving ||
      this.#panZoom.isTransitioning ||
      this.scene.edits.dragging ||
      isGliding(this.scene)
    );
  }

  /** What the picture depends on, beside its grid. */
  #imageInputs({ settings }: View, { box, camera }: Projection): unknown[] {
    return [
      this.viewport.size,
      box.left,
      camera && Object.values(camera).join(),
      settings.levels,
      settings.show,
    ];
  }

  /** Lays the view out, and samples the loss that it shows. */
  #project(view: View, size: Size, penalty?: PenaltyLayers): Projection {
    const sampler = this.#sampler;
    if (view.kind === 'slice')
      return this.#sliceView.projection(view, size, sampler, this.#panZoom.held);
    const { bowl, orbit } = this.#panZoom;
    const { rise, camera } = orbit;
    const map = rise < 1 ? this.#map(view, size) : undefined;
    const square = equalScaleDomain(view, 1, 1);
    const domain = map ? domainBetween(map.domain, square, rise) : square;
    if (this.canvasRatio) {
      // Turning the view leaves the surface as it is.
      const changing = this.#moving && !this.#gestures.turning;
      const side = !bowl ? clamp(size.width, cells.fewest, cells.most) : cells.mesh;
      sampler.sampleArea(
        view,
        domain,
        side,
        changing,
        view.shows('constraint') ? penalty?.penaltyOn(view.snapshot, view.section) : undefined,
      );
      sampler.findMinima(view, domain, changing);
    }
    if (!bowl || !rise) {
      this.#grid = sampler.grid;
      return map!;
    }
    // The rim comes down from the map's highest corner as the surface rises.
    const [grid, gridAtRest] = [sampler.grid, sampler.gridAtRest].map(
      (whole, index) =>
        whole &&
        this.#trimmed[index].get([whole, bowl.depth, rise], () =>
          trimmed(whole, bowl.depth ** rise * (whole.top - whole.low) ** (1 - rise)),
        ),
    );
    this.#grid = grid;
    const opening = this.settings.assigned('camera') ?? bowl.camera;
    return projection3d(view, size, { domain, grid, gridAtRest, camera, opening, map, rise });
  }

  #renderPlot(
    { view, lowest, bottom, penalty, shading, tracer }: Drawing,
    projection: Projection,
  ): TemplateResult {
    const { size } = this.viewport;
    const { minima, basins } = this.#sampler;
    const { shows, labels, snapshot } = view;
    const { box } = projection;
    const grid = this.#area(view);
    const inputs = [
      basins,
      shading,
      view.numbers,
      snapshot.symbols,
      snapshot.hidden,
      snapshot.best,
      view.section,
    ];
    const background =
      grid &&
      this.#background.get([...this.#imageInputs(view, projection), grid, ...inputs], () =>
        backgroundOf(view, projection, size, grid, shading, basins),
      );
    const contours = grid && tracer?.contourLines(grid, levelsOf(view, grid), projection.plane);
    const drawn = [
      contours?.map((ring) => stroke('contour-line', projection.pathData(ring))),
      guard([background], () => background?.shapes),
      grid && shows('troughs') ? batchLayer(view, projection) : '',
      grid ? railLayer(view, projection) : '',
      grid && penalty?.render(view, projection, grid, bottom),
      runsLayer(view, projection),
      grid && shows('best') ? minimaLayer(view, projection, minima, lowest, bottom) : '',
      grid && shows('gradient') ? gradientLayer(view, projection) : '',
      marksLayer(view, projection),
    ];
    const handles = handlesLayer(view, projection);
    if (background) {
      labels.addLine(view.say('valley-floor'), '', background.floor);
      labels.add(...background.contourLabels);
    }
    // A draft from a sample of the points is close enough to draw, but not to quote.
    if (lowest && snapshot.progress === undefined)
      labels.caption = bestCaption(nameOf(view, lowest), valuesOf(view, lowest));
    return svg`${guard([projection.frame], () => projection.frame)}<g aria-hidden="true">${drawn}</g>${handles}
      <g aria-hidden="true">${labels.render(projection.labelBox ?? projection.box, size.fontSize, view.say)}${previewLayer(view, projection, size.fontSize)}</g>
      <rect class="camera" tabindex="0" role="application" x=${box.left} y=${box.top} width=${box.right - box.left}
        height=${box.bottom - box.top} aria-label=${view.say(projection.camera ? 'turn-keys' : 'pan-keys')} />`;
  }
}
