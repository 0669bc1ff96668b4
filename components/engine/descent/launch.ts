import * as at from '../../../assembly/state.js';
import { fail } from '../checks.js';
import type { Scope } from '../core/memory.js';
import { roundBasis } from '../objective/curvature.js';
import { type Vector } from '../objective/frame.js';
import type { Objective } from '../objective/objective.js';
import { evaluate } from '../objective/predictions.js';
import { Stepper } from '../objective/stepper.js';
import { isFactor, type Plan } from './plan.js';

export const hasRates = ({ schedule, optimizer }: Plan): boolean =>
  !!(schedule || optimizer.findsRate);

/** A stepper with room for the plan. */
export function stepperFor(
  objective: Objective,
  scope: Scope,
  plan: Plan,
  steps = plan.steps,
): Stepper {
  const { frame, nearbyRoom } = objective;
  const own = nearbyRoom ? { ...frame, registers: scope.doubles(2 * nearbyRoom) } : frame;
  return new Stepper(objective, scope, steps + 1, own, {
    hasRates: hasRates(plan),
    hasMatrices: plan.optimizer.needsCurvature,
  });
}

/** A difference of gradients is exact on a parabola. Elsewhere it is short, but well above rounding. */
function nudgeFor(objective: Objective): number {
  const { constantTime, definition, design, frame, sizeOfY, deviationY, scales } = objective;
  if (constantTime) return 1;
  const unit = deviationY || sizeOfY || 1;
  const terms = design.means.reduce(
    (sum, mean, j) => sum + Math.abs((mean - frame.centres[j]) * scales[j]),
    sizeOfY,
  );
  const rounding = (Number.EPSILON * terms) / unit;
  // The root of the rounding balances it against the error of a finite difference.
  const usual = Math.max(1e-7, Math.sqrt(rounding));
  // Across the whole of Huber's bend, it would see no curvature.
  return definition.loss.pieced
    ? Math.max(Math.min(usual, (0.01 * definition.delta) / unit), 100 * rounding)
    : usual;
}

/** Sets a stepper off on the plan, from a scaled start. */
export function launch(stepper: Stepper, plan: Plan, start: Vector, rate: number): void {
  const { objective } = stepper;
  const basis = plan.optimizer.needsCurvature && roundBasis(objective);
  const slots = stepper.start(start, objective.core.kernels[plan.optimizer.rule]);
  slots[at.NEARBY_ROOM] = objective.nearbyRoom && stepper.frame.registers.view.length / 2;
  slots[at.FURTHEST_X] = objective.nearbyRoom && objective.furthest[0];
  slots[at.STEEPEST] = objective.steepest;
  slots[at.RATE] = rate;
  slots[at.HAS_RATES] = +hasRates(plan);
  slots[at.MOMENTUM] = plan.momentum;
  slots[at.BATCH_SIZE] = plan.batchSize;
  slots[at.SEED] = plan.seed;
  if (!basis) return;
  slots[at.GUARDED] = +!!plan.guarded;
  slots[at.NUDGE] = nudgeFor(objective);
  slots[at.DIRECTIONS] = basis.length;
  slots.set(basis.flat(), slots[at.END]);
}

/** Writes the scheduled rates of the steps that are still to come, up to a path of `length`. */
export function schedule(
  stepper: Stepper,
  { schedule: formula }: Plan,
  rate: number,
  length: number,
): void {
  if (!formula) return;
  const { core, definition } = stepper.objective;
  const from = Math.max(stepper.state.view[at.LENGTH] - 1, 0);
  const steps = Float64Array.from(
    { length: Math.min(length, stepper.capacity) - 1 - from },
    (_, i) => from + i,
  );
  const factors = evaluate(core, formula, [steps]);
  const bad = factors.findIndex((factor) => !isFactor(factor));
  if (bad >= 0) throw fail('schedule-invalid', { step: from + bad, value: String(factors[bad]) });
  stepper.row(definition.names.length + 1, stepper.capacity).set(
    factors.map((factor) => rate * factor),
    from,
  );
}
