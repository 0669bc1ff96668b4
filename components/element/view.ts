import type { Scene } from '../scene/scene.js';
import type { Ready } from '../scene/snapshot.js';
import type { Numbers } from '../text/numbers.js';

/** What every drawing works from. It reads the `snapshot`, and its controls act on the `scene`. */
export interface BaseView {
  snapshot: Ready;
  scene: Scene;
  numbers: Numbers;
}

/** Several events may come before the next frame, and each must go on from the last. */
export function flushed<View extends BaseView>(view: View): View | undefined {
  const snapshot = view.scene.flush();
  return snapshot.status === 'ready' ? { ...view, snapshot } : undefined;
}
