import { html, nothing, type CSSResult, type CSSResultGroup, type TemplateResult } from 'lit';
import { cancelDraw, requestDraw } from '../plot/frames.js';
import { ThemeWatcher, type Theme } from '../plot/theme.js';
import { guardSliders } from '../plot/touch.js';
import type { Viewport } from '../plot/viewport.js';
import { emit } from '../scene/events.js';
import { asFailure, settingError } from '../scene/failure.js';
import type { Member } from '../scene/members.js';
import type { Schema } from '../scene/settings.js';
import { commonText } from '../text/en/common.js';
import type { DescentError } from '../text/error.js';
import { localeFor, type Locale } from '../text/locale.js';
import { acceptDrops } from './drops.js';
import { fitFields } from './fields.js';
import { keepingFocus } from './focus.js';
import { containKeys } from './keys.js';
import { loadingNote, progressBar, sourceNotes } from './notes.js';
import { isOnScreen, join, langOf, leave, windowOf } from './page.js';
import { Pending } from './pending.js';
import { ProblemElement } from './problem-element.js';
import { adoptSheets } from './sheets.js';
import { canStartOver, startOverButton } from './start-over.js';
import { emptyState, stateOf, type State } from './state.js';
import { colorStyles } from './styles/colors.js';
import { controlStyles } from './styles/controls.js';
import { layoutStyles } from './styles/layout.js';
import { legibilityStyles } from './styles/legibility.js';
import { plotStyles } from './styles/plot.js';

type Status = 'loading' | 'drawable' | DescentError;

/**
 * The life of a figure: when it draws, and what it shows while loading or in error. An element
 * adds `renderFigure`, which is only called once its scene has a problem.
 *
 * @fires {CustomEvent<{ code: string, message: string }>} problem-error - `state.error` was set.
 * @fires {CustomEvent<{ w: number, b: number, committed: boolean }>} line-change - The reader moved the line. Fired on the problem's owner.
 * @fires {CustomEvent<{ points: Points, committed: boolean }>} data-change - The reader edited the points. Fired on the element that owns them.
 * @fires {CustomEvent<SettingChange>} setting-change - The reader changed a setting. Fired on the element that has it.
 */
export abstract class Figure<Own extends Schema> extends ProblemElement<Own> {
  static override styles: CSSResultGroup = [
    colorStyles,
    layoutStyles,
    plotStyles,
    controlStyles,
    legibilityStyles,
  ];

