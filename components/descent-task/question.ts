import type { DescentOptions, Job, Line, LossName, Problem } from '../engine/types.js';
import type { Symbols } from '../scene/notation.js';
import { taskText } from '../text/en/task.js';
import { errorsFrom } from '../text/error.js';
import type { Say } from '../text/locale.js';
import type { Ask, Goal } from './schema.js';

export type Verdict = keyof typeof taskText;

/** A task as its author set it, with none of the reader's changes. */
export interface Question {
  goal: Goal;
  ask?: Ask;
  answer?: number;
  tolerance?: number;
  maxSteps?: number;
  predict?: number;
  afterSteps: number;
  line: Line;
  descent: DescentOptions;
  /** Whether the model is a straight line. */
  linear: boolean;
  scaled: boolean;
  fixed?: keyof Line;
  lossName: LossName;
  symbols: Symbols;
}

/** What judging needs: the question, the author's problem and points, and the reader's language. */
export interface Context extends Question {
  problem: Problem;
  x: Float64Array;
  y: Float64Array;
  say: Say<typeof taskText>;
  write(value: number): string;
}

/** A verdict, with the values for its sentence. */
export type Finding = [Verdict, Record<string, string | number>?];

/** How one goal is marked. */
export interface Marker<Attempt> {
  /** Throws if the question cannot be answered. */
  vet(context: Context): Job<unknown>;
  judge(context: Context, attempt: Attempt): Job<Finding>;
  /** The worked solution, line by line. */
  solve(context: Context): Job<string[]>;
}

export const taskError = errorsFrom(taskText);
