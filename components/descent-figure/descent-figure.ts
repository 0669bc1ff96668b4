import { html, nothing, type TemplateResult } from 'lit';
import { Companion } from '../element/companion.js';
import { containKeys } from '../element/keys.js';
import type { ImageOptions } from '../element/output.js';
import { proseOf } from '../element/prose.js';
import { companionStyles } from '../element/styles/companion.js';
import { button } from '../plot/controls.js';
import { prefersStillness, requestDraw } from '../plot/frames.js';
import { arrowSteps } from '../plot/gestures.js';
import { clamp } from '../plot/plane.js';
import { emit } from '../scene/events.js';
import { linkEdition, membersOf } from '../scene/links.js';
import { Memo } from '../scene/memo.js';
import { writingText } from '../text/en/writing.js';
import { cellsOf, type Cells } from './cells.js';
import type { View } from './changes.js';
import type { DescentStep } from './descent-step.js';
import type { Glide } from './glide.js';
import { figureSchema, type StepMode } from './schema.js';
import { Sizing } from './sizing.js';
import type { Staging } from './staging.js';
import { figureLayoutStyles } from './styles.js';

/**
 * Lays out linked elements and a `<figcaption>`, and takes them through its `<descent-step>`s.
 *
 * @tag descent-figure
 * @fires {CustomEvent<{ name: 'step', value: number }>} setting-change - The reader went to another step.
 */
export class DescentFigure extends Companion<typeof figureSchema> {
  /** @internal */
  static override schema = this.defineProperties(figureSchema);
  static override styles = [companionStyles, figureLayoutStyles];
  /** Each child gets a cell of its own, with no attribute written on it. @internal */
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', slotAssignment: 'manual' };

  /** `auto` puts plots side by side where there is room, and anything else across. `row` and `column` treat all alike. @attr layout @default auto */
  declare layout: 'auto' | 'row' | 'column';
  /** Fills the height that it is given, or what is left of its slide or window. @attr fit */
  declare fit: boolean;
  /** Makes every element in it `quiet`. @attr quiet */
  declare quiet: boolean;
  /** What moves it from step to step: its `buttons`, the page's `scroll`, or the next and back of reveal.js `slides`. @attr steps @default buttons */
  declare steps: 'buttons' | 'scroll' | 'slides';
  /** The current step, from 0. The property changes as the reader moves. @attr step @default 0 */
  declare step: number;

  #cells: Cells = { rows: [], steps: [], caption: [] };
  #steps: DescentStep[] = [];
  #shown?: number;
  #stepping?: DescentStep['stepping'];
  #staging?: Staging;
  #glide?: Glide;
  #announcement = '';
  #stopDriver?: () => void;
  readonly #driver = new Memo<void>();
  readonly #measured = new Memo<unknown>();
  readonly #sizing = new Sizing(this);
  readonly #children = new MutationObserver(() =>
    // The parser reports each child by itself, and one layout before the next frame does for all.
    this.ownerDocument.readyState === 'loading' ? requestDraw(this.#redraw) : this.invalidate(),
  );
  readonly #redraw = { onFrame: () => this.refresh() };

  /** Resolves once it has come to its step, and every element in it is ready. Never rejects. */
  get ready(): Promise<void> {
    return (async () => {
      for (let glide; ;) {
        await this.updateComplete;
        await (glide = this.#glide)?.done;
        const inside = [...this.querySelectorAll<Element & { ready?: unknown }>('*')];
        await Promise.all(inside.map((element) => element.ready));
        if (glide === this.#glide && !this.isUpdatePending) return;
      }
    })();
  }

  /** One picture of its elements as they are laid out, without the steps and the caption. */
  async exportImage(options?: ImageOptions): Promise<Blob> {
    const [{ exportImage }] = await Promise.all([import('../element/export/index.js'), this.ready]);
    return exportImage(this, '.stage', membersOf(this) as View[], options);
  }

  /** With no deck, or no window that scrolls, it has buttons. */
  get #mode(): StepMode {
    const isStranded =
      this.steps === 'slides' ? !this.closest('.reveal') : this.#sizing.isWindowEndless;
    return isStranded || !this.#steps.length ? 'buttons' : this.steps;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#children.observe(this, { childList: true, subtree: true, attributeFilter: ['hidden'] });
    // It takes its height now, as its elements do.
    this.performUpdate();
    // They may be defined a moment after it.
    this.invalidate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#children.disconnect();
    this.#glide?.finish();
  }

  protected override createRenderRoot(): ShadowRoot {
    containKeys(this);
    return super.createRenderRoot();
  }

  protected override propertyValue(name: string): unknown {
    const value = super.propertyValue(name);
    const count = this.#steps.length;
    return name === 'step' && count ? Math.min(value as number, count - 1) : value;
  }

  protected override compute(): void {
    const isOwn = (step: Element) => step.closest('descent-figure') === this;
    this.#steps = [...this.querySelectorAll('descent-step')].filter(
      (step) => step.stepping && isOwn(step),
    );
    this.#stepping ??= this.#steps.at(0)?.stepping;
    const { step } = this;
    this.#steps.forEach((one, place) => one.mark(place === step));
    try {
      // Its elements may not be defined yet, and are not while it is being upgraded itself.
      if (this.isConnected && membersOf(this).length) this.#stage(step);
    } finally {
      this.#cells = cellsOf(this, this.layout);
    }
  }

