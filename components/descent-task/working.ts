// Worked solutions. Each line says what it gives away, so that it can be held back.
import { divisorOf, lossTraits, optimizerTraits } from '../engine/names.js';
import type { Job, Line } from '../engine/types.js';
import { lineAt, type Parameter } from '../scene/parameters.js';
import { bracketed, primed, UpdateArithmetic } from '../scene/update-arithmetic.js';
import { denoise } from '../text/numbers.js';
import { modelFormula, scalingOf } from './given.js';
import { bestOf, partsOf, predictedX, runOf } from './key.js';
import { lossEquation, slopeFormula } from './losses.js';
import { freeParameters, type Context, type Fact, type Statement } from './question.js';

/** As many errors or steps as a solution writes out. */
const listed = 8;

export const writer =
  ({ numbers }: Context, digits = 6) =>
  (value: number): string =>
    numbers.short(value, digits);

/** Where x lies far from zero, w·x and b cancel, so both are written with the digits that that costs. */
function lineWriter(context: Context): (value: number) => string {
  const { meanX, deviationX } = context.problem.summary;
  const lost = Math.floor(Math.log10(Math.abs(meanX) / deviationX));
  return writer(context, lost > 0 && deviationX ? Math.min(6 + lost, 14) : 6);
}

export const lineFacts = (context: Context, line: Line, names = freeParameters(context)): Fact[] =>
  names.map((of) => ({ of, value: line[of] }));

/** The formulas of least squares, as far as they are needed for one parameter or for both. */
function leastSquares(context: Context, best: Line, wanted?: Parameter): Statement[] {
  const { problem, symbols, fixed } = context;
  const { count, meanX, meanY, deviationX } = problem.summary;
  const write = lineWriter(context);
  const term = (value: number) => bracketed(write(value));
  const lines: Statement[] = [];
  if (fixed !== 'w') {
    const squares = count * (deviationX ** 2 + (fixed ? meanX ** 2 : 0));
    const rule = fixed ? `Σx·(y − ${symbols.b}) / Σx²` : 'Σ(x − x̄)(y − ȳ) / Σ(x − x̄)²';
    const numbers = `${write(best.w * squares)} / ${term(squares)} = ${write(best.w)}`;
    lines.push([`${symbols.w} = ${rule}`]);
    lines.push([`${symbols.w} = ${numbers}`, ...lineFacts(context, best, ['w'])]);
  }
  if (fixed !== 'b' && wanted !== 'w') {
    const numbers = `${write(meanY)} − ${term(best.w)}·${term(meanX)} = ${write(best.b)}`;
    lines.push([`${symbols.b} = ȳ − ${symbols.w}·x̄`]);
    lines.push([`${symbols.b} = ${numbers}`, ...lineFacts(context, best)]);
  }
  return lines;
}

/** How the best fit is found. Without a `wanted` part of it, it ends with the whole line. */
export function* bestWorking(context: Context, wanted?: Parameter | 'loss'): Job<Statement[]> {
  const { problem, symbols, say } = context;
  const best = yield* bestOf(context);
  const write = lineWriter(context);
  const line = symbols.pair.map((name) => `${symbols[name]} = ${write(best[name])}`).join(', ');
  const facts = lineFacts(context, best);
  const found: Statement = [say(best.certain ? 'task-best' : 'task-lowest', { line }), ...facts];
  const hasFormula = problem.quadratic && best.unique;
  const method: Statement[] = hasFormula
    ? leastSquares(context, best, wanted === 'loss' ? undefined : wanted)
    : [[say('task-search')]];
  if (wanted === 'loss') return [...method, found, ...lossWorking(context, best, best.loss)];
  return wanted && hasFormula ? method : [...method, found];
}

function errorsAt(context: Context, line: Line): Statement {
  const { problem, x, y, say } = context;
  const errors = [...problem.predict(line, x.subarray(0, listed))].map((output, index) =>
    writer(context)(denoise(output - y[index], Math.abs(output))),
  );
  return [say('task-errors', { errors: errors.join('; ') + (x.length > listed ? '; …' : '') })];
}

/** The model's formula with a line's numbers put in. */
function substituted(context: Context, line: Line, x = 0): string {
  const term = (value: number) => bracketed(lineWriter(context)(value));
  return modelFormula(context, { w: term(line.w), b: term(line.b), x: term(x) });
}

function lossWorking(context: Context, line: Line, loss: number): Statement[] {
  const { symbols, landscape, x } = context;
  if (landscape) {
    return [[`${symbols.loss} = ${substituted(context, line)}`, ...lineFacts(context, line)]];
  }
  const divisor = divisorOf(lossTraits(context.lossName)) * x.length;
  const mean =
    lossEquation(context) + (divisor ? ` = ${writer(context)(loss * divisor)} / ${divisor}` : '');
  return [errorsAt(context, line), [mean, { of: 'loss', value: loss }]];
}

