// What else changes when an edit gives a figure other points.
import { hash } from '../../activity/checksum.js';
import {
  tasksOf,
  viewsOf,
  type Activity,
  type TaskBlock,
  type View,
} from '../../activity/format.js';
import { taskKindOf } from '../fields/task-kinds.js';
import { swapDraft } from './drafts.js';
import { adjustPredictions, pointsOwnerOf } from './prediction-x.js';
import { ownersOf, pointsKey, tunedAttributes } from './problems.js';

/** The attributes that went with a figure's last points. */
export interface Cleared {
  owner: View;
  values: { view: View; name: string; value: string }[];
}

/** Call it before an edit, and what it returns after: that moves the predictions and tells what was cleared. */
export function watchPoints(activity: Activity): () => Cleared | undefined {
  const keyOf = (view?: View) => view && pointsKey(activity.blocks, view);
  const askedOn = (task: TaskBlock) => keyOf(pointsOwnerOf(activity, task));
  const owners = ownersOf(activity.blocks).map((owner) => ({ owner, key: keyOf(owner) }));
  const predictions = tasksOf(activity.blocks)
    .filter((task) => taskKindOf(task) === 'prediction')
    .map((task) => ({ task, key: askedOn(task) }));
  const tuned = viewsOf(activity.blocks).flatMap((view) =>
    tunedAttributes
      .filter((name) => name in view.attributes)
      .map((name) => ({ view, name, value: view.attributes[name] })),
  );
  return () => {
    for (const { task, key } of predictions) {
      const next = askedOn(task);
      if (!next || next === key || taskKindOf(task) !== 'prediction') continue;
      const kept = swapDraft(task, hash([key]), task.attributes.predict, hash([next]));
      if (kept) task.attributes.predict = kept;
      else adjustPredictions(activity, [task]);
    }
    const owner = owners.find(({ owner, key }) => keyOf(owner) !== key)?.owner;
    const values = tuned.filter(({ view, name, value }) => view.attributes[name] !== value);
    return owner && values.length ? { owner, values } : undefined;
  };
}
