/** Deep equality of plain values, lists and typed arrays. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return false;
  if (a instanceof Float64Array && b instanceof Float64Array) {
    return a.length === b.length && a.every((value, index) => value === b[index]);
  }
  const entries = Object.entries(a);
  return (
    entries.length === Object.keys(b).length &&
    entries.every(([key, value]) => equal(value, (b as Record<string, unknown>)[key]))
  );
}

/** `previous` if it has the very same parts as `next`, so that what did not change keeps its identity. */
export function reuse<Whole extends object>(previous: Whole | undefined, next: Whole): Whole {
  const keys = Object.keys(next) as (keyof Whole)[];
  const before = previous && Object.keys(previous);
  const isKept = (key: keyof Whole, place: number) =>
    before![place] === key && Object.is(previous![key], next[key]);
  return before?.length === keys.length && keys.every(isKept) ? previous! : next;
}

/** Remembers one result for as long as its inputs stay identical. */
export class Memo<Result> {
  #inputs?: readonly unknown[];
  #result?: Result;

  get(inputs: readonly unknown[], compute: () => Result): Result {
    const last = this.#inputs;
    if (last?.length !== inputs.length || inputs.some((input, i) => !Object.is(input, last[i]))) {
      this.#inputs = undefined;
      this.#result = compute();
      this.#inputs = inputs;
    }
    return this.#result as Result;
  }

  clear(): void {
    this.#inputs = this.#result = undefined;
  }
}
