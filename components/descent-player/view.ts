import { optimizerTraits } from '../engine/names.js';
import type { Run } from '../engine/types.js';
import type { Scene } from '../scene/scene.js';
import { commonText } from '../text/en/common.js';
import { playerText } from '../text/en/player.js';
import type { Say } from '../text/locale.js';
import type { Numbers } from '../text/numbers.js';
import type { Descent } from './descent.js';

export const text = { ...commonText, ...playerText };

/** What one drawing of the element works from. */
export interface View {
  scene: Scene;
  descent: Descent;
  run: Run;
  say: Say<typeof text>;
  numbers: Numbers;
}

/** Exact methods find their own step length. */
export const usesRate = ({ descent }: View): boolean =>
  !optimizerTraits(descent.options.optimizer!).rateless;

/** The rate above which this run must diverge, where theory gives one and no task asks for it. */
export function rateLimit({ scene, descent }: View): number | undefined {
  const known = scene.problem.quadratic && optimizerTraits(descent.options.optimizer!).hasRateLimit;
  const limit = known && !scene.hides('rate') ? scene.problem.curvature().maxRate : NaN;
  return Number.isFinite(limit) ? limit : undefined;
}
