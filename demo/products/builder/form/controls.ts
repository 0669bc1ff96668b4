import { html, noChange, nothing, type TemplateResult } from 'lit';
import { Directive, directive, type PropertyPart } from 'lit/directive.js';
import { live } from 'lit/directives/live.js';
import { limits } from '../../activity/format.js';
import type { Choices } from '../fields/field.js';

/** A field's value, except while someone types there: "0," must not be tidied to "0" mid-number. */
const unlessTyping = directive(
  class extends Directive {
    render(value: string): unknown {
      return value;
    }
    override update({ element }: PropertyPart, [value]: [string]): unknown {
      if (element !== document.activeElement) (element as HTMLInputElement).value = value;
      return noChange;
    }
  },
);

const valueOf = ({ target }: Event) => (target as HTMLInputElement).value;

export interface TextField {
  label: string;
  value: string | undefined;
  placeholder?: string;
  /** Why what was typed cannot be used. */
  error?: string;
  rows?: number;
  most?: number;
  set(value: string): void;
}

export function textField(field: TextField): TemplateResult {
  const { label, value = '', placeholder = '', error, rows, most = limits.text } = field;
  const set = (event: Event) => field.set(valueOf(event));
  return html`<div class="field">
    <label>
      <span>${label}</span>
      ${
        rows
          ? html`<textarea
              rows=${rows}
              maxlength=${most}
              placeholder=${placeholder}
              .value=${unlessTyping(value)}
              @input=${set}
            ></textarea>`
          : html`<input
              type="text"
              autocomplete="off"
              maxlength=${most}
              placeholder=${placeholder}
              aria-invalid=${!!error}
              .value=${unlessTyping(value)}
              @input=${set}
            />`
      }
    </label>
    ${error ? html`<p class="problem" role="alert">${error}</p>` : ''}
  </div>`;
}

export const options = (choices: Choices, current?: string): TemplateResult[] =>
  choices.map(
    ([value, text]) =>
      html`<option value=${value} .selected=${live(value === current)}>${text}</option>`,
  );

/** A value that is not among the choices is shown as one more, so that it is never lost. */
export function menu(
  label: string,
  choices: Choices,
  current: string,
  set: (value: string) => void,
): TemplateResult {
  const all: Choices = choices.some(([value]) => value === current)
    ? choices
    : [...choices, [current, current || 'Choose…']];
  return html`<label class="field">
    <span>${label}</span>
    <select aria-label=${label} @change=${(event: Event) => set(valueOf(event))}>
      ${options(all, current)}
    </select>
  </label>`;
}

export const tick = (
  label: string,
  checked: boolean,
  set: (checked: boolean) => void,
): TemplateResult =>
  html`<label class="tick">
    <input
      type="checkbox"
      .checked=${live(checked)}
      @change=${({ target }: Event) => set((target as HTMLInputElement).checked)}
    />
    ${label}
  </label>`;

export interface ButtonLook {
  look?: 'primary' | 'plain' | 'narrow';
  /** For a button whose text does not say what it acts on. */
  label?: string;
  disabled?: boolean;
}

/** `aria-disabled`, because a truly disabled button would drop the focus that it holds. */
export const button = (
  text: string,
  act: (pressed: HTMLElement) => unknown,
  { look, label, disabled }: ButtonLook = {},
): TemplateResult =>
  html`<button
    type="button"
    class=${look ?? nothing}
    aria-label=${label ?? nothing}
    title=${label ?? nothing}
    aria-disabled=${disabled || nothing}
    @click=${({ currentTarget }: Event) => disabled || act(currentTarget as HTMLElement)}
  >
    ${text}
  </button>`;

export const hint = (text: string | false | undefined): unknown =>
  text ? html`<p class="hint">${text}</p>` : '';

export const errorText = (text: string | false | undefined): unknown =>
  text ? html`<p class="problem" role="alert">${text}</p>` : '';

export const fold = (title: string, body: unknown): TemplateResult =>
  html`<details class="fold">
    <summary>${title}</summary>
    <div class="fields">${body}</div>
  </details>`;
