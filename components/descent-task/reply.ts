import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { numberReadings } from '../text/parse-number.js';

/** What the reader has typed or picked, and the controls for it. */
export class Reply {
  /** The places of the options that are picked, in order. */
  picked: number[] = [];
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
    const [, number, percent] = /^(.*?)([%％]\s*)?$/s.exec(this.#typed.replace(/\p{Sc}/gu, ''))!;
    const readings = numberReadings(number, mark);
    // The question may itself ask for a percentage.
    return percent
      ? [...readings.map((value) => +(value / 100).toPrecision(15)), ...readings]
      : readings;
  }

  /** What is typed now, or the numbers of what is picked. */
  get content(): string {
    return this.picked.map((place) => place + 1).join() || this.#typed.trim();
  }

  /** The reverse of `content`. */
  fill(content: string, isChoice: boolean): this {
    if (isChoice) this.picked = content.split(',').map((number) => +number - 1);
    else this.#typed = content;
    return this;
  }

  /** Copies each rate that the reader tries on a player, but never the one that it opened with. */
  copyRate(tried: number | undefined, opening: number | undefined, mark: string): void {
    if (tried === this.#copied || (tried === opening && this.#copied === undefined)) return;
    this.#copied = tried;
    if (tried) this.#typed = `${tried}`.replace('.', mark);
  }

  renderField(label: string, isLocked?: boolean): TemplateResult {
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
        autocapitalize="off"
        spellcheck="false"
        ?readonly=${isLocked}
        .value=${live(this.#typed)}
        @input=${type}
        @keydown=${({ key, isComposing }: KeyboardEvent) => key === 'Enter' && !isComposing && this.submit()}
      />
    </label>`;
  }

  /** `note` says that several may be picked, and is given only then. */
  renderOptions(items: Element[], note?: string, isLocked?: boolean): TemplateResult {
    const options = (this.options ??= items.map((item) => [...item.cloneNode(true).childNodes]));
    const pick = (index: number) => {
      const isOn = (place: number) => (place === index) !== this.picked.includes(place);
      this.picked = note ? [...options.keys()].filter(isOn) : [index];
      this.edited();
    };
    return html`<div
      role=${note ? 'group' : 'radiogroup'}
      aria-labelledby="question"
      aria-describedby=${note ? 'several' : nothing}
    >
      ${note && html`<p id="several" class="aside">${note}</p>`}
      ${options.map(
        (content, index) =>
          html`<label class="option" part="option">
            <input
              type=${note ? 'checkbox' : 'radio'}
              name="choice"
              ?disabled=${isLocked}
              .checked=${live(this.picked.includes(index))}
              @change=${() => pick(index)}
            />
            <span>${content}</span>
          </label>`,
      )}
    </div>`;
  }
}
