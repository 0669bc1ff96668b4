import { html, type TemplateResult } from 'lit';
import type { Activity } from '../../activity/format.js';
import { download } from '../../../../components/data/download.js';
import { button, errorText } from '../form/controls.js';
import { explain } from '../errors.js';
import { hostingWarning } from './hosting.js';
import { blockName } from '../form/outline.js';
import { drawn, type LivePreview } from '../preview/preview.js';
import { classDoubts } from '../homework/class-check.js';
import { questionDoubts } from './question-check.js';
import { routes, type Product, type Route } from './routes.js';
import { stepsFault } from '../state/steps.js';
import type { Store } from '../state/store.js';
import { taskFault } from '../state/tasks.js';

/** What a route last made. It is shown only until the next edit, so stale code is never copied. */
interface Outcome {
  edition: number;
  product?: Product;
  status?: string;
  /** Why nothing was made. */
  error?: string;
  /** Questions that seem unfit to set. The teacher may overrule these. */
  doubts?: string[];
}

export function save(file: Blob, { title }: Activity, extension: string): string {
  const stem = title
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.slice(0, 8)
    .join('-')
    .slice(0, 60);
  const name = `${stem ?? 'figure'}.${extension}`;
  void download(file, name);
  return name;
}

export class ExportPanel {
  readonly #outcomes = new Map<Route, Outcome>();

  constructor(
    private readonly store: Store,
    private readonly preview: LivePreview,
    /** Brings the preview up to date. */
    private readonly flush: () => void,
  ) {}

  render(): TemplateResult[] {
    return routes.map((route) => this.#renderRoute(route));
  }

  #renderRoute(route: Route): TemplateResult {
    const last = this.#outcomes.get(route);
    const outcome = last?.edition === this.store.edition ? last : undefined;
    return html`<div class="route" role="group" aria-label=${route.title}>
      <div>
        <h3>${route.title}</h3>
        <p>${route.use}</p>
      </div>
      <div>${button(route.action, () => this.#make(route))}</div>
      <div class="stack outcome">
        ${errorText(outcome?.error)} ${outcome?.doubts?.map((doubt) => errorText(doubt))}
        ${outcome && this.#renderCode(route, outcome)}
        <p class="hint" role="status">${outcome?.status}</p>
      </div>
    </div>`;
  }

  #renderCode(route: Route, outcome: Outcome): unknown {
    const { product } = outcome;
    if (!product || 'file' in product) return '';
    const copy = async (text: string) => {
      try {
        await navigator.clipboard.writeText(text);
        outcome.status = 'Copied.';
      } catch {
        outcome.status = 'The browser would not copy it: select the code and copy it yourself.';
      }
      this.store.redraw();
    };
    const { code, link, warning } = product;
    return html`${errorText(route.hosted && hostingWarning(location))} ${errorText(warning)}
      <textarea
        readonly
        rows="5"
        aria-label="${code ? 'Code' : 'Link'} to paste"
        .value=${code ?? link!}
      ></textarea>
      <div class="row">
        ${code && button('Copy the code', () => copy(code), { look: 'primary' })}
        ${
          link &&
          html`${button('Copy the link', () => copy(link), code ? {} : { look: 'primary' })}
            <a href=${link} target="_blank" rel="noopener">Open it in a new tab</a>`
        }
      </div>`;
  }

  /** A student must never be handed an error, or a question that cannot be answered. */
  async #check(): Promise<void> {
    const { activity } = this.store;
    this.flush();
    await drawn(this.preview.sheet);
    const faults = activity.blocks.map((block) => ({
      block,
      message: block.type === 'task' ? taskFault(activity, block) : stepsFault(block),
    }));
    const fault = faults.find(({ message }) => message) ?? this.preview.failure;
    if (fault)
      throw new Error(`${blockName(activity.blocks, fault.block)} is not ready. ${fault.message}`);
    if (!activity.blocks.length)
      throw new Error('There is nothing to take away yet: add a figure.');
  }

  async #make(route: Route): Promise<void> {
    const { store } = this;
    const last = this.#outcomes.get(route);
    const wasWarned = last?.edition === store.edition && !!last.doubts?.length;
    const outcome: Outcome = { edition: store.edition, status: 'Working…' };
    this.#outcomes.set(route, outcome);
    store.redraw();
    try {
      const activity = structuredClone(store.activity);
      await this.#check();
      outcome.doubts = await (activity.homework
        ? classDoubts(activity)
        : questionDoubts(activity, this.preview.sheet));
      if (outcome.doubts.length && !wasWarned) {
        outcome.status = 'Nothing was made. Press the button again to take it as it is.';
        return store.redraw();
      }
      const product = (outcome.product = await route.make(activity, this.preview.sheet));
      outcome.status =
        'file' in product
          ? `Saved as ${save(product.file, activity, product.extension)}.`
          : `The ${product.code ? 'code' : 'link'} is ready.`;
    } catch (thrown) {
      outcome.status = '';
      outcome.error = explain(thrown);
    }
    store.redraw();
  }
}
