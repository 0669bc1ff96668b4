// The entry for a static host. It fetches an element's code once its tag is in the page.
import { define } from './element/define.js';
import type { Engine, EngineOptions } from './engine/types.js';
import type { Messages } from './text/en.js';
import { loadingText } from './text/en/loading.js';
import { fill } from './text/template.js';
import { warmUpNumbers } from './text/warm-up.js';

/** In the order of definition, in which a figure comes before what it lays out. */
const elements: Record<string, () => Promise<CustomElementConstructor>> = {
  'descent-step': async () => (await import('./descent-figure/descent-step.js')).DescentStep,
  'descent-figure': async () => (await import('./descent-figure/descent-figure.js')).DescentFigure,
  'descent-note': async () => (await import('./descent-note/descent-note.js')).DescentNote,
  'descent-curve': async () => (await import('./descent-curve/descent-curve.js')).DescentCurve,
  'descent-player': async () => (await import('./descent-player/descent-player.js')).DescentPlayer,
  'descent-task': async () => (await import('./descent-task/descent-task.js')).DescentTask,
  'descent-value': async () => (await import('./descent-value/descent-value.js')).DescentValue,
  'fit-line': async () => (await import('./fit-line/fit-line.js')).FitLine,
  'loss-surface': async () => (await import('./loss-surface/loss-surface.js')).LossSurface,
};
const tags = Object.keys(elements);

const translations: [lang: string, messages: Partial<Messages>][] = [];
let shared: typeof import('./element/shared.js') | undefined;

/** Stands in for an element whose code did not come, and says so. */
const unavailable = (cause: unknown) =>
  class extends HTMLElement {
    readonly ready = Promise.resolve();

    connectedCallback(): void {
      if (this.shadowRoot) return;
      const code = 'code-unavailable';
      const own = `${this.closest('[lang]')?.getAttribute('lang')}-`.toLowerCase();
      const said = translations.filter(([lang]) => own.startsWith(`${lang.toLowerCase()}-`));
      const text = Object.assign({}, loadingText, ...said.map(([, messages]) => messages))[code];
      const message = fill(text, { cause: String(cause) });
      const alert = Object.assign(document.createElement('p'), { part: 'error' });
      alert.setAttribute('role', 'alert');
      alert.append(message);
      this.attachShadow({ mode: 'open' }).append(alert, document.createElement('slot'));
      const event = { detail: { code, message }, bubbles: true, composed: true };
      this.dispatchEvent(new CustomEvent('problem-error', event));
    }
  };

/** While code is on its way, the kernels compile and the browser reads its number formats. */
function warmUp(): void {
  // An element that needs them reports any failure.
  import('./engine/core/load.js').then(({ loadCore }) => loadCore()).catch(() => {});
  warmUpNumbers();
}

/** Tags that came together are defined together, so that each finds those that it is linked to. */
async function defineTagsIn(root: ParentNode): Promise<void> {
  const wanted = tags.filter((tag) => !customElements.get(tag) && root.querySelector(tag));
  if (!wanted.length) return;
  const arrivals = Promise.all([
    // If this fails, so does each element.
    import('./element/shared.js').catch(() => undefined),
    ...wanted.map((tag) => elements[tag]().catch(unavailable)),
  ]);
  warmUp();
  const [module, ...classes] = await arrivals;
  if (!shared) for (const translation of translations) module?.addLanguage(...translation);
  shared = module;
  shared?.expectTags(tags);
  wanted.forEach((tag, place) => define(tag, classes[place]));
}

/**
 * Defines the elements that are in a document or a shadow root, now and later. Resolves once those
 * that are there now are defined. The page's own document is watched from the start.
 */
export function discover(root: ParentNode = document): Promise<void> {
  observer.observe(root, { childList: true, subtree: true });
  return defineTagsIn(root);
}

/** Adds or amends a language. Elements under a matching `lang` use it at once. */
export function addLanguage(lang: string, messages: Partial<Messages>): void {
  translations.push([lang, messages]);
  shared?.addLanguage(lang, messages);
}

/** Fetches and loads the whole numerical core. */
export const createEngine = async (options?: EngineOptions): Promise<Engine> =>
  (await import('./engine/index.js')).createEngine(options);

const observer = new MutationObserver((changes) => {
  const grown = changes.filter(({ addedNodes }) =>
    [...addedNodes].some((node) => 'tagName' in node),
  );
  for (const root of new Set(grown.map(({ target }) => target.getRootNode())))
    void defineTagsIn(root as ParentNode);
});

// The translations are classic scripts, which look for this.
globalThis.DescentElements ??= { addLanguage } as typeof DescentElements;
void discover();
