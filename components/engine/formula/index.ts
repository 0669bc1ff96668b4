// Everything that only formulas need. It is loaded on demand, so the engine reaches it only
// through the object that `formulaFor` gives.
import * as op from '../../../assembly/program.js';
import { Scope } from '../core/memory.js';
import { landscapeFormula } from '../names.js';
import type { Objective } from '../objective/objective.js';
import type { Definition } from '../objective/definition.js';
import type { Line } from '../types.js';
import { compile, type Program } from './compile.js';
import { curvature, findBest, findMinima } from './explore.js';
import { parse } from './parse.js';

/** Puts the formula's value in place of each x. */
function predict(
  { core, code, registers }: Objective,
  { w, b }: Line,
  values: Float64Array,
): Float64Array {
  const scope = new Scope(core.heap),
    block = scope.copy(values);
  core.kernels.predict(block.pointer, values.length, code.pointer, registers.pointer, w, b);
  values.set(block.view);
  scope.free();
  return values;
}

const methods = { curvature, findBest, findMinima, predict };

export type Formula = Program & typeof methods;

/** A drag makes a new problem with the same formula on every frame. */
let latest: { key: string; formula: Formula } | undefined;

export function formulaFor({ formula, landscape }: Definition): Formula | undefined {
  if (formula === undefined) return;
  const isModel = landscape === undefined,
    key = isModel + formula;
  if (latest?.key !== key) {
    const program = isModel
      ? compile(parse(formula, ['x', 'w', 'b']), op.ON_X)
      : compile(parse(landscapeFormula(formula), ['w', 'b']), op.ON_W | op.ON_B);
    latest = { key, formula: { ...program, ...methods } };
  }
  return latest.formula;
}
