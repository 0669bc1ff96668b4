import type { ModelRow } from '../engine/tables.js';
import type {
  DescentOptions,
  Engine,
  Job,
  LossName,
  ParameterSet,
  Penalty,
  Problem,
  ProblemOptions,
} from '../engine/types.js';
import type { Symbols } from '../scene/notation.js';
import type { Split } from '../scene/split.js';
import { taskText } from '../text/en/task.js';
import { errorsFrom } from '../text/error.js';
import type { Say } from '../text/locale.js';
import type { Numbers } from '../text/numbers.js';
import type { Goal, TaskValues } from './schema.js';

export type TaskSentence = keyof typeof taskText;

type Asked = Pick<
  TaskValues,
  'ask' | 'answer' | 'tolerance' | 'maxSteps' | 'predict' | 'afterSteps'
>;

/** A task as its author set it, with none of the reader's changes. */
export interface Question extends Asked {
  goal: Goal;
  /** The parameters in the engine's order, and those that are held. */
  names: readonly string[];
  held: readonly string[];
  line: ParameterSet;
  /** The lines that a reader can move, as they open: `line`, or the players' own starts. */
  starts: ParameterSet[];
  descent: DescentOptions & { start: ParameterSet };
  /** The descent that the first linked player opens with, if there is a player. */
  player?: Pick<DescentOptions, 'rate'>;
  /**
   * The linked plot of the points, if there is one: the span of y that its author gave it, and
   * whether the points' values can be read from it.
   */
  plot?: { height?: number; legible?: boolean };
  model: ModelRow;
  /** The formula of the model or of the landscape, where the model is not a linear one. */
  formula?: string;
  landscape: boolean;
  scaled: boolean;
  lossName: LossName;
  huberDelta: number;
  /** Absent where it adds nothing to the loss. */
  penalty?: Penalty;
  lambda: number;
  degree: number;
  symbols: Symbols;
}

/** What grading needs: the question, the author's problem and points, and the reader's language. */
export interface Context extends Question, Split {
  engine: Engine;
  problem: Problem;
  /** What `problem` was built from. */
  options: ProblemOptions;
  /** The title of each feature. */
  titles?: readonly string[];
  xAreDates?: readonly boolean[];
  yIsDate?: boolean;
  /** The grader of each goal that has one, as far as they have loaded. */
  graders: Partial<Record<Goal, Grader<unknown>>>;
  say: Say<typeof taskText>;
  numbers: Numbers;
}

/** What is said of an attempt, with the values for its sentence. */
export type Grade = [TaskSentence, Record<string, string | number>?];

/** Something that a task may ask for. An author's own answer is of no known quantity. */
export interface Fact {
  /** A parameter, a quantity such as `loss` or `gradient.w`, a goal, or a `term` to be typed. */
  of?: string;
  value?: number;
}

/** A line of a worked solution, and the facts that can be read from it. */
export type Statement = [text: string, ...tells: Fact[]];

/** Why a question is not fit to set. */
export type Flaw = 'solved' | 'no-answer' | 'too-fine' | 'unseen';

/** How one goal is graded. */
export interface Grader<Attempt> {
  /** The facts that together answer the question. Throws if there is nothing to answer. */
  key(context: Context): Job<Fact[]>;
  /** What it gives the reader beside the problem. */
  givens?(context: Context): string[];
  /** Something that passes, for an answer key. */
  answer(context: Context): Job<number | string | undefined>;
  /** Throws where the attempt cannot be read, which makes it no attempt. */
  grade(context: Context, attempt: Attempt): Job<Grade>;
  /** The worked solution, which ends with the answer. */
  solve(context: Context): Job<Statement[]>;
  review(context: Context): Job<Flaw | undefined>;
}

export const taskError = errorsFrom(taskText);

export const findsRate = (goal: Goal): boolean => goal === 'converge' || goal === 'diverge';

export const freeParameters = ({ symbols, held }: Question): string[] =>
  symbols.order.filter((name) => !held.includes(name));

/** Whether `value` is within a share of `target`. The extra share is for rounding. */
export const isNear = (value: number, target: number, share: number): boolean =>
  Number.isFinite(target) && Math.abs(value - target) <= (share + 1e-12) * Math.abs(target);
