// Turns a row of a table of fields into a form field that edits one attribute.
import { html } from 'lit';
import type { Attributes } from '../../activity/format.js';
import { menu, textField, tick } from './controls.js';
import type { Field } from '../fields/field.js';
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

/** What an element takes where an attribute is not set, if that is one word or number. */
function defaultOf(tag: string, name: string): string | undefined {
  const property = name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  const value: unknown = Reflect.get(document.createElement(tag), property);
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

function control(
  store: Pick<Store, 'edit'>,
  attributes: Attributes,
  field: Field,
  tag: string,
): unknown {
  const { name, label, kind } = field;
  const placeholder = field.automatic?.(attributes)
    ? 'automatic'
    : (field.placeholder ?? defaultOf(tag, name));
  const value = attributes[name] as string | undefined;
  const write = (next?: string) =>
    store.edit(() => (next === undefined ? delete attributes[name] : (attributes[name] = next)));
  const set = (text: string) => write(text || undefined);
  if (kind === 'flag') {
    return tick(label, value !== undefined && value !== 'false', (on) =>
      write(on ? '' : undefined),
    );
  }
  if (typeof kind === 'object') return menu(label, kind, value ?? placeholder ?? kind[0][0], set);
  if (kind === 'range') {
    const ends = value?.split(' ').map(Number);
    const usable = !ends || (ends.length === 2 && ends[0] < ends[1]);
    return textField({
      label,
      value: usable ? ends?.join(' to ') : value,
      placeholder: 'automatic',
      error: usable ? '' : 'Type two numbers, the lower first, such as 0 to 10.',
      set: (text) => set(rangeAttribute(text)),
    });
  }
  if (!kind) return textField({ label, value, placeholder, set });
  const scale = kind === 'percent' ? 100 : 1;
  const usable = !value || Number.isFinite(+value);
  return textField({
    label,
    value: value && usable ? tidy(+value * scale) : value,
    placeholder,
    error: usable ? '' : 'Type a number such as 0.5 or 1200, with no thousands separator.',
    set: (text) => set(numberAttribute(text, scale)),
  });
}

/** A field that has a value is always shown, so that nothing acts unseen. A task has a problem's attributes too. */
export const attributeFields = (
  store: Pick<Store, 'edit'>,
  attributes: Attributes,
  fields: Field[],
  tag = 'descent-task',
): unknown =>
  fields.map((field) =>
    !field.when || field.when(attributes) || field.name in attributes
      ? control(store, attributes, field, tag)
      : html``,
  );
