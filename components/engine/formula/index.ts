// Reading and compiling a formula. It needs a parser, so it is loaded on demand.
import { landscapeFormula } from '../names.js';
import { compile, type Program } from './compile.js';
import { parse } from './parse.js';
import { scalesOf } from './scales.js';
import { structureOf, type Structure } from './structure.js';

export interface Formula extends Program, Structure {
  scales(sizesOfX: readonly number[], sizeOfY: number): number[];
}

export type Compile = typeof formulaFor;

/** A drag makes a new problem with the same formula on every frame. */
const latest = new Map<string, Formula>();

export function formulaFor(
  text: string,
  parameters: readonly string[],
  features: readonly string[],
): Formula {
  const key = JSON.stringify([text, parameters, features]);
  if (!latest.has(key)) {
    const value = parse(features.length ? text : landscapeFormula(text), parameters, features);
    const program = compile(value, parameters.length, features.length);
    if (latest.size > 8) latest.clear(); // More than a page's formulas.
    latest.set(key, {
      ...program,
      ...structureOf(value, program.terms),
      scales: (...sizes) => scalesOf(value, parameters.length, ...sizes),
    });
  }
  return latest.get(key)!;
}
