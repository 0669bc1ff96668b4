import type { Diagnosis, Run } from '../types.js';

/** As much of a diagnosis as the run itself shows. `isSampled`: each step sees only some of the points. */
export function causeOf({ outcome, reason, loss }: Run, isSampled: boolean): Diagnosis['cause'] {
  if (reason === 'undefined' || reason === 'overflow') {
    if (!Number.isFinite(loss[0])) return 'undefined-start';
    return reason === 'undefined' ? 'undefined-step' : 'diverging';
  }
  if (reason) return reason === 'saddle' ? 'level' : reason;
  if (outcome === 'oscillating') return isSampled ? 'jitter' : 'bouncing';
  return outcome === 'converged' ? outcome : outcome === 'diverged' ? 'diverging' : 'unknown';
}
