import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { NotLoaded } from '../engine/on-demand.js';
import { ThemeWatcher, type Theme } from '../plot/theme.js';
import { guardSliders } from '../plot/touch.js';
import type { Viewport } from '../plot/viewport.js';
import { resetProblem } from '../scene/actions.js';
import type { Player } from '../scene/descent.js';
import { emit } from '../scene/events.js';
import { failure } from '../scene/failure.js';
import type { Schema } from '../scene/settings.js';
import { descentOf, loading, type NotReady, type Ready, type Snapshot } from '../scene/snapshot.js';
import { commonText } from '../text/en/common.js';
import { localeFor, type Locale } from '../text/locale.js';
import { acceptDrops } from './drops.js';
import { fitFields } from './fields.js';
import { keepingFocus } from './focus.js';
import { isGliding } from './gliding.js';
import { containKeys } from './keys.js';
import { loadingNote, problemNotes, progressBar } from './notes.js';
import type { ImageOptions, Output } from './output.js';
import { join, langOf, leave, windowOf } from './page.js';
import { Pending } from './pending.js';
import { ProblemElement } from './problem-element.js';
import { Scheduler } from './scheduler.js';
import { canStartOver, startOverButton } from './start-over.js';
import { StateEvents } from './state-events.js';
import { emptyState, stateOf, type State } from './state.js';
import { figureStyles } from './styles/index.js';

// Brings the type of `state-change` into every element's declarations.
export type {} from './state-events.js';

/** Copying so many takes a few milliseconds, and so does drawing them. */
const manyPoints = 200_000;

/**
 * The life of a figure. Once its scene's snapshot is ready, an element makes a `Drawing` of it in
 * `computeView`, and draws that in `renderFigure`.
 *
 * @fires {CustomEvent<State>} state-change - `state` changed, whether by loading, a script or the reader. At most once a frame.
 * @fires {CustomEvent<{ code: string, message: string }>} problem-error - `state.error` was set.
 * @fires {CustomEvent<{ w: number, b: number, parameters: ParameterSet, committed: boolean }>} line-change - The reader moved the line. Fired on the problem's owner.
 * @fires {CustomEvent<{ points: Points, committed: boolean }>} data-change - The reader edited the points. Fired on the element that owns them.
 * @fires {CustomEvent<SettingChange>} setting-change - The reader changed a setting. Fired on the element that has it.
 */
export abstract class Figure<Own extends Schema, Drawing = unknown> extends ProblemElement<Own> {
  static override styles: CSSResultGroup = figureStyles;

