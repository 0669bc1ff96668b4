import { cancelDraw, requestDraw } from '../plot/frames.js';
import type { Locale } from '../text/locale.js';
import { isOnScreen } from './page.js';

interface Steps {
  /** Returns whether it showed more than the loading note. */
  draw(): boolean;
  /** Fires the events that are due, which even a figure that is not drawn must. */
  report(): void;
  isBusy(): boolean;
}

/** Decides when a figure is drawn: in the next frame, or sooner for someone who awaits `ready`. */
export class Scheduler {
  /** The language in which it last took its full height. Unset, it must do so again. */
  laidOutIn?: Locale;
  #dirty = true;
  /** Whether it was last drawn from a draft, whose final result may need other room. */
  #drafted = false;
  #waiting: (() => void)[] = [];

  constructor(
    private readonly host: HTMLElement & { onScreen: boolean; locale: Locale },
    private readonly steps: Steps,
  ) {}

  invalidate(): void {
    this.#dirty = true;
    if (this.host.isConnected) requestDraw(this);
    this.#wake();
  }

  /**
   * Off screen it is drawn once for each theme and language, when there is time, so that it holds
   * its place and a keyboard or screen reader can reach it.
   */
  onFrame(late: boolean): void {
    const { host, steps } = this;
    const isLaidOut = this.laidOutIn === host.locale && !(this.#drafted && !steps.isBusy());
    if (!isLaidOut) host.onScreen = isOnScreen(host);
    if (host.onScreen || (!isLaidOut && !late)) this.draw();
    else if (isLaidOut) steps.report();
    else requestDraw(this);
  }

  draw(): void {
    const { host, steps } = this;
    this.#dirty = false;
    cancelDraw(this);
    if (host.isConnected) {
      this.laidOutIn = steps.draw() ? host.locale : undefined;
      this.#drafted = steps.isBusy();
    }
    steps.report();
    // Drawing may have dropped the very work that `ready` waits for.
    this.#wake();
  }

  async settle(): Promise<void> {
    const { host, steps } = this;
    // Lets the caller's other assignments land first.
    await Promise.resolve();
    for (;;) {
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
