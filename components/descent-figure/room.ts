// How much height a figure has. CSS cannot tell, since a slide is as tall as what is on it.
import { parentOf } from '../element/page.js';

/** Taller than any screen, so that whatever can grow with the frame does. */
const tall = 10_000;
/** Pixels kept free above and below a figure that takes a window to itself. */
export const windowMargin = 16;

export const windowHeight = ({ ownerDocument: document }: Element): number =>
  (document.compatMode === 'BackCompat' ? document.body : document.documentElement).clientHeight;

/** The height that a box would need for its content, of which `inner` is the part that overflows. */
function filledIn(box: HTMLElement, inner: HTMLElement): number {
  // A slide lies on its deck, beside the others and wherever the deck has centred it.
  if (getComputedStyle(inner).position === 'absolute') return inner.offsetHeight;
  // Browsers differ on whether `scrollHeight` has the padding.
  const content = box.ownerDocument.createRange();
  content.selectNodeContents(box);
  const { top } = box.getBoundingClientRect();
  const zoom = inner.getBoundingClientRect().height / inner.offsetHeight;
  const reach =
    (content.getBoundingClientRect().bottom - top) / zoom + box.scrollTop - box.clientTop;
  const margin = getComputedStyle(box.lastElementChild ?? inner).marginBottom;
  return Math.round(reach + parseFloat(margin) + parseFloat(getComputedStyle(box).paddingBottom));
}

/**
 * The height at which a figure's `frame` just fills the nearest box of a given height, with
 * whatever else is in that box. Where there is none, that is the window.
 */
export function roomFor(host: HTMLElement, frame: HTMLElement): { height: number; box?: Element } {
  const chain: HTMLElement[] = [];
  for (let at: Element | undefined = host; at; at = parentOf(at))
    if ((at as HTMLElement).offsetHeight || at === host) chain.push(at as HTMLElement);
  const before = frame.style.height;
  const [taller, heights] = [2 * tall, tall].map((height) => {
    frame.style.height = `${height}px`;
    return chain.map((box) => box.offsetHeight);
  });
  const place = heights.findIndex((height, i) => height === taller[i]);
  const box = chain[place] as HTMLElement | undefined;
  const whole = box?.clientHeight ?? windowHeight(host);
  const filled =
    box && place
      ? filledIn(box, chain[place - 1])
      : host.ownerDocument.documentElement.scrollHeight;
  const height = frame.offsetHeight - (place ? filled - whole : 0);
  frame.style.height = before;
  // Amid a long text, nothing is left over.
  return { height: height > whole / 3 ? height : whole - 2 * windowMargin, box };
}

/** The box that scrolls an element up and down, unless that is the window. */
export function scrollerOf(element?: Element): Element | undefined {
  for (let at = element; at && at !== at.ownerDocument.documentElement; at = parentOf(at)) {
    const scrolls = /auto|scroll/.test(getComputedStyle(at).overflowY);
    if (scrolls && at.scrollHeight > at.clientHeight && at !== at.ownerDocument.body) return at;
  }
}

/** The colour behind an element, for a part that must cover the text that scrolls under it. */
export function backgroundOf(element: Element): string {
  for (let at: Element | undefined = element; at; at = parentOf(at)) {
    const { backgroundColor } = getComputedStyle(at);
    if (!/^rgba|\//.test(backgroundColor)) return backgroundColor;
  }
  return 'Canvas';
}
