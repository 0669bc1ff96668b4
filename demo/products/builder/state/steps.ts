// A figure's steps, which add up in order.
import type {
  Activity,
  Block,
  Attributes,
  FigureBlock,
  Part,
  Step,
} from '../../activity/format.js';
import { idOf } from './problems.js';

/** A view's or a note's attributes once a step has been taken. */
export function attributesAt({ steps = [] }: FigureBlock, step: Step, part: Part): Attributes {
  const { attributes } = part;
  const taken = steps.slice(0, steps.indexOf(step) + 1);
  return Object.assign({}, attributes, ...taken.map(({ set }) => set?.[attributes.id]));
}

export function addStep(figure: FigureBlock, place = Infinity): Step {
  const step = { text: '' };
  (figure.steps ??= []).splice(place, 0, step);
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

/** What keeps a figure's steps from being shown to students, in words for the teacher. */
export function stepsFault(block: Block): string | undefined {
  const empty = block.type === 'figure' ? block.steps?.findIndex(({ text }) => !text.trim()) : -1;
  if (empty !== undefined && empty >= 0) return `Write what step ${empty + 1} says.`;
}
