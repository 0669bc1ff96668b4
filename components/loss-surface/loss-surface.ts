import { html, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { Figure } from '../element/figure.js';
import { note } from '../element/notes.js';
import { blankControls, blankHead, blankText } from '../element/placeholder.js';
import { startOverButton } from '../element/start-over.js';
import type { Range } from '../engine/types.js';
import { bestCaption } from '../plot/best-fit.js';
import { ValuesToggle } from '../plot/controls.js';
import { clamp } from '../plot/plane.js';
import { Viewport, type Size } from '../plot/viewport.js';
import { Memo } from '../scene/memo.js';
import type { Ready } from '../scene/snapshot.js';
import { SurfaceGestures } from './interaction/gestures.js';
import { PanZoom } from './interaction/pan-zoom.js';
import { backgroundOf } from './layers/background.js';
import { gradientLayer } from './layers/gradient.js';
import { handlesLayer, heldParameterLayer } from './layers/handles.js';
import { marksLayer, previewLayer } from './layers/marks.js';
import { minimaLayer } from './layers/minima.js';
import { runsLayer } from './layers/runs.js';
import { paintSurface } from './layers/surface-image.js';
import { batchLayer } from './layers/troughs.js';
import { valuesPanel, viewSwitch, zoomButtons } from './panels/controls.js';
import { describe } from './panels/description.js';
import { lossFormula } from './panels/loss-formula.js';
import { cachedMap } from './projections/map.js';
import { equalScaleDomain, type Projection } from './projections/projection.js';
import { SliceView } from './projections/slice.js';
import { projection3d } from './projections/view-3d.js';
import type { LossGrid } from './sampling/loss-grid.js';
import { LossSampler } from './sampling/loss-sampler.js';
import { lowestOf, nameOf, valuesOf, type Lowest } from './sampling/lowest.js';
import { surfaceSchema, type Slice, type SurfaceLayer, type ViewName } from './schema.js';
import { surfaceStyles } from './styles.js';
import { viewOf, type View } from './view.js';

/** Cells a side to sample: one a pixel up to a wide map, and the painter's mesh in 3-D. */
const cells = { fewest: 24, most: 700, mesh: 256 };
/** At rest a 3-D outline is smoothed by painting at least this many pixels for each that is shown. */
const supersampling = 1.5;

interface Drawing {
  view: View;
  /** Absent until there is room to draw in. */
  projection?: Projection;
  lowest?: Lowest;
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
  /** The direction of the cut through the current point: `w`, `b`, `gradient` or a pair such as `"1,-2.5"`. By default `w`, or `b` where w is held. @attr slice */
  declare slice: Slice | string | undefined;
  /** Layers and controls: `contours best path legend` by default; also `formula`, `floor`, `chord`, `gradient`, `field`, `troughs`, `basins`, `views`. `+name` and `-name` adjust the default. @attr show */
  declare show: string | readonly SurfaceLayer[];
  /** How many contours there are, or a list of their losses, which are then written on them. For one whole loss write `"1.0"`. @attr levels @default 14 */
  declare levels: number | string | readonly number[];
  /** The ends of the w axis in scaled units, `"lo hi"`; by default they hold the start, the minimum and a converging path. @attr w-range */
  declare wRange: Range | undefined;
  /** The ends of the b axis, likewise. @attr b-range */
  declare bRange: Range | undefined;
  /** One unit of w is as long as one of b, so that steps meet contours at right angles. @attr equal-scale */
  declare equalScale: boolean;
  /** The point cannot be dragged. @attr locked */
  declare locked: boolean;

  readonly #panZoom = new PanZoom(this, (done) => this.pending.waitFor(done));
  readonly #gestures = new SurfaceGestures(this, this.#panZoom);
  /** @internal */
  override readonly viewport: Viewport = new Viewport(this, this.#gestures);

  readonly #values = new ValuesToggle(this);
  readonly #sampler = new LossSampler(
    this.pending.work(),
    this.pending.work(),
    this.pending.work(),
  );
  readonly #map = cachedMap();
  readonly #sliceView = new SliceView();
  readonly #background = new Memo<ReturnType<typeof backgroundOf>>();
  readonly #painted = new Memo<void>();

  /** @internal */
  override get isChanged(): boolean {
    return super.isChanged || this.#panZoom.moved;
  }

  protected override accept({ problem }: Ready): void {
    this.#sampler.setProblem(problem);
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
    ];
  }

  protected override computeView(snapshot: Ready): Drawing {
    const view = viewOf(this, snapshot, this.#panZoom.update(snapshot, this.settings.values));
    const size = this.viewport.room;
    const projection = size && this.#project(view, size);
    this.#gestures.drawn = projection && { view, projection };
    const lowest = view.shows('best') ? lowestOf(view, this.#sampler) : undefined;
    return { view, projection, lowest };
  }

  protected override renderFigure({ view, projection, lowest }: Drawing): TemplateResult {
    const gestures = this.#gestures;
    const cursor = this.view === '3d' ? 'grab' : 'aim';
    const values = view.write(view.snapshot.shown).split(/(?<=, )/);
    return html`
      <div class="row head">
        <bdi class="reading readout" part="reading" dir="ltr"
          >${values.map((part) => html`<span>${part}</span>`)}</bdi
        >
        <span class="tools end quiet">
          ${startOverButton(view)} ${zoomButtons(view, gestures, this.#panZoom.moved)}
          ${this.#values.render(view.say('show-fields'))}
        </span>
      </div>
      ${this.viewport.render(describe(view, this.#sampler.minima, lowest), projection && this.#renderPlot(view, projection, lowest), cursor)}
      ${note(Number.isNaN(this.#sampler.grid?.low) && view.say('nothing-defined'))}
      ${view.shows('formula') ? html`<p class="formula" part="formula" dir="ltr">${lossFormula(view)}</p>` : ''}
      ${view.shows('views') ? viewSwitch(view, (name) => this.choose('view', name)) : ''}
      ${this.#values.open ? valuesPanel(view, gestures) : ''}
    `;
  }

  protected override updated(): void {
    const { viewport, theme, canvasRatio } = this;
    const { view, projection } = this.#gestures.drawn ?? {};
    if (!view || !projection || !viewport.canvas || !theme || !canvasRatio) return;
    const grid = this.#area(view);
    // Coarse while it moves.
    const ratio = this.#moving
      ? Math.min(canvasRatio, 1)
      : Math.max(canvasRatio, projection.camera ? supersampling : 0);
    this.#painted.get(
      [...this.#imageInputs(view, projection), grid, viewport.canvas, theme, ratio],
      () =>
        grid
          ? paintSurface(viewport, view, projection, grid, theme, ratio)
          : viewport.showImage(undefined, projection.box),
    );
  }

  /** The loss over the domain, where there is one to paint. */
  #area({ snapshot, settings }: View): LossGrid | undefined {
    const { grid } = this.#sampler;
    const hasLoss = snapshot.dataset.y.length || snapshot.settings.landscape;
    if (settings.view !== 'slice' && hasLoss && !Number.isNaN(grid?.low)) return grid;
  }

  /** Whether the surface itself is changing under the reader's hand. */
  get #moving(): boolean {
    return this.#gestures.moving || this.#panZoom.isTransitioning || this.scene.edits.dragging;
  }

  /** What the picture depends on, beside its grid. */
  #imageInputs({ settings, axes }: View, { box, camera }: Projection): unknown[] {
    const angles = camera && this.#panZoom.angles;
    return [this.viewport.size, box.left, angles, axes[0], settings.levels, settings.show];
  }

  /** Lays the view out, and samples the loss that it shows. */
  #project(view: View, size: Size): Projection {
    const sampler = this.#sampler;
    if (this.view === 'slice')
      return this.#sliceView.projection(view, size, sampler, this.#panZoom.held);
    const map = this.view === 'map' ? this.#map(view, size) : undefined;
    const domain = map?.domain ?? equalScaleDomain(view, 1, 1);
    if (this.canvasRatio) {
      // Turning the view leaves the surface as it is.
      const changing = this.#moving && !this.#gestures.turning;
      const side = map ? clamp(size.width, cells.fewest, cells.most) : cells.mesh;
      sampler.sampleArea(view, domain, side, changing);
      sampler.findMinima(view, domain, changing);
    }
    return map ?? projection3d(view, size, domain, sampler, this.#panZoom.angles);
  }

  #renderPlot(view: View, projection: Projection, lowest?: Lowest): TemplateResult {
    const { size } = this.viewport;
    const { minima, basins } = this.#sampler;
    const { shows, labels, snapshot } = view;
    const { left, right, top, bottom } = projection.box;
    const grid = this.#area(view);
    const inputs = [basins, this.locale, snapshot.hidden, snapshot.best];
    const background =
      grid &&
      this.#background.get([...this.#imageInputs(view, projection), grid, ...inputs], () =>
        backgroundOf(view, projection, size, grid, basins),
      );
    const drawn = [
      guard([background], () => background?.shapes),
      grid && shows('troughs') ? batchLayer(view, projection) : '',
      grid ? heldParameterLayer(view, projection) : '',
      runsLayer(view, projection),
      grid && shows('best') ? minimaLayer(view, projection, minima, lowest) : '',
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
    return svg`${guard([projection], () => projection.frame)}<g aria-hidden="true">${drawn}</g>${handles}
      <g aria-hidden="true">${labels.render(projection.labelBox ?? projection.box, size.fontSize, view.say)}${previewLayer(view, projection, size.fontSize)}</g>
      <rect class="camera" tabindex="0" role="application" x=${left} y=${top} width=${right - left}
        height=${bottom - top} aria-label=${view.say(projection.camera ? 'turn-keys' : 'pan-keys')} />`;
  }
}
