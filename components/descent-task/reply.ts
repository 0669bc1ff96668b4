import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { numberReadings } from '../text/parse-number.js';

/** What the reader has typed or picked, and the controls for it. */
export class Reply {
  picked = -1;
  #typed = '';
  #copied?: number;
  /** Copies of the options' content, made once so that typing elsewhere does not rebuild them. */
  options?: Node[][];

  constructor(
    private readonly edited: () => void,
    private readonly submit: () => void,
  ) {}

  /** Every number that the text could mean: "1,200" may hold a decimal comma or a thousand. */
  numbersMeant(mark: string): number[] {
    return numberReadings(this.#typed, mark);
  }

  /** What is typed and picked now, to tell whether it is still what was checked. */
  get content(): string {
    return this.picked < 0 ? this.#typed : `${this.picked}`;
  }

  /** Copies each rate that the reader tries on a player, but never the one that it opened with. */
  copyRate(tried: number | undefined, opening: number | undefined, mark: string): void {
    if (tried === this.#copied || (tried === opening && this.#copied === undefined)) return;
    this.#copied = tried;
    if (tried) this.#typed = `${tried}`.replace('.', mark);
  }

  renderField(label: string): TemplateResult {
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
