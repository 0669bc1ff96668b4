import { animate } from '../plot/frames.js';
import { Timeline } from '../plot/timeline.js';
import type { Descent } from '../scene/descent.js';
import type { Scene } from '../scene/scene.js';
import type { PlayerSettings } from './schema.js';

/** A frame that comes later than this is a stall, not time to catch up on. */
const longestFrameMs = 100;

/** One of the players that a clock keeps time for. */
interface Timed {
  readonly element: { scene: Scene };
  flush(): Descent | undefined;
  reportStep(ended: boolean): void;
}

/** The step on show and its playback, for one run or a race of several. */
export class Clock {
  playing = false;
  /** Counts the times that playback stopped or the reader stepped, which are worth announcing. */
  rests = 0;
  #ticking = false;
  #position = 0;
  #lastTick?: number;
  /** The step that the page set last, and the one that it was at since. */
  #assigned?: number;
  #sought?: number;

  /** The `settings` are those of the first player in the `race`. */
  constructor(
    readonly settings: PlayerSettings,
    readonly race: () => Timed[],
  ) {}

  /** The step asked for. Infinity is the end, which stays the end as the run grows or shrinks. */
  get wanted(): number {
    return this.settings.get('step');
  }

  /** Brings every run up to date, since they may be on different problems, and returns their timeline. */
  flush(): Timeline {
    return new Timeline(Math.max(...this.race().map((player) => player.flush()?.last ?? 0)));
  }

  /** Shows a step, or with `undefined` the one that the page set. */
  seek(step?: number): void {
    this.#sought = step;
    if (step === undefined) this.settings.forget('step');
    else
      this.settings.choose(
        'step',
        step && step >= this.flush().last ? Infinity : Math.max(step, 0),
      );
    this.changed();
  }

  /** The page set `step`. The same one again, as a framework's re-render sets it, does not disturb playback. */
  stepAssigned(): void {
    const step = this.settings.assigned('step');
    if (this.playing && step === this.#assigned) this.seek(this.#sought);
    else this.#sought = undefined;
    this.#assigned = step;
  }

  play(): void {
    if (this.playing) return;
    if (this.wanted && this.wanted >= this.flush().last) this.seek(0);
    this.playing = true;
    this.changed();
  }

  pause(): void {
    if (!this.playing) return;
    this.playing = false;
    this.rests++;
    this.changed();
  }

  changed(): void {
    for (const { element } of this.race()) element.scene.changed();
  }

  /** Starts the frames, if it is playing and has something to show that can be seen. */
  resume(): void {
    if (this.#ticking || !this.#canTick()) return;
    this.#ticking = true;
    this.#lastTick = undefined;
    animate((now) => (this.#ticking = this.#canTick() && this.#tick(now)));
  }

  #canTick(): boolean {
    if (!this.playing) return false;
    const descents = this.race().map((player) => player.flush());
    const seen = this.race().some(({ element }) =>
      element.scene.members.some((one) => one.onScreen),
    );
    return seen && !!descents[0]?.run && !descents.some((descent) => descent?.busy);
  }

  #tick(now: number): boolean {
    const timeline = this.flush();
    const before = Math.min(this.wanted, timeline.last);
    const seconds = Math.min(now - (this.#lastTick ?? now), longestFrameMs) / 1000;
    this.#lastTick = now;
    if (Math.floor(this.#position) !== before) this.#position = before;
    this.#position = timeline.advance(this.#position, seconds * this.settings.get('speed'));
    const step = Math.min(Math.floor(this.#position), timeline.last);
    if (step !== before) this.seek(step);
    if (step < timeline.last) return true;
    this.pause();
    for (const player of this.race()) player.reportStep(true);
    return false;
  }
}
