import { greatest } from 'd3-array';
import type { Job, ParameterSet } from '../engine/types.js';
import { perName } from '../scene/parameters.js';
import { withProblem } from '../scene/with-problem.js';
import { bestOf, noiseIn } from './key.js';
import { weightsOf } from './model.js';
import { freeParameters, taskError, type Context, type Grade, type Grader } from './question.js';
import { bestWorking, lineFacts } from './working.js';

/** About how many pixels high a plot is. A hand places a line to the nearest one. */
const pixels = 300;

/** A line this close to the best looks the same, and a hand can still get there. */
const defaultTolerance = 0.02;

interface Target {
  best: ParameterSet;
  /** How far a line's loss is above the best. */
  excess(line: ParameterSet): number;
  passes(line: ParameterSet): boolean;
}

/** The best fit, and the test of whether a line is close enough to it. */
function* targetOf(context: Context): Job<Target> {
  const { problem, starts, landscape, tolerance = defaultTolerance } = context;
  const { parameters: best, loss } = yield* bestOf(context);
  const flatLoss = landscape ? Infinity : yield* problem.jobs.flatLoss();
  const excess = (line: ParameterSet) => problem.tidyLoss(problem.loss(line)) - loss;
  const noise = (yield* noiseIn(excess, best)) + 1e-12 * Math.abs(loss);
  const gap = Math.min(...starts.map(excess).filter(Number.isFinite));
  // By the gap alone, a start far from the points would excuse a line that ignores them.
  const allowed = tolerance * Math.max(Math.min(gap, flatLoss), 0) + noise;
  if (!Number.isFinite(allowed)) throw taskError('task-no-answer');
  const passes = (at: ParameterSet) => excess(at) <= allowed;
  if (starts.some(passes)) throw taskError('task-solved');
  return { best, excess, passes };
}

/** The change in one parameter that moves the best fit by a pixel. */
function pixelIn(context: Context, best: ParameterSet, name: string): number {
  const { problem, starts, training, plot, landscape } = context;
  const way = Math.abs(starts[0][name] - best[name]);
  if (landscape) return way / pixels;
  const [lo, hi] = problem.summary.y;
  const height = plot?.height ?? (1.5 * (hi - lo) || Math.abs(hi) || 1);
  const nudge = 1e-6 * (Math.abs(best[name]) + way || 1);
  const before = problem.predict(best, training.features);
  const moved = problem
    .predict({ ...best, [name]: best[name] + nudge }, training.features)
    .reduce((most, output, index) => Math.max(most, Math.abs(output - before[index])), 0);
  return moved ? (nudge * height) / pixels / moved : 0;
}

/** The intercept that suits a linear model's weights best. */
function* interceptFor(context: Context, line: ParameterSet): Job<number | undefined> {
  const { engine, options, formula, held } = context;
  if (formula || held.includes('b')) return;
  const fix = perName(weightsOf(context), (name) => line[name]);
  return (yield* withProblem(engine, { ...options, fix }, ({ jobs }) => jobs.best()))?.parameters.b;
}

/** Moving the line by hand. Feedback names no loss, which another task may be asking for. */
export const fit: Grader<ParameterSet> = {
  *key(context) {
    return lineFacts(context, (yield* targetOf(context)).best);
  },
  *answer(context) {
    const { best } = yield* targetOf(context);
    return lineText(best);
  },
  *grade(context, line) {
    const { best, excess, passes } = yield* targetOf(context);
    if (passes(line)) return ['task-passed'];
    const toward = (name: string, value: number): Grade => [
      line[name] < value ? 'task-raise' : 'task-lower',
      { name: context.symbols.of[name] },
    ];
    // First the weights, and once they would do, the height at which they belong.
    const b = yield* interceptFor(context, line);
    if (b !== undefined && passes({ ...line, b })) return toward('b', b);
    const off = context.names.filter((name) => line[name] !== best[name]);
    const weights = off.filter((name) => b === undefined || name !== 'b');
    const harm = (name: string) => {
      const alone = excess({ ...best, [name]: line[name] });
      return Number.isNaN(alone) ? Infinity : alone;
    };
    const worst = greatest(weights, harm) ?? 'b';
    return toward(worst, best[worst]);
  },
  solve: (context) => bestWorking(context),
  *review(context) {
    const { best, passes } = yield* targetOf(context);
    for (const name of freeParameters(context)) {
      const pixel = pixelIn(context, best, name);
      if (![pixel, -pixel].some((off) => passes({ ...best, [name]: best[name] + off })))
        return 'too-fine';
      yield 0;
    }
  },
};

/** A line in the form of the `parameters` attribute. Ten digits keep a line far from zero in its place. */
export const lineText = (line: ParameterSet): string =>
  Object.entries(line)
    .map(([name, value]) => `${name}:${+value.toPrecision(10)}`)
    .join(' ');

/** The reverse of `lineText`, if the text is a line with just these parameters. */
export function lineIn(text: string, names: readonly string[]): ParameterSet | undefined {
  const values = new Map(text.split(' ').map((pair) => pair.split(':') as [string, string]));
  const line = perName(names, (name) => Number(values.get(name)));
  if (values.size === names.length && Object.values(line).every(Number.isFinite)) return line;
}
