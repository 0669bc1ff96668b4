// A choice among the items of a list, which the page itself marks as right or wrong.
import { flag } from '../scene/attribute-types.js';
import type { Grade } from './question.js';

export const itemsOf = (task: Element): HTMLElement[] => [
  ...task.querySelectorAll<HTMLElement>(':scope>li,:scope>:is(ul,ol):not([slot])>li'),
];

export const isCorrect = (item: HTMLElement): boolean =>
  flag.parse(item.dataset.correct, undefined as never);

export const textOf = (items: HTMLElement[]): string =>
  items.map((item) => item.textContent.trim()).join('; ');

/** A grade, or the author's own words. With `multiple`, every right item must be picked. */
export function gradeChoice(
  items: HTMLElement[],
  picked: HTMLElement[],
  multiple: boolean,
): Grade | string {
  const wrong = picked.filter((item) => !isCorrect(item));
  const feedback = wrong.flatMap((item) => item.dataset.feedback || []).join(' ');
  if (wrong.length) return feedback || [multiple ? 'task-some-wrong' : 'task-wrong'];
  const isShort = multiple && picked.length < items.filter(isCorrect).length;
  return [isShort ? 'task-some-missing' : 'task-passed'];
}
