// Makes an objective from a page's data, or from another objective's.
import * as at from '../../../assembly/state.js';
import type { Core } from '../core/load.js';
import type { Scope } from '../core/memory.js';
import type { Formula } from '../formula/index.js';
import type { Job, ProblemOptions } from '../types.js';
import { columnsOf, type Definition } from './definition.js';
import { designOf, type Design } from './design.js';
import type { Units } from './frame.js';
import { Objective } from './objective.js';
import { PacedScope } from './pace.js';
import {
  columnOf,
  loadPoints,
  refuseNotFinite,
  refuseNotProbabilities,
  rescaled,
  sample,
} from './points.js';

const noDesign: Design = { means: [], deviations: [], triangle: [] };

/** Copies the data, and works out what least squares needs of them. `units` are by default the data's own scaling. */
export function* loadObjective(
  core: Core,
  definition: Definition,
  formula: Formula | undefined,
  data: ProblemOptions,
  units?: Units,
): Job<Objective> {
  const scope = new PacedScope(core);
  let isLoaded = false;
  try {
    const { x, y = [] } = definition.landscape ? {} : data;
    const points = yield* loadPoints(core, scope, columnsOf(x), y);
    for (let j = 1; formula && j < definition.features; j++)
      refuseNotFinite(`x${j + 1}`, columnOf(points, j));
    const design = formula ? noDesign : yield* designOf(core, definition, points);
    const objective = new Objective(core, definition, formula, { scope, points, design }, units);
    const { frame } = objective;
    if (definition.loss.logistic) refuseNotProbabilities(points, objective.extentOf('y'));
    scope.expected = 6 * points.count;
    if (definition.form === at.LINE)
      frame.x = yield* rescaled(scope, points.x, frame.centres[0], frame.spreads[0]);
    isLoaded = true;
    return objective;
  } finally {
    if (!isLoaded) scope.free();
  }
}

/** The same problem with x standardized, for as long as `scope` lasts. */
export function* standardized(objective: Objective, scope: Scope): Job<Objective> {
  const definition = { ...objective.definition, scaling: 'standardize' } as const;
  const data = objective.data((values) => values.slice());
  const other = yield* loadObjective(objective.core, definition, undefined, data);
  scope.hold(other.scope);
  other.record.best = objective.record.best;
  return other;
}

/** The same problem on an even sample, in the same scaled units, with any `changes` to its definition. */
export function thinned(
  objective: Objective,
  count: number,
  changes?: Partial<Definition>,
): Job<Objective> {
  const { core, definition, formula, frame, points } = objective;
  const data = objective.data((values) => sample(values, count));
  // A sum over fewer points stands for the whole.
  const share = Math.min(count / points.count, 1);
  const loss = definition.loss.summed ? { ...definition.loss, factor: 1 / share } : definition.loss;
  return loadObjective(core, { ...definition, ...changes, loss }, formula, data, frame);
}
