// Typing the term of a loss or derivative. It is compared with the engine's by value, so any equal form passes.
import { median } from 'd3-array';
import { randomLcg } from 'd3-random';
import { lossTraits } from '../engine/names.js';
import type { Job, ParameterSet } from '../engine/types.js';
import { subscripted } from '../scene/notation.js';
import { perName, termOf } from '../scene/parameters.js';
import { measuringOptions } from '../scene/problem-settings.js';
import { bracketed } from '../scene/update-arithmetic.js';
import { DescentError } from '../text/error.js';
import { writtenDerivative } from './derivative.js';
import { quantityOf } from './key.js';
import { penaltyAt, writtenPenalty, writtenPenaltySlope } from './losses.js';
import { featureNames, modelFormula, scalingOf, writtenInput } from './model.js';
import { taskError, type Context, type Grade, type Grader, type Statement } from './question.js';
import { givenNames, readFormula } from './typed-formula.js';

/** Enough settings to fall on every side of a corner, and few enough to take no time. */
const settings = 48;
/** Two forms of one formula differ by rounding alone, and a given constant has eight digits. */
const defaultTolerance = 1e-6;

/** One point and one line, with the point's own term and the penalty's share in it. */
interface Sample {
  x: number[];
  y: number;
  output: number;
  line: ParameterSet;
  own: number;
  penalty: number;
}

/** The parameter whose derivative is asked for, or nothing for the loss. */
function wantedIn(context: Context): string | undefined {
  if (context.landscape) throw taskError('task-no-points');
  const { kind, name } = /^(loss$|gradient-)/.test(context.ask ?? '')
    ? quantityOf(context)!.plain!
    : {};
  if (!kind) throw taskError('task-formula-ask');
  return kind === 'gradient' ? name : undefined;
}

/** What the penalty is divided by to share it among the points. */
const sharesOf = ({ lossName, training }: Context): number =>
  lossTraits(lossName).summed ? training.y.length : 1;

/** Settings near 1, where no part of a formula drowns another; or else near the problem's own. */
function* samplesAt(context: Context, isOwn: boolean): Job<Sample[]> {
  const { engine, problem, options, names, training, model, huberDelta } = context;
  const wanted = wantedIn(context);
  const random = randomLcg(0.5);
  const samples: Sample[] = [];
  for (let count = 0; count < settings; count++) {
    // Every other one is positive throughout, for a formula with a root or a logarithm.
    const draw = () => (0.3 + 1.4 * random()) * (count % 2 && random() < 0.5 ? -1 : 1);
    const row = Math.floor(random() * training.y.length);
    const x = training.features.map((column) => (isOwn ? (column[row] ?? 0) : draw()));
    const line = perName(names, (name) =>
      isOwn ? context.line[name] * (0.9 + 0.2 * random()) : draw() / Math.sqrt(names.length),
    );
    const features = x.map((value) => Float64Array.of(value));
    // Errors on both sides of Huber's δ.
    const error = (random() - 0.5) * 4 * (count % 3 ? 1 : huberDelta);
    const [output] = problem.predict(line, features);
    const y = model.logistic ? +(error > 0) : output - error;
    if (!Number.isFinite(y)) continue;
    const point = engine.problem(measuringOptions(options, { features, y: Float64Array.of(y) }));
    const { loss, gradient } = point.measure(line);
    point.dispose();
    const own = wanted ? gradient[names.indexOf(wanted)] : loss;
    const penalty = penaltyAt(context, line, wanted) / sharesOf(context);
    if (Number.isFinite(own)) samples.push({ x, y, output, line, own, penalty });
    yield count / settings;
  }
  return samples;
}

function* samplesOf(context: Context): Job<Sample[]> {
  for (const isOwn of [false, true]) {
    const samples = yield* samplesAt(context, isOwn);
    if (samples.filter(({ own }) => own).length >= settings / 6) return samples;
  }
  throw taskError('task-no-answer');
}

