import { distance, type Pixel } from './plane.js';

/** A finger that stays within this many pixels is tapping. Browsers start to scroll a little later. */
const slop = 6;
/** A finger that rests this long has taken hold of what is under it. */
const restMs = 300;
/** A swipe is up to speed by this time, and a drag that starts no later feels immediate. */
const graceMs = 80;
/** With no news for this long a finger has stopped. A busy page may skip a few frames. */
const stoppedMs = 150;
/** A swipe keeps its speed over this many pixels; aiming a handle does not. */
const swipeLength = 120;
/** Half of a 24 px handle, and half of the 44 px target around it. */
export const [handleRadius, fingerReach] = [12, 22];
/** The least speed of a swipe, in pixels a millisecond: on a handle, and beside one. */
const [swipeSpeedOn, swipeSpeedBeside] = [0.45, 0.15];

const screenPoint = ({ clientX, clientY }: MouseEvent): Pixel => [clientX, clientY];

/** Which way a finger has gone since it came down, once it has clearly moved. */
export function heading(down: MouseEvent, now: MouseEvent): 'across' | 'along' | undefined {
  const [dx, dy] = [now.clientX - down.clientX, now.clientY - down.clientY];
  if (Math.hypot(dx, dy) >= slop) return Math.abs(dx) > Math.abs(dy) ? 'across' : 'along';
}

function gapToHandle(down: PointerEvent, plot: HTMLElement): number {
  const gaps = [...plot.querySelectorAll('.halo')].map((halo) => {
    const { x, y, width, height } = halo.getBoundingClientRect();
    return distance(screenPoint(down), [x + width / 2, y + height / 2]);
  });
  return Math.min(...gaps);
}

/**
 * Tells a finger that means to drag from one that means to scroll. Going across the page, or resting
 * first, is a drag. Going along it is a scroll, unless it starts on a handle and slows down soon.
 */
export class TouchIntent {
  /** `unsure` is a finger that has left a handle at speed, and may yet be either. */
  state: 'still' | 'unsure' | 'drag' | 'scroll' = 'still';
  #timer?: ReturnType<typeof setTimeout>;
  readonly #gap: number;

  constructor(
    private readonly down: PointerEvent,
    plot: HTMLElement,
    private readonly startDrag: () => void,
  ) {
    this.#gap = gapToHandle(down, plot);
  }

  move(event: PointerEvent): void {
    const elapsed = event.timeStamp - this.down.timeStamp;
    if (this.state === 'still') {
      const way = heading(this.down, event);
      if (!way) return;
      if (way === 'across' || elapsed > restMs) return this.settle('drag');
      this.state = this.#gap <= fingerReach ? 'unsure' : 'scroll';
    }
    if (this.state !== 'unsure') return;
    const length = distance(screenPoint(this.down), screenPoint(event));
    const speed = this.#gap <= handleRadius ? swipeSpeedOn : swipeSpeedBeside;
    const untilSlow = Math.max(length / speed, graceMs) - elapsed;
    if (untilSlow <= 0) return this.settle('drag');
    if (length > swipeLength) return this.settle('scroll');
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.settle('drag'), Math.max(untilSlow, stoppedMs));
  }

  settle(state: 'drag' | 'scroll'): void {
    clearTimeout(this.#timer);
    this.state = state;
    if (state === 'drag') this.startDrag();
  }
}

/** A page may turn slides or open a menu on a swipe, and is not told of one that a figure uses. */
export const fingerMoves = ['pointermove', 'touchmove'] as const;

/**
 * A browser moves a slider to wherever a finger lands, even one that goes on to scroll. This holds
 * every slider under `root` still until the finger goes across it, or lifts from a tap.
 */
export function guardSliders(root: ShadowRoot): void {
  let touch:
    | { down: PointerEvent; slider: HTMLInputElement; value: string; asked?: string; way?: string }
    | undefined;
  const listen = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => root.addEventListener(type, listener as EventListener, { capture: true, passive: true });

  listen('pointerdown', (down) => {
    const slider = down.target as HTMLInputElement;
    const guards = down.pointerType !== 'mouse' && slider.type === 'range';
    touch = guards ? { down, slider, value: slider.value } : undefined;
  });
  listen('pointermove', (event) => touch && (touch.way ??= heading(touch.down, event)));
  listen('pointercancel', () => touch && (touch.way ??= 'along'));
  for (const type of fingerMoves)
    listen(type, (event) => touch?.way === 'across' && event.stopPropagation());
  for (const type of ['input', 'change'] as const) {
    listen(type, (event) => {
      if (event.target !== touch?.slider || touch.way === 'across') return;
      event.stopPropagation();
      if (type === 'input') touch.asked = touch.slider.value;
      touch.slider.value = touch.value;
    });
  }
  listen('pointerup', () => {
    if (!touch || touch.way) return;
    const { slider, asked } = touch;
    touch = undefined;
    if (asked === undefined) return;
    slider.value = asked;
    for (const type of ['input', 'change']) slider.dispatchEvent(new Event(type));
  });
  // The browser's own `change` comes after the finger has lifted.
  for (const type of ['touchend', 'touchcancel'] as const) {
    listen(type, () => {
      const ended = touch;
      setTimeout(() => touch === ended && (touch = undefined));
    });
  }
}
