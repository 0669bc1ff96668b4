import { engine } from '../text/en/engine.js';
import { errorsFrom } from '../text/error.js';
import type { Line, Range } from './types.js';

export const limits = { points: 2_000_000, steps: 1_000_000, cells: 4096, formula: 500 } as const;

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

export const line = (value: Line): Line => ({ w: finite('w', value?.w), b: finite('b', value.b) });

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
