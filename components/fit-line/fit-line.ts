import { html, svg, type TemplateResult } from 'lit';
import { Figure } from '../element/figure.js';
import type { Range } from '../engine/types.js';
import { layOutAxes } from '../plot/axes.js';
import { button, tableIcon } from '../plot/controls.js';
import type { Drag } from '../plot/gestures.js';
import { focusHandle } from '../plot/handle.js';
import type { Pixel, Plane } from '../plot/plane.js';
import { Pager } from '../plot/pager.js';
import { Viewport, type Size } from '../plot/viewport.js';
import { settingError } from '../scene/failure.js';
import { Memo } from '../scene/memo.js';
import { runClass } from '../scene/track.js';
import { fitLineText } from '../text/en/fit-line.js';
import { equation } from './equation.js';
import { Grips } from './grips.js';
import type { Importer } from './importer.js';
import { importerStyles } from './importer-styles.js';
import * as layers from './layers.js';
import { fitLinePlaceholder } from './placeholder.js';
import { PointEditor } from './point-editor.js';
import { fitLineSchema, type FitLineLayer } from './schema.js';
import { fitLineStyles } from './styles.js';
import { targetAt, type Target } from './target.js';
import { historyButtons, pointButtons, undoByKey } from './tools.js';
import { viewOf, type View } from './view.js';
import { missesAllPoints, WindowKeeper } from './window.js';

const loadExtras = () => import('./extras.js');
const loadImporter = () => import('./importer.js');

/**
 * The data plane: points, a line to drag through them, and the errors that it leaves.
 *
 * @tag fit-line
 */
export class FitLine extends Figure<typeof fitLineSchema> {
  /** @internal */
  static override schema = fitLineSchema;
  static override styles = [Figure.styles, fitLineStyles, importerStyles];

  /** Layers and controls: `line residuals equation loss` by default; also `squares`, `best`, `mean`, `sliders`, `arithmetic`, `table`, `import`. `+name` and `-name` adjust the default. @attr show */
  declare show: string | readonly FitLineLayer[];
  /** Points can be dragged, added and removed, with undo. @attr editable */
  declare editable: boolean;
  /** The line cannot be dragged. @attr locked */
  declare locked: boolean;
  /** An x, or a date such as `2030-01-31`, whose prediction is drawn and read out. @attr predict */
  declare predict: number | undefined;
  /** The ends of the x axis, `"lo hi"`; by default fitted to the data. @attr x-range */
  declare xRange: Range | undefined;
  /** The ends of the y axis, `"lo hi"`; by default fitted to the data. @attr y-range */
  declare yRange: Range | undefined;

  /** @internal */
  override readonly viewport: Viewport = new Viewport(this, {
    grab: (at, reach) => this.#grab(at, reach),
    click: (at, held) => this.#click(at, held),
    hover: (at, reach) => this.#hover(at, reach),
  });

