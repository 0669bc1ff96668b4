import type { Job, Line } from '../engine/types.js';
import { bestOf, noiseIn } from './key.js';
import { freeParameters, taskError, type Context, type Grader } from './question.js';
import { bestWorking, lineFacts } from './working.js';

/** About how many pixels high a plot is. A hand places a line to the nearest one. */
const pixels = 300;

/** A line this close to the best looks the same, and a hand can still get there. */
const defaultTolerance = 0.02;

/** The best fit, and the test of whether a line is close enough to it. */
function* targetOf(context: Context): Job<{ best: Line; passes(line: Line): boolean }> {
  const { problem, starts, landscape, tolerance = defaultTolerance } = context;
  const best = yield* bestOf(context);
  const flatLoss = landscape ? Infinity : yield* problem.jobs.flatLoss();
  const excess = ({ w, b }: Line) => problem.tidyLoss(problem.loss(w, b)) - best.loss;
  const noise = noiseIn(excess, best) + 1e-12 * Math.abs(best.loss);
  const gap = Math.min(...starts.map(excess).filter(Number.isFinite));
  // By the gap alone, a start far from the points would excuse a line that ignores them.
  const allowed = tolerance * Math.max(Math.min(gap, flatLoss), 0) + noise;
  if (!Number.isFinite(allowed)) throw taskError('task-no-answer');
  const passes = (at: Line) => excess(at) <= allowed;
  if (starts.some(passes)) throw taskError('task-solved');
  return { best, passes };
}

/** The change in one parameter that moves the best fit by a pixel. */
function pixelIn(context: Context, best: Line, name: keyof Line): number {
  const { problem, starts, x, plot, landscape } = context;
  const way = Math.abs(starts[0][name] - best[name]);
  if (landscape) return way / pixels;
  const [lo, hi] = problem.summary.y;
  const height = plot?.height ?? (1.5 * (hi - lo) || Math.abs(hi) || 1);
  const nudge = 1e-6 * (Math.abs(best[name]) + way || 1);
  const before = problem.predict(best, x);
  const moved = problem
    .predict({ ...best, [name]: best[name] + nudge }, x)
    .reduce((most, output, index) => Math.max(most, Math.abs(output - before[index])), 0);
  return moved ? (nudge * height) / pixels / moved : 0;
}

/** Moving the line by hand. Feedback names no loss, which another task may be asking for. */
export const fit: Grader<Line> = {
  *key(context) {
    return lineFacts(context, (yield* targetOf(context)).best);
  },
  *grade(context, { w, b }) {
    const { best, passes } = yield* targetOf(context);
    if (passes({ w, b })) return ['task-passed'];
    // First the slope, and once that would do, the height at which it belongs.
    const pivot = context.formula || context.fixed ? 0 : context.problem.summary.meanX;
    const height = best.b + (best.w - w) * pivot;
    const [name, isLow] = passes({ w, b: height })
      ? (['b', b < height] as const)
      : (['w', w < best.w] as const);
    return [isLow ? 'task-raise' : 'task-lower', { name: context.symbols[name] }];
  },
  solve: (context) => bestWorking(context),
  *review(context) {
    const { best, passes } = yield* targetOf(context);
    const isReachable = (name: keyof Line) => {
      const pixel = pixelIn(context, best, name);
      return [pixel, -pixel].some((off) => passes({ ...best, [name]: best[name] + off }));
    };
    return freeParameters(context).every(isReachable) ? undefined : 'too-fine';
  },
};
