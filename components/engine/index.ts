import { loadBareEngine, loadEverything } from './bare.js';
import type { Engine, EngineOptions } from './types.js';

export type * from './types.js';
export { createPainter, type Camera, type Painter, type Picture } from './painter.js';
export {
  defaults,
  landscapes,
  limits,
  losses,
  lossTraits,
  modelTraits,
  optimizers,
  optimizerTraits,
  parameterNames,
  penalties,
  scalings,
} from './names.js';

/** Loads the numerical core: SIMD WebAssembly, or its JavaScript build where that cannot run. */
export async function createEngine(options?: EngineOptions): Promise<Engine> {
  const [engine] = await Promise.all([loadBareEngine(options), loadEverything()]);
  return engine;
}
