import { fail } from '../checks.js';

declare const target: unique symbol;
/** What a kernel takes: an address in WebAssembly, the thing itself in JavaScript. */
export type Pointer<Target> = { readonly [target]: Target };

type Numbers = Float64Array | Float32Array | Int32Array | Uint32Array | Uint8Array;

export interface ArrayType<View> {
  new (length: number): View;
  new (buffer: ArrayBuffer, offset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

/** Numbers that kernels can reach. They start out as anything, and are aligned to 16 bytes. */
export class Block<View extends Numbers = Float64Array> {
  #view?: View;

  constructor(
    readonly pointer: Pointer<View>,
    private readonly look: () => View,
    /** Does nothing the second time. */
    readonly free: () => void,
  ) {}

  /** The numbers in place. Ask again after any allocation, which may detach an earlier view. */
  get view(): View {
    return this.#view?.length ? this.#view : (this.#view = this.look());
  }
}

const PAGE = 65536;

/** Hands out blocks of a WebAssembly memory, first fit, or plain typed arrays where there is none. */
export class Heap {
  bytesInUse = 0;
  /** In order of address. The first is the module's own data. */
  private readonly taken = [{ start: 0, end: PAGE }];

  constructor(private readonly memory?: WebAssembly.Memory) {}

  allocate<View extends Numbers>(Type: ArrayType<View>, length: number): Block<View> {
    const { memory, taken } = this;
    // The slack lets a vector loop read past an odd end.
    let bytes = (length * Type.BYTES_PER_ELEMENT + 31) & ~15;
    let index = 1;
    while (index < taken.length && taken[index].start - taken[index - 1].end < bytes) index++;
    const start = taken[index - 1].end;
    const span = { start, end: start + bytes };
    let array: View | undefined;
    try {
      const missing = memory ? span.end - memory.buffer.byteLength : 0;
      if (missing > 0) memory?.grow(Math.ceil(missing / PAGE));
      if (!memory) array = new Type(length);
    } catch {
      throw fail('out-of-memory', { bytes });
    }
    taken.splice(index, 0, span);
    this.bytesInUse += bytes;
    return new Block(
      (array ?? start) as unknown as Pointer<View>,
      () => array ?? new Type(memory!.buffer, start, length),
      () => {
        if (bytes) taken.splice(taken.indexOf(span), 1);
        this.bytesInUse -= bytes;
        bytes = 0;
      },
    );
  }
}

/** Blocks that are freed together. */
export class Scope {
  private readonly held = new Set<{ free(): void }>();

  constructor(
    private readonly heap: Heap,
    private readonly parent?: Scope,
  ) {
    parent?.held.add(this);
  }

  allocate<View extends Numbers>(Type: ArrayType<View>, length: number): Block<View> {
    const block = this.heap.allocate(Type, length);
    this.held.add(block);
    return block;
  }

  hold(other: Scope): void {
    this.held.add(other);
  }

  doubles(length: number): Block {
    return this.allocate(Float64Array, length);
  }

  copy(values: ArrayLike<number>): Block {
    const block = this.doubles(values.length);
    block.view.set(values);
    return block;
  }

  free(): void {
    for (const item of this.held) item.free();
    this.held.clear();
    this.parent?.held.delete(this);
  }
}