/** The derivatives at a line, as the rule sees them. */
function gradientAt(context: Context, line: Line, names: Parameter[]): string {
  const { problem, symbols, scaled, formula } = context;
  const [w, b] = problem.measure(line.w, line.b).scaledGradient;
  const derivative = (name: Parameter) => {
    const lever = name === 'w' ? `·x${scaled ? '′' : ''}` : '';
    const rule = formula ? '' : ` = ${slopeFormula(context, lever)}`;
    return `∂${symbols.loss}/∂${primed(context, name)}${rule} = ${writer(context)({ w, b }[name])}`;
  };
  return names.map(derivative).join('; ');
}

/** A line into the units in which a scaled descent runs, or one parameter back out of them. */
function conversions(context: Context, from: Line, to: Line, name: Parameter): Statement[][] {
  const { problem, symbols, scaled } = context;
  if (!scaled) return [[], []];
  const write = lineWriter(context);
  const term = (value: number) => bracketed(write(value));
  const { centre, spread } = scalingOf(context);
  const [start, end] = [from, to].map((line) => problem.toScaled(line));
  const [w, b] = [primed(context, 'w'), primed(context, 'b')];
  const into: Statement[] = [
    [`${w} = ${symbols.w}·${term(spread)} = ${write(start.w)}`],
    [`${b} = ${symbols.b} + ${symbols.w}·${term(centre)} = ${write(start.b)}`],
  ];
  const back: Statement[] = [
    [
      `${symbols.w} = ${write(end.w)} / ${term(spread)} = ${write(to.w)}`,
      ...lineFacts(context, to, ['w']),
    ],
    [
      `${symbols.b} = ${write(end.b)} − ${term(to.w)}·${term(centre)} = ${write(to.b)}`,
      ...lineFacts(context, to),
    ],
  ];
  return [into, back.slice(0, name === 'w' ? 1 : 2)];
}

function* stepWorking(context: Context, wanted: Parameter): Job<Statement[]> {
  const { descent: options, afterSteps, scaled, landscape, say } = context;
  const run = yield* runOf(context);
  const write = lineWriter(context);
  const arithmetic = new UpdateArithmetic({ ...context, run, options, write });
  const { sampled } = optimizerTraits(options.optimizer!);
  const [into, back] = conversions(context, lineAt(run, 0), lineAt(run, afterSteps), wanted);
  const lines = [...into];
  const rules = new Set<string>();
  for (let step = 0; step < Math.min(afterSteps, listed); step++) {
    const [from, to] = [lineAt(run, step), lineAt(run, step + 1)];
    if (afterSteps > 1) lines.push([say('task-step', { step: step + 1 })]);
    // The last step needs the other parameter only where the wanted one depends on it.
    const followsOther = arithmetic.inTurn?.[1] === wanted || (scaled && wanted === 'b');
    const needsBoth = step + 1 < afterSteps || followsOther;
    const names = freeParameters(context).filter((name) => needsBoth || name === wanted);
    const at = { ...from };
    for (const turn of arithmetic.inTurn ?? [undefined]) {
      const moving = names.filter((name) => !turn || name === turn);
      if (!moving.length) continue;
      if (!step && !landscape) lines.push(errorsAt(context, at));
      if (!sampled) lines.push([gradientAt(context, at, moving)]);
      for (const { name, symbol, rule, numbers, value } of yield* arithmetic.at(step)) {
        if (!moving.includes(name)) continue;
        if (rule && !rules.has(symbol)) lines.push([`${symbol} ← ${rule}`]);
        if (rule) rules.add(symbol);
        const told = [...(step ? [from] : []), to].flatMap((at) => lineFacts(context, at, [name]));
        lines.push([`${symbol} ← ${numbers.replaceAll(' × ', '·')} = ${write(value)}`, ...told]);
        at[name] = to[name];
      }
    }
  }
  return [...lines, ...(afterSteps > listed ? [['…'] as Statement] : []), ...back];
}

/** The lines that lead to a number that was asked for. */
export function* workingOf(context: Context, right: number): Job<Statement[]> {
  const { line, symbols } = context;
  const [kind, name] = partsOf(context);
  if (kind === 'best') return yield* bestWorking(context, name);
  if (kind === 'next') return yield* stepWorking(context, name as Parameter);
  if (kind === 'loss') return lossWorking(context, line, right);
  if (kind !== 'prediction') return [];
  const numbers = substituted(context, line, predictedX(context));
  return [[`${symbols.output} = ${numbers}`, { of: 'prediction', value: right }]];
}
