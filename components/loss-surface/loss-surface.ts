import { html, svg, type TemplateResult } from 'lit';
import { Figure } from '../element/figure.js';
import type { Range } from '../engine/types.js';
import { button, tableIcon } from '../plot/controls.js';
import { clamp } from '../plot/plane.js';
import { Viewport, type Size } from '../plot/viewport.js';
import { Memo } from '../scene/memo.js';
import type { Field } from './field.js';
import { formula } from './formula.js';
import * as layers from './layers.js';
import { markersLayer, railLayer } from './markers.js';
import { Navigator } from './navigator.js';
import { fields, viewSwitch, zoomButtons } from './panels.js';
import { legend, paint } from './picture.js';
import { reliefStage } from './relief.js';
import { runsLayer } from './runs.js';
import { surfaceSchema, type Slice, type SurfaceLayer, type ViewName } from './schema.js';
import { Slicer } from './slice.js';
import { equalized, mapStage, type Stage } from './stage.js';
import { Steering } from './steering.js';
import { surfaceStyles } from './styles.js';
import { Survey } from './survey.js';
import { batchLayer, terrain } from './terrain.js';
import { describe, viewOf, type View } from './view.js';

/**
 * The parameter plane: the loss of every line, as a contour map, a 3-D surface or one cut through it.
 *
 * @tag loss-surface
 */
export class LossSurface extends Figure<typeof surfaceSchema> {
  /** @internal */
  static override schema = surfaceSchema;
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

  readonly #navigator = new Navigator(this, (done) => this.pending.waitFor(done));
  readonly #steering = new Steering(this, this.#navigator);
  /** @internal */
  override readonly viewport: Viewport = new Viewport(this, this.#steering);

  #fieldsOpen = false;
  readonly #survey = new Survey(this.pending.work(), this.pending.work(), this.pending.work());
  readonly #slicer = new Slicer();
  readonly #terrain = new Memo<[ReturnType<typeof terrain>, unknown]>();
  readonly #painted = new Memo<void>();

  protected override checkProblem(): void {
    this.#survey.follow(this.scene.problem);
  }

  protected override resetOwn(): void {
    super.resetOwn();
    this.#navigator.reset();
  }

  protected override release(): void {
    this.#steering.letGo();
    super.release();
  }

  protected override renderFigure(): TemplateResult {
    const { scene, settings } = this;
    const steering = this.#steering;
    const view = viewOf(scene, settings, this.#navigator.window(scene, settings), this.locale);
    const turns = this.view === '3d';
    const cursor = `${steering.overMarker || turns ? 'grab' : 'aim'} ${turns ? 'turns' : ''}`;
    const toggleFields = () => {
      this.#fieldsOpen = !this.#fieldsOpen;
      this.invalidate();
    };
    const readings = view
      .write(scene.reading)
      .split(/(?<=, )/)
      .map((part) => html`<span>${part}</span>`);
    const { size } = this.viewport;
    const stage = size.width && size.height ? this.#stage(view, size) : undefined;
    steering.drawn = stage && { view, stage };
    return html`
      <div class="row head">
        <bdi class="reading readout" part="reading" dir="ltr">${readings}</bdi>
        <span class="tools end quiet">
          ${zoomButtons(view, steering, this.#navigator.moved)}
          ${button({ name: 'values', label: view.say('show-fields'), icon: tableIcon, expanded: this.#fieldsOpen, act: toggleFields })}
        </span>
      </div>
      ${this.viewport.render(describe(view, this.#survey.minima), () => this.#renderPlot(view, stage!, size), cursor)}
      ${Number.isNaN(this.#survey.field?.low) ? html`<p class="note quiet" part="note">${view.say('nothing-defined')}</p>` : ''}
      ${view.shows('formula') ? html`<p class="formula" part="formula" dir="ltr">${formula(view)}</p>` : ''}
      ${view.shows('views') ? viewSwitch(view, (name) => this.choose('view', name)) : ''}
      ${this.#fieldsOpen ? fields(view, steering) : ''}
    `;
  }

  protected override updated(): void {
    const { viewport, theme, canvasRatio } = this;
    const { view, stage } = this.#steering.drawn ?? {};
    if (!view || !stage || !viewport.canvas || !theme || !canvasRatio) return;
    const field = this.#area;
    // Coarse while it moves. At rest a 3-D outline is smoothed by painting more pixels than are shown.
    const ratio = this.#moving
      ? Math.min(canvasRatio, 1)
      : Math.max(canvasRatio, stage.camera ? 1.5 : 0);
    this.#painted.get([...this.#pictured(view, stage), field, viewport.canvas, theme, ratio], () =>
      field
        ? paint(viewport, view, stage, field, theme, ratio)
        : viewport.showImage(undefined, stage.box),
    );
  }

  /** The loss over the window, where there is one to paint. */
  get #area(): Field | undefined {
    const { dataset, settings } = this.scene;
    const { field } = this.#survey;
    if (
      this.view !== 'slice' &&
      (dataset.x.length || settings.get('landscape')) &&
      !Number.isNaN(field?.low)
    )
      return field;
  }

