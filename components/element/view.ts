import { guard } from 'lit/directives/guard.js';
import type { Scene } from '../scene/scene.js';
import type { Ready } from '../scene/snapshot.js';
import type { Locale } from '../text/locale.js';

export interface ViewHost<Values> {
  scene: Scene;
  locale: Locale;
  settings: { values: Values };
}

/**
 * What every drawing works from. It reads the `snapshot`, and its controls act on the `scene`.
 * `withheld` names the layers that would give away what an open task hides.
 */
export function baseView<
  Values extends { show: readonly string[] },
  Text extends Record<string, string>,
>(host: ViewHost<Values>, snapshot: Ready, text: Text, withheld: Record<string, unknown> = {}) {
  const { scene, locale } = host;
  const settings = host.settings.values;
  const say = locale.words(text);
  const shows = (layer: Values['show'][number]) =>
    settings.show.includes(layer) && !withheld[layer];
  const numbers = locale.numbers.withDigits(snapshot.settings.digits);
  return { scene, snapshot, settings, say, numbers, shows };
}

/** Several events may come before the next frame, and each must go on from the last. */
export function flushed<View extends { scene: Scene }>(view: View): View | undefined {
  const snapshot = view.scene.flush();
  return snapshot.status === 'ready' ? { ...view, snapshot } : undefined;
}

/** Renders once as a drag begins and then only for new `inputs` until it ends. It is for what nobody reads or presses meanwhile. */
export const keptInDrag = (
  { dragging }: Ready,
  render: () => unknown,
  ...inputs: unknown[]
): unknown => guard([dragging ?? {}, ...inputs], render);