  /** The plot area, in an element that has one. @internal */
  readonly viewport?: Viewport;
  /** What `ready` waits for. It is dropped when the element leaves the page. @internal */
  readonly pending: Pending = new Pending(() => this.invalidate());
  /** Whether a child `<table>` is data. */
  protected readonly readsTable: boolean = true;
  /** Set while the figure is drawn for paper or a PNG, whether or not it is on screen. */
  #outputRatio?: number;
  #dirty = true;
  #drawing = false;
  /** The language in which it last showed more than the loading note, in today's colours. */
  #settledIn?: Locale;
  /** Whether it was last drawn from a draft, whose final result may need other room. */
  #drafted = false;
  #wasChanged = false;
  #reported?: string;
  /** A failure to draw, which stands until something changes. */
  #crash?: DescentError;
  #waiting: (() => void)[] = [];
  readonly #colors = new ThemeWatcher(() => {
    this.#settledIn = undefined;
    this.invalidate();
  });
  readonly #children = new MutationObserver(() => this.childrenChanged());

  /** Resolves once all that was set so far is loaded, computed and, if on screen, drawn. Never rejects. */
  get ready(): Promise<void> {
    return this.#settle();
  }

  /** A read-only snapshot of the problem and the line on show. */
  get state(): State {
    const status = this.#status;
    if (status === 'drawable') return stateOf(this.scene, (this as Member).track);
    return emptyState(this.scene, status === 'loading' ? undefined : this.#describe(status));
  }

  /** Goes back to what the page last set, in every element that shares the problem. */
  reset(): void {
    const { scene } = this;
    for (const member of new Set([this, ...scene.members])) (member as this).resetOwn();
    scene.reset();
  }

  /** A PNG of the whole figure, with `scale` pixels for each CSS pixel. */
  async exportImage({ scale = 3 } = {}): Promise<Blob> {
    const { photograph } = await import('./photograph.js');
    this.#outputRatio = scale;
    try {
      this.invalidate();
      await this.ready;
      if (!this.offsetWidth) throw settingError('image-not-laid-out');
      return await photograph(this.renderRoot.querySelector('.figure')!, scale);
    } finally {
      this.#outputRatio = undefined;
      this.invalidate();
    }
  }

  /** @internal */
  get locale(): Locale {
    return localeFor(langOf(this));
  }

  /** The canvas colours. Only there once the element has been drawn. @internal */
  get theme(): Theme | undefined {
    return this.#colors.theme;
  }

  /** Device pixels per CSS pixel for the canvas, or 0 while nobody could see it. @internal */
  get canvasRatio(): number {
    const shown = windowOf(this).devicePixelRatio * (this.viewport?.scale ?? 1);
    return this.#outputRatio ?? (this.onScreen ? shown : 0);
  }

  /** Whether the reader has changed anything that is this element's alone. @internal */
  get isChanged(): boolean {
    return this.settings.changed.length > 0;
  }

  /** @internal */
  invalidate(): void {
    this.#dirty = true;
    this.#crash = undefined;
    if (this.isConnected) requestDraw(this);
    this.#wake();
  }

  /**
   * Off screen it is drawn once for each theme and language, when there is time, so that it holds
   * its place and a keyboard or screen reader can reach it.
   * @internal
   */
  onFrame(late: boolean): void {
    const settled = this.#settledIn === this.locale && !(this.#drafted && !this.#busy);
    if (!settled) this.onScreen = isOnScreen(this);
    if (this.onScreen || (!settled && !late)) this.#draw();
    else if (settled) this.#report();
    else requestDraw(this);
  }

  /** @internal */
  drawForPrint(): void {
    this.#outputRatio = 2;
    this.#colors.stale = true;
    this.viewport?.read();
    this.#draw();
    this.#outputRatio = undefined;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#children.observe(this, { childList: true, subtree: true, characterData: true });
    this.#colors.stale = true;
    this.childrenChanged();
    join(this);
    const root = this.shadowRoot!;
    // A move to another document empties the list.
    if (!root.adoptedStyleSheets.length)
      adoptSheets(root, (this.constructor as typeof Figure).elementStyles as CSSResult[]);
    // It takes its height now: by the first frame, a browser may have restored the scroll position.
    if (!this.hasUpdated) this.#update();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#children.disconnect();
    cancelDraw(this);
    leave(this);
    // A move takes it out and puts it back at once, and should cost nothing.
    queueMicrotask(() => this.isConnected || this.release());
  }

  protected override createRenderRoot(): ShadowRoot {
    const root = this.attachShadow({ mode: 'open' });
    containKeys(this);
    acceptDrops(this);
    guardSliders(root);
    root.addEventListener('input', () => fitFields(root));
    return root;
  }

  protected abstract renderFigure(): unknown;

  /** Blanks as tall as the figure will be, around a `plot` that says it is loading. It has no problem yet. */
  protected renderPlaceholder(plot: unknown): unknown {
    return plot;
  }

  /** The way back to how the figure started. It keeps its place while there is nothing to take back. */
  protected renderStartOver(): TemplateResult {
    return startOverButton(this.scene, this.locale);
  }

  /** Controls that stay under an error, because they may cure it. */
  protected renderRecovery?(): unknown;

  /** Throws if the element cannot show its scene's problem. */
  protected checkProblem?(): void;

  /** Called after any change that leaves a problem to show, even off screen. */
  protected sceneChanged?(): void;

  /** Drops the reader's changes to this element alone. */
  protected resetOwn(): void {
    this.settings.reset();
  }

  /** Gives back what the element holds in the engine. */
  protected release(): void {
    this.pending.drop();
    this.ownScene.release();
    this.invalidate();
  }

  protected childrenChanged(): void {
    if (this.readsTable) this.ownScene.source.table = this.querySelector('table') ?? undefined;
    this.ownScene.changed();
  }

  protected override assigned(name: string): void {
    // Other rows mean another height, which must not wait until it is scrolled to.
    if (name === 'show') this.#settledIn = undefined;
    super.assigned(name);
  }

  /** Drawing is timed by the frame loop and by `ready`, not by Lit. */
  protected override shouldUpdate(): boolean {
    return this.#drawing;
  }

  protected override render(): TemplateResult {
    const { translatedInto } = this.locale;
    const quirks = this.ownerDocument.compatMode === 'BackCompat';
    return html`<div
      class="figure ${this.#colors.dark ? 'dark' : ''} ${quirks ? 'quirks' : ''}"
      part="figure"
      lang=${translatedInto ?? 'en'}
      dir=${translatedInto ? nothing : 'ltr'}
    >
      ${this.#colors.render()} ${this.#renderStatus()}
    </div>`;
  }

  #renderStatus(): unknown {
    // The first rendering starts no work, since a script may be about to set the element up.
    const status = this.hasUpdated ? this.#status : 'loading';
    const { locale, scene } = this;
    const say = locale.words(commonText);
    if (status === 'loading') return this.renderPlaceholder(loadingNote(scene, say));
    if (status !== 'drawable') {
      return html`<p class="failure" part="error" role="alert">${locale.explain(status)}</p>
        ${this.renderRecovery?.()}
        ${this.viewport && canStartOver(scene) ? html`<p>${this.renderStartOver()}</p>` : ''}`;
    }
    let figure: unknown;
    try {
      figure = this.renderFigure();
    } catch (thrown) {
      this.#crash = asFailure(thrown);
      return this.#renderStatus();
    }
    const notes = scene.owner === this ? sourceNotes(scene, locale) : '';
    return html`${figure} ${notes}
    ${progressBar(this.pending.progress ?? scene.progress, say('working'))}`;
  }

  get #status(): Status {
    if (this.#children.takeRecords().length) this.childrenChanged();
    try {
      this.checkAttributes();
      if (!this.scene.refresh()) return 'loading';
      this.checkProblem?.();
      return this.#crash ?? this.pending.error ?? 'drawable';
    } catch (thrown) {
      const error = asFailure(thrown);
      // The owner may be further down a page that is still being parsed.
      return error.code === 'no-owner' && this.ownerDocument.readyState === 'loading'
        ? 'loading'
        : error;
    }
  }

  get #busy(): boolean {
    const status = this.#status;
    if (status === 'drawable') return this.scene.busy || this.pending.busy;
    return status === 'loading' || this.pending.isWaiting;
  }

  #describe(error: DescentError): NonNullable<State['error']> {
    return { code: error.code, message: this.locale.explain(error) };
  }

  #report(): void {
    const status = this.#status;
    const error = typeof status === 'string' ? undefined : this.#describe(status);
    const isNew = error?.message !== this.#reported;
    this.#reported = error?.message;
    if (error && isNew) emit(this, 'problem-error', error);
    if (status === 'drawable') this.sceneChanged?.();
    // Linked figures offer to start over too.
    if (this.#wasChanged !== this.isChanged) this.scene.changed();
    this.#wasChanged = this.isChanged;
  }

  #draw(): void {
    this.#dirty = false;
    cancelDraw(this);
    if (this.isConnected) {
      const plot = this.viewport?.canvas;
      this.#update();
      // Sizes and colours can only be read from what has been rendered, so news means a second pass.
      const resized = plot !== this.viewport?.canvas && this.viewport?.read();
      if (this.#colors.read(this.renderRoot.querySelector('.figure')!) || resized) this.#update();
      const whole = this.#status !== 'loading' && !this.pending.isWaiting;
      this.#settledIn = whole ? this.locale : undefined;
      this.#drafted = this.#busy;
    }
    this.#report();
    // Drawing may have dropped the very work that `ready` waits for.
    this.#wake();
  }

  #wake(): void {
    for (const wake of this.#waiting.splice(0)) wake();
  }

  #update(): void {
    this.#drawing = true;
    try {
      this.requestUpdate();
      keepingFocus(this.shadowRoot!, () => this.performUpdate());
      fitFields(this.renderRoot);
    } catch (thrown) {
      // A second failure would be in showing the first.
      if (this.#crash) return;
      this.#crash = asFailure(thrown);
      this.#update();
    } finally {
      this.#drawing = false;
    }
  }

  async #settle(): Promise<void> {
    // Lets the caller's other assignments land first.
    await Promise.resolve();
    for (;;) {
      if (!this.#busy) {
        if (!this.onScreen && isOnScreen(this)) this.#dirty = this.onScreen = true;
        if (this.#dirty) this.#draw();
        if (!this.#busy) return;
      }
      await new Promise<void>((wake) => this.#waiting.push(wake));
    }
  }
}