  /** Whether the surface itself is changing under the reader's hand. */
  get #moving(): boolean {
    return (
      this.#steering.moving || this.#navigator.morphing || this.scene.lender.source.edits.dragging
    );
  }

  /** What the picture depends on, beside its field. */
  #pictured({ settings, axes }: View, { box, camera }: Stage): unknown[] {
    return [
      this.viewport.size,
      box.left,
      camera && this.#navigator.angles,
      axes[0],
      settings.get('levels'),
      settings.get('show'),
    ];
  }

  #stage(view: View, size: Size): Stage {
    const survey = this.#survey;
    if (this.view === 'slice') return this.#slicer.stage(view, size, survey, this.#navigator.held);
    const map = this.view === 'map' ? mapStage(view, size) : undefined;
    const window = map?.window ?? equalized(view, 1, 1);
    if (this.canvasRatio) {
      // Turning the view leaves the surface as it is.
      const changing = this.#moving && !this.#steering.turning;
      survey.area(view, window, map ? clamp(size.width, 24, 700) : 256, changing);
      survey.explore(view, window, changing);
    }
    return map ?? reliefStage(view, size, window, survey, this.#navigator.angles);
  }

  #renderPlot(view: View, stage: Stage, size: Size): TemplateResult {
    const { minima, basins } = this.#survey;
    const { shows, labels, scene } = view;
    const { left, right, top, bottom } = stage.box;
    const field = this.#area;
    const [[shapes, names], key] = field
      ? this.#terrain.get(
          [
            ...this.#pictured(view, stage),
            field,
            basins,
            this.locale,
            shows('loss'),
            shows('legend'),
            scene.best,
          ],
          () => [
            terrain(view, stage, field, basins),
            shows('legend') ? legend(view, stage, field, size) : '',
          ],
        )
      : [['', []], ''];
    const drawn = [
      shapes,
      key,
      field && shows('troughs') ? batchLayer(view, stage) : '',
      field ? railLayer(view, stage) : '',
      runsLayer(view, stage),
      field && shows('best') ? layers.minimaLayer(view, stage, minima) : '',
      field && shows('gradient') ? layers.gradientLayer(view, stage) : '',
    ];
    labels.wanted.push(...names);
    return svg`${stage.frame}<g aria-hidden="true">${drawn}${layers.marksLayer(view, stage)}</g>
      ${markersLayer(view, stage)}<g aria-hidden="true">${labels.render(stage.box, size.fontSize)}</g>
      <rect class="camera" tabindex="0" role="application" x=${left} y=${top} width=${right - left}
        height=${bottom - top} aria-label=${view.say(stage.camera ? 'turn-keys' : 'pan-keys')} />`;
  }
}
