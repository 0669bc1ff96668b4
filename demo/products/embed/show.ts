import type { Activity } from '../activity/format.js';
import { activityTrees, type Placement } from '../activity/markup.js';
import { toDom } from '../activity/tree.js';
import { homeworkAttributes, startHomework } from './homework.js';
import { anyStudent } from './variant.js';

/** Fills a container with an activity as a student meets it, and touches nothing outside it. */
export function showActivity(
  container: HTMLElement,
  activity: Activity,
  placement: Placement,
): void {
  const variant = activity.homework ? anyStudent : undefined;
  const trees = activityTrees(activity, { ...placement, variant });
  container.replaceChildren(...trees.map((node) => toDom(node)));
  startHomework(container, homeworkAttributes(activity));
}
