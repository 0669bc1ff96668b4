import { nextTask } from '../data/pace.js';
import { cancelDraw, requestDraw } from '../plot/frames.js';
import type { Locale } from '../text/locale.js';
import { isOnScreen } from './page.js';

interface Steps {
  /** Draws all but the plot, so that it can be measured. */
  outline(): void;
  /** Returns whether it showed more than the loading note. */
  draw(): boolean;
  /** Fires the events that are due, which even a figure that is not drawn must. */
  report(): void;
  isBusy(): boolean;
  /** Whether its points are so many that taking them in, and drawing them, each need a task of their own. */
  isLarge(): boolean;
  /** Asks again for what was put off while it waited in the backlog. */
  catchUp(): void;
}

/** The figures off screen that wait to be laid out, in order. */
const backlog = new Set<Scheduler>();
let isClearing = false;

/** Each stage has a task of its own between frames, so that a long page is never held up for long. */
async function clearBacklog(): Promise<void> {
  if (isClearing) return;
  isClearing = true;
  try {
    for (const scheduler of backlog) {
      for (const stage of scheduler.stages) {
        await nextTask();
        if (backlog.has(scheduler)) stage();
      }
    }
  } finally {
    isClearing = false;
  }
}

/** Decides when a figure is drawn: in the next frame, or sooner for someone who awaits `ready`. */
export class Scheduler {
  /** The language in which it last took its full height. Unset, it must do so again. */
  laidOutIn?: Locale;
  /** What a figure in the backlog goes through. The first updates its model. */
  readonly stages = [() => this.steps.isBusy(), () => this.steps.outline(), () => this.draw()];
  #dirty = true;
  /** Whether it was last drawn from a draft, whose final result may need other room. */
  #drafted = false;
  #waiting: (() => void)[] = [];

  constructor(
    private readonly host: HTMLElement & { onScreen: boolean; locale: Locale },
    private readonly steps: Steps,
  ) {}

  /** Whether it is in the backlog. Asking for its problem meanwhile would undo the wait. */
  get isWaiting(): boolean {
    return backlog.has(this);
  }

  invalidate(): void {
    this.#dirty = true;
    if (this.host.isConnected) requestDraw(this);
    this.#wake();
  }

  /**
   * Off screen it is drawn once for each theme and language, when there is time, so that it holds
   * its place and a keyboard or screen reader can reach it.
   */
  onFrame(): void {
    const { host, steps } = this;
    const isLaidOut = this.laidOutIn === host.locale && !(this.#drafted && !steps.isBusy());
    if (!isLaidOut) host.onScreen = isOnScreen(host);
    if (host.onScreen) return this.draw();
    if (isLaidOut) return steps.report();
    backlog.add(this);
    // The end of parsing brings another frame.
    if (host.ownerDocument.readyState !== 'loading') void clearBacklog();
  }

  draw(): void {
    const { host, steps } = this;
    this.#dirty = false;
    if (this.isWaiting) steps.catchUp();
    this.cancel();
    if (host.isConnected) {
      this.laidOutIn = steps.draw() ? host.locale : undefined;
      this.#drafted = steps.isBusy();
    }
    steps.report();
    // Drawing may have dropped the very work that `ready` waits for.
    this.#wake();
  }

  cancel(): void {
    cancelDraw(this);
    backlog.delete(this);
  }

  async settle(): Promise<void> {
    const { host, steps } = this;
    // Lets the caller's other assignments land first.
    await Promise.resolve();
    for (;;) {
      if (steps.isLarge()) await nextTask();
      if (!steps.isBusy()) {
        if (!host.onScreen && isOnScreen(host)) this.#dirty = host.onScreen = true;
        if (this.#dirty) this.draw();
        if (!steps.isBusy()) return;
      }
      await new Promise<void>((wake) => this.#waiting.push(wake));
    }
  }

  #wake(): void {
    for (const wake of this.#waiting.splice(0)) wake();
  }
}
