export interface Paging {
  /** The page on show is the one that holds this row. */
  around: number;
  /** The reader turned to the page that starts at this row. */
  turn(first: number): void;
}

/** Remembers which page of a table the reader is on. */
export class Pager {
  #around = 0;

  constructor(private readonly host: { invalidate(): void }) {}

  get paging(): Paging {
    const turn = (first: number) => {
      this.#around = first;
      this.host.invalidate();
    };
    return { around: this.#around, turn };
  }
}
