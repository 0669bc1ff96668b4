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
import { watchVariation } from '../homework/variation.js';
import { swapDraft } from './drafts.js';
import { adjustPredictions, pointsOwnerOf } from './prediction-x.js';
import { tiedAttributes, watchParameters } from './parameters.js';
import { ownersOf, pointsKey, tunedAttributes } from './problems.js';

/** The attributes that went with a figure's last points, or its last parameters. */
export interface Cleared {
  owner: View;
  cause: 'points' | 'parameters';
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
    [...new Set([...tunedAttributes, ...tiedAttributes])]
      .filter((name) => name in view.attributes)
      .map((name) => ({ view, name, value: view.attributes[name] })),
  );
  const settleParameters = watchParameters(activity);
  const settleVariation = watchVariation(activity);
  return () => {
    const reshaped = settleParameters();
    for (const { task, key } of predictions) {
      const next = askedOn(task);
      if (!next || next === key || taskKindOf(task) !== 'prediction') continue;
      const kept = swapDraft(task, hash([key]), task.attributes.predict, hash([next]));
      if (kept) task.attributes.predict = kept;
      else adjustPredictions(activity, [task]);
    }
    const owner = owners.find(({ owner, key }) => keyOf(owner) !== key)?.owner;
    const values = tuned.filter(({ view, name, value }) =>
      owner ? view.attributes[name] !== value : !(name in view.attributes) && name !== 'parameters',
    );
    settleVariation();
    if (!values.length) return;
    if (owner) return { owner, cause: 'points', values };
    return reshaped && { owner: reshaped, cause: 'parameters', values };
  };
}
