/** The builder and the library throw plain errors. These kinds come from the browser, in its own words. */
const browserErrors = [TypeError, RangeError, SyntaxError, ReferenceError, DOMException];

/** What to tell the teacher about something that was thrown. */
export function explain(thrown: unknown): string {
  if (thrown instanceof Error && !browserErrors.some((kind) => thrown instanceof kind))
    return thrown.message;
  console.error(thrown);
  return 'The browser could not load or finish that. Check your connection, reload this page and try again.';
}
