// Everything that only formulas need. It is loaded on demand, so the engine reaches it only
// through the object that `formulaFor` gives.
import { Scope } from '../core/memory.js';
import { landscapeFormula } from '../names.js';
import type { Definition } from '../objective/definition.js';
import type { Objective } from '../objective/objective.js';
import { firstStart } from '../search/first-start.js';
import { loadParameters } from '../search/linearizer.js';
import { scalesAt } from '../search/starts.js';
import { searchFrom, searchRegion, searchWidely } from '../search/wide.js';
import type { Line } from '../types.js';
import { compile, type Program } from './compile.js';
import { parse } from './parse.js';
import { linearAmong, structureOf, type Structure } from './structure.js';

/** Puts the formula's value in place of each x. */
function predict(objective: Objective, { w, b }: Line, values: Float64Array): Float64Array {
  const { core, code, registers } = objective;
  const scope = new Scope(core.heap),
    block = scope.copy(values);
  loadParameters(objective, [w, b]);
  core.kernels.predict(block.pointer, values.length, code.pointer, registers.pointer);
  values.set(block.view);
  scope.free();
  return values;
}

const methods = { firstStart, predict, scalesAt, searchFrom, searchRegion, searchWidely };

export type Formula = Program &
  Structure &
  typeof methods & { linearAmong(places: readonly number[]): number[] };

/** A drag makes a new problem with the same formula on every frame. */
let latest: { key: string; formula: Formula } | undefined;

export function formulaFor({ formula, landscape }: Definition): Formula | undefined {
  if (formula === undefined) return;
  const isModel = landscape === undefined,
    key = isModel + formula;
  if (latest?.key !== key) {
    const value = parse(isModel ? formula : landscapeFormula(formula), ['w', 'b'], isModel);
    const program = compile(value, 2, isModel);
    const linear = (places: readonly number[]) => linearAmong(value, places);
    latest = {
      key,
      formula: { ...program, ...structureOf(program.terms), ...methods, linearAmong: linear },
    };
  }
  return latest.formula;
}
