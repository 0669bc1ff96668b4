import { modelTraits } from '../../engine/names.js';
import type { Scene } from '../../scene/scene.js';
import type { FitLineValues } from '../schema.js';

export type Knob = 'feature' | 'degree' | 'lambda' | 'resample';

/** Whether some features have no axis, so that a point's prediction is not on the line that is drawn. */
export const isSection = (view: FitLineValues['view'], features: number): boolean =>
  (view === 'data' && features > 1) || (view === '3d' && features > 2);

/** The controls under the plot. One that would change nothing is left out. */
export function knobsOf(scene: Scene, { view, show }: FitLineValues, features: number): Knob[] {
  const { settings, pointsScene } = scene;
  const isRandom = () =>
    (['test', 'generate', 'noise'] as const).some((name) => pointsScene.settings.get(name)) ||
    !!settings.get('test');
  const knobs: (Knob | false)[] = [
    isSection(view, features) && 'feature',
    show.includes('degree') && !!modelTraits(settings.get('model')).powers && 'degree',
    show.includes('lambda') && !!settings.get('penalty') && 'lambda',
    show.includes('resample') && isRandom() && 'resample',
  ];
  return knobs.filter((knob) => !!knob);
}
