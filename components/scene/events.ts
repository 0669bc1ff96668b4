import type { Points } from '../data/types.js';
import type { Line, Optimizer, ParameterSet, Run, Scaling } from '../engine/types.js';

/** The `detail` of `setting-change`. Testing `name` narrows `value`; `undefined` is the default. */
export type SettingChange =
  | { name: 'scaling'; value: Scaling }
  | { name: 'degree' | 'lambda'; value: number }
  | { name: 'variant'; value: string }
  | { name: 'predict'; value: number | string | readonly (number | string)[] }
  | { name: 'feature'; value: string | undefined }
  | { name: 'camera'; value: readonly [turn: number, elevation: number] }
  | { name: 'view'; value: 'map' | '3d' | 'slice' }
  | { name: 'axes'; value: string }
  | { name: 'others'; value: 'current' | 'best' }
  | { name: 'optimizer'; value: Optimizer }
  | { name: 'schedule'; value: string | undefined }
  | { name: 'rate'; value: number | undefined }
  | { name: 'steps'; value: number | undefined }
  | { name: 'speed' | 'batchSize'; value: number }
  | { name: 'start'; value: ParameterSet }
  | { name: 'revealed'; value: boolean };

/** A line in an event: `parameters` by name, and `w` and `b` where the model has them. */
export type NamedLine = Line & { parameters: ParameterSet };

/** The `detail` of each event by its name, as the tables of events give it. */
export interface EventDetails {
  'line-change': NamedLine & { committed: boolean };
  'data-change': { points: Points; committed: boolean };
  'setting-change': SettingChange;
  'step-change': NamedLine & { step: number; loss: number };
  'descent-end': NamedLine & { step: number; loss: number; outcome: Run['outcome'] };
  'problem-error': { code: string; message: string };
  'task-result': { passed: boolean; attempts: number; answer?: number | string };
}

/** Each event by its name (`Type`), for typing a listener. */
export type DescentEventMap = { [Type in keyof EventDetails]: CustomEvent<EventDetails[Type]> };

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges into the DOM's map
  interface GlobalEventHandlersEventMap extends DescentEventMap {}
}

export function emit<Type extends keyof EventDetails>(
  target: EventTarget,
  type: Type,
  detail: EventDetails[Type],
): void {
  target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}
