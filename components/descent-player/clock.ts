import { animate } from '../plot/frames.js';

import type { Descent } from './descent.js';
import { Timeline } from './timeline.js';

/** A frame that comes later than this is a stall, not time to catch up on. */
const longestFrameMs = 100;

/** The step on show and its playback, for one run or a race of several. */
export class Clock {
  playing = false;
  /** Counts the times that playback stopped or the reader stepped, which are worth announcing. */
  rests = 0;
  #ticking = false;
  #position = 0;
  #lastTick?: number;

  constructor(readonly leader: Descent) {}

  /** The step asked for. Infinity is the end, which stays the end as the run grows or shrinks. */
  get wanted(): number {
    return this.leader.player.settings.get('step');
  }

  get timeline(): Timeline {
    return new Timeline(Math.max(...this.leader.field.map((descent) => descent.last)));
  }

  get step(): number {
    return Math.min(this.wanted, this.timeline.last);
  }

  /** Shows a step, or with `undefined` the one that the page set. */
  seek(step?: number): void {
    const atEnd = !!step && step >= this.timeline.last;
    const { settings } = this.leader.player;
    if (step === undefined) settings.forget('step');
    else settings.choose('step', atEnd ? Infinity : Math.max(step, 0));
    this.leader.changed();
  }

  play(): void {
    if (this.playing) return;
    if (this.wanted && this.wanted >= this.timeline.last) this.seek(0);
    this.playing = true;
    this.leader.changed();
  }

  pause(): void {
    if (!this.playing) return;
    this.playing = false;
    this.rests++;
    this.leader.changed();
  }

  /** Starts the frames, if it is playing and has something to show that can be seen. */
  resume(): void {
    if (this.#ticking || !this.#canTick) return;
    this.#ticking = true;
    this.#lastTick = undefined;
    animate((now) => (this.#ticking = this.#canTick && this.#tick(now)));
  }

  get #canTick(): boolean {
    if (!this.playing) return false;
    const { field } = this.leader;
    const seen = field.some(({ player }) => player.scene.members.some((one) => one.onScreen));
    return seen && !!this.leader.run && !field.some((descent) => descent.busy);
  }

  #tick(now: number): boolean {
    const { timeline, step: before, leader } = this;
    const seconds = Math.min(now - (this.#lastTick ?? now), longestFrameMs) / 1000;
    this.#lastTick = now;
    if (Math.floor(this.#position) !== before) this.#position = before;
    this.#position = timeline.advance(
      this.#position,
      seconds * leader.player.settings.get('speed'),
    );
    const step = Math.min(Math.floor(this.#position), timeline.last);
    if (step !== before) this.seek(step);
    if (step < timeline.last) return true;
    this.pause();
    for (const descent of leader.field) descent.reportStep(true);
    return false;
  }
}
