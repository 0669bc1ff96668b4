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

/** A stretch of the memory, in bytes. */
interface Span {
  readonly start: number;
  readonly end: number;
}

/** Numbers that kernels can reach. They start out as anything, and are aligned to 16 bytes. */
export class Block<View extends Numbers = Float64Array> implements Span {
  readonly pointer: Pointer<View>;
  #view?: View;

  constructor(
    private readonly heap: Heap,
    private readonly Type: ArrayType<View>,
    private readonly length: number,
    readonly start: number,
    readonly end: number,
  ) {
    if (!heap.buffer) this.#view = new Type(length);
    this.pointer = (this.#view ?? start) as unknown as Pointer<View>;
  }

  /** The numbers in place. Ask again after any allocation, which may detach an earlier view. */
  get view(): View {
    const { buffer } = this.heap;
    if (buffer && !this.#view?.length) this.#view = new this.Type(buffer, this.start, this.length);
    return this.#view!;
  }

  /** Does nothing the second time. */
  free(): void {
    this.heap.free(this);
  }
}

const PAGE = 65536;

/** Hands out blocks of a WebAssembly memory, first fit, or plain typed arrays where there is none. */
export class Heap {
  bytesInUse = 0;
  /** The memory's, which is slow to ask for. Nothing else grows it. */
  buffer?: ArrayBuffer;
  /** In order of address. The first is the module's own data. */
  private readonly taken: Span[] = [{ start: 0, end: PAGE }];

  constructor(private readonly memory?: WebAssembly.Memory) {
    this.buffer = memory?.buffer;
  }

  allocate<View extends Numbers>(Type: ArrayType<View>, length: number): Block<View> {
    const { memory, taken } = this;
    // The slack lets a vector loop read past an odd end.
    const bytes = (length * Type.BYTES_PER_ELEMENT + 31) & ~15;
    let index = 1;
    while (index < taken.length && taken[index].start - taken[index - 1].end < bytes) index++;
    const start = taken[index - 1].end;
    let block: Block<View>;
    try {
      const missing = start + bytes - (this.buffer?.byteLength ?? Infinity);
      if (missing > 0) {
        memory!.grow(Math.ceil(missing / PAGE));
        this.buffer = memory!.buffer;
      }
      block = new Block(this, Type, length, start, start + bytes);
    } catch {
      throw fail('out-of-memory', { bytes });
    }
    if (index < taken.length) taken.splice(index, 0, block);
    else taken.push(block);
    this.bytesInUse += bytes;
    return block;
  }

  free(span: Span): void {
    const index = this.taken.lastIndexOf(span);
    if (index < 0) return;
    this.taken.splice(index, 1);
    this.bytesInUse -= span.end - span.start;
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
