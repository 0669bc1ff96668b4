// What moves a figure from step to step, beside its buttons. Each returns a function that stops it.
import { windowOf } from '../element/page.js';
import { animate, requestDraw } from '../plot/frames.js';
import { windowHeight } from './room.js';

export type Driver = (
  host: HTMLElement,
  steps: readonly HTMLElement[],
  go: (step: number) => void,
) => () => void;

/** The step is the last whose text has come up to where the eye rests, or the one with the focus. */
export const followScroll: Driver = (host, steps, go) => {
  const listening = new AbortController();
  const { signal } = listening;
  let [last, isNear] = [0, false];
  const read = () => {
    const frame = host.shadowRoot!.querySelector<HTMLElement>('.frame')!;
    if (signal.aborted || !frame.offsetWidth) return false;
    const stage = frame.querySelector<HTMLElement>('.stage')!;
    const { top, bottom } = stage.getBoundingClientRect();
    const isAbove = stage.offsetWidth >= frame.offsetWidth && !frame.hasAttribute('data-over');
    const below = Math.max(windowHeight(host) - stage.offsetHeight, 0);
    const line = isAbove ? bottom + 0.6 * below : top + 0.65 * (bottom - top);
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
  nearness.observe(host);
  // A shadow root's scrolling is not heard outside it.
  for (const scope of new Set([view, host.getRootNode()]))
    scope.addEventListener('scroll', () => isNear && animate(read), { signal, capture: true });
  steps.forEach((step, place) => step.addEventListener('focusin', () => go(place), { signal }));
  return () => {
    listening.abort();
    nearness.disconnect();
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
