import { mean } from 'd3-array';
import { toNumber } from '../data/inline.js';
import { dayOfYear, isoDays } from '../data/iso-date.js';
import type {
  Best,
  DescentOptions,
  Engine,
  Job,
  Measurement,
  ParameterSet,
  Penalty,
  Problem,
  Run,
} from '../engine/types.js';
import { partsOfLoss } from '../scene/penalty.js';
import { awaitedFor } from '../scene/problem-builder.js';
import { DescentError } from '../text/error.js';
import { writingError, termsIn, type Kind, type Quantity, type Term } from './parse.js';

/** What a quantity is a quantity of. The optional parts only save work, unless they say otherwise. */
export interface Subject {
  engine: Engine;
  problem: Problem;
  /** On the held-out points, if there are any. */
  testProblem?: Problem;
  /** The training points' features. A landscape has none. */
  features: readonly ArrayLike<number>[];
  /** Whether each feature counts days. */
  xAreDates?: readonly boolean[];
  penalty?: Penalty;
  lambda: number;
  degree: number;
  line: ParameterSet;
  /** The descent that came to `line` after `step` updates. */
  descent: DescentOptions;
  step: number;
  /** How many updates on `next` is: 1 by default. */
  ahead?: number;
  measured?: Measurement & { testLoss?: number };
  run?: Run;
  best?(): Job<Best | undefined>;
}

/** The relative error of a result that took a few dozen roundings. */
const rounding = 1e-14;

/** 0 for a value that only the rounding of the parameters keeps from 0, and any other as it is. */
function* denoised(found: number, line: ParameterSet, at: (line: ParameterSet) => number) {
  let noise = 0;
  for (const [name, value] of Object.entries(line)) {
    noise += Math.abs(at({ ...line, [name]: value * (1 + rounding) }) - found) || 0;
    yield 0;
  }
  return Math.abs(found) <= noise && Number.isFinite(found) ? 0 : found;
}

function* runOf({ problem, descent, run }: Subject, steps: number): Job<Run> {
  return run && steps < run.loss.length ? run : yield* problem.jobs.descend({ ...descent, steps });
}

const bestOf = (subject: Subject) => subject.best?.() ?? subject.problem.jobs.best();

function* inputOf(input: Quantity, subject: Subject, isDate?: boolean): Job<number> {
  const number = toNumber(input.text);
  if (Number.isFinite(number)) return isDate ? dayOfYear(number) : number;
  return (isDate ? isoDays(input.text) : undefined) ?? (yield* valueOf(input, subject));
}

const kinds: Record<Kind, (subject: Subject, term: Term, outer: Subject) => number | Job<number>> =
  {
    parameter: ({ line }, { name }) => line[name],
    loss: ({ problem, line, measured }) => problem.tidyLoss(measured?.loss ?? problem.loss(line)),
    scaled: ({ problem, line }, { text }) => problem.toScaled(line)[text.split('.').at(-1)!],
    training(subject) {
      const { problem, line, measured } = subject;
      const loss = measured?.loss ?? problem.loss(line);
      return partsOfLoss(problem, subject, { parameters: line, loss }).training;
    },
    step: ({ step }) => step,
    lambda: ({ lambda }) => lambda,
    degree: ({ degree }) => degree,
    n: ({ problem }) => problem.summary.count,
    maxRate: ({ problem }) => (problem.quadratic ? problem.curvature().maxRate : NaN),
    test({ testProblem, line, measured }, { text }) {
      if (!testProblem) throw writingError('quantity-needs-test', { name: text });
      return testProblem.tidyLoss(measured?.testLoss ?? testProblem.loss(line));
    },
    mean({ problem: { summary }, features }, { name }) {
      const feature = Number(name.slice(1) || 1) - 1;
      if (!summary.count) return NaN;
      if (name === 'y') return summary.meanY;
      return feature ? mean(features[feature] as Float64Array)! : summary.meanX;
    },
    *best(subject, { name }) {
      const best = yield* bestOf(subject);
      return best ? (best.parameters[name] ?? subject.problem.tidyLoss(best.loss)) : NaN;
    },
    *fitted(subject, term) {
      const best = yield* bestOf(subject);
      // What it predicts from may still be of the line on show.
      const at = { ...subject, line: best?.parameters ?? subject.line, measured: undefined };
      const value = yield* termValue({ ...term, kind: term.name as Kind }, at, subject);
      return best ? value : NaN;
    },
    *r2(subject) {
      const best = yield* bestOf(subject);
      const r2 = (best && (yield* subject.problem.jobs.statistics()))?.r2 ?? NaN;
      return Math.abs(r2) <= rounding ? 0 : r2;
    },
    *rate(subject) {
      return (yield* runOf(subject, 0)).rate;
    },
    *next(subject, { name }) {
      const steps = subject.step + (subject.ahead ?? 1);
      const path = (yield* runOf(subject, steps)).parameters[name];
      return Math.abs(path[steps]) <= rounding * Math.abs(path[steps - 1])
        ? 0
        : (path[steps] ?? NaN);
    },
    gradient({ problem, line, measured }, { name }) {
      const place = problem.parameters.indexOf(name);
      const at = (line: ParameterSet) => problem.gradient(line)[place];
      return denoised(measured?.gradient[place] ?? at(line), line, at);
    },
    *predict(subject, { inputs }, outer) {
      const x: number[][] = [];
      for (const input of inputs)
        x.push([yield* inputOf(input, outer, subject.xAreDates?.[x.length])]);
      if (!x.flat().every(Number.isFinite)) return NaN;
      const at = (line: ParameterSet) => subject.problem.predict(line, x)[0];
      return yield* denoised(at(subject.line), subject.line, at);
    },
  };

const needsPoints: readonly Kind[] = ['n', 'r2', 'mean', 'predict'];

function* termValue(term: Term, subject: Subject, outer = subject): Job<number> {
  if (!subject.features.length && needsPoints.includes(term.kind))
    throw writingError('quantity-needs-points', { name: term.text });
  const value = kinds[term.kind](subject, term, outer);
  return typeof value === 'number' ? value : yield* value;
}

/** NaN where it has no value, such as `best.w` with no best fit. Throws at a mistake in the formula. */
export function* valueOf(quantity: Quantity, subject: Subject): Job<number> {
  if (quantity.plain) return yield* termValue(quantity.plain, subject);
  // The engine takes the number of rows from a column, so there is always one.
  const columns: Record<string, number[]> = { __: [0] };
  for (const [key, term] of quantity.terms) columns[key] = [yield* termValue(term, subject)];
  try {
    const [value] = subject.engine.evaluate(quantity.formula, columns);
    return Object.values(columns).flat().some(Number.isNaN) ? NaN : value;
  } catch (thrown) {
    if (!(thrown instanceof DescentError && thrown.code.startsWith('formula-'))) throw thrown;
    // It is told in the author's own words, not in the names that stood in for the terms.
    const allowed = String(thrown.values.allowed).replace(/^.*\bpi, e, /, '');
    const values = { ...thrown.values, formula: quantity.text, allowed };
    throw writingError(thrown.code as 'formula-empty', values);
  }
}

/** The code that must load before `valueOf`. Ask again once it has. Only arithmetic needs the parser. */
export function awaitedBy(quantity: Quantity): Promise<unknown> | undefined {
  const inputs = termsIn(quantity).flatMap((term) => term.inputs);
  const isSimple = (input: Quantity) => input.plain ?? Number.isFinite(toNumber(input.text));
  return awaitedFor(quantity.plain && inputs.every(isSimple) ? {} : { landscape: '0' });
}
