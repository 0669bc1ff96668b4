import type { Job } from '../engine/types.js';
import type { Term } from '../quantities/parse.js';
import { bracketed } from '../scene/update-arithmetic.js';
import { typeset } from '../scene/notation.js';
import { denoise } from '../text/numbers.js';
import { isAllGiven } from './given.js';
import { bestOf, keyOf, predictedX, quantityOf, termsOf, termValue } from './key.js';
import { isNear, type Context, type Fact, type Grader, type Statement } from './question.js';
import { slipsOf } from './slips.js';
import { stepWorking } from './step-working.js';
import {
  bestWorking,
  errorsAt,
  gradientAt,
  limitWorking,
  lineFacts,
  lossWorking,
  substituted,
  writer,
} from './working.js';

/** An answer that is rounded to three digits passes. */
export const defaultTolerance = 0.01;
/** The digits that a solution writes, and that a reader can be expected to keep. */
const keptDigits = 6;

/** A best or next value is a value of its parameter, wherever else it turns up. */
const factOf = ({ kind, name, text }: Term, value: number): Fact => ({
  of: kind === 'best' || kind === 'next' ? name : kind === 'predict' ? kind : text,
  value,
});

/** The lines that lead to the value of one term. */
function* workingOf(context: Context, term: Term, value: number): Job<Statement[]> {
  const { problem, line, symbols, test, landscape } = context;
  const { kind, name } = term;
  const told = factOf(term, value);
  if (kind === 'next') return yield* stepWorking(context, name);
  if (kind === 'loss') return lossWorking(context, line, value);
  if (kind === 'test') return lossWorking(context, line, value, test);
  if (kind === 'fitted') {
    const atBest = { ...context, line: (yield* bestOf(context)).parameters };
    const lines = yield* workingOf(atBest, { ...term, kind: name as Term['kind'] }, value);
    return [
      ...(yield* bestWorking(context)),
      ...lines.map(([text]): Statement => [text, told, ...lineFacts(context, atBest.line)]),
    ];
  }
  if (kind === 'best' && name !== 'loss') return yield* bestWorking(context, name);
  if (kind === 'best' || kind === 'r2') {
    const found = yield* bestWorking(context);
    const { parameters: best, loss } = yield* bestOf(context);
    if (kind === 'best') return [...found, ...lossWorking(context, best, value)];
    const { count, deviationY } = problem.summary;
    const total = count * deviationY ** 2;
    const [left, all] = [denoise(1 - value, 1) * total, total].map(writer(context));
    const ratio = `R² = 1 − Σe² / Σ(y − ȳ)² = 1 − ${left} / ${bracketed(all)}`;
    return [...found, errorsAt(context, best), [ratio, told, { of: 'loss', value: loss }]];
  }
  if (kind === 'gradient') {
    const [text, ...facts] = gradientAt(context, line, [name], false);
    // The key is 0 where only rounding says otherwise.
    const slope: Statement = [text.replace(/[^=]*$/, ` ${writer(context)(value)}`), ...facts];
    return landscape ? [slope] : [errorsAt(context, line), slope];
  }
  if (kind === 'maxRate') return [limitWorking(context)];
  const x = kind === 'predict' ? predictedX(context, term) : [NaN];
  return x.some(Number.isNaN)
    ? []
    : [[`${symbols.output} = ${substituted(context, line, x)}`, told]];
}

/** The terms that take work, with their values. The rest are among the givens. */
function* unknownsOf(context: Context): Job<[Term, number][]> {
  const unknowns: [Term, number][] = [];
  for (const term of termsOf(context))
    if (!['parameter', 'step', 'rate', 'lambda', 'degree', 'n'].includes(term.kind))
      unknowns.push([term, yield* termValue(context, term)]);
  return unknowns;
}

/** Typing a number. An attempt is every way of reading what was typed. */
export const answer: Grader<number[]> = {
  *key(context) {
    const value = yield* keyOf(context);
    const unknowns = yield* unknownsOf(context);
    return unknowns.length ? unknowns.map((part) => factOf(...part)) : [{ value }];
  },
  answer: keyOf,
  *grade(context, attempt) {
    const { tolerance = defaultTolerance } = context;
    const right = yield* keyOf(context);
    const near = (target: number, share = tolerance) =>
      attempt.some((typed) => isNear(typed, target, share));
    if (near(right)) return ['task-passed'];
    const slips = yield* slipsOf(context, right, quantityOf(context)?.plain);
    const slip = slips.find(([, value]) => near(value));
    if (slip) return [slip[0]];
    if (near(right, 3 * tolerance)) return ['task-close'];
    return [attempt[0] > right ? 'task-high' : 'task-low'];
  },
  *solve(context) {
    const write = writer(context);
    const value = yield* keyOf(context);
    const quantity = quantityOf(context);
    const unknowns = yield* unknownsOf(context);
    const facts = unknowns.map((part) => factOf(...part));
    const lines = new Map<string, Statement>();
    for (const [term, part] of unknowns)
      for (const line of yield* workingOf(context, term, part))
        // Two terms may share their first lines, but one term's steps may repeat theirs.
        lines.set(quantity!.plain ? `${lines.size}` : line[0], line);
    if (quantity && !quantity.plain) {
      let numbers = quantity.formula;
      for (const [name, term] of quantity.terms) {
        const written = bracketed(write(yield* termValue(context, term)));
        numbers = numbers.replace(RegExp(`\\b${name}\\b *`, 'g'), `${written} `);
      }
      const text = typeset(numbers, {}).replace(/ +([),]|$)/g, '$1');
      lines.set(text, [`${text} = ${write(value)}`, ...facts]);
    }
    const told = quantity?.plain && facts.length ? facts : [{ value }, ...facts];
    return [...lines.values(), [context.say('task-is', { answer: write(value) }), ...told]];
  },
  *review(context) {
    const { problem, line, tolerance = defaultTolerance } = context;
    const right = yield* keyOf(context);
    const quantity = quantityOf(context);
    if (!quantity?.terms.size) return;
    const { kind, name } = quantity.plain ?? {};
    // The figure opens with the starting line and its loss on show. A flat line predicts its intercept.
    const onShow = kind === 'predict' ? 'b' : kind === 'gradient' || kind === 'mean' ? '' : name;
    const opening = onShow === 'loss' ? problem.loss(line) : onShow ? line[onShow] : undefined;
    if (opening !== undefined && isNear(opening, right, tolerance)) return 'solved';
    if (!isNear(+right.toPrecision(keptDigits), right, tolerance)) return 'too-fine';
    if (!isAllGiven(context)) return 'unseen';
  },
};
