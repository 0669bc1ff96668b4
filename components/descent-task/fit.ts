import type { Best, Job, Line } from '../engine/types.js';
import { taskError, type Context, type Marker } from './question.js';

export function* bestOf({ problem, line }: Context): Job<Best> {
  const best = yield* problem.jobs.best(line);
  if (!best) throw taskError('task-no-answer');
  return best;
}

/** How the best line is found: by formula where there is one. */
export function* bestWorking(context: Context): Job<string[]> {
  const { problem, symbols, fixed, say, write } = context;
  const { w, b, loss, unique } = yield* bestOf(context);
  const { count, meanX, meanY, deviationX } = problem.summary;
  const spread = count * deviationX ** 2;
  const line = `${symbols.w} = ${write(w)}, ${symbols.b} = ${write(b)}`;
  const working = [
    `${symbols.w} = Σ(x − x̄)(y − ȳ) / Σ(x − x̄)² = ${write(w * spread)} / ${write(spread)}`,
    `${symbols.b} = ȳ − ${symbols.w}·x̄ = ${write(meanY)} − (${write(w)})·(${write(meanX)})`,
  ];
  return [
    ...(problem.quadratic && unique && !fixed ? working : []),
    say('task-best', { line: `${line}, ${symbols.loss} = ${write(loss)}` }),
  ];
}

/** Moving the line by hand. Feedback names no loss, which another task may be asking for. */
export const fit: Marker<Line> = {
  vet: bestOf,
  solve: bestWorking,
  *judge(context, { w, b }) {
    const { problem, line, symbols, tolerance = 0.02 } = context;
    const best = yield* bestOf(context);
    const allowed = tolerance * (problem.loss(line.w, line.b) - best.loss);
    if (problem.loss(w, b) - best.loss <= allowed + 1e-12 * (1 + Math.abs(best.loss))) {
      return ['task-passed'];
    }
    // The hint is about the parameter whose being wrong costs more.
    const name = problem.loss(w, best.b) > problem.loss(best.w, b) ? 'w' : 'b';
    return [{ w, b }[name] < best[name] ? 'task-raise' : 'task-lower', { name: symbols[name] }];
  },
};