/** The numbers that a formula may name, beside the point and the parameters. */
function constantsOf(context: Context): Record<string, number> {
  const { lossName, huberDelta, penalty, lambda, training } = context;
  return {
    n: training.y.length,
    ...(penalty && { lambda }),
    ...(lossTraits(lossName).option && { delta: huberDelta }),
  };
}

/** The value of what was typed at each sample. */
function valuesOf(context: Context, typed: string, samples: Sample[]): Float64Array {
  const { engine, names, symbols } = context;
  const constants = constantsOf(context);
  const columns: Record<string, number[]> = {
    ...perName(featureNames(context), (_, j) => samples.map(({ x }) => x[j])),
    y: samples.map(({ y }) => y),
    ...perName(Object.keys(constants), (name) => samples.map(() => constants[name])),
    ...perName(names, (name) => samples.map(({ line }) => line[name])),
  };
  const formula = readFormula(typed, [
    [symbols.count, 'n'],
    ...['ŷ', 'yhat', givenNames.output, symbols.output].map((written): [string, string] => [
      written,
      givenNames.output,
    ]),
    ...Object.keys(columns).map((name): [string, string] => [name, name]),
    ...names.map((name): [string, string] => [symbols.of[name], name]),
  ]);
  try {
    return engine.evaluate(formula, {
      [givenNames.output]: samples.map(({ output }) => output),
      [givenNames.error]: samples.map(({ output, y }) => output - y),
      ...columns,
    });
  } catch (thrown) {
    // The engine's own sentence would point into a formula that the student did not type.
    throw thrown instanceof DescentError ? taskError('task-unreadable') : thrown;
  }
}

/** The one number that turns `right` into `typed`, wherever both are defined, if there is one. */
function ratioOf(typed: ArrayLike<number>, right: number[], tolerance: number): number | undefined {
  const pairs = right.map((value, i) => [typed[i], value]).filter(([own]) => Number.isFinite(own));
  // A form such as log(x) + log(w) is defined at fewer settings than its equal.
  if (pairs.length < right.length / 3) return;
  const ratio = median(pairs, ([own, value]) => (value ? own / value : undefined));
  // Where two parts cancel, their rounding is still that of a usual value.
  const floor = median(pairs, ([own]) => Math.abs(own) || undefined)!;
  const agrees = ([own, value]: number[]) =>
    Math.abs(own - ratio! * value) <= tolerance * (Math.abs(own) + floor);
  return ratio && pairs.every(agrees) ? ratio : undefined;
}

function gradeOf(context: Context, typed: Float64Array, samples: Sample[]): Grade {
  const { formula, training } = context;
  const tolerance = (context.tolerance ?? defaultTolerance) + 1e-10;
  const is = (ratio: number | undefined, target: number) =>
    Math.abs(ratio! / target - 1) <= tolerance;
  const whole = ratioOf(
    typed,
    samples.map(({ own, penalty }) => own + penalty),
    tolerance,
  );
  if (is(whole, 1)) return ['task-passed'];
  const unpenalized = typed.map((value, i) => value - samples[i].penalty);
  const ratioTo = (factor: (x: number[]) => number, values: Float64Array = unpenalized) =>
    ratioOf(
      values,
      samples.map(({ own, x }) => own * factor(x)),
      tolerance,
    );
  if (
    is(
      ratioTo(() => 1, typed),
      1,
    )
  )
    return ['task-no-penalty'];
  const ratio = whole ?? ratioTo(() => 1);
  if (is(ratio, -1)) return ['task-sign'];
  if (is(ratio, 0.5)) return ['task-half'];
  if (is(ratio, 2)) return ['task-double'];
  if (is(ratio, 1 / training.y.length)) return ['task-term-divided'];
  if (ratio) return [ratio < 0 ? 'task-sign-and-factor' : 'task-factor'];

  const wanted = wantedIn(context);
  const { feature: own, power } = termOf(context, wanted && !formula ? wanted : 'b');
  if (power && ratioTo((x) => x[own] ** -power))
    return ['task-missing-x', { x: writtenInput(context, wanted!) }];
  for (const [j, x] of featureNames(context).map(subscripted).entries()) {
    if (ratioTo((at) => 1 / at[j])) return ['task-missing-x', { x }];
    if (ratioTo((at) => at[j])) return ['task-extra-x', { x }];
    if (power && j !== own && ratioTo((at) => at[j] / at[own])) return ['task-other-x', { x }];
  }
  return ['task-not-equal'];
}

