/** Deep equality of plain values, lists and typed arrays. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return false;
  if (a instanceof Float64Array && b instanceof Float64Array) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
    return true;
  }
  const entries = Object.entries(a);
  return (
    entries.length === Object.keys(b).length &&
    entries.every(([key, value]) => equal(value, (b as Record<string, unknown>)[key]))
  );
}

function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

/** `previous` if it has the very same parts as `next`, so that what did not change keeps its identity. */
export function reuse<Whole extends object>(previous: Whole | undefined, next: Whole): Whole {
  const isKept =
    previous &&
    isSameList(Object.values(previous), Object.values(next)) &&
    isSameList(Object.keys(previous), Object.keys(next));
  return isKept ? previous : next;
}

/** Remembers one result for as long as its inputs stay identical. */
export class Memo<Result> {
  #inputs?: readonly unknown[];
  #result?: Result;

  get(inputs: readonly unknown[], compute: () => Result): Result {
    if (!this.#inputs || !isSameList(inputs, this.#inputs)) {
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
