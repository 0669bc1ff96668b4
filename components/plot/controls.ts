import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { buttonRow } from './button-row.js';

/** Icons are strokes on a 16 × 16 grid. */
export const removeIcon = 'm4 4 8 8m0-8-8 8';

export interface Button {
  /** Its part, and its class. */
  name: string;
  label: string;
  /** Shown in place of the label: path data, or a short text. */
  icon?: string;
  text?: string;
  disabled?: boolean;
  expanded?: boolean;
  pressed?: boolean;
  act(): unknown;
}

/** `aria-disabled`, because a truly disabled button would drop the focus that it holds. */
export const button = ({
  name,
  label,
  icon,
  text,
  disabled,
  act,
  ...state
}: Button): TemplateResult =>
  html`<button
    type="button"
    class="${name} ${icon ? 'icon' : ''}"
    part="button ${name}"
    aria-label=${icon || text ? label : nothing}
    title=${icon || text ? label : nothing}
    aria-disabled=${disabled || nothing}
    aria-expanded=${state.expanded ?? nothing}
    aria-pressed=${state.pressed ?? nothing}
    @click=${() => disabled || act()}
  >
    ${icon ? html`<svg viewBox="0 0 16 16" aria-hidden="true"><path d=${icon} /></svg>` : (text ?? label)}
  </button>`;

/**
 * The buttons at the end of a header. Where they would crowd its readouts, all but the `first`, which is
 * Start over as a rule, fold away. That is only to the eye: a keyboard finds them as ever.
 */
export function toolbar(
  say: (key: 'tools') => string,
  first: unknown,
  ...tools: unknown[]
): TemplateResult {
  const rest = tools.flat(2).filter(Boolean);
  const toggle = ({ currentTarget }: Event) => {
    const more = currentTarget as Element;
    more.setAttribute('aria-expanded', `${more.getAttribute('aria-expanded') === 'false'}`);
  };
  const className = `tools end quiet ${rest.length > 1 ? 'folds' : ''}`;
  return buttonRow(
    { className, label: say('tools') },
    html`${first}
      <button
        type="button"
        class="more icon"
        part="button more"
        tabindex="-1"
        aria-expanded="false"
        aria-label=${say('tools')}
        title=${say('tools')}
        @click=${toggle}
      >
        <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M3 8h.01M8 8h.01M13 8h.01" /></svg>
      </button>
      <span class="tray">${rest}</span>`,
  );
}

/** The button that opens and closes an element's table or fields. */
export class ValuesToggle {
  open = false;

  constructor(private readonly host: { invalidate(): void }) {}

  render(label: string): TemplateResult {
    const act = () => {
      this.open = !this.open;
      this.host.invalidate();
    };
    const icon = 'M2 3h12v10H2zM2 6.5h12M2 9.8h12M6.5 3v10';
    return button({ name: 'values', label, icon, expanded: this.open, act });
  }
}

export interface Slider {
  name: string;
  label: string;
  valueText: string;
  value: number;
  min: number;
  max: number;
  step: number | 'any';
  disabled?: boolean;
  /** `done` is false while the thumb is still held. */
  set(value: number, done: boolean): void;
  onKey?(event: KeyboardEvent): void;
}

export function slider(range: Slider): TemplateResult {
  const set = ({ target, type }: Event) =>
    range.set(+(target as HTMLInputElement).value, type === 'change');
  return html`<input
    type="range"
    class=${range.name}
    part="slider ${range.name}"
    dir="ltr"
    aria-label=${range.label}
    aria-valuetext=${range.valueText}
    min=${range.min}
    max=${range.max}
    step=${range.step}
    ?disabled=${range.disabled}
    .value=${live(String(range.value))}
    @input=${set}
    @change=${set}
    @keydown=${range.onKey}
  />`;
}

/** A labelled drop-down of `[value, text]` options. */
export function select<Value extends string>(
  label: string,
  options: readonly (readonly [Value, string])[],
  current: Value,
  set: (value: Value) => void,
): TemplateResult {
  return html`<label>
    ${label}
    <select
      part="select"
      @change=${({ target }: Event) => set((target as HTMLSelectElement).value as Value)}
    >
      ${options.map(
        ([value, text]) =>
          html`<option value=${value} .selected=${live(value === current)}>${text}</option>`,
      )}
    </select>
  </label>`;
}