  /** What was last drawn, which is what a gesture is aimed at. */
  #drawn?: { view: View; plane: Plane };
  #overTarget = false;
  #valuesOpen = false;
  #handleToFocus?: string;
  #importer?: Importer;
  readonly #window = new WindowKeeper();
  readonly #grips = new Grips();
  readonly #editor = new PointEditor((handle) => {
    this.#handleToFocus = handle ?? this.#handleToFocus;
    this.invalidate();
  });
  readonly #pointsPager = new Pager(this);
  readonly #arithmeticPager = new Pager(this);
  readonly #density = new Memo<void>();

  constructor() {
    super();
    // In the capture phase, so that the key is claimed before it would leave the figure.
    this.addEventListener('keydown', (event) => this.#hasHistory && undoByKey(this.scene, event), {
      capture: true,
    });
  }

  /** The import panel, while it is shown. @internal */
  get importer(): Importer | undefined {
    return this.#imports ? this.#importer : undefined;
  }

  get #extras() {
    return this.pending.module(loadExtras);
  }

  get #imports(): boolean {
    return this.settings.get('show').includes('import');
  }

  get #hasHistory(): boolean {
    return this.editable || this.#imports;
  }

  protected override checkProblem(): void {
    if (this.scene.settings.get('landscape')) throw settingError('needs-data');
  }

  protected override renderPlaceholder(plot: unknown): unknown {
    return fitLinePlaceholder(this.scene, this.settings, plot);
  }

  protected override renderFigure(): TemplateResult {
    const { scene, settings } = this;
    const view = viewOf(scene, settings, this.#window.get(scene, settings), this.locale);
    const { say, titles } = view;
    const written = equation(view, view.line);
    const loss = view.numbers.short(scene.tidyLoss(view.line.loss));
    const description = [
      say('plot-description', { ...titles, count: scene.dataset.x.length, equation: written }),
      view.shows('loss') ? say('loss-description', { loss }) : '',
      layers.describeBest(view),
    ];
    const cursor = this.#overTarget ? 'grab' : this.editable ? 'aim' : '';
    const editor = this.editable ? this.#editor : undefined;
    return html`
      <div
        class="row head ${view.model.formula ? 'with-formula' : ''} ${view.line === scene.best ? 'of-best' : this.#tint}"
      >
        <span class="readouts"
          >${view.shows('equation') ? html`<span class="equation readout" part="equation" dir="ltr">${written}</span>` : ''}
          ${view.shows('loss') ? html`<span class="loss readout" part="loss" dir="ltr">${scene.symbols.loss} = ${loss}</span>` : ''}</span
        >
        <span class="tools end quiet">${this.#renderTools(view)}</span>
      </div>
      ${this.viewport.render(description.join(' '), (size) => this.#renderPlot(view, size), cursor)}
      ${missesAllPoints(view) ? html`<p class="note quiet" part="note">${say('none-in-range')}</p>` : ''}
      ${view.shows('sliders') || (this.#valuesOpen && !this.locked) ? this.#extras?.dials(view) : ''}
      ${this.predict === undefined ? '' : this.#extras?.predictionPanel(view, this.predict, (x) => this.choose('predict', x))}
      ${view.shows('arithmetic') ? this.#extras?.arithmetic(view, this.#arithmeticPager.paging) : ''}
      ${view.shows('table') || this.#valuesOpen ? this.#extras?.pointsTable(view, this.#pointsPager.paging, editor) : ''}
      ${this.#renderImporter()}
    `;
  }

  /** An edit may be the error's cause, and other points its cure. */
  protected override renderRecovery(): unknown {
    const { scene } = this;
    const canUndo = this.#hasHistory && scene.lender.source.edits.can('undo');
    return html`${canUndo ? html`<p>${historyButtons(scene, this.locale.words(fitLineText))}</p>` : ''}
    ${this.#renderImporter()}`;
  }

  /** The import panel and the file reader behind it are loaded only where a page shows them. */
  #renderImporter(): unknown {
    if (!this.#imports) return '';
    const loaded = this.pending.module(loadImporter);
    return loaded && (this.#importer ??= new loaded.Importer(this)).render();
  }

  protected override updated(): void {
    if (this.#handleToFocus) focusHandle(this.renderRoot, this.#handleToFocus);
    this.#handleToFocus = undefined;
    const { viewport, theme } = this;
    if (!this.#drawn || !viewport.canvas || !theme || !this.canvasRatio) return;
    const { view, plane } = this.#drawn;
    const { problem, dataset } = view.scene;
    const dense = dataset.x.length > layers.mostDrawnPoints && this.#extras;
    const inputs = dense
      ? [dataset, viewport.canvas, viewport.size, theme, ...plane.x, ...plane.y]
      : [];
    this.#density.get(inputs, () =>
      viewport.showImage(
        dense ? dense.densityImage(problem, plane, theme.point) : undefined,
        plane.box,
      ),
    );
  }

  get #tint(): string {
    const { tracks, driver } = this.scene;
    return runClass(tracks.indexOf(driver!));
  }

  #renderTools(view: View): unknown {
    const add = () => this.#drawn && this.#editor.add(view, this.#drawn.plane);
    const toggleValues = () => {
      this.#valuesOpen = !this.#valuesOpen;
      this.invalidate();
    };
    return [
      this.renderStartOver(),
      this.editable ? pointButtons(view, this.#editor, add) : '',
      this.#hasHistory ? historyButtons(view.scene, view.say) : '',
      button({
        name: 'values',
        label: view.say('show-values'),
        icon: tableIcon,
        expanded: this.#valuesOpen,
        act: toggleValues,
      }),
    ];
  }

  #renderPlot(view: View, size: Size): TemplateResult {
    const { window, titles, scene } = view;
    const ticker = (isDate?: boolean) => (isDate ? this.#extras?.dateTicks : undefined);
    const { plane, grid, frame } = layOutAxes(
      size,
      { range: window.x, title: titles.x, ticker: ticker(scene.dataset.xIsDate) },
      { range: window.y, title: titles.y, ticker: ticker(scene.dataset.yIsDate) },
      view.numbers,
    );
    this.#drawn = { view, plane };
    const points = layers.pointLayers(view, plane);
    const hasLine = view.shows('line');
    return svg`${grid}${frame}
      <g class=${this.#tint} aria-hidden="true">
        ${points.under}${layers.otherLines(view, plane)}
        ${hasLine ? layers.lineLayer(view, plane) : ''}${points.over}
        ${view.shows('mean') ? layers.meanLayer(view, plane) : ''}${layers.predictionLayer(view, plane)}
      </g>
      <g class=${this.#tint}>${hasLine && !this.locked ? this.#grips.render(view, plane) : this.#grips.hide()}</g>
      ${this.editable ? this.#editor.render(view, plane) : ''}
      ${layers.labelLayer(
        view,
        plane,
        size.fontSize,
        this.#grips.shown.map(([, at]) => plane.clamp(at)),
      )}`;
  }

  #targetAt(at: Pixel, reach: number): Target | undefined {
    const editor = this.editable ? this.#editor : undefined;
    return this.#drawn && targetAt({ ...this.#drawn, grips: this.#grips, editor }, at, reach);
  }

  #grab(at: Pixel, reach: number): Drag | undefined {
    if (!this.#drawn) return;
    const { view, plane } = this.#drawn;
    const target = this.#targetAt(at, reach);
    if (typeof target === 'number') return this.#editor.grab(view, plane, target, at);
    if (!target) return;
    const grip = target === 'line' ? undefined : target;
    focusHandle(this.renderRoot, grip ?? 'shift-line');
    return this.#grips.grab(view, plane, grip, at);
  }

  #click(at: Pixel, held: boolean): void {
    if (held || !this.editable || !this.#drawn?.plane.contains(at)) return;
    this.#editor.add(this.#drawn.view, this.#drawn.plane, at);
  }

  #hover(at: Pixel | undefined, reach: number): void {
    const over = !!at && this.#targetAt(at, reach) !== undefined;
    if (over !== this.#overTarget) this.invalidate();
    this.#overTarget = over;
  }
}
