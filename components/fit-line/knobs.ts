import { modelTraits } from '../engine/names.js';
import type { Scene } from '../scene/scene.js';
import type { FitLineValues } from './schema.js';

export type Knob = 'feature' | 'degree' | 'lambda' | 'resample';

/** Whether some features have no axis, so that a point's prediction is not on the line that is drawn. */
export const isSection = (view: FitLineValues['view'], features: number): boolean =>
  (view === 'data' && features > 1) || (view === '3d' && features > 2);

/** The controls under the plot. One that would change nothing is left out. */
export function knobsOf(scene: Scene, { view, show }: FitLineValues, features: number): Knob[] {
  const { model, penalty, test } = scene.settings.values;
  const source = scene.pointsScene.settings.values;
  const knobs: (Knob | false)[] = [
    isSection(view, features) && 'feature',
    show.includes('degree') && !!modelTraits(model).powers && 'degree',
    show.includes('lambda') && !!penalty && 'lambda',
    show.includes('resample') &&
      !!(test || source.test || source.generate || source.noise) &&
      'resample',
  ];
  return knobs.filter((knob) => !!knob);
}
