// What moves a figure from step to step, beside its buttons. Each returns a function that stops it.
import { isPrinting, windowOf } from '../element/page.js';
import { animate, prefersStillness, requestDraw } from '../plot/frames.js';
import { scrollerOf, windowHeight } from './room.js';

export type Driver = (
  host: HTMLElement,
  steps: readonly HTMLElement[],
  go: (step: number) => void,
) => () => void;

/** A page key leaves this share of a step's room above the line at which the step comes on show. */
const restingShare = 0.3;

/** 1 for a key that scrolls a page down, and −1 for up. */
function pagesBy(event: KeyboardEvent): number {
  const { key, shiftKey, altKey, ctrlKey, metaKey, defaultPrevented } = event;
  const target = event.composedPath()[0] as HTMLElement;
  if (defaultPrevented || altKey || ctrlKey || metaKey || target.isContentEditable) return 0;
  if (target.matches('input, textarea, select')) return 0;
  // Space presses whatever has the focus.
  if (key === ' ') return target.localName === 'body' ? (shiftKey ? -1 : 1) : 0;
  return shiftKey ? 0 : +(key === 'PageDown') - +(key === 'PageUp');
}

/** The step is the last whose text has come up to where the eye rests, or the one with the focus. */
export const followScroll: Driver = (host, steps, go) => {
  const listening = new AbortController();
  const { signal } = listening;
  let [last, isNear] = [0, false];
  const part = (name: string) => host.shadowRoot!.querySelector<HTMLElement>(name)!;
  /** The box that stays in view, and how far below its top the eye rests. */
  const pin = () => {
    const [frame, stage] = [part('.frame'), part('.stage')];
    const box = frame.hasAttribute('data-captioned') ? part('.pinned') : stage;
    const { top, height } = box.getBoundingClientRect();
    const isAbove = stage.offsetWidth >= frame.offsetWidth && !frame.hasAttribute('data-over');
    const below = windowHeight(host) - height;
    const eye = isAbove ? height + 0.6 * Math.max(below, 0) : 0.65 * stage.offsetHeight;
    return { box, top, eye, isInView: top > -1 && top < below + 1 };
  };
  /** A page is longer than a step, so a page key stops at the step that it would pass. */
  const turnPage = (event: KeyboardEvent) => {
    const way = isNear && pagesBy(event);
    if (!way) return;
    const scroller = scrollerOf(host);
    const focused = scrollerOf(event.composedPath()[0] as Element);
    if (focused && focused !== scroller) return;
    const { box, eye, isInView } = pin();
    const pinnedAt = parseFloat(getComputedStyle(box).top);
    const line = (scroller?.getBoundingClientRect().top ?? 0) + pinnedAt + eye;
    const distances = steps
      .filter((_, place) => place !== last || !isInView)
      .map((step) => step.getBoundingClientRect())
      .map(({ top, height }) => {
        const past = restingShare * Math.min(height, windowHeight(host));
        return way * (top - line + past);
      });
    const nearest = Math.min(...distances.filter((distance) => distance > 1));
    if (nearest > windowHeight(host) + 1) return;
    event.preventDefault();
    const behavior = prefersStillness() ? 'auto' : 'smooth';
    (scroller ?? view).scrollBy({ top: way * nearest, behavior });
  };
  const read = () => {
    if (signal.aborted || isPrinting(host) || !part('.frame').offsetWidth) return false;
    const { top, eye } = pin();
    const line = top + eye;
    const passed = steps.slice(1).filter((step) => step.getBoundingClientRect().top < line).length;
    // The step lands after this frame's drawing, and is drawn in the next: the two would overrun one.
    if (passed !== last) requestDraw({ onFrame: () => signal.aborted || go(passed) });
    last = passed;
    return false;
  };
  const view = windowOf(host);
  const nearness = new view.IntersectionObserver((entries) => {
    isNear = entries.at(-1)!.isIntersecting;
    // A jump may carry the page right past it.
    animate(read);
  });
  // A new window gives the steps new heights.
  const resizes = new view.ResizeObserver(() => animate(read));
  for (const observer of [nearness, resizes]) observer.observe(host);
  // A shadow root's scrolling is not heard outside it.
  for (const scope of new Set([view, host.getRootNode()]))
    scope.addEventListener('scroll', () => isNear && animate(read), { signal, capture: true });
  view.addEventListener('keydown', turnPage, { signal });
  steps.forEach((step, place) => step.addEventListener('focusin', () => go(place), { signal }));
  return () => {
    listening.abort();
    for (const observer of [nearness, resizes]) observer.disconnect();
  };
};

/** Each step but the first is one of reveal.js's fragments, so the deck's own keys, links and remotes work. */
export const followDeck: Driver = (_host, [, ...later], go) => {
  // `custom` keeps the deck from fading them, which the figure does.
  const marks = ['fragment', 'custom'];
  let last = 0;
  const read = () => {
    const shown = later.map((step) => step.classList.contains('visible')).lastIndexOf(true) + 1;
    if (shown !== last) go((last = shown));
  };
  const classes = new MutationObserver(read);
  for (const step of later) {
    step.classList.add(...marks);
    classes.observe(step, { attributeFilter: ['class'] });
  }
  queueMicrotask(read);
  return () => {
    classes.disconnect();
    for (const step of later) step.classList.remove(...marks);
  };
};
