import { toNumber } from '../data/inline.js';
import { isoDays } from '../data/iso-date.js';
import type { Line, Range } from '../engine/types.js';
import type { AttributeType, Reject } from './settings.js';

/** A labelled setting of w and b. */
export interface Mark extends Line {
  label: string;
}

/** A type that is `undefined` until it is set. */
export const optional = <Value>(
  parse: (raw: unknown, reject: Reject) => Value,
): AttributeType<Value | undefined> => ({ parse, fallback: undefined });

export const withDefault = <Value>(
  type: AttributeType<Value | undefined>,
  fallback: NoInfer<Value>,
) => ({ ...type, fallback }) as AttributeType<Value>;

/** The items of a list, or of text split at spaces and commas. */
export const items = (raw: unknown): unknown[] =>
  Array.isArray(raw) ? raw : (String(raw).match(/[^\s,]+/g) ?? []);

export const text = optional((raw) => String(raw).trim());
export const label: AttributeType<string | undefined> = { ...text, takesEmpty: true };

/** Frameworks write `editable="false"` where HTML would leave the attribute out. */
export const flag: AttributeType<boolean> = {
  parse: (raw) => raw === '' || (!!raw && raw !== 'false'),
  fallback: false,
  takesEmpty: true,
};

const numeric = (code: Parameters<Reject>[0], allows: (value: number) => boolean, values = {}) =>
  optional((raw, reject) => {
    const value = toNumber(raw);
    return Number.isFinite(value) && allows(value) ? value : reject(code, values);
  });

export const number = numeric('bad-number', () => true);
export const positive = numeric('bad-positive', (value) => value > 0);
export const whole = (least: number, most: number) =>
  numeric('bad-whole', (value) => value % 1 === 0 && value >= least && value <= most, {
    least,
    most,
  });

export const oneOf = <const Name extends string>(names: readonly Name[]) =>
  optional(
    (raw, reject) =>
      names.find((name) => name === String(raw).trim().toLowerCase()) ??
      reject('bad-choice', { allowed: names.join(', ') }),
  );

/** One of some names, or else a formula. A lone word can only be a misspelt name. */
export const nameOrFormula = (names: readonly string[]) =>
  optional((raw, reject) => {
    const given = String(raw).trim();
    const name = names.find((name) => name === given.toLowerCase());
    const isWord = /^[a-z]{3}[a-z -]+$/i.test(given);
    return name ?? (isWord ? reject('bad-name', { allowed: names.join(', ') }) : given);
  });

/** An x: a number, or a date such as 2024-01-31. */
export const numberOrDate = optional((raw, reject) => number.parse(isoDays(raw) ?? raw, reject)!);

function twoNumbers(raw: unknown): [number, number] | undefined {
  const values = items(raw).map(toNumber);
  if (values.length === 2 && values.every(Number.isFinite)) return [values[0], values[1]];
}

export const range = optional((raw, reject): Range => {
  const ends = twoNumbers(raw);
  return ends && ends[0] < ends[1] && ends[1] - ends[0] < Infinity ? ends : reject('bad-range');
});

export function toLine(raw: unknown): Line | undefined {
  const { w, b } = Object(raw) as Partial<Line>;
  const values = twoNumbers(w === undefined ? raw : [w, b]);
  return values && { w: values[0], b: values[1] };
}

export const pair = optional((raw, reject) => toLine(raw) ?? reject('bad-pair'));

export const marks: AttributeType<readonly Mark[]> = {
  fallback: [],
  parse(raw, reject) {
    const mark = (label: unknown, at: unknown): Mark => ({
      label: String(label ?? '').trim(),
      ...(toLine(at) ?? reject('bad-marks')),
    });
    if (Array.isArray(raw)) return raw.map((item?: Mark) => mark(item?.label, item));
    // Labels and pairs alternate, and nothing may follow the last pair.
    const parts = String(raw).split(/:\s*([^\s,:]+\s*,\s*[^\s,:]+)/);
    if (parts.pop()!.trim() || parts.some((part) => part.includes(':'))) reject('bad-marks');
    return parts.flatMap((part, index) => (index % 2 ? [] : [mark(part, parts[index + 1])]));
  },
};

/** `show`: unsigned names replace the default list; `+name` and `-name` adjust it. */
export function layers<Name extends string>(
  shown: readonly Name[],
  others: readonly Name[],
): AttributeType<readonly Name[]> {
  const all = [...shown, ...others];
  return {
    fallback: shown,
    takesEmpty: true,
    parse(raw, reject) {
      const words = items(raw).map(String);
      const adjusts = words.length > 0 && words.every((word) => /^[+-]/.test(word));
      const chosen = new Set<string>(adjusts ? shown : []);
      for (const word of words) {
        const name = oneOf(all).parse(word.replace(/^[+-]/, ''), reject)!;
        chosen[word[0] === '-' ? 'delete' : 'add'](name);
      }
      return all.filter((name) => chosen.has(name));
    },
  };
}
