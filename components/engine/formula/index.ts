// Reading and compiling a formula. It needs a parser, so it is loaded on demand.
import { landscapeFormula } from '../names.js';
import { compile, type Program } from './compile.js';
import { parse } from './parse.js';
import { structureOf, type Structure } from './structure.js';

export type Formula = Program & Structure;

/** A drag makes a new problem with the same formula on every frame. */
let latest: { key: string; formula: Formula } | undefined;

export function formulaFor(text: string, isModel: boolean): Formula {
  const key = isModel + text;
  if (latest?.key !== key) {
    const program = compile(
      parse(isModel ? text : landscapeFormula(text), ['w', 'b'], isModel),
      2,
      isModel,
    );
    latest = { key, formula: { ...program, ...structureOf(program.terms) } };
  }
  return latest.formula;
}