/** The term with e for the error, and with the error written out. */
function writtenTerm(context: Context): [short: string, full: string] {
  const { symbols, formula, lossName, numbers } = context;
  const wanted = wantedIn(context);
  const { term, slope, factor = 1, summed } = lossTraits(lossName);
  const weight = (name: string) => {
    const { spread } = scalingOf(context, name);
    return spread === 1
      ? symbols.of[name]
      : `(${bracketed(numbers.short(spread, 8))}·${symbols.of[name]})`;
  };
  let [own, inner] = [term, ''];
  let penalty = writtenPenalty(context, weight);
  if (wanted) {
    const { spread } = scalingOf(context, wanted);
    const unwritten = `(∂${symbols.output}/∂${symbols.of[wanted]})`;
    if (formula) inner = `·${writtenDerivative(context, wanted) ?? unwritten}`;
    else if (wanted !== 'b') inner = `·${writtenInput(context, wanted)}`;
    own = slope.replace(/^clamp.*/, 'max(−δ, min(δ, e))');
    penalty = writtenPenaltySlope(context, wanted, weight(wanted));
    if (penalty && spread !== 1) penalty += `·${bracketed(numbers.short(spread, 8))}`;
  }
  if (factor !== 1) own = `${factor}·${own}`.replace('0.5·2·', '').replace('0.5·', '½·');
  if (penalty && summed) penalty += ` / ${symbols.count}`;
  const model = modelFormula(context);
  const rest = inner.replace(/^·1$/, '') + penalty;
  const full = own
    .replace(/([(|]|, )e(?=[)|])|\be\b/g, (_, before) =>
      before ? `${before}${model} − y` : `(${model} − y)`,
    )
    .replace(/ln ŷ/, `ln(${model})`)
    .replace(/− ŷ/, `− ${model}`);
  return [own.replaceAll('ŷ', symbols.output) + rest, full + rest];
}

/** Whose term it is, such as "∂L/∂w". */
function subjectOf(context: Context): string {
  const { loss, of } = context.symbols;
  const wanted = wantedIn(context);
  return wanted ? `∂${loss}/∂${of[wanted]}` : loss;
}

const factOf = (context: Context) => ({ of: `term.${wantedIn(context) ?? 'loss'}` });

export const formula: Grader<string> = {
  *key(context) {
    yield* samplesOf(context);
    return [factOf(context)];
  },
  givens(context) {
    const { symbols, lossName, say } = context;
    const total = `Σ(${say('task-your-term')})${lossTraits(lossName).summed ? '' : ` / ${symbols.count}`}`;
    const names = [
      ...featureNames(context).map(subscripted),
      'y',
      ...symbols.order.map((name) => symbols.of[name]),
      ...(context.penalty ? ['λ'] : []),
      ...(lossTraits(lossName).option ? ['δ'] : []),
    ];
    return [
      `${subjectOf(context)} = ${total}`,
      say('task-given-names', { names: names.join(', ') }),
    ];
  },
  *answer(context) {
    yield 0;
    return writtenTerm(context)[1];
  },
  *grade(context, typed) {
    const samples = yield* samplesOf(context);
    return gradeOf(context, valuesOf(context, typed, samples), samples);
  },
  *solve(context) {
    const { symbols, say } = context;
    yield 0;
    const [short, full] = writtenTerm(context);
    const told = factOf(context);
    const first: Statement = [
      say(wantedIn(context) ? 'task-chain-rule' : 'task-one-point', {
        term: short,
        error: `e = ${symbols.output} − y`,
      }),
      told,
    ];
    return [first, [say('task-is', { answer: full }), told]];
  },
  *review(context) {
    yield* samplesOf(context);
    return undefined;
  },
};
