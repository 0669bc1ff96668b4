import { quote } from '../data/inline.js';
import type { settingsText } from '../text/en/settings.js';
import type { DescentError } from '../text/error.js';
import type { Values } from '../text/template.js';
import { asFailure, settingError } from './failure.js';
import { equal, reuse } from './memo.js';

/** Throws an error that names the attribute and its value. */
export type Reject = (code: keyof typeof settingsText, values?: Values) => never;

/** How one attribute and its property are read. */
export interface AttributeType<Value> {
  /** Takes the attribute's string or a typed value. */
  parse(raw: unknown, reject: Reject): Value;
  fallback: Value;
  /** Whether `""` is a value of its own, rather than the same as no attribute. */
  takesEmpty?: boolean;
  /** Whether the page's value replaces the reader's even when the page has set it before. */
  insistent?: boolean;
}

export type Schema = Record<string, AttributeType<unknown>>;
export type ValuesOf<S extends Schema> = { readonly [Name in keyof S]: S[Name]['fallback'] };

/** How many of the reader's changes an app's echo may lag behind: a few frames of a drag. */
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
  readonly #defaults = new Map<PropertyKey, unknown>();
  #values?: ValuesOf<S>;
  #authoredValues?: ValuesOf<S>;
  /** Whether anything was written since those two were made. */
  #isStale = true;

  constructor(readonly schema: S) {}

  get<Name extends keyof S>(name: Name): ValuesOf<S>[Name] {
    if (this.#chosen.has(name)) return this.#chosen.get(name);
    return this.#assigned.get(name) ?? this.#defaultOf(name);
  }

  /** What the page set last, if anything. */
  assigned<Name extends keyof S>(name: Name): ValuesOf<S>[Name] | undefined {
    return this.#assigned.get(name);
  }

  /** An immutable copy of every value, which keeps its identity until one changes. */
  get values(): ValuesOf<S> {
    this.#refresh();
    return this.#values!;
  }

  /** The same for the page's own values: neither the reader's, nor the page's echo of those. */
  get authored(): ValuesOf<S> {
    this.#refresh();
    return this.#authoredValues!;
  }

  /** The names that the page has set. */
  get given(): string[] {
    return [...this.#assigned.keys(), ...this.#errors.keys()] as string[];
  }

  /** The names whose value is the reader's rather than the page's own. */
  get changed(): string[] {
    const names = [...this.#recent.keys()] as string[];
    return names.filter((name) => !equal(this.get(name), this.authored[name]));
  }

  get error(): DescentError | undefined {
    return this.#errors.values().next().value;
  }

  /**
   * The page sets a value; returns whether anything changed. A bad value leaves the last good one
   * in place behind its error, so correcting it costs the reader nothing.
   */
  assign(name: keyof S & string, raw: unknown): boolean {
    const type = this.schema[name];
    const blank = typeof raw === 'string' && !raw.trim();
    const unset = raw === undefined || raw === null || (blank && !type.takesEmpty);
    const before = this.get(name);
    const recovered = this.#errors.delete(name);
    const reject: Reject = (code, values) => {
      throw settingError(code, { name: attributeName(name), value: quote(raw), ...values });
    };
    let value: unknown;
    try {
      if (!unset) value = type.parse(raw, reject);
    } catch (thrown) {
      this.#errors.set(name, asFailure(thrown));
      return true;
    }
    this.#isStale = true;
    const repeated = equal(value, this.#assigned.get(name));
    if (!repeated || (type.insistent && !recovered)) this.#chosen.delete(name);
    if (unset) this.#assigned.delete(name);
    else if (!repeated) this.#assigned.set(name, value);
    if (!repeated && !this.#recent.get(name)?.some((choice) => equal(choice, value))) {
      this.#authored.set(name, value);
      this.#recent.delete(name);
    }
    return recovered || !repeated || before !== this.get(name);
  }

  /** The reader sets a value. */
  choose<Name extends keyof S>(name: Name, value: ValuesOf<S>[Name]): void {
    this.#isStale = true;
    this.#chosen.set(name, value);
    this.#recent.set(name, [value, ...(this.#recent.get(name) ?? [])].slice(0, echoDelay));
  }

  /** Goes back to the page's value. */
  forget(name: keyof S): void {
    this.#isStale = true;
    this.#chosen.delete(name);
  }

  /** Forgets that the reader ever chose a value, so that the page's next is not taken for an echo. */
  erase(name: keyof S): void {
    this.forget(name);
    this.#recent.delete(name);
  }

  /** Goes back to the page's own values, even where it has since echoed the reader's. */
  restore(names: readonly string[]): void {
    for (const name of names) {
      this.forget(name);
      if (!equal(this.get(name), this.authored[name])) this.choose(name, this.authored[name]);
    }
  }

  reset(): void {
    this.#isStale = true;
    this.#chosen.clear();
  }

  /** Replaces the schema's default, as a formula that has no slope at 0 needs to. */
  setDefault<Name extends keyof S>(name: Name, value: ValuesOf<S>[Name]): void {
    this.#isStale ||= value !== this.#defaults.get(name);
    this.#defaults.set(name, value);
  }

  #defaultOf(name: keyof S): unknown {
    return this.#defaults.get(name) ?? this.schema[name].fallback;
  }

  #refresh(): void {
    if (!this.#isStale) return;
    const authored = (name: string) => this.#authored.get(name) ?? this.#defaultOf(name);
    this.#values = this.#copy(this.#values, (name) => this.get(name));
    this.#authoredValues = this.#copy(this.#authoredValues, authored);
    this.#isStale = false;
  }

  #copy(previous: ValuesOf<S> | undefined, valueOf: (name: string) => unknown): ValuesOf<S> {
    const entries = Object.keys(this.schema).map((name) => [name, valueOf(name)]);
    return reuse(previous, Object.fromEntries(entries));
  }
}
