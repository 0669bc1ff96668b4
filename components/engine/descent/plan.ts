import * as at from '../../../assembly/state.js';
import { conflict, demand, limits, line, oneOf, positive, whole } from '../checks.js';
import { optimizers } from '../names.js';
import type { Objective } from '../objective/objective.js';
import { optimizerTable, type OptimizerRow } from '../tables.js';
import type { DescentOptions, Line } from '../types.js';
import type { Stepper } from '../objective/stepper.js';

/** A descent's options, checked and with their defaults. */
export interface Plan {
  optimizer: OptimizerRow;
  /** In the data's units. */
  start: Line;
  rate?: number;
  /** Whether to take all of `steps`, even once the outcome is clear. */
  exact: boolean;
  steps: number;
  stepCost: number;
  momentum: number;
  batchSize: number;
  seed: number;
}

export function readPlan(
  { definition, points, passCost, pointCost }: Objective,
  options: DescentOptions = {},
): Plan {
  const name = oneOf('optimizer', options.optimizer ?? 'batch', optimizers);
  const optimizer: OptimizerRow = optimizerTable[name];
  const { landscape } = definition;
  const { rate, steps, momentum = 0.9, w = 0, b = 0, seed = 1 } = options;
  if (optimizer.sampled && landscape) conflict('optimizer', name, 'landscape', landscape);
  if (optimizer.needsCurvature && definition.loss.kinked && !landscape)
    conflict('optimizer', name, 'loss', definition.lossName);
  const asked = whole('batchSize', options.batchSize ?? 1, 1, limits.points);
  const batchSize = optimizer.sampled ? Math.min(asked, points.count) : 0;
  const stepCost = passCost * (optimizer.passes ?? 1) + 64 * pointCost * batchSize;
  // A default run fits in a frame up to a thousand points, and grows slowly from there.
  const allowance = landscape ? 2e7 : 3e6 * Math.sqrt(Math.max(points.count / 1000, 1));
  const affordable = Math.min(Math.max(+(allowance / stepCost).toPrecision(1), 100), 100_000);
  return {
    optimizer,
    start: { ...line({ w, b }), ...definition.fix },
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
}
