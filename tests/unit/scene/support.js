import { onTestFinished } from 'vitest';
import { fromColumns } from '../../../components/scene/dataset.ts';
import { SceneModel } from '../../../components/scene/model.ts';
import { problemSchema } from '../../../components/scene/problem-settings.ts';
import { Settings } from '../../../components/scene/settings.ts';
import { houses } from '../engine/support.js';

export const datasetOf = ({ x, y }) =>
  fromColumns({
    features: (x[0]?.length ? x : [x]).map((column) => Float64Array.from(column)),
    y: Float64Array.from(y),
  });
export const request = (options, rest) => ({
  player: {},
  options,
  isValid: true,
  step: 0,
  ...rest,
});

/** A model with these attributes. `update` changes part of its input; `settle` waits for its jobs. */
export function modelOf(attributes = {}, first = {}) {
  const settings = new Settings(problemSchema);
  for (const [name, value] of Object.entries(attributes)) settings.assign(name, value);
  let wake;
  const model = new SceneModel(settings, () => wake?.());
  onTestFinished(() => model.release());
  const input = {
    dataset: datasetOf(houses),
    holdout: { variant: '1' },
    edition: 1,
    titles: {},
    hidden: {},
    descents: [],
    ...first,
  };
  const update = (change) => model.update(Object.assign(input, change));
  async function settle(change) {
    for (let snapshot = update(change); ; snapshot = update()) {
      const isBusy = snapshot.busy || snapshot.descents?.some(({ busy }) => busy);
      if (snapshot.status !== 'loading' && !isBusy) return snapshot;
      await new Promise((resolve) => (wake = resolve));
    }
  }
  return { model, settings, update, settle };
}
