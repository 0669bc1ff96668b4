import { html, type TemplateResult } from 'lit';
import { arrowSteps } from '../plot/gestures.js';
import { parseNumber } from '../text/parse-number.js';
import type { Dial } from './dials.js';

/** A drag across a line of text then covers a few times the number's size. */
const pixelsPerNotch = 10;
/** A pointer may slip this far during a click. */
const clickSlop = 3;

export interface Scrubbed {
  dial: Dial;
  value: number;
  text: string;
}

/** A number in the text that can be dragged, stepped with the arrow keys, or typed over. */
export class Scrubber {
  #press?: { x: number; from: Scrubbed; last?: number };
  /** What the reader has typed and not yet entered. */
  #typed?: string;

  /** `now` brings the number up to date, since several events may come before the next frame. */
  constructor(
    private readonly now: () => Scrubbed | undefined,
    private readonly changed: () => void,
  ) {}

  render(shown: Scrubbed, label: string, mark: string, problem: string): TemplateResult {
    const text = this.#typed ?? shown.text;
    return html`<span class="scrub" dir="ltr"
      ><span aria-hidden="true">${text}</span
      ><input
        class="field"
        part="field"
        role="spinbutton"
        autocomplete="off"
        aria-label=${label}
        aria-valuenow=${shown.value}
        aria-valuetext=${shown.text}
        .value=${text}
        @pointerdown=${this.#down}
        @pointermove=${this.#move}
        @pointerup=${this.#up}
        @pointercancel=${this.#up}
        @mousedown=${(event: Event) => this.#press && event.preventDefault()}
        @touchmove=${(event: Event) => this.#press?.last !== undefined && event.stopPropagation()}
        @keydown=${this.#key}
        @input=${({ target }: Event) => this.#type(target as HTMLInputElement)}
        @change=${({ target }: Event) => this.#enter(target as HTMLInputElement, mark, problem)}
        @blur=${() => this.#setTyped(undefined)}
    /></span>`;
  }

  /** Ends a drag where it is. */
  letGo(): void {
    const { from, last } = this.#press ?? {};
    this.#press = undefined;
    if (last !== undefined) from!.dial.set(last, true);
  }

  readonly #down = (event: PointerEvent): void => {
    const from = this.now();
    // While the reader types, a press places the caret.
    if (!from || event.button || this.#typed !== undefined) return;
    this.#press = { x: event.clientX, from };
    (event.target as Element).setPointerCapture(event.pointerId);
  };

  readonly #move = (event: PointerEvent): void => {
    const press = this.#press;
    if (!press) return;
    // A slide deck would take it for a swipe.
    event.stopPropagation();
    const gone = event.clientX - press.x;
    if (press.last === undefined && Math.abs(gone) <= clickSlop) return;
    const value = press.from.dial.moved(press.from.value, gone / pixelsPerNotch);
    if (value !== press.last) press.from.dial.set((press.last = value), false);
  };

  readonly #up = ({ target, type, pointerType }: PointerEvent): void => {
    const press = type === 'pointerup' && this.#press;
    this.letGo();
    // The arrow keys go on from a drag, but after a finger's the focus would bring up a keyboard.
    if (!press || (press.last !== undefined && pointerType === 'touch')) return;
    (target as HTMLInputElement).focus();
    if (press.last === undefined) (target as HTMLInputElement).select();
  };

  readonly #key = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') this.#setTyped(undefined);
    // Left and right move the caret in what is being typed.
    if (this.#typed !== undefined && !/^Arrow(Up|Down)$/.test(event.key)) return;
    const steps = arrowSteps(event);
    const from = steps && this.now();
    if (!from) return;
    this.#setTyped(undefined);
    from.dial.set(from.dial.moved(from.value, steps[0] + steps[1]), true);
  };

  #type(input: HTMLInputElement): void {
    input.setCustomValidity('');
    this.#setTyped(input.value);
  }

  #enter(input: HTMLInputElement, mark: string, problem: string): void {
    const dial = this.#typed === undefined ? undefined : this.now()?.dial;
    const value = parseNumber(input.value, mark);
    if (!dial) return;
    if (Number.isFinite(value) && (dial.allows?.(value) ?? true)) dial.set(value, true);
    else {
      input.setCustomValidity(problem);
      input.reportValidity();
    }
    this.#setTyped(undefined);
  }

  #setTyped(text: string | undefined): void {
    this.#typed = text;
    this.changed();
  }
}
