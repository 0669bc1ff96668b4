import { toNumber } from '../data/inline.js';
import type { Line, ParameterSet, Range } from '../engine/types.js';
import type { GivenLine } from './parameters.js';
import type { AttributeType, Reject } from './settings.js';

/** A labelled line: `w` and `b`, or `parameters` for any model, in their order or by name. */
export type Mark = { label: string } & (Line | { parameters: GivenLine });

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
export const notNegative = numeric('bad-negative', (value) => value >= 0);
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

function twoNumbers(raw: unknown): [number, number] | undefined {
  const values = items(raw).map(toNumber);
  if (values.length === 2 && values.every(Number.isFinite)) return [values[0], values[1]];
}

export const range = optional((raw, reject): Range => {
  const ends = twoNumbers(raw);
  return ends && ends[0] < ends[1] && ends[1] - ends[0] < Infinity ? ends : reject('bad-range');
});

/** `"30%"` or 0.3. */
export const share = optional((raw, reject) => {
  const [, percent] = /^(.*)%\s*$/.exec(String(raw)) ?? [];
  const value = percent === undefined ? toNumber(raw) : toNumber(percent) / 100;
  return value >= 0 && value <= 1 ? value : reject('bad-share');
});

/** Names or positions with commas between. A name that has a comma is in quotes. */
export const columnKeys = optional((raw, reject): readonly string[] => {
  const keys = Array.isArray(raw)
    ? raw.map((key) => String(key).trim())
    : Array.from(String(raw).matchAll(/\s*(?:"([^"]*)"|([^,]+))\s*,?/g), ([, quoted, plain]) =>
        (quoted ?? plain).trim(),
      );
  return keys.length && !keys.includes('') ? keys : reject('bad-columns');
});

/** The entries of an object, or of text such as `"a:2 k:0.1 c"`, in which `c` has no value. */
function entriesOf(raw: unknown): [name: string, value: unknown][] | undefined {
  const isText = typeof raw !== 'object' || Array.isArray(raw);
  const entries = isText
    ? items(
        [raw]
          .flat()
          .join(' ')
          .replace(/\s*([:=])\s*/g, '$1'),
      ).map((item) => {
        const [, name, value] = /^([^:=]*)(?:[:=](.*))?$/.exec(item as string)!;
        return [name, value] as [string, unknown];
      })
    : Object.entries(raw!);
  const names = new Set(entries.map(([name]) => name).filter((name) => /^[a-z]\w*$/i.test(name)));
  if (names.size === entries.length) return entries;
}

function namedValues(raw: unknown): Partial<ParameterSet> | undefined {
  const entries = entriesOf(raw)?.map(
    ([name, value]) =>
      [name, (value ?? undefined) === undefined ? undefined : toNumber(value)] as const,
  );
  if (entries?.every(([, value]) => value === undefined || Number.isFinite(value)))
    return Object.fromEntries(entries);
}

export const parameters = optional((raw, reject) => namedValues(raw) ?? reject('bad-parameters'));

/** Some parameters' names. They read back as text, with spaces between. */
export const names = optional((raw) => [...new Set(items(raw))].join(' ') || undefined);

export const symbols = optional((raw, reject): Record<string, string> => {
  const entries = entriesOf(raw);
  const isWhole = entries?.every(([, symbol]) => symbol && typeof symbol === 'string');
  return isWhole ? Object.fromEntries(entries as [string, string][]) : reject('bad-symbols');
});

/** Reads `"1,0.5"`, `"1,0,2"`, `"a:2 k:0.1"`, a list, an object, or a result that has `parameters`. */
export function toGivenLine(raw: unknown): GivenLine | undefined {
  const { parameters, w, b } = Object(raw) as Partial<Line> & { parameters?: unknown };
  // In a copy of a result, a changed w or b is what is meant.
  if (w !== undefined && b !== undefined && Object.keys(parameters ?? raw!).every(isPlain))
    return toGivenLine([w, b]);
  if (parameters) return toGivenLine(parameters);
  const values = items(raw).map(toNumber);
  if (values.length && values.every(Number.isFinite))
    return values.length === 2 ? { w: values[0], b: values[1] } : values;
  const named = namedValues(raw);
  if (named && Object.keys(named).length && !Object.values(named).includes(undefined)) return named;
}

const isPlain = (key: string): boolean => ['w', 'b', 'label', 'loss', 'committed'].includes(key);

export const line = optional((raw, reject) => toGivenLine(raw) ?? reject('bad-line'));

export const marks: AttributeType<readonly Mark[]> = {
  fallback: [],
  parse(raw, reject) {
    const mark = (text: unknown, at: unknown): Mark => {
      const given = toGivenLine(at) ?? reject('bad-marks');
      const isPair = Object.keys(given).join() === 'w,b';
      return {
        label: String(text ?? '').trim(),
        ...(isPair ? given : { parameters: given }),
      } as Mark;
    };
    if (Array.isArray(raw))
      return raw.map((item) => {
        const { label, ...at } = Object(item) as Mark;
        return mark(label, at);
      });
    // Labels and lists alternate, and nothing may follow the last list.
    const parts = String(raw).split(/:\s*([^\s,:]+(?:\s*,\s*[-+−.\d][^\s,:]*)+)/);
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
