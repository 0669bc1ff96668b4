import { fill, type Values } from './template.js';

/** A failure that names its cause. Its `code` and `values` let an element retell it in another language. */
export class DescentError extends Error {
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
