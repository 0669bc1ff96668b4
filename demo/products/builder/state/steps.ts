// A figure's steps, which add up in order.
import type { Activity, Attributes, FigureBlock, Part, Step } from '../../activity/format.js';
import { idOf } from './problems.js';

/** A view's or a note's attributes once a step has been taken. */
export function attributesAt({ steps = [] }: FigureBlock, step: Step, part: Part): Attributes {
  const { attributes } = part;
  const taken = steps.slice(0, steps.indexOf(step) + 1);
  return Object.assign({}, attributes, ...taken.map(({ set }) => set?.[attributes.id]));
}

export function addStep(figure: FigureBlock): Step {
  const step = { text: '' };
  (figure.steps ??= []).push(step);
  return step;
}

export function removeStep(figure: FigureBlock, step: Step): void {
  const steps = (figure.steps = figure.steps!.filter((other) => other !== step));
  const { attributes = {} } = figure;
  if (+attributes.step >= steps.length) delete attributes.step;
}

export function setInStep(activity: Activity, step: Step, part: Part, changes: Attributes): void {
  const id = idOf(part, activity);
  step.set = { ...step.set, [id]: { ...step.set?.[id], ...changes } };
}

export function dropFromStep({ set = {} }: Step, id: string, name: string): void {
  delete set[id][name];
  if (!Object.keys(set[id]).length) delete set[id];
}
