import type { Attributes } from '../../activity/format.js';

export type Choices = readonly (readonly [value: string, text: string])[];

/** Every name of a kind must be given words, so one that the library gains fails to compile. */
export const named = <Name extends string>(words: Record<Name, string>): Choices =>
  Object.entries(words);

/** A list for a label, with the middle of a long one left out. */
export const inShort = (names: readonly string[]): string =>
  (names.length > 4 ? [...names.slice(0, 2), '…', ...names.slice(-2)] : names).join(', ');

/** What the form knows of a problem, without computing anything. */
export interface Problem {
  /** Those of the view that owns it. */
  attributes: Attributes;
  /** The title of each feature. */
  features: string[];
  parameters: readonly string[];
}

/** Something that depends on an element's own attributes, and on its problem. */
export type Depending<Result> = (attributes: Attributes, problem: Problem) => Result;

/** One attribute, as the form shows it. */
export interface Field {
  name: string;
  label: string;
  /** A better label, where there is one. */
  relabel?: Depending<string | false | undefined>;
  /**
   * A short text by default. Where the element has no default, the first choice is what no attribute
   * means. A `formula` is the kind that must not be left out, and `rows` has a point on each line.
   */
  kind?:
    | ('number' | 'percent' | 'range' | 'flag' | 'long' | 'formula' | 'rows')
    | Choices
    | Depending<Choices | 'long' | 'number'>;
  /** What no value means, where the element's own default does not say. */
  placeholder?: string;
  /** Whether the element works the value out from the problem, in place of its default. */
  automatic?(attributes: Attributes): boolean;
  /** For an attribute's second field: whether a value is of the kind that this one is for. */
  holds?(value: string): boolean;
  when?: Depending<unknown>;
}

/** A field that has a value is always shown, so that nothing acts unseen. */
export const isShown = (field: Field, attributes: Attributes, problem: Problem): boolean =>
  !field.when || !!field.when(attributes, problem) || field.name in attributes;
