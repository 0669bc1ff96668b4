// Turns a row of a table of fields into a form field that edits one attribute.
import { html } from 'lit';
import type { Attributes } from '../../activity/format.js';
import { linkLimits } from '../../activity/link.js';
import { menu, textField, tick } from './controls.js';
import { isShown, type Field, type Problem } from '../fields/field.js';
import { propertyOf } from '../fields/traits.js';
import { problemOf, put } from '../state/parameters.js';
import type { Store } from '../state/store.js';

/** "1,200" could be a decimal comma or a thousand, so it is not taken for either. */
function numberIn(text: string): number {
  if (/^\D?[1-9]\d{0,2},\d{3}$/.test(text.trim())) return NaN;
  const parts = text.replace(/,/g, '.').replace(/−/g, '-').split('/');
  const [top, bottom = 1] = parts.map((part) => (part.trim() ? Number(part) : NaN));
  return parts.length > 2 ? NaN : top / bottom;
}

const tidy = (value: number): string => String(+value.toPrecision(15));

/** What cannot be read is kept as it was typed, and marked. */
function numberAttribute(text: string, scale: number): string {
  const value = numberIn(scale === 1 ? text : text.replace('%', ''));
  return Number.isFinite(value) ? tidy(value / scale) : text.trim();
}

function rangeAttribute(text: string): string {
  const ends = text
    .trim()
    .split(/\s+to\s+|\s+/)
    .map(numberIn);
  return ends.length === 2 && ends.every(Number.isFinite) ? ends.map(tidy).join(' ') : text.trim();
}

/** The element reads rows in most forms, but would part a spreadsheet's cell at its decimal comma. */
const rowsAttribute = (text: string): string =>
  text.replace(/^.*\t.*$/gm, (line) =>
    line.replace(/\S*,\S*/g, (cell) =>
      Number.isFinite(numberIn(cell)) ? tidy(numberIn(cell)) : `“${cell}”`,
    ),
  );

/** What an element takes where an attribute is not set, if that is one word or number. */
export function defaultOf(tag: string, name: string): string | undefined {
  const value = propertyOf(tag, name);
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

const whole = (field: unknown) => html`<div class="whole">${field}</div>`;

/** One field. `write` takes the attribute's new text, or nothing where it is to go. */
export function attributeControl(
  field: Field,
  attributes: Attributes,
  { tag = 'fit-line', problem }: { tag?: string; problem: Problem },
  write: (value?: string) => void,
): unknown {
  const { name } = field;
  const label = field.relabel?.(attributes, problem) || field.label;
  const kind = typeof field.kind === 'function' ? field.kind(attributes, problem) : field.kind;
  const placeholder = field.automatic?.(attributes)
    ? 'automatic'
    : (field.placeholder ?? defaultOf(tag, name));
  const isOwn = Object.hasOwn(attributes, name) && (field.holds?.(attributes[name]) ?? true);
  const value = isOwn ? attributes[name] : undefined;
  const set = (text: string) => write(text || undefined);
  if (typeof kind === 'object') {
    const usual = kind.some(([choice]) => choice === placeholder) ? placeholder! : kind[0][0];
    return menu(label, kind, value || usual, set);
  }
  switch (kind) {
    case undefined:
      return textField({ label, value, placeholder, set });
    case 'long':
      return whole(textField({ label, value, placeholder, set }));
    case 'formula':
      // An emptied formula is kept as a space, so that its field stays while it is retyped.
      return whole(
        textField({
          label,
          value: value?.trim(),
          most: DescentElements.limits.formula,
          set: (text) => write(text || ' '),
        }),
      );
    case 'rows':
      return whole(
        textField({
          label,
          value,
          placeholder: 'none',
          rows: value ? 4 : 1,
          most: linkLimits.bytes,
          set: (text) => set(rowsAttribute(text)),
        }),
      );
    case 'flag':
      return tick(label, value !== undefined && value !== 'false', (on) =>
        write(on ? '' : undefined),
      );
    case 'range': {
      const ends = value ? value.split(/[ ,]+/).map(Number) : undefined;
      const usable = !ends || (ends.length === 2 && ends[0] < ends[1]);
      return textField({
        label,
        value: usable ? ends?.join(' to ') : value,
        placeholder: field.placeholder ?? 'automatic',
        error: usable ? '' : 'Type two numbers, the lower first, such as 0 to 10.',
        set: (text) => set(rangeAttribute(text)),
      });
    }
  }
  const scale = kind === 'percent' ? 100 : 1;
  const number = scale > 1 && value?.endsWith('%') ? +value.slice(0, -1) : Number(value) * scale;
  const usable = !value || Number.isFinite(number);
  return textField({
    label,
    value: value && usable ? tidy(number) : value,
    placeholder,
    error: usable ? '' : 'Type a number such as 0.5 or 1200, with no thousands separator.',
    set: (text) => set(numberAttribute(text, scale)),
  });
}

/** The fields that have a meaning. A task has a problem's attributes too. */
export const attributeFields = (
  store: Pick<Store, 'edit'>,
  attributes: Attributes,
  fields: Field[],
  tag = 'descent-task',
  problem = problemOf([], { attributes }),
): unknown =>
  fields.map((field) =>
    isShown(field, attributes, problem)
      ? attributeControl(field, attributes, { tag, problem }, (value) =>
          store.edit(() => put(attributes, field.name, value)),
        )
      : html``,
  );
