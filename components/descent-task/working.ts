// Worked solutions. Each line says what it gives away, so that it can be held back.
import { deviation, max, mean } from 'd3-array';
import { divisorOf, lossTraits } from '../engine/names.js';
import type { Job, ParameterSet } from '../engine/types.js';
import type { Columns } from '../scene/dataset.js';
import { perName } from '../scene/parameters.js';
import { bracketed, primed } from '../scene/update-arithmetic.js';
import { denoise } from '../text/numbers.js';
import { bestOf } from './key.js';
import { dataLoss, lossEquation, penaltyAt, slopeFormula, writtenPenaltySlope } from './losses.js';
import { modelFormula, scaledInput, scalingOf, writtenInput, writtenLine } from './model.js';
import { freeParameters, type Context, type Fact, type Statement } from './question.js';

/** As many errors or steps as a solution writes out. */
export const listed = 8;
/** More equations than this are not solved by hand. */
const mostEquations = 5;

export const writer =
  ({ numbers }: Context, digits = 6) =>
  (value: number): string =>
    numbers.short(value, digits);

/** Where x lies far from zero, w·x and b cancel, so both are written with the digits that that costs. */
export function lineWriter(context: Context): (value: number) => string {
  const { training, model, degree } = context;
  // A thousand values show where a column lies.
  const columns = training.features.map((column) => column.subarray(0, 1000));
  const ratio = max(columns, (x) => Math.abs(mean(x)!) / (deviation(x) || Infinity)) ?? 0;
  const lost = Math.floor(Math.log10(ratio) * (model.powers ? degree : 1));
  return writer(context, lost > 0 ? Math.min(6 + lost, 14) : 6);
}

export const lineFacts = (
  context: Context,
  line: ParameterSet,
  names = freeParameters(context),
): Fact[] => names.map((of) => ({ of, value: line[of] }));

/** The formulas of least squares for a line, as far as they are needed for one parameter or for both. */
function leastSquares(context: Context, best: ParameterSet, wanted?: string): Statement[] {
  const { problem, held } = context;
  const { w, b } = context.symbols.of;
  const { count, meanX, meanY, deviationX } = problem.summary;
  const write = lineWriter(context);
  const term = (value: number) => bracketed(write(value));
  const lines: Statement[] = [];
  if (!held.includes('w')) {
    const squares = count * (deviationX ** 2 + (held.length ? meanX ** 2 : 0));
    const rule = held.length ? `Σx·(y − ${b}) / Σx²` : 'Σ(x − x̄)(y − ȳ) / Σ(x − x̄)²';
    const numbers = `${write(best.w * squares)} / ${term(squares)} = ${write(best.w)}`;
    lines.push([`${w} = ${rule}`], [`${w} = ${numbers}`, ...lineFacts(context, best, ['w'])]);
  }
  if (!held.includes('b') && wanted !== 'w') {
    const numbers = `${write(meanY)} − ${term(best.w)}·${term(meanX)} = ${write(best.b)}`;
    lines.push([`${b} = ȳ − ${w}·x̄`], [`${b} = ${numbers}`, ...lineFacts(context, best)]);
  }
  return lines;
}

/** Each derivative of a quadratic loss set to 0, which is a linear equation. */
function normalEquations(context: Context, best: ParameterSet): Statement[] {
  const { problem, names, symbols, say } = context;
  const free = freeParameters(context);
  if (free.length > mostEquations) return [[say('task-equations-many', { count: free.length })]];
  const write = lineWriter(context);
  const origin = { ...best, ...perName(free, () => 0) };
  const atOrigin = problem.gradient(origin);
  // Any distance gives the exact second derivatives, and one as long as the data's the least rounding.
  const reach = (name: string) => Math.abs(best[name]) + (max(atOrigin, Math.abs) || 1);
  const moved = free.map((name) => problem.gradient({ ...origin, [name]: reach(name) }));
  const equations = free.map((own): Statement => {
    const place = names.indexOf(own);
    const products = free.map((name, j) => {
      const factor = (moved[j][place] - atOrigin[place]) / reach(name);
      const scale = Math.abs(moved[j][names.indexOf(name)] / reach(name));
      return `${bracketed(write(denoise(factor, 1e-3 * scale)))}·${symbols.of[name]}`;
    });
    const text = `${products.join(' + ')} = ${write(-atOrigin[place])}`;
    return [text, ...(free.length > 1 ? [] : lineFacts(context, best))];
  });
  return [[say('task-equations')], ...equations];
}

