import type { Camera } from '../../plot/camera.js';
import { along } from '../../plot/plane.js';
import type { Settings } from '../../scene/settings.js';
import type { surfaceSchema, ViewName } from '../schema.js';
import { Tween, type TweenHost } from './tween.js';

export interface OrbitHost extends TweenHost {
  settings: Settings<typeof surfaceSchema>;
  /** Tells the page too. */
  choose(name: 'camera', value: Camera): void;
}

/** Where the eye is: straight above for the map, and at the `camera` once that has risen into 3-D. */
export class Orbit {
  /** From 0 for the map to 1 for 3-D. */
  rise = 0;
  #from = 0;
  #view?: ViewName;
  #isUntold = false;
  readonly #tween: Tween;

  constructor(private readonly host: OrbitHost) {
    this.#tween = new Tween(host);
  }

  get camera(): Camera {
    return this.host.settings.get('camera');
  }

  /** The camera before the reader has turned it. */
  get opening(): Camera {
    return this.host.settings.authored.camera;
  }

  /** Where the page gives no camera, the view opens with this one. */
  suggest(camera: Camera): void {
    this.host.settings.setDefault('camera', camera);
  }

  get isTurned(): boolean {
    return this.host.settings.changed.includes('camera');
  }

  get isRising(): boolean {
    return this.rise !== +(this.#view === '3d');
  }

  update(view: ViewName): void {
    const last = this.#view;
    if (view !== last) {
      this.#from = this.rise;
      if (last && last !== 'slice' && view !== 'slice') this.#tween.start();
      else this.#tween.stop();
    }
    this.#view = view;
    const { share } = this.#tween;
    this.rise = share < 1 ? along([this.#from, +(view === '3d')], share) : +(view === '3d');
  }

  turnTo(camera: Camera): void {
    this.host.settings.choose('camera', camera);
    this.#isUntold = true;
    this.host.invalidate();
  }

  /** The page hears of a turn once it has ended. */
  letGo(): void {
    if (this.#isUntold) this.host.choose('camera', this.camera);
    this.#isUntold = false;
  }

  reset(): void {
    const { settings } = this.host;
    if (this.isTurned) this.host.choose('camera', settings.authored.camera);
    settings.restore(['camera']);
  }
}
