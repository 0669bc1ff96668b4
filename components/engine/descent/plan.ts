import * as at from '../../../assembly/state.js';
import { conflict, demand, limits, oneOf, positive, whole } from '../checks.js';
import { defaults, optimizers } from '../names.js';
import type { Objective } from '../objective/objective.js';
import { startWith } from '../search/first-start.js';
import { optimizerTable, type OptimizerRow } from '../tables.js';
import type { DescentOptions, Line, Optimizer } from '../types.js';
import type { Stepper } from '../objective/stepper.js';

/** A descent's options, checked and with their defaults. */
export interface Plan {
  name: Optimizer;
  optimizer: OptimizerRow;
  /** In the data's units. */
  start: Line;
  rate?: number;
  /** Whether to take all of `steps`, even once the outcome is clear. */
  exact: boolean;
  steps: number;
  /** The most steps of a run that has no set number. */
  affordable: number;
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
  const { landscape, loss, lossName } = definition;
  if (landscape) return sampled ? ['landscape', landscape] : undefined;
  return needsCurvature && loss.kinked ? ['loss', lossName] : undefined;
}

export const suits = (objective: Objective, name: Optimizer): boolean =>
  !clashWith(objective, name);

export function readPlan(objective: Objective, options: DescentOptions = {}): Plan {
  const { definition, points, passCost, pointCost } = objective;
  const name = oneOf('optimizer', options.optimizer ?? defaults.optimizer, optimizers);
  const optimizer: OptimizerRow = optimizerTable[name];
  const { landscape } = definition;
  const { rate, steps, momentum = defaults.momentum, seed = defaults.seed } = options;
  const clash = clashWith(objective, name);
  if (clash) conflict('optimizer', name, ...clash);
  const asked = whole('batchSize', options.batchSize ?? defaults.batchSize, 1, limits.points);
  const batchSize = optimizer.sampled ? Math.min(asked, points.count) : 0;
  const stepCost = passCost * (optimizer.passes ?? 1) + 64 * pointCost * batchSize;
  // A default run fits in a frame up to a thousand points, and grows slowly from there.
  const allowance = landscape ? 2e7 : 3e6 * Math.sqrt(Math.max(points.count / 1000, 1));
  const affordable = Math.min(Math.max(+(allowance / stepCost).toPrecision(1), 100), 100_000);
  return {
    name,
    optimizer,
    start: startWith(objective, options),
    affordable,
    rate: rate === undefined ? rate : positive('rate', rate),
    exact: steps !== undefined,
    steps: whole('steps', steps ?? affordable, 0, limits.steps),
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

/** Sets a stepper off on the plan, from a scaled start. */
export function launch(stepper: Stepper, plan: Plan, start: Line, rate: number): void {
  const { objective } = stepper;
  const slots = stepper.start(start, objective.core.kernels[plan.optimizer.rule]);
  slots[at.NEARBY_ROOM] = objective.nearbyRoom;
  slots[at.FURTHEST_X] = objective.nearbyRoom && objective.furthestX;
  slots[at.RATE] = rate;
  slots[at.MOMENTUM] = plan.momentum;
  slots[at.BATCH_SIZE] = plan.batchSize;
  slots[at.SEED] = plan.seed;
  slots[at.GUARDED] = +!!plan.guarded;
  if (plan.optimizer.needsCurvature) slots[at.NUDGE] = nudgeFor(objective);
}

/** A difference of gradients is exact on a parabola. Elsewhere it is short, but well above rounding. */
function nudgeFor({
  constantTime,
  formula,
  definition,
  points,
  sizeOfY,
  deviationY,
  frame,
}: Objective): number {
  if (constantTime) return 1;
  const unit = deviationY || sizeOfY || 1;
  const terms =
    sizeOfY + (formula ? 0 : Math.abs(points.slope * frame.spread * frame.slots[at.MEAN_X]));
  const rounding = (Number.EPSILON * terms) / unit;
  const usual = Math.max(1e-7, Math.sqrt(rounding));
  // Across the whole of Huber's bend, it would see no curvature.
  return definition.loss.pieced
    ? Math.max(Math.min(usual, (0.01 * definition.delta) / unit), 100 * rounding)
    : usual;
}