/** How the best fit is found. Without a `wanted` parameter, it ends with the whole line. */
export function* bestWorking(context: Context, wanted?: string): Job<Statement[]> {
  const { problem, model, names, penalty, say } = context;
  const { parameters: best, certain, unique } = yield* bestOf(context);
  const line = writtenLine(context, best, lineWriter(context));
  const facts = lineFacts(context, best);
  const found: Statement = [say(certain ? 'task-best' : 'task-lowest', { line }), ...facts];
  if (!problem.quadratic || !unique || penalty === 'l1') return [[say('task-search')], found];
  if (!model.straight || names.length > 2 || penalty)
    return [...normalEquations(context, best), found];
  return [...leastSquares(context, best, wanted), ...(wanted ? [] : [found])];
}

export function errorsAt(
  context: Context,
  line: ParameterSet,
  points = context.training,
): Statement {
  const { problem, say } = context;
  const { features, y } = points;
  const first = features.map((column) => column.subarray(0, listed));
  const errors = [...problem.predict(line, first)].map((output, index) =>
    writer(context)(denoise(output - y[index], Math.abs(output))),
  );
  return [say('task-errors', { errors: errors.join('; ') + (y.length > listed ? '; …' : '') })];
}

/** The model's formula with a line's numbers put in. */
export function substituted(context: Context, line: ParameterSet, x?: number[]): string {
  const write = lineWriter(context);
  const term = (value: number) => bracketed(write(value));
  return modelFormula(
    context,
    perName(context.names, (name) => term(line[name])),
    x?.map(term),
  );
}

/** The working of a loss that is known: on the training points, or with no penalty on `test` points. */
export function lossWorking(
  context: Context,
  line: ParameterSet,
  loss: number,
  test?: Columns,
): Statement[] {
  const { symbols, landscape, lambda, training } = context;
  if (landscape)
    return [[`${symbols.loss} = ${substituted(context, line)}`, ...lineFacts(context, line)]];
  const write = writer(context);
  const divisor = divisorOf(lossTraits(context.lossName)) * (test ?? training).y.length;
  const penalty = test ? 0 : penaltyAt(context, line);
  const total = write(denoise(loss - penalty, loss) * (divisor || 1));
  const added =
    context.penalty && !test ? ` + ${write(lambda)}·${bracketed(write(penalty / lambda))}` : '';
  const numbers = divisor || added ? ` = ${total}${divisor ? ` / ${divisor}` : ''}${added}` : '';
  return [
    errorsAt(context, line, test),
    [
      (test ? dataLoss(context) : lossEquation(context)) + numbers,
      { of: test ? 'test.loss' : 'loss', value: loss },
      { of: 'term.loss' },
    ],
  ];
}

/** The derivatives at a line: in the data's units, or as a rule sees them where it is `scaled`. */
export function gradientAt(
  context: Context,
  line: ParameterSet,
  names: string[],
  scaled: boolean,
): Statement {
  const { problem, symbols, formula } = context;
  const { gradient, scaledGradient } = problem.measure(line);
  const write = writer(context);
  const valueOf = (name: string, values: number[] = gradient) =>
    values[context.names.indexOf(name)];
  const derivative = (name: string) => {
    const input =
      formula || name === 'b' ? '' : `·${(scaled ? scaledInput : writtenInput)(context, name)}`;
    const { spread } = scalingOf(context, name);
    const penalty = writtenPenaltySlope(context, name, primed(context, name));
    const chain = penalty && !scaled && spread !== 1 ? `·${bracketed(write(spread))}` : '';
    const rule = formula ? '' : ` = ${slopeFormula(context, input)}${penalty}${chain}`;
    const value = write(valueOf(name, scaled ? scaledGradient : gradient));
    return `∂${symbols.loss}/∂${primed({ symbols, scaled }, name)}${rule} = ${value}`;
  };
  const facts = names.flatMap((name) => [
    { of: `gradient.${name}`, value: valueOf(name) },
    { of: `term.${name}` },
  ]);
  return [names.map(derivative).join('; '), ...facts];
}

/** The rate above which plain descent on a quadratic loss diverges. */
export function limitWorking({ problem, say }: Context): Statement {
  const { largest, maxRate: limit } = problem.curvature();
  const facts = [{ of: 'converge' }, { of: 'diverge' }, { of: 'maxRate', value: limit }];
  return [say('task-limit', { largest, limit }), ...facts];
}
