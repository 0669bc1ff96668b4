// The worked solution of some steps of descent.
import { optimizerTraits } from '../engine/names.js';
import type { Job, ParameterSet } from '../engine/types.js';
import { lineAt } from '../scene/parameters.js';
import { bracketed, primed, UpdateArithmetic } from '../scene/update-arithmetic.js';
import { runOf } from './key.js';
import { scalingOf, weightsOf } from './model.js';
import { freeParameters, type Context, type Statement } from './question.js';
import { errorsAt, gradientAt, lineFacts, lineWriter, listed } from './working.js';

/** A line into the units in which a scaled descent runs, and one parameter back out of them. */
function conversions(context: Context, from: ParameterSet, to: ParameterSet, wanted: string) {
  const { problem, symbols, scaled } = context;
  if (!scaled) return { into: [], back: [] };
  const write = lineWriter(context);
  const term = (value: number) => bracketed(write(value));
  const weights = weightsOf(context);
  const spread = (name: string) => term(scalingOf(context, name).spread);
  const centre = (name: string) => term(scalingOf(context, name).centre);
  const [start, end] = [from, to].map((line) => problem.toScaled(line));
  const gained = weights.map((name) => ` + ${symbols.of[name]}·${centre(name)}`).join('');
  const lost = weights.map((name) => ` − ${term(to[name])}·${centre(name)}`).join('');
  const into = context.names.map((name): Statement => {
    const formula = symbols.of[name] + (name === 'b' ? gained : `·${spread(name)}`);
    return [`${primed(context, name)} = ${formula} = ${write(start[name])}`];
  });
  const back = (wanted === 'b' ? context.names : [wanted]).map((name): Statement => {
    const numbers = write(end[name]) + (name === 'b' ? lost : ` / ${spread(name)}`);
    const told = lineFacts(context, to, name === 'b' ? undefined : [name]);
    return [`${symbols.of[name]} = ${numbers} = ${write(to[name])}`, ...told];
  });
  return { into, back };
}

export function* stepWorking(context: Context, wanted: string): Job<Statement[]> {
  const { descent: options, afterSteps, scaled, landscape, say } = context;
  const run = yield* runOf(context);
  const write = lineWriter(context);
  const arithmetic = new UpdateArithmetic({ ...context, run, options, write });
  const { inTurn } = arithmetic;
  const { sampled } = optimizerTraits(options.optimizer!);
  const { into, back } = conversions(context, lineAt(run, 0), lineAt(run, afterSteps), wanted);
  const lines: Statement[] = [...into];
  const rules = new Set<string>();
  // The last step needs another parameter only where the wanted one depends on it.
  const leadsToWanted = (name: string) =>
    name === wanted ||
    (scaled && wanted === 'b') ||
    (!!inTurn && inTurn.indexOf(name) < inTurn.indexOf(wanted));
  for (let step = 0; step < Math.min(afterSteps, listed); step++) {
    const [from, to] = [lineAt(run, step), lineAt(run, step + 1)];
    if (afterSteps > 1) lines.push([say('task-step', { step: step + 1 })]);
    const names = freeParameters(context).filter(
      (name) => step + 1 < afterSteps || leadsToWanted(name),
    );
    const assignments = yield* arithmetic.at(step);
    // Scaled parameters move one at a time, which in the data's units moves the intercept too.
    const [at, end] = [from, to].map((line) => context.problem.toScaled(line));
    for (const [place, turn] of (inTurn ?? [undefined]).entries()) {
      const moving = names.filter((name) => !turn || name === turn);
      if (!moving.length) continue;
      const line = place ? context.problem.fromScaled(at) : from;
      if (!step && !landscape) lines.push(errorsAt(context, line));
      const [slopes, ...slopeFacts] = gradientAt(context, line, moving, scaled);
      if (!sampled) lines.push([slopes, ...slopeFacts]);
      for (const { name, symbol, rule, numbers, value } of assignments) {
        if (!moving.includes(name)) continue;
        if (rule && !rules.has(symbol)) lines.push([`${symbol} ← ${rule}`]);
        if (rule) rules.add(symbol);
        const told = [
          ...[...(step ? [from] : []), to].flatMap((line) => lineFacts(context, line, [name])),
          ...slopeFacts.filter(({ of }) => of === `gradient.${name}`),
        ];
        lines.push([`${symbol} ← ${numbers.replaceAll(' × ', '·')} = ${write(value)}`, ...told]);
        at[name] = end[name];
      }
    }
  }
  return [...lines, ...(afterSteps > listed ? [['…'] as Statement] : []), ...back];
}
