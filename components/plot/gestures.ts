import { distance, type Pixel } from './plane.js';

/** Follows a drag. It is called once more with `done` on release, but never for a mere click. */
export type Drag = (at: Pixel, done: boolean) => void;

export interface Gestures {
  /** What a press here takes hold of, if anything within `reach` pixels. */
  grab?(at: Pixel, reach: number, event: PointerEvent): Drag | undefined;
  /** A press and release that did not move; `held` says whether it was on something to drag. */
  click?(at: Pixel, held: boolean): void;
  /** The mouse moved with no button down, or left. */
  hover?(at: Pixel | undefined, reach: number): void;
  /** Called once with the plot, for any other events. */
  listen?(plot: HTMLElement): void;
}

/** Half of a 24 px target, or of a 44 px one for a finger. */
const reachOf = (event: PointerEvent): number => (event.pointerType === 'touch' ? 22 : 12);

/** Where an event happened in a plot's own pixels, even under a CSS transform. */
export function pixelOf(event: MouseEvent | Touch, plot: HTMLElement): Pixel {
  const { left, top, width } = plot.getBoundingClientRect();
  const zoom = Math.abs(width - plot.offsetWidth) < 1 ? 1 : plot.offsetWidth / width;
  return [(event.clientX - left) * zoom, (event.clientY - top) * zoom];
}

/**
 * Turns a plot's pointer events into drags and clicks. A touch that grabs nothing scrolls the page.
 * Returns a function that ends a drag where it is, for when the plot goes away under the pointer.
 */
export function listenForGestures(plot: HTMLElement, gestures: Gestures): () => void {
  let press: { id: number; from: Pixel; last?: Pixel; drag?: Drag } | undefined;

  const letGo = () => {
    const { last, drag } = press ?? {};
    press = undefined;
    if (last) drag?.(last, true);
  };

  gestures.listen?.(plot);

  plot.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    const from = pixelOf(event, plot);
    press = { id: event.pointerId, from, drag: gestures.grab?.(from, reachOf(event), event) };
    if (!press.drag) return;
    // Keeps the focus where `grab` put it, and the page's text unselected.
    event.preventDefault();
    plot.setPointerCapture(event.pointerId);
  };

  plot.onpointermove = (event) => {
    const at = pixelOf(event, plot);
    if (press?.id !== event.pointerId || !event.buttons) {
      if (event.pointerType !== 'touch') gestures.hover?.(at, reachOf(event));
    } else if (press.last || distance(at, press.from) > reachOf(event) / 6) {
      press.last = at;
      press.drag?.(at, false);
    }
  };

  plot.onpointerup = plot.onpointercancel = (event) => {
    if (press?.id !== event.pointerId) return;
    const { from, last, drag } = press;
    letGo();
    if (!last && event.type === 'pointerup') gestures.click?.(from, !!drag);
  };

  plot.onpointerleave = (event) => gestures.hover?.(undefined, reachOf(event));

  // Unlike `touch-action`, this can depend on what lies under the finger.
  plot.addEventListener('touchstart', (event) => press?.drag && event.preventDefault(), {
    passive: false,
  });
  return letGo;
}

const arrows: Partial<Record<string, Pixel>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** The steps right and up that an arrow key asks for: one, or ten with Shift. */
export function arrowSteps(event: KeyboardEvent): [right: number, up: number] | undefined {
  const arrow = arrows[event.key];
  if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const size = event.shiftKey ? 10 : 1;
  return [arrow[0] * size, arrow[1] * size];
}
