import type { commonText } from '../text/en/common.js';
import type { Say } from '../text/locale.js';
import type { Scene } from './scene.js';

/** The page's title for an axis, else the one that came with the points, else its letter. */
export function axisTitle(axis: 'x' | 'y', scene: Scene, say: Say<typeof commonText>): string {
  const name = `${axis}Label` as const;
  const { dataset, lender } = scene;
  if (dataset.imported) return dataset[name] || axis;
  const { axes } = lender.source;
  const own = dataset[name] || (axes ? say(`${axes}-${axis}`) : axis);
  return scene.settings.get(name) ?? lender.settings.get(name) ?? own;
}
