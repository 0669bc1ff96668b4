import type { Line, Run } from '../engine/types.js';

export type Parameter = keyof Line;

/** The parameters that the elements show, in the engine's order. */
export const parameters: readonly Parameter[] = ['w', 'b'];

export const isParameter = (name: string): boolean => parameters.includes(name as Parameter);

/** Anything that has a part for each parameter. */
export function perParameter<Part>(part: (name: Parameter) => Part): Record<Parameter, Part> {
  const parts = {} as Record<Parameter, Part>;
  for (const name of parameters) parts[name] = part(name);
  return parts;
}

/** The parameters' own values, out of anything that has them. */
export const lineOf = (values: Line): Line => perParameter((name) => values[name]);

/** Where a run stands after `step` updates, in the data's units. */
export const lineAt = (run: Run, step: number): Line => perParameter((name) => run[name][step]);
