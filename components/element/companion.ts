import { html, type TemplateResult } from 'lit';
import { emit } from '../scene/events.js';
import { asFailure } from '../scene/failure.js';
import { linkWatchers } from '../scene/links.js';
import { Settings, type Schema } from '../scene/settings.js';
import { localeFor, type Locale } from '../text/locale.js';
import { isEarly } from './arrivals.js';
import { langOf } from './page.js';
import { SchemaElement } from './schema-element.js';

/**
 * An element that works with figures, and has no problem of its own.
 *
 * @fires {CustomEvent<{ code: string, message: string }>} problem-error - One of its attributes is wrong.
 */
export abstract class Companion<Own extends Schema> extends SchemaElement {
  /** @internal */
  readonly settings: Settings<Own>;
  /** Whether it last found all that it names. @internal */
  isLinked = false;
  /** What is wrong with its attributes, in the reader's language. */
  protected failure?: string;

  constructor() {
    super();
    this.settings = new Settings(new.target.schema as Own);
  }

  /** @internal */
  get locale(): Locale {
    return localeFor(langOf(this));
  }

  /** @internal */
  invalidate(): void {
    this.requestUpdate();
  }

  /** Draws it without waiting, so that it changes together with its figure. @internal */
  refresh(): void {
    this.requestUpdate();
    this.performUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    linkWatchers.add(this);
    this.invalidate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    linkWatchers.delete(this);
    this.invalidate();
  }

  /** Works out what it shows. It throws if an attribute is wrong. */
  protected compute?(): void;

  protected override willUpdate(): void {
    const before = this.failure;
    this.isLinked = false;
    try {
      this.compute?.();
      if (this.settings.error) throw this.settings.error;
      this.failure = undefined;
      this.isLinked = true;
    } catch (thrown) {
      const error = asFailure(thrown);
      if (isEarly(this)) return;
      const message = (this.failure = this.locale.explain(error));
      if (message !== before) emit(this, 'problem-error', { code: error.code, message });
    }
  }

  protected renderFailure(): TemplateResult | undefined {
    if (this.failure)
      return html`<span class="failure" part="error" role="alert">${this.failure}</span>`;
  }

  protected propertyValue(name: string): unknown {
    const value = this.settings.get(name);
    return typeof value === 'object' ? structuredClone(value) : value;
  }

  protected assign(name: string, raw: unknown): void {
    if (this.settings.assign(name, raw)) this.invalidate();
  }
}
