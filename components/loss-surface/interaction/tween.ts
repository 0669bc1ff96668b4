import { animate, prefersStillness } from '../../plot/frames.js';
import { clamp } from '../../plot/plane.js';
import type { PlotHost } from '../../plot/viewport.js';

/** Long enough for the eye to follow a valley as it turns round, or a map as it rises. A step's numbers take as long. */
const durationMs = 700;
/** The frame that starts a change has to work out where it ends, so nothing moves until the next. */
const delayMs = 12;

export interface TweenHost extends PlotHost {
  pending: { waitFor(done: Promise<unknown>): void };
}

/** The clock of one smooth change, which the element's `ready` waits for. */
export class Tween {
  #began = -Infinity;

  constructor(private readonly host: TweenHost) {}

  /** From 0 to 1, slowly at both ends. */
  get share(): number {
    const time = clamp((performance.now() - this.#began) / durationMs, 0, 1);
    return time * time * (3 - 2 * time);
  }

  /** It ends at once where nobody could see it, or the reader asks for less motion. */
  start(): void {
    const { host } = this;
    if (!host.canvasRatio || prefersStillness()) return this.stop();
    this.#began = performance.now() + delayMs;
    animate(() => (host.invalidate(), this.share < 1));
    // A timer, because a hidden tab gets no frames.
    host.pending.waitFor(new Promise((done) => setTimeout(done, delayMs + durationMs + 20)));
  }

  stop(): void {
    this.#began = -Infinity;
  }
}
