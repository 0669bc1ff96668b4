import { quote } from '../data/inline.js';
import type { settingsText } from '../text/en/settings.js';
import type { DescentError } from '../text/error.js';
import type { Values } from '../text/template.js';
import { asFailure, settingError } from './failure.js';
import { equal } from './memo.js';

/** Throws an error that names the attribute and its value. */
export type Reject = (code: keyof typeof settingsText, values?: Values) => never;

/** How one attribute and its property are read. */
export interface Kind<Value> {
  /** Takes the attribute's string or a typed value. */
  parse(raw: unknown, reject: Reject): Value;
  fallback: Value;
  /** Whether `""` is a value of its own, rather than the same as no attribute. */
  takesEmpty?: boolean;
  /** Whether the page's value replaces the reader's even when the page has set it before. */
  insistent?: boolean;
}

export type Schema = Record<string, Kind<unknown>>;
export type ValueOf<S extends Schema, Name extends keyof S> = S[Name]['fallback'];

/** How many of the reader's changes an app's echo may lag behind. */
export const echoDelay = 8;

export const attributeName = (property: string): string =>
  property.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** What the page has set, with what the reader has chosen lying on top. */
export class Settings<S extends Schema> {
  readonly #assigned = new Map<PropertyKey, unknown>();
  readonly #chosen = new Map<PropertyKey, unknown>();
  readonly #authored = new Map<PropertyKey, unknown>();
  /** The reader's latest choices, which an app that mirrors them may hand back a little late. */
  readonly #recent = new Map<PropertyKey, unknown[]>();
  readonly #errors = new Map<PropertyKey, DescentError>();

  constructor(readonly schema: S) {}

  get<Name extends keyof S>(name: Name): ValueOf<S, Name> {
    return this.#chosen.has(name)
      ? this.#chosen.get(name)
      : (this.#assigned.get(name) ?? this.schema[name].fallback);
  }

  /** The page's own value: neither the reader's, nor the page's echo of the reader's. */
  authored<Name extends keyof S>(name: Name): ValueOf<S, Name> {
    return this.#authored.get(name) ?? this.schema[name].fallback;
  }

  /** The names that the page has set. */
  get given(): string[] {
    return [...this.#assigned.keys(), ...this.#errors.keys()] as string[];
  }

  /** The names whose value is the reader's rather than the page's own. */
  get changed(): string[] {
    const names = [...this.#recent.keys()] as string[];
    return names.filter((name) => !equal(this.get(name), this.authored(name)));
  }

  get error(): DescentError | undefined {
    return [...this.#errors.values()][0];
  }

  /**
   * The page sets a value; returns whether anything changed. A bad value leaves the last good one
   * in place behind its error, so correcting it costs the reader nothing.
   */
  assign(name: keyof S & string, raw: unknown): boolean {
    const kind = this.schema[name];
    const blank = typeof raw === 'string' && !raw.trim();
    const unset = raw === undefined || raw === null || (blank && !kind.takesEmpty);
    const before = this.get(name);
    const recovered = this.#errors.delete(name);
    const reject: Reject = (code, values) => {
      throw settingError(code, { name: attributeName(name), value: quote(raw), ...values });
    };
    let value: unknown;
    try {
      if (!unset) value = kind.parse(raw, reject);
    } catch (thrown) {
      this.#errors.set(name, asFailure(thrown));
      return true;
    }
    const repeated = equal(value, this.#assigned.get(name));
    if (!repeated || (kind.insistent && !recovered)) this.#chosen.delete(name);
    if (unset) this.#assigned.delete(name);
    else if (!repeated) this.#assigned.set(name, value);
    if (!repeated && !this.#recent.get(name)?.some((choice) => equal(choice, value))) {
      this.#authored.set(name, value);
      this.#recent.delete(name);
    }
    return recovered || !repeated || before !== this.get(name);
  }

  /** The reader sets a value. */
  choose<Name extends keyof S>(name: Name, value: ValueOf<S, Name>): void {
    this.#chosen.set(name, value);
    this.#recent.set(name, [value, ...(this.#recent.get(name) ?? [])].slice(0, echoDelay));
  }

  /** Goes back to the page's value. */
  forget(name: keyof S): void {
    this.#chosen.delete(name);
  }

  /** Goes back to the page's own values, even where it has since echoed the reader's. */
  restore(names: string[]): void {
    for (const name of names) {
      this.forget(name);
      if (!equal(this.get(name), this.authored(name))) this.choose(name, this.authored(name));
    }
  }

  reset(): void {
    this.#chosen.clear();
  }
}
