import type { Run } from '../engine/types.js';
import { rateLimit, usesRate, type text, type View } from './view.js';

type Verdict = keyof typeof text;

/** Whether `scaling` has a meaning for this problem. */
export const canScale = ({ scene }: Pick<View, 'scene'>): boolean =>
  !scene.isFormula && scene.settings.get('fix') !== 'b';

function converged({ run, descent }: View): Verdict {
  const { w, b } = run;
  if (w[0] === w.at(-1) && b[0] === b.at(-1)) return 'at-minimum';
  if (descent.last === 1) return 'converged-at-once';
  if (run.zigzags && descent.options.optimizer === 'batch') return 'converged-zigzag';
  return descent.options.steps === undefined ? 'converged' : 'converged-within';
}

/** Whether the last step undoes part of the one before. */
function stillZigzags({ w, b }: Run): boolean {
  const turn = (values: Float64Array) =>
    (values.at(-1)! - values.at(-2)!) * (values.at(-2)! - values.at(-3)!);
  return turn(w) + turn(b) < 0;
}

/** Which sentence tells what happened to a run and what to try. */
export function verdict(view: View): Verdict {
  const { scene, run, descent } = view;
  const { optimizer, steps } = descent.options;
  if (scene.hides('steps')) return 'withheld';
  if (!scene.settings.get('landscape') && !scene.dataset.x.length) return 'no-points';
  if (steps === 0) return 'no-steps';
  if (run.outcome === 'converged') return converged(view);
  if (run.reason === 'undefined') return 'left-formula';
  if (run.reason === 'singular' || run.reason === 'saddle' || run.reason === 'no-minimum') {
    return run.reason;
  }
  if (optimizer === 'coordinate') return scene.lossName === 'mae' ? 'cornered' : 'unfinished';
  if (run.outcome === 'diverged')
    return run.rate > rateLimit(view)! ? 'diverged-limit' : 'diverged';
  if (run.outcome === 'oscillating') return optimizer === 'sgd' ? 'jittering' : 'oscillating';
  if (optimizer === 'sgd' && run.reason !== 'valley') return 'staggering';
  if (run.reason === 'valley') {
    const scalable = canScale(view) && scene.settings.get('scaling') !== 'standardize';
    return scalable ? 'valley-scale' : 'valley';
  }
  if (stillZigzags(run)) return 'zigzagging';
  // A rate that overshot at first is not too low.
  return run.zigzags || !usesRate(view) ? 'unfinished' : 'slow';
}

export const diagnosis = (view: View): string =>
  view.say(verdict(view), {
    steps: view.descent.last,
    limit: view.numbers.short(rateLimit(view) ?? 0, 6),
  });
