// Adding a question, changing its kind, and what it still lacks.
import { viewsOf, type Activity, type TaskBlock } from '../../activity/format.js';
import { layersOf } from '../fields/view-fields.js';
import { taskKindOf, taskKinds } from '../fields/task-kinds.js';
import { swapDraft } from './drafts.js';
import { adjustPredictions } from './prediction-x.js';
import { idOf, ownersOf } from './problems.js';

export function setKind(activity: Activity, task: TaskBlock, name: string): void {
  const kind = taskKinds[name];
  const { attributes, options } = task;
  const { for: about, show } = attributes;
  const draft = swapDraft(task, taskKindOf(task), { attributes, options }, name);
  const blank = name === 'choice' ? [{ text: '', correct: true }, { text: '' }] : undefined;
  task.attributes = { ...kind.attributes, ...draft?.attributes };
  task.options = draft?.options ?? blank;
  if (show === undefined) delete task.attributes.show;
  else task.attributes.show = show;
  const above = ownersOf(activity.blocks.slice(0, activity.blocks.indexOf(task)));
  const owner = above.at(-1) ?? ownersOf(activity.blocks)[0];
  // A kind that needs no figure has dropped the link, which the draft still holds.
  const kept = ownersOf(activity.blocks).find(
    ({ attributes: { id } }) => id && id === task.attributes.for,
  );
  if (!kind.alone && (about || owner)) task.attributes.for = about ?? idOf(kept ?? owner, activity);
  adjustPredictions(activity, [task]);
}

/** Adds a question about the last figure. */
export function addTask(activity: Activity): void {
  const task: TaskBlock = { type: 'task', attributes: {}, text: '' };
  const isFitting = activity.blocks.some(
    (block) => block.type === 'task' && taskKindOf(block) === 'fit',
  );
  const name = !ownersOf(activity.blocks).length ? 'choice' : isFitting ? 'best-w' : 'fit';
  activity.blocks.push(task);
  setKind(activity, task, name);
  task.text = taskKinds[name].question;
}

/** What would keep a student from answering, in words for the teacher. */
export function taskFault({ blocks }: Activity, task: TaskBlock): string | undefined {
  const kind = taskKindOf(task);
  const { for: about, answer } = task.attributes;
  const linked = viewsOf(blocks).filter(
    ({ attributes }) => about && [attributes.id, attributes.for].includes(about),
  );
  if (!task.text.trim()) return 'Write the question.';
  if (kind === 'answer' && !answer) return 'Give the right answer.';
  if (task.options?.some(({ text }) => !text.trim())) return 'Fill in or remove the empty answers.';
  if (kind === 'choice' && !task.options?.some(({ correct }) => correct))
    return 'Mark an answer as right.';
  if (!taskKinds[kind].alone && !linked.length)
    return 'Choose the figure that this question is about.';
  const movable = linked.some(
    (view) =>
      view.tag !== 'descent-player' &&
      (view.attributes.locked ?? 'false') === 'false' &&
      (view.tag !== 'fit-line' || layersOf(view).includes('line')),
  );
  if (kind === 'fit' && !movable)
    return 'Students cannot move the line in this figure: show it and unlock it.';
}
