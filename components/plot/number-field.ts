import { html, type TemplateResult } from 'lit';
import { dayOfYear, isoDate, isoDays } from '../data/iso-date.js';
import type { commonText } from '../text/en/common.js';
import type { Say } from '../text/locale.js';
import { parseNumber } from '../text/parse-number.js';

type Language = { say: Say<typeof commonText>; numbers: { mark: string } };

export interface Field {
  name: string;
  label: string;
  value: number;
  /** Shown beside the field when what was typed cannot be used. */
  problem?: string;
  digits?: number;
  /** Whether the value is in days, and so is written as 2024-01-31. */
  isDate?: boolean;
  disabled?: boolean;
  allows?(value: number): boolean;
  set(value: number): void;
}

/** A text field rather than `type="number"`, which refuses a decimal comma on some machines. */
export function numberField({ say, numbers: { mark } }: Language, field: Field): TemplateResult {
  const showsDate = field.isDate && Number.isInteger(field.value);
  const written = showsDate
    ? isoDate(field.value)
    : String(+field.value.toPrecision(field.digits ?? 12)).replace('.', mark);
  const clearProblem = ({ target }: Event) => (target as HTMLInputElement).setCustomValidity('');
  const commit = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const number = parseNumber(input.value, mark);
    const value =
      isoDays(input.value.normalize('NFKC').trim()) ?? (showsDate ? dayOfYear(number) : number);
    const usable = Number.isFinite(value) && (field.allows?.(value) ?? true);
    // The field only ever keeps the value in use. A new one arrives with the next drawing.
    input.value = written;
    input.setCustomValidity(usable ? '' : (field.problem ?? say('type-number')));
    if (usable) field.set(value);
    else input.reportValidity();
  };
  return html`<input
    class="field ${field.name} ${field.isDate ? 'date' : ''}"
    part="field"
    dir="ltr"
    autocomplete="off"
    ?disabled=${field.disabled}
    aria-label=${field.label}
    .value=${written}
    @input=${clearProblem}
    @blur=${clearProblem}
    @change=${commit}
  />`;
}