  #stage(step: number): void {
    if (!this.#stepping) return;
    const { parseChanges, resolveChanges, Glide, Staging } = this.#stepping;
    const staging = (this.#staging ??= new Staging());
    // Every step is checked, so that its author need not go through them to find a mistake.
    const changes = this.#steps.map(({ set }) =>
      parseChanges(set).flatMap((written) => resolveChanges(this, written)),
    );
    const enters = this.#shown !== undefined && this.#shown !== step;
    this.#shown = step;
    const show = () => staging.show(changes.slice(0, step + 1), enters);
    if (!enters) return show();
    this.#sizing.hold();
    const views = membersOf(this) as View[];
    const isSeen = views.some((view) => view.onScreen) && !this.ownerDocument.hidden;
    if (isSeen && !prefersStillness()) {
      this.#glide = new Glide(views, show, this.#glide);
    } else {
      this.#glide?.finish();
      show();
    }
  }

  /** The reader goes to a step. */
  #go(to: number): void {
    const value = clamp(to, 0, this.#steps.length - 1);
    if (value === this.step) return;
    this.settings.choose('step', value);
    this.refresh();
    emit(this, 'setting-change', { name: 'step', value } as never);
    // Scrolling steps are all in the text, where a screen reader comes to them.
    if (this.#mode !== 'scroll') void this.#announce(value);
  }

  /** It waits for the numbers in the text to come to rest. */
  async #announce(step: number): Promise<void> {
    await this.ready;
    if (step !== this.step || !this.#steps[step]) return;
    const say = this.locale.words(writingText);
    const position = say('figure-position', { step: step + 1, count: this.#steps.length });
    this.#announcement = `${position} ${proseOf(this.#steps[step])}`;
    this.invalidate();
  }

  protected override render(): TemplateResult {
    const { rows, steps, caption } = this.#cells;
    const mode = this.#mode;
    const story =
      steps.length > 0
        ? html`<div class="story" part="steps">
            <div class="steps"><slot></slot></div>
            ${mode === 'buttons' && this.#steps.length > 1 ? this.#renderButtons() : ''}
          </div>`
        : '';
    const kind = mode === 'scroll' ? mode : this.fit ? 'fit' : '';
    return html`<div
      class="frame ${kind}"
      role="figure"
      aria-labelledby=${caption.length ? 'caption' : nothing}
    >
      <div class="parts">
        ${this.renderFailure()} ${mode === 'buttons' ? story : ''}
        <div class="pinned">
          <div class="stage ${this.quiet ? 'is-quiet' : ''}" part="stage">
            ${rows.map(
              ({ hasPlots, cells }) =>
                html`<div class="row ${hasPlots ? 'plots' : ''}">
                  ${cells.map(() => html`<div class="cell"><slot></slot></div>`)}
                </div>`,
            )}
          </div>
          ${caption.length ? html`<div id="caption" class="caption" part="caption"><slot></slot></div>` : ''}
        </div>
        ${mode === 'buttons' ? '' : story}
      </div>
      <span class="unseen" role="status">${this.#announcement}</span>
      <i class="unseen tint" @transitionend=${this.#sizing.request}></i>
    </div>`;
  }

  #renderButtons(): TemplateResult {
    const { step, locale } = this;
    const say = locale.words(writingText);
    const count = this.#steps.length;
    const to = (name: 'figure-back' | 'figure-next', place: number) =>
      button({
        name,
        label: say(name),
        disabled: place < 0 || place >= count,
        act: () => this.#go(place),
      });
    const onKey = (event: KeyboardEvent) => {
      const [right] = (/^Arrow(Left|Right)$/.test(event.key) && arrowSteps(event)) || [0];
      this.#go(step + (getComputedStyle(this).direction === 'rtl' ? -right : right));
    };
    return html`<div
      class="buttons"
      role="group"
      aria-label=${say('figure-steps')}
      @keydown=${onKey}
    >
      ${to('figure-back', step - 1)}
      <span dir="ltr" role="img" aria-label=${say('figure-position', { step: step + 1, count })}
        >${locale.numbers.short(step + 1)} / ${locale.numbers.short(count)}</span
      >
      ${to('figure-next', step + 1)}
    </div>`;
  }

  protected override updated(): void {
    const { rows, steps, caption } = this.#cells;
    const fill = (selector: string, groups: Node[][]) =>
      this.renderRoot.querySelectorAll<HTMLSlotElement>(selector).forEach((slot, place) => {
        const [nodes, assigned] = [groups[place], slot.assignedNodes()];
        if (nodes.length !== assigned.length || nodes.some((node, i) => node !== assigned[i]))
          slot.assign(...(nodes as Element[]));
      });
    fill(
      '.cell slot',
      rows.flatMap(({ cells }) => cells.map((cell) => [cell])),
    );
    fill('.steps slot', [steps]);
    fill('.caption slot', [caption]);

    const driver = this.isConnected ? this.#stepping?.drivers[this.#mode] : undefined;
    this.#driver.get([driver, ...this.#steps], () => {
      this.#stopDriver?.();
      this.#stopDriver = driver?.(this, this.#steps, (step) => this.#go(step));
    });
    // After this, it follows the sizes of the boxes around it.
    const isParsed = this.ownerDocument.readyState !== 'loading';
    this.#measured.get(
      [isParsed, this.isConnected, this.#mode, this.fit, this.layout, linkEdition],
      () => isParsed && this.#sizing.measure(),
    );
  }
}
