import { distance, type Pixel } from './plane.js';
import { fingerMoves, fingerReach, handleRadius, heading, TouchIntent } from './touch.js';
import { pixelOf } from './transform.js';

/** Follows a drag. It is called once more with `done` on release, but never for a mere click. */
export type Drag = (at: Pixel, done: boolean) => void;

export interface Gestures {
  /** What a press here takes hold of, within `reach` pixels. A finger that scrolls is not offered. */
  grab?(at: Pixel, reach: number, event: PointerEvent): Drag | undefined;
  /** A press and release that did not move; `held` says whether it was on something to drag. */
  click?(at: Pixel, held: boolean): void;
  /** The mouse moved with no button down, or left. Returns whether it is over something to drag. */
  hover?(at: Pixel | undefined, reach: number): boolean;
  /** Called once with the plot, for any other events. */
  listen?(plot: HTMLElement): void;
}

/** A mouse may slip this many pixels during a click. */
const clickSlop = 2;

const reachOf = (event: PointerEvent): number =>
  event.pointerType === 'touch' ? fingerReach : handleRadius;

interface Press {
  down: PointerEvent;
  from: Pixel;
  /** Where it is, once it has moved. */
  last?: Pixel;
  drag?: Drag;
  intent?: TouchIntent;
}

/**
 * Turns a plot's pointer events into drags and clicks, and leaves a swipe to scroll the page.
 * Returns a function that ends a drag where it is, for when the plot goes away under the pointer.
 */
export function listenForGestures(plot: HTMLElement, gestures: Gestures): () => void {
  let press: Press | undefined;
  /** Whether the latest press took hold of something. */
  let held = false;

  const grab = (current: Press) => {
    current.drag = gestures.grab?.(current.from, reachOf(current.down), current.down);
    held = !!current.drag;
    if (current.last) current.drag?.(current.last, false);
  };

  const hover = (event: PointerEvent, at?: Pixel) =>
    plot.toggleAttribute('data-grab', !!gestures.hover?.(at, reachOf(event)));

  const letGo = () => {
    const { last, drag, intent } = press ?? {};
    press = undefined;
    intent?.settle('scroll');
    if (last) drag?.(last, true);
  };

  gestures.listen?.(plot);

  plot.onpointerdown = (down) => {
    // A second finger makes a pinch of a touch that holds nothing yet.
    if (!down.isPrimary && !press?.drag) letGo();
    if (down.button || !down.isPrimary) return;
    letGo();
    held = false;
    const current: Press = (press = { down, from: pixelOf(down, plot) });
    if (down.pointerType === 'mouse') grab(current);
    else current.intent = new TouchIntent(down, plot, () => grab(current));
    if (!held && !current.intent) return;
    // Keeps the focus where `grab` put it, and the page's text unselected.
    if (held) down.preventDefault();
    plot.setPointerCapture(down.pointerId);
  };

  plot.onpointermove = (event) => {
    const at = pixelOf(event, plot);
    if (press?.down.pointerId !== event.pointerId || !event.buttons) {
      if (event.pointerType !== 'touch') hover(event, at);
    } else if (press.intent && !press.drag) {
      const { intent } = press;
      if (intent.state !== 'still' || heading(press.down, event)) press.last = at;
      intent.move(event);
    } else if (press.last || distance(at, press.from) > clickSlop) {
      press.last = at;
      press.drag?.(at, false);
    }
  };

  plot.onpointerup = plot.onpointercancel = (event) => {
    if (press?.down.pointerId !== event.pointerId) return;
    const { from, last, intent } = press;
    const lifted = event.type === 'pointerup';
    if (lifted && (intent?.state === 'still' || intent?.state === 'unsure')) intent.settle('drag');
    letGo();
    if (lifted && !last) gestures.click?.(from, held);
  };

  plot.onpointerleave = (event) => hover(event);

  // A finger that lands while the page still glides is stopping it.
  plot.addEventListener('touchstart', (event) => event.cancelable || letGo(), { passive: false });
  // Unlike `touch-action`, this can depend on what lies under the finger and on how it moves.
  for (const type of fingerMoves) {
    const claim = (event: Event) => {
      if (!press?.intent || !(press.drag || press.intent.state === 'unsure')) return;
      if (event.cancelable) event.preventDefault();
      event.stopPropagation();
    };
    plot.addEventListener(type, claim, { passive: false });
  }
  // The mouse events that follow a tap would take the focus from the handle.
  plot.addEventListener('touchend', (event) => held && event.cancelable && event.preventDefault());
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
