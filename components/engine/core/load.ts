import { fail } from '../checks.js';
import type { Kernels } from '../generated/kernels.js';
import simd from '../generated/simd.js';
import { Heap } from './memory.js';
import type { Backend, Engine } from '../types.js';

/** One build of `assembly/`, and the memory that its kernels work in. */
export interface Core {
  backend: Backend;
  kernels: Kernels;
  heap: Heap;
}

/** The value of a hexadecimal digit's code. */
const digit = (code: number) => code - (code < 97 ? 48 : 87);

async function instantiate(backend: Backend): Promise<Core> {
  if (backend === 'js') {
    return { backend, kernels: (await import('../generated/js.js')) as never, heap: new Heap() };
  }
  const hex = backend === 'simd' ? simd : (await import('../generated/wasm.js')).default;
  const bytes = new Uint8Array(hex.length / 2);
  for (let at = 0; at < bytes.length; at++)
    bytes[at] = 16 * digit(hex.charCodeAt(2 * at)) + digit(hex.charCodeAt(2 * at + 1));
  // Every import is a function of Math, whichever file declares it.
  const math = new Proxy({}, { get: (_, name: string) => Math[name.split('.').pop() as 'pow'] });
  const { instance } = await WebAssembly.instantiate(bytes, new Proxy({}, { get: () => math }));
  // An exported constant arrives boxed.
  const entries = Object.entries(instance.exports).map(([name, item]) => [name, item.valueOf()]);
  const kernels = Object.fromEntries(entries);
  return { backend, kernels, heap: new Heap(kernels.memory) };
}

/** Failures are kept too, so a page that forbids WebAssembly refuses it only once. */
const loaded: Partial<Record<Backend, Promise<Core>>> = {};
const load = (backend: Backend) => (loaded[backend] ??= instantiate(backend));

export const loadCore = (backend?: Backend): Promise<Core> =>
  (backend ? load(backend) : load('simd').catch(() => load('js'))).catch((cause: unknown) => {
    if (!backend || backend === 'js') delete loaded.js; // A failed download may succeed later.
    throw fail('backend-unavailable', { backend: backend ?? 'js', cause: String(cause) });
  });

export const cores = new WeakMap<Engine, Core>();

/** The kernels and the allocator behind an engine. For this folder only. */
export const coreOf = (engine: Engine): Core => cores.get(engine)!;
