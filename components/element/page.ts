import { animate } from '../plot/frames.js';
import { invalidateAll } from '../scene/links.js';
import { members, type Member } from '../scene/scene.js';
import { hurry } from '../scene/work.js';

/** What the page's watchers need of a figure. */
export interface Watched extends Member {
  onScreen: boolean;
  readonly viewport?: { readScale(): boolean };
  /** Draws at once with fresh measurements, even off screen. */
  drawForPrint(): void;
  rereadColors(): void;
}

/** A figure is drawn a little before it scrolls into view. */
const margin = 200;
/** The print dialog waits for this, and much longer would look like a frozen page. */
const printLimitMs = 3000;

const watchersByDocument = new Map<Document, ReturnType<typeof startWatching>>();

/** The window that an element is shown in, which need not be the one that ran the script. */
export const windowOf = (element: Element): typeof window =>
  element.ownerDocument.defaultView ?? window;

/** Whether its page is laid out for paper just now. */
export const isPrinting = (element: Element): boolean =>
  windowOf(element).matchMedia('print').matches;

/** The next element up, through slots and shadow roots too. */
export const parentOf = (element: Element): Element | undefined =>
  element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;

export function isOnScreen(element: Element): boolean {
  const { top, bottom, width } = element.getBoundingClientRect();
  return width > 0 && bottom > -margin && top < windowOf(element).innerHeight + margin;
}

/** The nearest `lang`, through shadow roots too. */
export function langOf(element: Element): string {
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return element.closest('[lang]')?.getAttribute('lang') ?? (host ? langOf(host) : 'en');
}

/** Paper gets no later frame, so long work is done now; past the limit, its draft is printed. */
function drawForPrint(event: Event): void {
  const isOver = (event as MediaQueryListEvent).matches === false;
  const deadline = isOver ? 0 : performance.now() + printLimitMs;
  do for (const member of members) (member as Watched).drawForPrint();
  while (hurry(deadline));
}

function readScales(): boolean {
  for (const figure of members as Set<Watched>)
    if (figure.onScreen && figure.viewport?.readScale()) figure.invalidate();
  return false;
}

function startWatching(view: typeof window) {
  const { document } = view;
  const listening = new AbortController();
  const { signal } = listening;
  view.addEventListener('beforeprint', drawForPrint, { signal });
  view.matchMedia('print').addEventListener('change', drawForPrint, { signal });
  if (document.readyState === 'loading')
    document.addEventListener('readystatechange', invalidateAll, { signal, once: true });

  // No observer reports a transform, such as a slide's, so it is read after whatever may change one.
  const mayHaveScaled = () => animate(readScales);
  for (const type of ['resize', 'transitionend', 'animationend'])
    view.addEventListener(type, mayHaveScaled, { signal, capture: true });
  const ancestors = new MutationObserver(mayHaveScaled);

  // Zooming changes the pixel ratio, which no observer reports.
  const watchRatio = (changed?: Event) => {
    if (changed) invalidateAll();
    const ratio = view.matchMedia(`(resolution: ${view.devicePixelRatio}dppx)`);
    ratio.addEventListener('change', watchRatio, { signal, once: true });
  };
  watchRatio();

  const language = new MutationObserver(invalidateAll);
  language.observe(document, { subtree: true, attributeFilter: ['lang'] });

  const visibility = new view.IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        const figure = target as Watched;
        if (figure.onScreen === isIntersecting) continue;
        figure.onScreen = isIntersecting;
        // The whole scene hears of it, since a player waits while nobody can see its run.
        if (isIntersecting) figure.scene.changed();
        if (isIntersecting) figure.rereadColors();
      }
      mayHaveScaled();
    },
    { rootMargin: `${margin}px` },
  );

  signal.onabort = () => [language, ancestors].forEach((observer) => observer.disconnect());
  return { figures: new Set<Watched>(), visibility, ancestors, listening };
}

/** One set of watchers serves a document, from the first figure's arrival until the last one leaves. */
export function join(figure: Watched): void {
  const { ownerDocument } = figure;
  const watchers = watchersByDocument.get(ownerDocument) ?? startWatching(windowOf(figure));
  watchersByDocument.set(ownerDocument, watchers);
  members.add(figure);
  watchers.figures.add(figure);
  watchers.visibility.observe(figure);
  for (let at: Element | undefined = figure; at; at = parentOf(at))
    watchers.ancestors.observe(at, { attributeFilter: ['style', 'class'] });
  invalidateAll();
}

export function leave(figure: Watched): void {
  members.delete(figure);
  figure.onScreen = false;
  invalidateAll();
  // By now it may belong to another document than the one that it left.
  for (const [left, watchers] of watchersByDocument) {
    if (!watchers.figures.delete(figure)) continue;
    watchers.visibility.unobserve(figure);
    if (watchers.figures.size) continue;
    watchers.listening.abort();
    watchersByDocument.delete(left);
  }
}
