import type { BaseView } from '../element/view.js';
import { optimizerTraits } from '../engine/names.js';
import type { Run } from '../engine/types.js';
import type { Descent } from '../scene/descent.js';
import { commonText } from '../text/en/common.js';
import { playerText } from '../text/en/player.js';
import type { Say } from '../text/locale.js';
import type { Playback } from './playback.js';
import type { Timeline } from './timeline.js';

export const text = { ...commonText, ...playerText };

/** What one drawing of the element works from. */
export interface View extends BaseView {
  playback: Playback;
  descent: Descent;
  run: Run;
  timeline: Timeline;
  /** The descents that keep this one's time, itself first. */
  race: Descent[];
  say: Say<typeof text>;
}

/** Exact methods find their own step length. */
export const usesRate = ({ descent }: View): boolean =>
  !optimizerTraits(descent.options.optimizer!).rateless;

/** The rate above which this run must diverge, where theory gives one and no task asks for it. */
export function rateLimit({ snapshot, descent }: View): number | undefined {
  const known =
    snapshot.problem.quadratic && optimizerTraits(descent.options.optimizer!).hasRateLimit;
  const limit = known && !snapshot.hidden.rate ? snapshot.problem.curvature().maxRate : NaN;
  return Number.isFinite(limit) ? limit : undefined;
}

/** The line and loss at the step on show, as "w = 1.2" and so on. */
export function stepValues({ snapshot, run, descent: { step }, numbers }: View): string[] {
  const { symbols, hidden, problem } = snapshot;
  const values = symbols.order.map((name): [string, number] => [symbols[name], run[name][step]]);
  if (!hidden.loss) values.push([symbols.loss, problem.tidyLoss(run.loss[step])]);
  return values.map(([symbol, value]) => `${symbol} = ${numbers.short(value)}`);
}
