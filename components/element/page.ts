import { invalidateAll, members, type Member } from '../scene/members.js';
import { hurry } from '../scene/work.js';

/** What the page's watchers need of a figure. */
export interface Watched extends Member {
  onScreen: boolean;
  /** Draws at once with fresh measurements, even off screen. */
  drawForPrint(): void;
}

/** A figure is drawn a little before it scrolls into view. */
const margin = 200;
const printLimitMs = 3000;

let watchers: { visibility: IntersectionObserver; stop(): void } | undefined;

export function isOnScreen(element: Element): boolean {
  const { top, bottom, width } = element.getBoundingClientRect();
  return width > 0 && bottom > -margin && top < innerHeight + margin;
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

function startWatching(): NonNullable<typeof watchers> {
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener('beforeprint', drawForPrint, { signal });
  matchMedia('print').addEventListener('change', drawForPrint, { signal });
  document.addEventListener('readystatechange', invalidateAll, { signal });

  // Zooming changes the pixel ratio, which no observer reports.
  const watchRatio = () =>
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
      'change',
      () => {
        invalidateAll();
        watchRatio();
      },
      { signal, once: true },
    );
  watchRatio();

  const language = new MutationObserver(invalidateAll);
  language.observe(document, { subtree: true, attributeFilter: ['lang'] });

  const visibility = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        const figure = target as Watched;
        if (figure.onScreen === isIntersecting) continue;
        figure.onScreen = isIntersecting;
        // The whole scene hears of it, since a player waits while nobody can see its run.
        if (isIntersecting) figure.scene.changed();
      }
    },
    { rootMargin: `${margin}px` },
  );

  return {
    visibility,
    stop() {
      listening.abort();
      language.disconnect();
    },
  };
}

/** One set of watchers serves the page, from the first figure's arrival until the last one leaves. */
export function join(figure: Watched): void {
  members.add(figure);
  (watchers ??= startWatching()).visibility.observe(figure);
  invalidateAll();
}

export function leave(figure: Watched): void {
  members.delete(figure);
  watchers?.visibility.unobserve(figure);
  figure.onScreen = false;
  invalidateAll();
  if (members.size) return;
  watchers?.stop();
  watchers = undefined;
}
