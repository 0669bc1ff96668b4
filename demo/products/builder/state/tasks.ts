// Adding a question, changing its kind, and what it still lacks.
import { viewsOf, type Activity, type TaskBlock, type View } from '../../activity/format.js';
import type { Problem } from '../fields/field.js';
import { layersOf } from '../fields/view-fields.js';
import { isUsualWording, kindsFor, taskKindOf, type TaskKind } from '../fields/task-kinds.js';
import { swapDraft } from './drafts.js';
import { problemOf, put } from './parameters.js';
import { adjustPredictions } from './prediction-x.js';
import { idOf, ownersOf } from './problems.js';

/** The figure that a question is about unless the teacher picks another: the last one above it. */
function usualOwner({ blocks }: Activity, task: TaskBlock): View | undefined {
  return ownersOf(blocks.slice(0, blocks.indexOf(task))).at(-1) ?? ownersOf(blocks)[0];
}

/** The problem that a question is about, or would be if its kind needed one. */
export const problemAsked = (activity: Activity, task: TaskBlock): Problem =>
  problemOf(activity.blocks, (!task.attributes.for && usualOwner(activity, task)) || task);

/** Absent where it names a parameter that its problem lacks. */
export function kindOf(activity: Activity, task: TaskBlock): TaskKind | undefined {
  const [kinds, name] = [kindsFor(problemAsked(activity, task)), taskKindOf(task)];
  return Object.hasOwn(kinds, name) ? kinds[name] : undefined;
}

export function setKind(activity: Activity, task: TaskBlock, name: string): void {
  const kind = kindsFor(problemAsked(activity, task))[name];
  // Until the teacher words the question, it follows its kind.
  if (!task.text || isUsualWording(task.text)) task.text = kind.question;
  const { attributes, options } = task;
  const { for: about } = attributes;
  const draft = swapDraft(task, taskKindOf(task), { attributes, options }, name);
  const blank = name === 'choice' ? [{ text: '', correct: true }, { text: '' }] : undefined;
  task.attributes = { ...kind.attributes, ...draft?.attributes };
  task.options = draft?.options ?? blank;
  for (const name of ['show', 'attempts', 'points']) put(task.attributes, name, attributes[name]);
  const owner = usualOwner(activity, task);
  // A kind that needs no figure has dropped the link, which the draft still holds.
  const kept = ownersOf(activity.blocks).find(
    ({ attributes: { id } }) => id && id === task.attributes.for,
  );
  if (!kind.alone && (about || owner))
    task.attributes.for = about ?? idOf(kept ?? owner!, activity);
  adjustPredictions(activity, [task]);
}

/** Adds a question about the last figure. */
export function addTask(activity: Activity): void {
  const task: TaskBlock = { type: 'task', attributes: {}, text: '' };
  const isFitting = activity.blocks.some(
    (block) => block.type === 'task' && taskKindOf(block) === 'fit',
  );
  activity.blocks.push(task);
  const best = `best-${problemAsked(activity, task).parameters[0]}`;
  setKind(activity, task, !ownersOf(activity.blocks).length ? 'choice' : isFitting ? best : 'fit');
}

/** What would keep a student from answering, in words for the teacher. */
export function taskFault(activity: Activity, task: TaskBlock): string | undefined {
  const { blocks } = activity;
  const kind = taskKindOf(task);
  const { for: about, answer } = task.attributes;
  const linked = viewsOf(blocks).filter(
    ({ attributes }) => about && [attributes.id, attributes.for].includes(about),
  );
  if (!task.text.trim()) return 'Write the question.';
  if (!kindOf(activity, task))
    return 'The figure’s model has no such parameter: choose again what students must do.';
  if (/^(answer|quantity)$/.test(kind) && !answer) return 'Give the right answer.';
  if (task.options?.some(({ text }) => !text.trim())) return 'Fill in or remove the empty answers.';
  if (kind === 'choice' && !task.options?.some(({ correct }) => correct))
    return 'Mark an answer as right.';
  if (!kindOf(activity, task)!.alone && !linked.length)
    return 'Choose the figure that this question is about.';
  const movable = linked.some(
    (view) =>
      /^(fit-line|loss-surface)$/.test(view.tag) &&
      (view.attributes.locked ?? 'false') === 'false' &&
      (view.tag !== 'fit-line' || layersOf(view).includes('line')),
  );
  if (kind === 'fit' && !movable)
    return 'Students cannot move the line in this figure: show it and unlock it.';
}
