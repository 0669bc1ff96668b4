// A "line" is a value for each parameter by name, whatever the model's shape.
import { withNames } from '../engine/objective/frame.js';
import type { Line, ParameterSet, Run } from '../engine/types.js';
import { settingError } from './failure.js';

/** A line as a page writes it: numbers in the parameters' order, or some parameters by name. */
export type GivenLine = readonly number[] | Line | Partial<ParameterSet>;

/** The settings that say where descent starts. */
export const startSettings = ['w', 'b', 'parameters'] as const;

export const isStartSetting = (name: string): boolean =>
  (startSettings as readonly string[]).includes(name);

/** `w` and `b` have attributes of their own. */
export const hasAttribute = (name: string): name is 'w' | 'b' => name === 'w' || name === 'b';

/** Anything that has a part for each parameter. */
export function perName<Part>(
  names: readonly string[],
  part: (name: string, place: number) => Part,
): Record<string, Part> {
  const parts: Record<string, Part> = {};
  names.forEach((name, place) => (parts[name] = part(name, place)));
  return parts;
}

/** What a linear model's parameter multiplies: a power of a feature, which for b is the 0th. */
export function termOf(
  { names, model }: { names: readonly string[]; model: { powers?: boolean } },
  name: string,
): { feature: number; power: number } {
  if (name === 'b') return { feature: 0, power: 0 };
  const place = names.indexOf(name);
  return model.powers ? { feature: 0, power: place + 1 } : { feature: place, power: 1 };
}

/** Where a run stands after `step` updates, in the data's units. */
export const lineAt = ({ parameters }: Pick<Run, 'parameters'>, step: number): ParameterSet =>
  perName(Object.keys(parameters), (name) => parameters[name][step]);

/** A line as `state` and events give it: in `parameters`, and as `w` and `b` where the model has them. */
export const published = (line: ParameterSet) => withNames(Object.keys(line), Object.values(line));

/** A value that a set has of its own, and not from `Object.prototype`. */
export const valueIn = (set: object | undefined, name: string): number | undefined =>
  set && Object.hasOwn(set, name) ? (set as ParameterSet)[name] : undefined;

/** The whole line that an `attribute` stands for. What it does not name is as in `rest`. */
export function resolved(attribute: string, given: GivenLine, rest: ParameterSet): ParameterSet {
  const names = Object.keys(rest);
  const keys = Object.keys(given);
  const allowed = names.join(', ');
  const stranger = keys.find((key) => !names.includes(key));
  if (!stranger) return perName(names, (name) => valueIn(given, name) ?? rest[name]);
  // A pair is kept as w and b, but suits any two parameters.
  if (!Array.isArray(given) && keys.join() !== 'w,b')
    throw settingError('no-parameter', { name: attribute, parameter: stranger, allowed });
  if (keys.length !== names.length)
    throw settingError('parameter-count', { name: attribute, count: keys.length, allowed });
  return perName(names, (_, place) => Object.values(given)[place] as number);
}
