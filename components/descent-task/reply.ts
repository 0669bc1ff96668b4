import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { numberReadings } from '../text/parse-number.js';

/** What the reader has typed or picked, and the controls for it. */
export class Reply {
  picked = -1;
  #typed = '';
  #offered?: string;
  /** Copies of the options' content, made once so that typing elsewhere does not rebuild them. */
  options?: Node[][];

  constructor(
    private readonly edited: () => void,
    private readonly submit: () => void,
  ) {}

  /** Every number that the text could mean: "1,200" may hold a decimal comma or a thousand. */
  readings(mark: string): number[] {
    return numberReadings(this.#typed, mark);
  }

  /** Each new `offer` replaces what was typed. */
  renderField(label: string, offer?: string): TemplateResult {
    if (offer && offer !== this.#offered) this.#typed = offer;
    this.#offered = offer;
    const type = ({ target }: Event) => {
      this.#typed = (target as HTMLInputElement).value;
      this.edited();
    };
    return html`<label>
      ${label}
      <input
        class="field"
        part="field"
        dir="ltr"
        autocomplete="off"
        .value=${live(this.#typed)}
        @input=${type}
        @keydown=${({ key }: KeyboardEvent) => key === 'Enter' && this.submit()}
      />
    </label>`;
  }

  renderOptions(items: Element[]): TemplateResult {
    this.options ??= items.map((item) => [...item.cloneNode(true).childNodes]);
    const pick = (index: number) => {
      this.picked = index;
      this.edited();
    };
    return html`<div role="radiogroup" aria-labelledby="question">
      ${this.options.map(
        (content, index) =>
          html`<label class="option" part="option">
            <input
              type="radio"
              name="choice"
              .checked=${live(index === this.picked)}
              @change=${() => pick(index)}
            />
            <span>${content}</span>
          </label>`,
      )}
    </div>`;
  }
}
