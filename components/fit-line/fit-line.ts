import { html, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { Figure } from '../element/figure.js';
import { note } from '../element/notes.js';
import { startOverButton } from '../element/start-over.js';
import { flushed } from '../element/view.js';
import type { Range } from '../engine/types.js';
import { cachedAxes, type Axes } from '../plot/axes.js';
import { ValuesToggle } from '../plot/controls.js';
import type { Drag } from '../plot/gestures.js';
import { focusHandle } from '../plot/handle.js';
import type { Pixel } from '../plot/plane.js';
import { pager } from '../plot/table.js';
import { Viewport } from '../plot/viewport.js';
import { runClass } from '../scene/descent.js';
import { settingError } from '../scene/failure.js';
import { Memo } from '../scene/memo.js';
import type { Ready } from '../scene/snapshot.js';
import { fitLineText } from '../text/en/fit-line.js';
import { AutoDomain, missesAllPoints } from './auto-domain.js';
import { equation } from './equation.js';
import { targetAt, type Plot } from './hit-test.js';
import { importerStyles } from './importer-styles.js';
import type { Importer } from './importer.js';
import { dataLayers, describeBest, labelLayer, mostDrawnPoints } from './layers.js';
import { LineHandles } from './line-handles.js';
import { fitLinePlaceholder } from './placeholder.js';
import { PointEditor } from './point-editor.js';
import { fitLineSchema, type FitLineLayer } from './schema.js';
import { fitLineStyles } from './styles.js';
import { historyButtons, pointButtons, undoByKey } from './tools.js';
import { viewOf, type View } from './view.js';

const loadExtras = () => import('./extras.js');
const loadImporter = () => import('./importer.js');

interface Drawing {
  view: View;
  /** Absent until there is room to draw in. */
  plot?: Plot & Axes;
  extras?: Awaited<ReturnType<typeof loadExtras>>;
  lossTerms?: number[];
}

/**
 * The data plane: points, a line to drag through them, and the errors that it leaves.
 *
 * @tag fit-line
 */
export class FitLine extends Figure<typeof fitLineSchema, Drawing> {
  /** @internal */
  static override schema = this.defineProperties(fitLineSchema);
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

  #drawn?: Drawing;
  #handleToFocus?: string;
  #importer?: Importer;
  readonly #values = new ValuesToggle(this);
  readonly #domain = new AutoDomain();
  readonly #layOutAxes = cachedAxes();
  readonly #lineHandles = new LineHandles();
  readonly #editor = new PointEditor((handle) => {
    this.#handleToFocus = handle ?? this.#handleToFocus;
    this.invalidate();
  });
  readonly #pointsPager = pager(this);
  readonly #arithmeticPager = pager(this);
  readonly #lossTerms = new Memo<number[]>();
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

  get #imports(): boolean {
    return this.settings.get('show').includes('import');
  }

  get #hasHistory(): boolean {
    return this.editable || this.#imports;
  }

  protected override accept({ settings }: Ready): void {
    if (settings.landscape) throw settingError('needs-data');
  }

  protected override computeView(snapshot: Ready): Drawing {
    const view = viewOf(this, snapshot, this.#domain.update(snapshot, this.settings.values));
    const {
      features: [x],
      xIsDate,
      yIsDate,
    } = snapshot.dataset;
    const hasPanel =
      (['sliders', 'arithmetic', 'table'] as const).some(view.shows) ||
      this.#values.open ||
      this.predict !== undefined;
    const needsExtras = hasPanel || xIsDate || yIsDate || x.length > mostDrawnPoints;
    const extras = needsExtras ? this.pending.module(loadExtras) : undefined;
    const { around } = this.#arithmeticPager;
    const lossTerms =
      extras && view.shows('arithmetic') && view.isPair
        ? this.#lossTerms.get([snapshot.problem, view.line, around], () =>
            extras.lossTerms(view, around),
          )
        : undefined;
    return (this.#drawn = { view, extras, lossTerms, plot: this.#layOut(view, extras) });
  }

  #layOut(view: View, extras: Drawing['extras']): Drawing['plot'] {
    const size = this.viewport.room;
    if (!size) return;
    const [x, y] = (['x', 'y'] as const).map((axis) => ({
      range: view.domain[axis],
      title: view.titles[axis],
      ticker: view.snapshot.dataset[`${axis}IsDate`] ? extras?.dateTicks : undefined,
    }));
    const axes = this.#layOutAxes(size, x, y, view.numbers);
    const lineHandles =
      view.shows('line') && !this.locked && view.isPair
        ? this.#lineHandles.place(view, axes.plane)
        : [];
    return { ...axes, view, lineHandles, editor: this.editable ? this.#editor : undefined };
  }

  /** The import panel and its file parser are loaded only where a page shows them, error or not. */
  protected override willUpdate(): void {
    const loaded = this.#imports && this.hasUpdated && this.pending.module(loadImporter);
    if (loaded) this.#importer ??= new loaded.Importer(this);
  }

  protected override renderPlaceholder(plot: unknown): unknown {
    return fitLinePlaceholder(this.scene, this.settings.values, plot);
  }

  protected override renderFigure({ view, plot, extras, lossTerms }: Drawing): TemplateResult {
    const { snapshot, say, titles, shows } = view;
    const written = equation(view, view.line);
    const loss = view.numbers.short(snapshot.problem.tidyLoss(view.line.loss));
    const description = [
      say('plot-description', { ...titles, count: snapshot.dataset.y.length, equation: written }),
      shows('loss') ? say('loss-description', { loss }) : '',
      describeBest(view),
    ];
    const tint = view.line === snapshot.best ? 'of-best' : runClass(snapshot.active?.index);
    const cursor = this.editable ? 'aim' : '';
    const editor = this.editable ? this.#editor : undefined;
    return html`
      <div class="row head ${view.model.formula ? 'with-formula' : ''} ${tint}">
        <span class="readouts"
          >${shows('equation') ? html`<span class="equation readout" part="equation" dir="ltr">${written}</span>` : ''}
          ${shows('loss') ? html`<span class="loss readout" part="loss" dir="ltr">${snapshot.symbols.loss} = ${loss}</span>` : ''}</span
        >
        <span class="tools end quiet"
          >${[
            startOverButton(view),
            editor ? pointButtons(view, editor, () => plot && editor.add(view, plot.plane)) : '',
            this.#hasHistory ? historyButtons(view.scene, say) : '',
            this.#values.render(say('show-values')),
          ]}</span
        >
      </div>
      ${this.viewport.render(description.join(' '), plot && this.#renderPlot(plot), cursor)}
      ${note(missesAllPoints(view) && say('none-in-range'))}
      ${shows('sliders') || (this.#values.open && !this.locked) ? (view.isPair && extras?.dials(view)) || '' : ''}
      ${this.predict === undefined ? '' : extras?.predictionPanel(view, this.predict, (x) => this.choose('predict', x))}
      ${lossTerms && extras!.arithmetic(view, lossTerms, this.#arithmeticPager)}
      ${shows('table') || this.#values.open ? extras?.pointsTable(view, this.#pointsPager, editor) : ''}
      ${this.importer?.render()}
    `;
  }

  #renderPlot({ view, plane, grid, frame, lineHandles, editor }: Plot & Axes): TemplateResult {
    const tint = runClass(view.snapshot.active?.index);
    const handles = lineHandles.map(([, at]) => plane.clamp(at));
    return svg`${guard([plane], () => [grid, frame])}
      <g class=${tint} aria-hidden="true">${dataLayers(view, plane)}</g>
      <g class=${tint}>${this.#lineHandles.render(view, plane, lineHandles)}</g>
      ${editor?.render(view, plane)}
      ${labelLayer(view, plane, this.viewport.size.fontSize, handles)}`;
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
    const { plot, extras } = this.#drawn ?? {};
    if (!plot || !viewport.canvas || !theme || !this.canvasRatio) return;
    const { problem, dataset } = plot.view.snapshot;
    const dense = dataset.y.length > mostDrawnPoints && extras;
    this.#density.get(dense ? [dataset, viewport.canvas, plot.plane, theme] : [], () =>
      viewport.showImage(
        dense ? dense.densityImage(problem, plot.plane, theme.point) : undefined,
        plot.plane.box,
      ),
    );
  }

  /** The plot as it was drawn, with the problem as it is now. */
  #aim(): Plot | undefined {
    const plot = this.#drawn?.plot;
    const view = plot && flushed(plot.view);
    return view && { ...plot, view };
  }

  #grab(at: Pixel, reach: number): Drag | undefined {
    const plot = this.#aim();
    const target = plot && targetAt(plot, at, reach);
    if (!plot || target === undefined) return;
    if (typeof target === 'number') return this.#editor.grab(plot.view, plot.plane, target, at);
    const name = target === 'line' ? undefined : target;
    focusHandle(this.renderRoot, name ?? 'shift-line');
    return this.#lineHandles.grab(plot.view, plot.plane, name, at);
  }

  #click(at: Pixel, held: boolean): void {
    const plot = this.#drawn?.plot;
    if (!held && plot?.plane.contains(at)) plot.editor?.add(plot.view, plot.plane, at);
  }

  #hover(at: Pixel | undefined, reach: number): boolean {
    const plot = at && this.#aim();
    return !!plot && targetAt(plot, at, reach) !== undefined;
  }
}
