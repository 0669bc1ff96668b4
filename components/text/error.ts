import { fill, type Values } from './template.js';

/** A sentence in English, with the `code` and `values` that let an element retell it in another language. */
export interface Sentence {
  /** The sentence's key in the text table. */
  code: string;
  /** What fills its holes. */
  values: Values;
  /** The sentence in English. */
  message: string;
  /** A second sentence, with which `message` ends. */
  note?: Sentence;
}

/** A failure that names its cause. */
export class DescentError extends Error implements Sentence {
  constructor(
    readonly code: string,
    template: string,
    readonly values: Values = {},
  ) {
    super(fill(template, values));
  }
}

/** Makes errors whose codes are the keys of one section of the text table. */
export const errorsFrom =
  <Code extends string>(section: Record<Code, string>) =>
  (code: Code, values?: Values): DescentError =>
    new DescentError(code, section[code], values);

/** Adds a second sentence to a note or an error. */
export function addSentence<First extends Sentence>(first: First, second: Sentence): First {
  const message = `${first.message} ${second.message}`;
  return Object.assign(first, {
    message,
    note: first.note ? addSentence(first.note, second) : second,
  });
}
