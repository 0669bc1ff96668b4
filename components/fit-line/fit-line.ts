import { html, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { Figure } from '../element/figure.js';
import { note } from '../element/notes.js';
import { startOverButton } from '../element/start-over.js';
import { flushed, keptInDrag } from '../element/view.js';
import type { Range } from '../engine/types.js';
import type { Camera } from '../plot/camera.js';
import { toolbar, ValuesToggle } from '../plot/controls.js';
import type { Drag } from '../plot/gestures.js';
import { focusHandle } from '../plot/handle.js';
import type { Pixel } from '../plot/plane.js';
import { Viewport } from '../plot/viewport.js';
import { runClass } from '../scene/descent.js';
import { settingError } from '../scene/failure.js';
import { Memo } from '../scene/memo.js';
import type { Ready } from '../scene/snapshot.js';
import { fitLineText } from '../text/en/fit-line.js';
import { AutoDomain } from './charts/auto-domain.js';
import { dataChart, type Chart } from './charts/chart.js';
import { describePlot } from './panels/description.js';
import { equation, isEquationRough } from './panels/equation.js';
import type { Extras } from './extras.js';
import { aspectOf } from './features.js';
import { headline } from './panels/headline.js';
import { targetAt, type Plot } from './interaction/hit-test.js';
import { importerStyles } from './importer/styles.js';
import type { Importer } from './importer/importer.js';
import { dataLayers, labelLayer, traceLines } from './layers/layers.js';
import { LineHandles } from './interaction/line-handles.js';
import { lossesOf, type Losses } from './panels/losses.js';
import { pixelAt, valuesAt } from './charts/pixels.js';
import { fitLinePlaceholder } from './placeholder.js';
import { PointEditor } from './interaction/point-editor.js';
import { isDense, missesAllPoints, placesInputs } from './layers/point-layers.js';
import { fitLineSchema, type FitLineLayer, type FitLineView } from './schema.js';
import { fitLineStyles } from './styles.js';
import { historyButtons, pointButtons, undoByKey } from './interaction/tools.js';
import { lineOf, needsExtras, viewOf, type View } from './view.js';

const loadExtras = () => import('./extras.js');
const loadImporter = () => import('./importer/importer.js');

/** The classes that give the line that is written out its colour. */
const tintOf = ({ line, snapshot }: View) =>
  line === snapshot.best ? 'of-best' : runClass(snapshot.active?.index);

interface Drawing {
  view: View;
  losses: Losses;
  /** Absent until there is room to draw in. */
  plot?: Plot;
}

/**
 * The points, a model to drag through them, and its errors.
 *
 * @tag fit-line
 */
export class FitLine extends Figure<typeof fitLineSchema, Drawing> {
  /** @internal */
  static override schema = this.defineProperties(fitLineSchema);
  static override styles = [Figure.styles, fitLineStyles, importerStyles];

  /** `data` (the default); `residuals`, against the predictions; `predicted`, against y; or `3d`, over two features. @attr view */
  declare view: FitLineView;
  /** The feature on the x axis, by its name or its position from 1. The line is drawn with the others at their means. @attr feature */
  declare feature: string | undefined;
  /** Where the `3d` view is seen from: `"turn elevation"`, in degrees. By default it faces the best fit. @attr camera */
  declare camera: Camera;
  /** Layers and controls: `line residuals equation loss` by default; also `squares`, `best`, `mean`, `sliders`, `arithmetic`, `table`, `import`; the best fit's `r2`, `coefficients` and `band`; and controls for `degree`, `lambda` and `resample`. `+name` and `-name` adjust the default. @attr show */
  declare show: string | readonly FitLineLayer[];
  /** Points can be dragged, added and removed, with undo. @attr editable */
  declare editable: boolean;
  /** The line cannot be dragged. @attr locked */
  declare locked: boolean;
  /** An x, or a date such as `2030-01-31`, whose prediction is drawn and read out. On dates, 1000 to 2999 is a year. With several features, a value for each, as in `"1650, 3"`. @attr predict */
  declare predict: number | string | readonly (number | string)[] | undefined;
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

  #drawn?: Drawing;
  #handleToFocus?: string;
  #importer?: Importer;
  #extras?: Extras;
  readonly #values = new ValuesToggle(this);
  readonly #domain = new AutoDomain();
  readonly #dataChart = dataChart();
  readonly #lineHandles = new LineHandles();
  readonly #editor = new PointEditor((handle) => {
    this.#handleToFocus = handle ?? this.#handleToFocus;
    this.invalidate();
  });
  readonly #losses = new Memo<Losses>();
  readonly #density = new Memo<void>();

  constructor() {
    super();
    // In the capture phase, so that the key is claimed before it would leave the figure.
    this.addEventListener('keydown', (event) => this.#hasHistory && undoByKey(this.scene, event), {
      capture: true,
    });
  }

  /**
   * Where a place on the axes was last drawn, in CSS pixels from the element's top left corner, or
   * `undefined` if it is out of view. In the `3d` view, `x` may list a value for each feature.
   */
  toPixel(x: number | readonly number[], y: number): { left: number; top: number } | undefined {
    const plot = this.#drawn?.plot;
    return this.viewport.outward(plot && pixelAt(plot, x, y));
  }

  /** The reverse of `toPixel`. In the `3d` view it takes the second feature to be at its mean. */
  fromPixel(left: number, top: number): { x: number; y: number } | undefined {
    const [plot, at] = [this.#drawn?.plot, this.viewport.inward(left, top)];
    return plot && at && valuesAt(plot, at);
  }

  /** The import panel, while it is shown. @internal */
  get importer(): Importer | undefined {
    return this.#imports ? this.#importer : undefined;
  }

  get #imports(): boolean {
    return this.settings.get('show').includes('import');
  }

  get #hasHistory(): boolean {
    return this.editable || this.#imports;
  }

  protected override accept(snapshot: Ready): void {
    if (snapshot.settings.landscape) throw settingError('needs-data');
    aspectOf(snapshot, this.settings.values);
    this.#extras?.statistics.follow(snapshot);
  }

  protected override computeView(snapshot: Ready): Drawing {
    const { settings } = this;
    const aspect = aspectOf(snapshot, settings.values);
    const isOwnFeature =
      !settings.changed.includes('feature') ||
      aspect.feature === aspectOf(snapshot, settings.authored).feature;
    const domain = this.#domain.update(snapshot, settings.values, aspect, isOwnFeature);
    let view = viewOf(this, snapshot, aspect, domain);
    const isWanted = () =>
      this.#values.open || isDense(snapshot) || needsExtras(view) || isEquationRough(view);
    if (!this.#extras && isWanted()) {
      const loaded = this.pending.module(loadExtras);
      this.#extras = loaded && new loaded.Extras(this);
    }
    this.#extras?.update(view);
    if (view.name === '3d' && this.#extras) {
      settings.setDefault('camera', this.#extras.openingCamera(view));
      view = { ...view, settings: settings.values };
    }
    const { problem, testProblem } = snapshot;
    const losses = this.#losses.get([problem, testProblem, view.line], () => lossesOf(view));
    return (this.#drawn = { view, losses, plot: this.#layOut(view) });
  }

  #layOut(view: View): Plot | undefined {
    const size = this.viewport.room;
    if (!size) return;
    const chart: Chart | undefined =
      view.name === 'data'
        ? this.#dataChart(view, size, this.#extras?.dateTicks)
        : this.#extras?.layOut(view, size);
    if (!chart) return;
    const lineHandles =
      view.shows('line') && !this.locked ? this.#lineHandles.place(view, chart) : [];
    return { view, chart, lineHandles, editor: this.editable ? this.#editor : undefined };
  }

  /** The import panel and its file parser are loaded only where a page shows them, error or not. */
  protected override willUpdate(): void {
    const loaded = this.#imports && this.hasUpdated && this.pending.module(loadImporter);
    if (loaded) this.#importer ??= new loaded.Importer(this);
  }

  protected override renderPlaceholder(plot: unknown): unknown {
    const say = this.locale.words(fitLineText);
    return fitLinePlaceholder(this.scene, this.settings.values, say, plot);
  }

  protected override renderFigure({ view, losses, plot }: Drawing): TemplateResult {
    const { say, line, snapshot } = view;
    const written = equation(view, line.parameters);
    const cursor = view.name === '3d' ? 'grab' : this.editable && view.name === 'data' ? 'aim' : '';
    const editor = this.editable ? this.#editor : undefined;
    const tools = () =>
      toolbar(
        say,
        startOverButton(view),
        editor ? pointButtons(view, editor, () => this.#addPoint()) : '',
        this.#hasHistory ? historyButtons(view.scene, say) : '',
        this.#values.render(say('show-values')),
      );
    const description = keptInDrag(snapshot, () => describePlot(view, written, losses));
    return html`
      <div class="row head ${tintOf(view)}">
        ${headline(view, written, losses.total)} ${keptInDrag(snapshot, tools)}
      </div>
      ${this.viewport.render(description, plot && this.#renderPlot(plot), cursor)}
      ${note(plot && missesAllPoints(view, plot.chart) && say('none-in-range'))}
      ${this.#extras?.render(view, losses, this.#values.open, editor)} ${this.importer?.render()}
    `;
  }

  #renderPlot({ view, chart, lineHandles, editor }: Plot): TemplateResult {
    const { size } = this.viewport;
    const tint = tintOf(view);
    const lines = traceLines(view, chart);
    const handles = lineHandles.map(({ at, bounds }) => bounds.clamp(at));
    return svg`${guard([chart.plane], () => [chart.grid, chart.frame])}
      <g class=${tint} aria-hidden="true">${this.#extras?.statistics.renderBand(chart)}${dataLayers(view, chart, lines)}</g>
      <g class=${tint}>${guard([lineHandles], () => this.#lineHandles.render(view, chart, lineHandles))}</g>
      ${editor?.render(view, chart)}
      ${view.name === '3d' ? this.#extras!.turnHandle(view, size, () => this.camera, this.#turn) : ''}
      <g class=${tint}>${labelLayer(view, chart, lines, handles, size.fontSize)}</g>`;
  }

  /** An edit may be the error's cause, and other points its cure. */
  protected override renderRecovery(): unknown {
    const { scene } = this;
    const canUndo = this.#hasHistory && scene.edits.can('undo');
    return html`${canUndo ? html`<p>${historyButtons(scene, this.locale.words(fitLineText))}</p>` : ''}
    ${this.importer?.render()}`;
  }

  protected override updated(): void {
    if (this.#handleToFocus) focusHandle(this.renderRoot, this.#handleToFocus);
    this.#handleToFocus = undefined;
    const { viewport, theme } = this;
    const plot = this.#drawn?.plot;
    if (!plot || !viewport.plot || !theme || !this.canvasRatio) return;
    const { view, chart } = plot;
    const dense = isDense(view.snapshot) && this.#extras;
    const inputs = [view.snapshot.training, ...placesInputs(view, chart), viewport.plot, theme];
    this.#density.get(dense ? inputs : [], () =>
      viewport.showImage(
        dense ? dense.densityImage(view, chart, theme.point) : undefined,
        chart.plane.box,
      ),
    );
  }

  /** The plot as it was drawn, with the problem as it is now. */
  #aim(): Plot | undefined {
    const plot = this.#drawn?.plot;
    const view = plot && flushed(plot.view);
    const isSame = view?.snapshot.dataset.features.length === plot?.view.domain.features.length;
    return view && isSame ? { ...plot, view: { ...view, line: lineOf(view) } } : undefined;
  }

  /** The page hears of a turn once the reader lets go. */
  readonly #turn = (camera: Camera, done: boolean): void => {
    if (done) return this.choose('camera', camera);
    this.settings.choose('camera', camera);
    this.invalidate();
  };

  #grab(at: Pixel, reach: number): Drag | undefined {
    const plot = this.#aim();
    if (!plot) return;
    const { view, chart } = plot;
    const target = targetAt(plot, at, reach);
    if (target === undefined)
      return view.name === '3d' ? this.#extras!.turnFrom(this.camera, at, this.#turn) : undefined;
    if (typeof target === 'number') return this.#editor.grab(view, chart, target, at);
    const name = target === 'line' ? undefined : target.name;
    focusHandle(this.renderRoot, name ?? plot.lineHandles[plot.lineHandles.length >> 1].name);
    return this.#lineHandles.grab(view, chart, name, at);
  }

  /** Only in the data view does a place in the plot say what a new point's features are. */
  #click(at: Pixel, held: boolean): void {
    const plot = this.#drawn?.plot;
    if (!held && plot?.view.name === 'data' && plot.chart.plane.contains(at)) this.#addPoint(at);
  }

  #addPoint(at?: Pixel): void {
    const plot = this.#aim();
    plot?.editor?.add(plot.view, plot.chart, at);
  }

  #hover(at: Pixel | undefined, reach: number): boolean {
    const plot = at && this.#aim();
    return !!plot && targetAt(plot, at, reach) !== undefined;
  }
}
