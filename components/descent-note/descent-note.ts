import { css, html, render } from 'lit';
import { Companion } from '../element/companion.js';
import type { Figure } from '../element/figure.js';
import { proseOf } from '../element/prose.js';
import { toNumber } from '../data/inline.js';
import { isoDays } from '../data/iso-date.js';
import type { Pixel } from '../plot/plane.js';
import { writingError } from '../quantities/parse.js';
import * as types from '../scene/attribute-types.js';
import { connected } from '../scene/links.js';
import { Memo } from '../scene/memo.js';
import type { Schema } from '../scene/settings.js';
import { bestOffset, boxAt, obstaclesIn, pointer } from './placement.js';

/** Longer than any gap between the frames of a drag or a glide. */
const restMs = 250;

type Plot = Figure<Schema> & {
  toPixel?(x: number, y: number): { left: number; top: number } | undefined;
};

export const noteSchema = {
  at: types.optional((raw): Pixel => {
    const [x, y, ...rest] = types.items(raw).map((item) => isoDays(item) ?? toNumber(item));
    if (rest.length || !Number.isFinite(x + y))
      throw writingError('note-bad-place', { value: String(raw) });
    return [x, y];
  }),
};

/**
 * A remark on a plot, with a pointer to one place in it. It is a child of the element that has the plot.
 *
 * @tag descent-note
 */
export class DescentNote extends Companion<typeof noteSchema> {
  /** @internal */
  static override schema = this.defineProperties(noteSchema);
  static override styles = css`
    :host {
      display: block;
    }
  `;

  /** Where it points, `"x,y"`, in the units of the plot's axes. @attr at */
  declare at: string | readonly [x: number, y: number] | undefined;

  #plot?: Plot;
  /** The plot shows none of its children, so the note draws itself in there. */
  readonly #drawing = this.ownerDocument.createElement('div');
  #offset?: Pixel;
  #rest?: ReturnType<typeof setTimeout>;
  readonly #place = new Memo<{ size: Pixel; offset: Pixel }>();
  readonly #changes = new MutationObserver(() => this.invalidate());

  override connectedCallback(): void {
    super.connectedCallback();
    const watched = { childList: true, characterData: true, attributeFilter: ['hidden'] };
    this.#changes.observe(this, { ...watched, subtree: true });
  }

  protected override compute(): void {
    const plot = [...connected].find((one) => one.contains(this)) as Plot | undefined;
    if (plot !== this.#plot) {
      this.#plot?.dependents.delete(this);
      (this.#plot = plot)?.dependents.add(this);
    }
    if (!this.at && !this.settings.error && this.isConnected)
      throw writingError('note-needs-place');
  }

  protected override render(): unknown {
    return html`<slot></slot>`;
  }

  protected override updated(): void {
    const drawing = this.#drawing;
    const layer = this.#plot?.shadowRoot?.querySelector('.notes');
    const area = layer?.parentElement;
    const text = this.failure ?? proseOf(this);
    const at = area && text ? this.#anchor(area) : undefined;
    if (!at) return drawing.remove();
    if (drawing.parentNode !== layer) layer!.append(drawing);
    const draw = (arrow: string) =>
      render(
        html`<svg aria-hidden="true"><path d=${arrow} /></svg>
          <p class="note-text" part="annotation" dir="auto" role=${this.failure ? 'alert' : 'note'}>
            ${text}
          </p>`,
        drawing,
      );
    const { width, height } = this.#plot!.viewport!.size;
    const room = [width, height] as const;
    const label = () => drawing.querySelector('p')!;
    const { size, offset } = this.#place.get([width, height, text.length, layer], () => {
      draw('');
      const size = [label().offsetWidth, label().offsetHeight] as const;
      this.#offset = bestOffset(at, size, room, obstaclesIn(area!, drawing), this.#offset);
      return { size, offset: this.#offset };
    });
    const box = boxAt(at, offset, size, room);
    draw(this.failure ? '' : pointer(box, at));
    label().style.translate = `${box.left}px ${box.top}px`;
  }

  /** It keeps its offset while the figure moves, and looks for a better one once that is at rest. @internal */
  override refresh(): void {
    super.refresh();
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => {
      this.#place.clear();
      super.refresh();
    }, restMs);
  }

  /** Its place in the plot's own pixels, while that can be seen. */
  #anchor(area: HTMLElement): Pixel | undefined {
    const plot = this.#plot!;
    const { width, height } = plot.viewport!.size;
    if (this.failure) return [width / 2, height / 2];
    const at = this.settings.get('at');
    const pixel = at && plot.toPixel?.(...at);
    if (!pixel) return;
    const [host, inner] = [plot, area].map((box) => box.getBoundingClientRect());
    const scale = inner.width / width;
    const x = Math.round(pixel.left - (inner.x - host.x) / scale);
    const y = Math.round(pixel.top - (inner.y - host.y) / scale);
    if (x >= 0 && x <= width && y >= 0 && y <= height) return [x, y];
  }
}