  /** In a `<descent-player>`. @internal */
  readonly player?: Player;
  /** The plot area, in an element that has one. @internal */
  readonly viewport?: Viewport;
  /** What `ready` waits for. It is dropped when the element leaves the page. @internal */
  readonly pending: Pending = new Pending(() => this.invalidate());
  /** The values and notes that change in the same instant as it does. @internal */
  readonly dependents = new Set<{ refresh(): void }>();
  /** Until it first tells its dependents, they need not ask. @internal */
  hasReported = false;
  /** Set while the figure is drawn for paper or a file. @internal */
  output?: Output;
  /** The template of the frame that is being drawn. */
  #content?: () => unknown;
  #hasShown = false;
  #wasChanged = false;
  #reported?: string;
  /** A failure to draw, which stands until something changes. */
  #crash?: NotReady;
  readonly #scheduler: Scheduler = new Scheduler(this, {
    outline: () => this.#outline(),
    draw: () => this.#draw(),
    report: () => this.#report(),
    isBusy: () => this.#isBusy(),
    isLarge: () => this.scene.pointsScene.loader.expectedCount > manyPoints,
    catchUp: () => this.#stateEvents.request(),
  });
  readonly #stateEvents: StateEvents = new StateEvents(this, () => this.#stateParts());
  readonly #colors = new ThemeWatcher(() => {
    this.#scheduler.laidOutIn = undefined;
    this.invalidate();
  });

  /** Resolves once all that was set so far is loaded and computed, and this element, if on screen, is drawn. Never rejects. */
  get ready(): Promise<void> {
    return this.#scheduler.settle();
  }

  /** A read-only snapshot of the problem and its current parameters. */
  get state(): State {
    const { scene, player } = this;
    const snapshot = this.flush();
    if (snapshot.status !== 'ready') return emptyState(scene.start, this.#errorOf(snapshot));
    return stateOf(snapshot, localeFor(langOf(scene.owner)), descentOf(snapshot, player));
  }

  /** Goes back to what the page last set, in every element that shares the problem. */
  reset(): void {
    const { scene } = this;
    for (const member of new Set([this, ...scene.members])) (member as this).resetOwn();
    resetProblem(scene);
  }

  /** A picture of the whole figure: a PNG with `scale` pixels for each CSS pixel, or with `type: 'svg'` a vector drawing. */
  async exportImage(options?: ImageOptions): Promise<Blob> {
    const { exportImage } = await import('./export/index.js');
    return exportImage(this, '.figure', [this], options);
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
    return this.output?.ratio ?? (this.onScreen ? shown : 0);
  }

  /** Whether the reader has changed anything that is this element's alone. @internal */
  get isChanged(): boolean {
    return this.settings.changed.length > 0;
  }

  /** @internal */
  invalidate(): void {
    this.#crash = undefined;
    this.#scheduler.invalidate();
    this.#stateEvents.request();
  }

  /** @internal */
  override flush(): Snapshot {
    const snapshot = super.flush();
    if (snapshot.status !== 'ready') return snapshot;
    return this.pending.error ? failure(this.pending.error) : (this.#crash ?? snapshot);
  }

  /** No transition tells of a new theme while the browser skips a figure, as in a hidden tab. @internal */
  rereadColors(): void {
    this.#colors.stale = true;
  }

  /** @internal */
  drawForPrint(): void {
    const { output } = this;
    // About 200 dots to the inch.
    this.output = { ratio: 2 };
    this.#colors.stale = true;
    this.viewport?.read();
    this.#scheduler.draw();
    this.output = output;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#colors.stale = true;
    join(this);
    // It takes its height now: by the first frame, a browser may have restored the scroll position.
    // It starts no work, since a script may be about to set it up. A rival gives each player a row.
    const rivals = this.player
      ? (this.scene.members as this[]).filter(({ player }) => player)
      : [this];
    for (const figure of rivals) if (!figure.#hasShown) figure.#render(loading);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#scheduler.cancel();
    leave(this);
    // A move takes it out and puts it back at once, and should cost nothing.
    queueMicrotask(() => this.isConnected || this.release());
  }

  protected override createRenderRoot(): ShadowRoot {
    const root = super.createRenderRoot();
    containKeys(this);
    acceptDrops(this);
    guardSliders(root);
    root.addEventListener('input', () => fitFields(root));
    return root;
  }

  /** Works out what this element alone shows, and starts any jobs for it. */
  protected abstract computeView(snapshot: Ready): Drawing;

  protected abstract renderFigure(drawing: Drawing): unknown;

  /** Blanks as tall as the figure will be, around a `plot` that says it is loading. It has no problem yet. */
  protected abstract renderPlaceholder(plot: unknown): unknown;

  /** Controls that stay under an error, because they may cure it. */
  protected renderRecovery?(): unknown;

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

  protected override assigned(name: string): void {
    // Other rows mean another height, which must not wait until it is scrolled to.
    if (name === 'show') this.#scheduler.laidOutIn = undefined;
    super.assigned(name);
  }

  /** Drawing is timed by the frame loop and by `ready`, not by Lit. */
  protected override shouldUpdate(): boolean {
    return !!this.#content;
  }

  protected override render(): TemplateResult {
    const { translatedInto } = this.locale;
    const quirks = this.ownerDocument.compatMode === 'BackCompat';
    return html`<div
      class="figure ${this.#colors.dark ? 'dark' : ''} ${quirks ? 'quirks' : ''} ${this.quiet ? 'is-quiet' : ''}"
      part="figure"
      lang=${translatedInto ?? 'en'}
      dir=${translatedInto ? nothing : 'ltr'}
    >
      ${this.#colors.render()} ${this.#content!()}
    </div>`;
  }

  #renderContent(snapshot: Snapshot, drawing: Drawing): unknown {
    const { locale, scene } = this;
    const say = locale.words(commonText);
    // The blanks hold its height until the code of its panels has come too.
    this.#hasShown ||= snapshot.status !== 'loading' && !this.pending.isWaiting;
    if (snapshot.status === 'loading' || !this.#hasShown)
      return this.renderPlaceholder(loadingNote(scene.pointsScene.loader.progress, say('loading')));
    if (snapshot.status === 'error') {
      return html`<p class="failure" part="error" role="alert">${locale.explain(snapshot.error)}</p>
        ${this.renderRecovery?.()}
        ${this.viewport && canStartOver(scene) ? html`<p>${startOverButton({ scene, say })}</p>` : ''}`;
    }
    const own = descentOf(snapshot, this.player);
    return html`${this.renderFigure(drawing)}
    ${scene.owner === this ? problemNotes(snapshot, locale) : ''}
    ${progressBar(own?.progress ?? this.pending.progress ?? snapshot.progress, say('working'))}`;
  }

  #isBusy(): boolean {
    const snapshot = this.flush();
    if (snapshot.status !== 'ready') return snapshot.status === 'loading' || this.pending.isWaiting;
    return snapshot.busy || this.pending.busy || !!descentOf(snapshot, this.player)?.busy;
  }

  #errorOf(snapshot: Snapshot): State['error'] {
    if (snapshot.status === 'error')
      return { code: snapshot.error.code, message: this.locale.explain(snapshot.error) };
  }

  #stateParts(): unknown[] | undefined {
    if (this.#scheduler.isWaiting) return;
    const snapshot = this.flush();
    if (snapshot.status !== 'ready')
      return [this.#errorOf(snapshot)?.message, JSON.stringify(this.scene.start)];
    const { dataset, titles, shown, best, busy } = snapshot;
    const own = descentOf(snapshot, this.player);
    const rival = own && own !== snapshot.active ? [own.run, own.step, own.busy] : [];
    return [dataset, titles, shown, best, busy, langOf(this.scene.owner), ...rival];
  }

  #report(): void {
    this.hasReported = true;
    for (const dependent of [...this.dependents]) dependent.refresh();
    const snapshot = this.flush();
    const error = this.#errorOf(snapshot);
    const isNew = error?.message !== this.#reported;
    this.#reported = error?.message;
    if (error && isNew) emit(this, 'problem-error', error);
    if (snapshot.status === 'ready') this.sceneChanged?.();
    // Linked figures offer to start over too.
    const isChanged = !isGliding(this.scene) && this.isChanged;
    if (this.#wasChanged !== isChanged)
      for (const member of this.scene.members) member.invalidate();
    this.#wasChanged = isChanged;
  }

  /** Sizes and colours can only be read from what has been rendered. Returns whether they are news. */
  #outline(): boolean {
    const plot = this.viewport?.plot;
    this.#render();
    const resized = plot !== this.viewport?.plot && this.viewport?.read();
    return this.#colors.read(this.renderRoot.querySelector('.figure')!) || !!resized;
  }

  #draw(): boolean {
    if (this.#outline()) this.#render();
    return this.flush().status !== 'loading' && !this.pending.isWaiting;
  }

  #render(snapshot = this.flush()): void {
    try {
      const drawing = snapshot.status === 'ready' ? this.computeView(snapshot) : undefined;
      this.#content = () => this.#renderContent(snapshot, drawing!);
      this.requestUpdate();
      keepingFocus(this.shadowRoot!, () => this.performUpdate());
      fitFields(this.renderRoot);
    } catch (thrown) {
      // It stays as it was drawn last until the code has come.
      if (thrown instanceof NotLoaded) this.pending.waitFor(thrown.arrival);
      // A second failure would be in showing the first.
      else if (!this.#crash) this.#render((this.#crash = failure(thrown)));
    } finally {
      this.#content = undefined;
    }
  }
}
