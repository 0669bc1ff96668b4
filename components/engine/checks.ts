import { engine } from '../text/en/engine.js';
import { errorsFrom } from '../text/error.js';
import type { ParameterSet, Range } from './types.js';

/**
 * The most points, numbers in the data or a run, parameters, degree, steps, cells along a grid's
 * side, and characters in a formula.
 */
export const limits = {
  points: 2_000_000,
  numbers: 20_000_000,
  parameters: 64,
  degree: 20,
  steps: 1_000_000,
  cells: 4096,
  formula: 500,
} as const;

export const fail = errorsFrom(engine);

/** Gives back a value that passes, and refuses one that does not. */
export function demand<Value>(
  passes: boolean,
  code: keyof typeof engine,
  name: string,
  value: Value,
  more?: object,
): Value {
  if (!passes) throw fail(code, { name, value: String(value), ...more });
  return value;
}

export const finite = (name: string, value: number) =>
  demand(Number.isFinite(value), 'option-not-finite', name, value);

export const positive = (name: string, value: number) =>
  demand(Number.isFinite(value) && value > 0, 'option-not-positive', name, value);

export const whole = (name: string, value: number, least: number, most: number) =>
  demand(
    Number.isInteger(value) && value >= least && value <= most,
    'option-not-whole',
    name,
    value,
    { least, most },
  );

export const oneOf = <Name extends string>(name: string, value: Name, allowed: readonly Name[]) =>
  allowed.includes(value)
    ? value
    : demand(false, 'option-unknown', name, value, { allowed: allowed.join(', ') });

export const list = (name: string, value: ArrayLike<number>) =>
  demand(typeof value === 'object' && value?.length >= 0, 'option-not-list', name, value);

export const range = (name: string, value: Range): Range => [
  finite(name, list(name, value)[0]),
  finite(name, value[1]),
];

/** The values that a setting has for some names. It may be a result, with `parameters` of its own. */
export function valuesIn(
  setting: object | undefined,
  names: readonly string[],
): (number | undefined)[] {
  const own = (holder: unknown, name: string) =>
    holder && Object.hasOwn(holder, name) ? (holder as ParameterSet)[name] : undefined;
  const { parameters } = (setting ?? {}) as { parameters?: unknown };
  // A copy of a result with w or b changed means the change.
  return names.map((name) =>
    name === 'w' || name === 'b'
      ? (own(setting, name) ?? own(parameters, name))
      : (own(parameters, name) ?? own(setting, name)),
  );
}

export const vector = (setting: object, names: readonly string[]): number[] =>
  valuesIn(setting, names).map((value, place) => finite(names[place], value!));

/** As `valuesIn`, for a set of nothing but parameters, where a strange name is a mistake. */
export function someValues(
  option: string,
  setting: object,
  names: readonly string[],
): (number | undefined)[] {
  for (const [name, value] of Object.entries(setting))
    if (value !== undefined) finite(`${option}.${oneOf(option, name, names)}`, value);
  return valuesIn(setting, names);
}

export const side = (name: string, cells: number) => whole(name, cells, 1, limits.cells);

/** Refuses two options that have no meaning together. */
export function conflict(
  first: string,
  firstValue: string,
  second: string,
  secondValue: string,
): never {
  throw fail('options-conflict', {
    first: `${first}="${firstValue}"`,
    second: `${second}="${secondValue}"`,
  });
}
