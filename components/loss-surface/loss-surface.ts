import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { Figure } from '../element/figure.js';
import { isGliding } from '../element/gliding.js';
import { note } from '../element/notes.js';
import { blankControls, blankHead, blankText } from '../element/placeholder.js';
import { canStartOver, startOverButton } from '../element/start-over.js';
import { keptInDrag } from '../element/view.js';
import type { Range } from '../engine/types.js';
import type { Camera } from '../plot/camera.js';
import { toolbar, ValuesToggle } from '../plot/controls.js';
import { Viewport } from '../plot/viewport.js';
import type { Ready } from '../scene/snapshot.js';
import { SurfaceCanvas } from './canvas.js';
import { cachedPlot, type Drawing } from './drawing.js';
import { SurfaceGestures } from './interaction/gestures.js';
import { PanZoom } from './interaction/pan-zoom.js';
import { cachedShading } from './layers/shading.js';
import { extras } from './load.js';
import { axisPickers, valuesPanel, viewSwitch, zoomButtons } from './panels/controls.js';
import { describe, planeNote } from './panels/description.js';
import { readingOf } from './panels/reading.js';
import type { PenaltyLayers } from './penalty/penalty-layers.js';
import { Projector } from './projections/projector.js';
import { LossSampler } from './sampling/loss-sampler.js';
import { bottomOf, lowestOf } from './sampling/lowest.js';
import {
  surfaceSchema,
  type Colormap,
  type Others,
  type Slice,
  type SurfaceLayer,
  type ViewName,
} from './schema.js';
import type { Domain } from './section/section.js';
import { checkNames, Sections } from './section/sections.js';
import { surfaceStyles } from './styles.js';
import { viewOf, type View } from './view.js';

const loadContours = () => import('../plot/contour-lines.js');
const loadPenalty = () => import('./penalty/penalty-layers.js');

/**
 * The loss over two parameters, as a contour map, a 3-D surface or a cross-section.
 *
 * @tag loss-surface
 */
export class LossSurface extends Figure<typeof surfaceSchema, Drawing> {
  /** @internal */
  static override schema = this.defineProperties(surfaceSchema);
  static override styles = [Figure.styles, surfaceStyles];

  /** `map` (shaded contours), `3d`, or `slice` (the loss along one direction). @attr view @default map */
  declare view: ViewName;
  /** The direction of the slice through the current point: a parameter, `gradient`, or a number for each parameter, such as `"1,-2.5"`. By default the first parameter that is not fixed. @attr slice */
  declare slice: Slice | undefined;
  /** The two parameters along the axes, such as `"w1 w2"`; by default the first two. `path` is the plane of the first run's two principal components. @attr axes */
  declare axes: string | undefined;
  /** What is done with the parameters that are on no axis: `current` (a cross-section through the current point) or `best` (the least loss over them). @attr others @default current */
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
  /** Leaves out the current point and its readout, where only the surface matters. @attr no-point */
  declare noPoint: boolean;

  readonly #panZoom = new PanZoom(this);
  readonly #gestures = new SurfaceGestures(this, this.#panZoom);
  /** @internal */
  override readonly viewport: Viewport = new Viewport(this, this.#gestures);

  readonly #values = new ValuesToggle(this);
  readonly #sampler = new LossSampler(this.pending);
  readonly #sections = new Sections(this.pending);
  #penalty?: PenaltyLayers;
  readonly #shading = cachedShading(this.pending);
  readonly #projector = new Projector(this.#sampler, this.#panZoom);
  readonly #renderPlot = cachedPlot();
  #drawing?: Drawing;
  readonly #canvas: SurfaceCanvas = new SurfaceCanvas(this);

  /** @internal */
  override get ready(): Promise<void> {
    return super.ready.then(() => this.#canvas.onFrame());
  }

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
    const isVisible = position && projection!.isVisible(position);
    return this.viewport.outward(isVisible ? projection!.toScreen(position) : undefined);
  }

  /** The reverse of `toPixel`. In 3-D it is `undefined` off the surface. */
  fromPixel(left: number, top: number): { x: number; y: number } | undefined {
    const [projection, at] = [this.#gestures.drawn?.projection, this.viewport.inward(left, top)];
    const position = at && projection?.fromScreen(at);
    if (!position) return;
    const [x, y] = projection!.plane.value(position);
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
    const view = viewOf(this, snapshot, section, domain, this.#panZoom.orbit.rise > 0);
    const { room, size } = this.viewport;
    const { projection, grid } = room
      ? this.#projector.project(view, size, (shown, side) =>
          this.#sample(view, shown, side, penalty),
        )
      : {};
    this.#gestures.drawn = projection && { view, projection };
    this.#penalty?.update(view, this.#moving);
    const { minima, basins } = sampler;
    return (this.#drawing = {
      ...{ view, size, projection, grid, minima, basins, penalty },
      isMoving: this.#moving,
      shading: this.#shading(this.theme, settings),
      lowest: view.shows('best') ? lowestOf(view, sampler, projection?.cut) : undefined,
      // It was sought on the section at rest, and is left out while the axes are slanted.
      bottom: grid && section === flat ? bottomOf(view, sampler, projection!.domain) : undefined,
      tracer: this.output?.isVector ? this.pending.module(loadContours) : undefined,
    });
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
    const hasChoice = view.snapshot.names.length > 1;
    const gestures = this.#gestures;
    const cursor = view.kind === '3d' ? 'grab' : 'aim';
    const { moved } = this.#panZoom;
    const tools = () =>
      toolbar(
        view.say,
        startOverButton(view),
        zoomButtons(view, gestures, moved),
        this.#values.render(view.say('show-fields')),
      );
    const description = keptInDrag(view.snapshot, () =>
      describe(view, this.#sampler.minima, lowest, bottom),
    );
    return html`
      <div class="row head">
        <bdi class="reading readout" part="reading" dir="ltr"
          >${readingOf(drawing).map((part) => html`<span>${part}</span>`)}</bdi
        >
        ${guard([this.locale, view.scene, canStartOver(view.scene), moved, this.#values.open], tools)}
      </div>
      ${this.viewport.render(description, projection && this.#renderPlot(drawing, projection), cursor)}
      ${note(Number.isNaN(this.#sampler.grid?.low) && view.say('nothing-defined'))}
      ${note(planeNote(view, projection?.cut))}
      ${view.shows('formula') ? html`<p class="formula" part="formula" dir="ltr">${extras().lossFormula(view)}</p>` : ''}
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
    this.#canvas.show(this.#drawing);
  }

  /** Whether the surface itself is changing, under the reader's hand or between two steps. */
  get #moving(): boolean {
    const { scene } = this;
    return (
      this.#gestures.moving ||
      this.#panZoom.isTransitioning ||
      scene.edits.dragging ||
      isGliding(scene)
    );
  }

  /** Measures the loss over a domain, unless nobody could see it. */
  #sample(view: View, domain: Domain, side: number, penalty?: PenaltyLayers): void {
    if (!this.canvasRatio) return;
    // Turning the view leaves the surface as it is.
    const changing = this.#moving && !this.#gestures.turning;
    const leftOut = view.shows('constraint')
      ? penalty?.penaltyOn(view.snapshot, view.section)
      : undefined;
    this.#sampler.sampleArea(view, domain, side, changing, leftOut);
    this.#sampler.findMinima(view, domain, changing);
  }
}
