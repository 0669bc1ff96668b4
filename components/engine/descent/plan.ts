import * as at from '../../../assembly/state.js';
import {
  conflict,
  demand,
  fail,
  finite,
  limits,
  oneOf,
  positive,
  someValues,
  whole,
} from '../checks.js';
import type { Compile, Formula } from '../formula/index.js';
import { defaults, optimizers } from '../names.js';
import type { Vector } from '../objective/frame.js';
import type { Objective } from '../objective/objective.js';
import { evaluate } from '../objective/predictions.js';
import { startWith } from '../search/first-start.js';
import { optimizerTable, type OptimizerRow } from '../tables.js';
import type { DescentOptions, Optimizer } from '../types.js';

/** A descent's options, checked and with their defaults. */
export interface Plan {
  name: Optimizer;
  optimizer: OptimizerRow;
  /** In the data's units. */
  start: Vector;
  rate?: number;
  schedule?: Formula;
  /** Whether to take all of `steps`, even once the outcome is clear. */
  exact: boolean;
  steps: number;
  /** The most steps of a run that has no set number, and of any run. A schedule such as 1 − t/100 ends both. */
  affordable: number;
  longest: number;
  stepCost: number;
  /** Whether all that matters is if it comes to the best fit, and not where else it may end. */
  onlyBest?: boolean;
  /** Whether Newton's method searches along its direction where the full step would fail. */
  guarded?: boolean;
  momentum: number;
  batchSize: number;
  seed: number;
}

/** The option, and its value, with which an optimizer has no meaning. */
function clashWith({ definition }: Objective, name: Optimizer): [string, string] | undefined {
  const { sampled, needsCurvature }: OptimizerRow = optimizerTable[name];
  const { landscape, loss, lossName, penalty } = definition;
  if (needsCurvature && penalty === 1) return ['penalty', 'l1'];
  if (landscape) return sampled ? ['landscape', landscape] : undefined;
  return needsCurvature && loss.kinked ? ['loss', lossName] : undefined;
}

export const suits = (objective: Objective, name: Optimizer): boolean =>
  !clashWith(objective, name);

/** The most steps whose path stays within the limit on numbers. */
const mostSteps = ({ definition }: Objective): number =>
  Math.min(limits.steps, Math.floor(limits.numbers / (definition.names.length + 1)));

export const isFactor = (value: number): boolean => value >= 0 && value < Infinity;

/** The first of `most` steps for which a schedule has no factor, if it has one for step 0. */
function endOf({ core }: Objective, schedule: Formula, most: number): number | undefined {
  const times = new Float64Array(most).map((_, step) => step);
  const end = evaluate(core, schedule, [times]).findIndex((factor) => !isFactor(factor));
  return end > 0 ? end : undefined;
}

function startOf(objective: Objective, { start, w, b }: DescentOptions): Vector {
  const { names } = objective.definition;
  const flat = names.map((name) => (name === 'w' ? w : name === 'b' ? b : undefined));
  const named = start ? someValues('start', start, names) : flat;
  if (w !== undefined) oneOf('start', 'w', names);
  return startWith(
    objective,
    flat.map((value, place) => (value === undefined ? named[place] : finite(names[place], value))),
  );
}

export function readPlan(
  objective: Objective,
  compile: Compile,
  options: DescentOptions = {},
): Plan {
  const { definition, points, passCost, pointCost } = objective;
  const name = oneOf('optimizer', options.optimizer ?? defaults.optimizer, optimizers);
  const optimizer: OptimizerRow = optimizerTable[name];
  const { rate, steps, schedule, momentum = defaults.momentum, seed = defaults.seed } = options;
  const clash = clashWith(objective, name);
  if (clash) conflict('optimizer', name, ...clash);
  const asked = whole('batchSize', options.batchSize ?? defaults.batchSize, 1, limits.points);
  const batchSize = optimizer.sampled ? Math.min(asked, points.count) : 0;
  const passes =
    (optimizer.passes ?? 1) *
    (optimizer.passes && !optimizer.findsRate ? definition.names.length / 2 : 1);
  const stepCost = passCost * passes + 64 * pointCost * batchSize;
  // A default run fits in a frame up to a thousand points, and grows slowly from there.
  const { standsFor = points.count } = definition;
  const allowance =
    definition.form === at.LANDSCAPE ? 2e7 : 3e6 * Math.sqrt(Math.max(standsFor / 1000, 1));
  const wholeCost = stepCost + (standsFor - points.count) * pointCost * passes;
  const usual = Math.min(Math.max(+(allowance / wholeCost).toPrecision(1), 100), 100_000);
  if (schedule !== undefined && typeof schedule !== 'string')
    throw fail('option-not-text', { name: 'schedule', value: String(schedule) });
  const formula =
    schedule === undefined || optimizer.rateless ? undefined : compile(schedule, [], ['t']);
  const most = mostSteps(objective);
  whole('steps', steps ?? 0, 0, most);
  // A diagnosis may try ten times the steps.
  const reach = Math.min(Math.max(usual, 10 * (steps ?? 0)), most);
  const longest = formula ? (endOf(objective, formula, reach) ?? reach) : most;
  const affordable = Math.min(usual, longest);
  return {
    name,
    optimizer,
    start: startOf(objective, options),
    affordable,
    longest,
    rate: rate === undefined ? rate : positive('rate', rate),
    schedule: formula,
    exact: steps !== undefined,
    steps: steps ?? affordable,
    stepCost,
    momentum: demand(
      Number.isFinite(momentum) && momentum >= 0 && momentum < 1,
      'option-not-fraction',
      'momentum',
      momentum,
    ),
    batchSize,
    seed: whole('seed', seed, -(2 ** 31), 2 ** 32 - 1) | 0,
  };
}
