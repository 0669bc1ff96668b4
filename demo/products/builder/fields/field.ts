import type { Attributes } from '../../activity/format.js';

export type Choices = readonly (readonly [value: string, text: string])[];

/** One attribute, as the form shows it. */
export interface Field {
  name: string;
  label: string;
  /** Text by default. Where the element has no default, the first choice is what no attribute means. */
  kind?: 'number' | 'percent' | 'range' | 'flag' | Choices;
  /** What no value means, where the element's own default does not say. */
  placeholder?: string;
  /** Whether the element works the value out from the problem, in place of its default. */
  automatic?(attributes: Attributes): boolean;
  when?(attributes: Attributes): unknown;
}
