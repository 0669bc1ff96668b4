import { loadBareEngine } from './bare.js';
import { enableExploration } from './exploration.js';
import type { Engine, EngineOptions } from './types.js';

export { prepare } from './bare.js';

/** An engine that takes a formula only after `prepare`. */
export function loadEngine(options?: EngineOptions): Promise<Engine> {
  enableExploration();
  return loadBareEngine(options);
}
