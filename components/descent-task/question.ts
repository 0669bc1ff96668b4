import type { DescentOptions, Job, Line, LossName, Problem } from '../engine/types.js';
import type { Symbols } from '../scene/notation.js';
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
  line: Line;
  /** The lines that a reader can move, as they open: `line`, or the players' own starts. */
  starts: Line[];
  descent: DescentOptions & Line;
  /** The descent that the first linked player opens with, if there is a player. */
  player?: Pick<DescentOptions, 'rate'>;
  /** The linked plot of the points, if there is one, and the span of y that its author gave it. */
  plot?: { height?: number };
  /** The formula of the model or of the landscape, where it is not a line or a logistic curve. */
  formula?: string;
  landscape: boolean;
  scaled: boolean;
  fixed?: keyof Line;
  lossName: LossName;
  huberDelta: number;
  symbols: Symbols;
}

/** What grading needs: the question, the author's problem and points, and the reader's language. */
export interface Context extends Question {
  problem: Problem;
  x: Float64Array;
  y: Float64Array;
  xIsDate?: boolean;
  yIsDate?: boolean;
  say: Say<typeof taskText>;
  numbers: Numbers;
}

/** What is said of an attempt, with the values for its sentence. */
export type Grade = [TaskSentence, Record<string, string | number>?];

/** Something that a task may ask for. An author's own answer is of no known quantity. */
export interface Fact {
  of?: keyof Line | 'loss' | 'prediction' | 'converge' | 'diverge';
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
  grade(context: Context, attempt: Attempt): Job<Grade>;
  /** The worked solution, which ends with the answer. */
  solve(context: Context): Job<Statement[]>;
  review(context: Context): Job<Flaw | undefined>;
}

export const taskError = errorsFrom(taskText);

export const findsRate = (goal: Goal): boolean => goal === 'converge' || goal === 'diverge';

export const freeParameters = ({ symbols, fixed }: Question): (keyof Line)[] =>
  symbols.pair.filter((name) => name !== fixed);

/** Whether `value` is within a share of `target`. The extra share is for rounding. */
export const isNear = (value: number, target: number, share: number): boolean =>
  Number.isFinite(target) && Math.abs(value - target) <= (share + 1e-12) * Math.abs(target);
