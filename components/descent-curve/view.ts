import { baseView, type ViewHost } from '../element/view.js';
import { limits, optimizerTraits } from '../engine/names.js';
import type { DescentOptions } from '../engine/types.js';
import type { Point } from '../plot/chart.js';
import type { Curves } from '../plot/run-curves.js';
import type { ValuesOf } from '../scene/settings.js';
import type { Ready } from '../scene/snapshot.js';
import { chartText } from '../text/en/chart.js';
import { curveText } from '../text/en/curve.js';
import { errorsFrom } from '../text/error.js';
import type { curveSchema } from './schema.js';

type Settings = ValuesOf<typeof curveSchema>;

const text = { ...chartText, ...curveText };

export const viewOf = (host: ViewHost<Settings>, snapshot: Ready) => baseView(host, snapshot, text);

export type View = ReturnType<typeof viewOf>;

/** What the element draws, and how the reader moves along it. */
export interface Plot {
  curves: Curves;
  /** Each series at the value on show. */
  marks: Point[];
  /** What runs along x, in a readout; and its value on show. */
  name: string;
  value: number;
  /** The values that keys move among. Without them, every whole number up to `last`. */
  stops?: readonly number[];
  last: number;
  /** The rate above which descent diverges. */
  limit?: number;
  /** The values that are left out because their fits cannot be written down. */
  inexact?: number[];
  set(value: number, done: boolean): void;
}

/** The descent that is tried: that of the player last used, or else the usual one. */
export const descentIn = ({ active, start }: Ready): DescentOptions => active?.options ?? { start };

/** Whether the whole curve would answer an open task. */
export function isWithheld({ snapshot: { hidden, testProblem }, settings }: View): boolean {
  const { against, of } = settings;
  if (of === 'loss' && hidden.loss && (!testProblem || hidden['test-loss'])) return true;
  if (against === 'step') return !!hidden.steps;
  return !!(against === 'rate' || of === 'steps' ? hidden.steps || hidden.rate : hidden.best);
}

const error = errorsFrom(curveText);

/** Throws if the problem has nothing to draw for these settings. */
export function checkSuits({ against, of, xScale, xRange }: Settings, snapshot: Ready): void {
  const { optimizer } = descentIn(snapshot);
  if (against === 'step' && of === 'steps') throw error('curve-steps-by-step');
  if (against === 'degree' && !snapshot.model.powers) throw error('curve-needs-polynomial');
  if (against === 'lambda' && !snapshot.settings.penalty) throw error('curve-needs-penalty');
  if (against === 'rate' && optimizer && optimizerTraits(optimizer).rateless)
    throw error('curve-needs-rate', { optimizer });
  if (!xRange || against === 'step') return;
  const [lo, hi] = xRange;
  if (against === 'degree' && !(lo >= 0 && hi <= limits.degree && xRange.every(Number.isInteger)))
    throw error('curve-degree-range', { most: limits.degree });
  if (lo < 0 || (!lo && xScale === 'log')) throw error('curve-positive-range');
}
