import { isPrinting, windowOf } from '../element/page.js';
import { cancelDraw, requestDraw } from '../plot/frames.js';
import { membersOf } from '../scene/links.js';
import { Memo } from '../scene/memo.js';
import { backgroundOf, roomFor, windowHeight, windowMargin } from './room.js';

/** The share of the window that a figure takes above its scrolling steps. */
const shareAbove = 0.7;
/** Where it needs more than this, the steps pass over it. */
const mostAbove = 0.8;
/** A caption that takes more than this share scrolls away, and leaves the room to the plots. */
const mostCaption = 0.1;

/** Keeps a figure within its slide or, beside scrolling steps, within the window. */
export class Sizing {
  /** Whether it is in a frame that grows with its content, which scrolling steps would grow for ever. */
  isWindowEndless = false;
  #resizes?: ResizeObserver;
  #listening?: AbortController;
  readonly #tallest = new Memo<{ height: number }>();
  #observed = new Set<Element>();
  /** The box inside each element whose height is held, and its width at the time. */
  readonly #held = new Map<HTMLElement, number>();

  constructor(private readonly host: HTMLElement & { invalidate(): void }) {}

  readonly request = (): void => requestDraw(this);

  onFrame(): void {
    this.measure();
  }

  /** Before a step: each element keeps its height, and its plot makes room for a notice that comes. */
  hold(): void {
    if (this.host.shadowRoot!.querySelector('[data-fitted]')) return;
    const boxes = membersOf(this.host)
      .flatMap(({ shadowRoot }) => shadowRoot?.querySelector<HTMLElement>('.figure') ?? [])
      .filter((box) => !this.#held.has(box) && box.offsetWidth)
      .map((box) => [box, box.offsetWidth, getComputedStyle(box).height] as const);
    for (const [box, width, height] of boxes) {
      this.#held.set(box, width);
      setLeast(box, height);
      this.#watch(box);
    }
  }

  #release(isDue: (box: HTMLElement, width: number) => unknown = () => true): void {
    for (const [box, width] of this.#held)
      if (isDue(box, width) && this.#held.delete(box)) setLeast(box, '');
  }

  measure(): void {
    const { host } = this;
    // Paper has no window to fit, so the figure keeps the height that it had.
    if (isPrinting(host)) return;
    const frame = host.shadowRoot!.querySelector<HTMLElement>('.frame')!;
    const stage = frame.querySelector<HTMLElement>('.stage')!;
    const [fits, scrolls] = ['.fit', '.scroll'].map((mode) => frame.matches(mode));
    if (!fits) setRoom(frame);
    if (!scrolls) setRoom(stage);
    this.#release((box, width) => fits || box.offsetWidth !== width);
    if (!host.isConnected || !(fits || scrolls || this.#held.size)) return this.stop();
    this.#watch(host, stage, host.parentElement);
    if (!host.offsetWidth) return;
    if (fits) this.#fit(frame);
    else if (scrolls) this.#pin(frame, stage);
  }

  stop(): void {
    cancelDraw(this);
    this.#resizes?.disconnect();
    this.#listening?.abort();
    this.#observed.clear();
    this.#resizes = undefined;
  }

  #fit(frame: HTMLElement): void {
    const { host } = this;
    const { height, box } = roomFor(host, frame);
    this.#watch(box);
    if (frame.style.height === `${height}px`) return;
    setRoom(frame, height);
    // A deck centres its slide by the height that it had, until the window is resized.
    if (host.closest('.reveal')) windowOf(host).dispatchEvent(new Event('resize'));
  }

  #pin(frame: HTMLElement, stage: HTMLElement): void {
    const whole = windowHeight(frame);
    const view = windowOf(this.host);
    if (view.parent !== view && whole > view.screen.height) {
      this.isWindowEndless = true;
      return this.host.invalidate();
    }
    const isBeside = stage.offsetWidth < frame.offsetWidth;
    const words = frame.querySelector<HTMLElement>('.caption')?.offsetHeight;
    const isCaptioned = isBeside || words! <= whole * mostCaption;
    frame.toggleAttribute('data-captioned', isCaptioned);
    const caption = isCaptioned ? stage.parentElement!.offsetHeight - stage.offsetHeight : 0;
    const room = Math.round(isBeside ? whole - 2 * windowMargin : whole * shareAbove) - caption;
    // The page must keep its length meanwhile, or the browser would scroll.
    frame.style.height = `${frame.offsetHeight}px`;
    setRoom(stage);
    // A stage that changed its height would move the steps, and so change the step back.
    const swaps = !isBeside && this.host.querySelector('[set*=".hidden"]');
    const tallest = this.#tallest.get([frame.offsetWidth, whole], () => ({ height: 0 }));
    tallest.height = Math.min(Math.max(tallest.height, swaps ? room : stage.offsetHeight), room);
    if (stage.offsetHeight !== tallest.height) {
      this.#release();
      setRoom(stage, tallest.height);
    }
    frame.style.height = '';
    const height = stage.offsetHeight + caption;
    frame.style.setProperty('--stage', `${height}px`);
    frame.style.setProperty('--window', `${whole}px`);
    frame.style.setProperty('--behind', backgroundOf(this.host));
    frame.toggleAttribute('data-over', !isBeside && height > whole * mostAbove);
  }

  #watch(...boxes: (Element | null | undefined)[]): void {
    const view = windowOf(this.host);
    if (!this.#resizes) {
      this.#resizes = new view.ResizeObserver(this.request);
      this.#listening = new AbortController();
      const { signal } = this.#listening;
      view.addEventListener('resize', this.request, { signal });
      // A table that the reader opens or closes brings its own room.
      const toggles = (event: Event) =>
        event.composedPath().some((node) => (node as Element).matches?.('.values'));
      this.host.addEventListener('click', (event) => toggles(event) && this.#release(), { signal });
    }
    // To observe a box again would report it again, and the frames would never end.
    for (const box of boxes) {
      if (box && !this.#observed.has(box)) this.#resizes.observe(box);
      if (box) this.#observed.add(box);
    }
  }
}

function setLeast(box: HTMLElement, height: string): void {
  box.toggleAttribute('data-held', !!height);
  box.style.minHeight = height;
}

/** Gives a box a height, which its plots then share, or with none lets them have their own. */
function setRoom(box: HTMLElement, height?: number): void {
  const length = height === undefined ? '' : `${height}px`;
  box.toggleAttribute('data-fitted', !!length);
  box.style.height = length;
  box.style.setProperty('--room', length);
}
