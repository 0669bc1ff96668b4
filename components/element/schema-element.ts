import { LitElement, type CSSResult } from 'lit';
import { attributeName, type Schema } from '../scene/settings.js';
import { adoptSheets } from './sheets.js';

export const propertyName = (attribute: string): string =>
  attribute.replace(/-./g, (dash) => dash[1].toUpperCase());

/** An element with an attribute and a property for each name in its schema. */
export abstract class SchemaElement extends LitElement {
  /** The element's own attributes. @internal */
  static schema: Schema = {};

  /** Gives the class a property for each name. @internal */
  static defineProperties<Names extends object>(schema: Names): Names {
    for (const name of Object.keys(schema)) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get(this: SchemaElement) {
          return this.propertyValue(name);
        },
        set(this: SchemaElement, raw: unknown) {
          this.assign(name, raw);
        },
      });
    }
    return schema;
  }

  /** @internal */
  static get names(): string[] {
    return Object.keys(this.schema);
  }

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, ...this.names.map(attributeName)];
  }

  /** A framework may set properties before the element is defined, hiding the real ones. */
  override connectedCallback(): void {
    const { names, elementStyles } = this.constructor as typeof SchemaElement;
    for (const name of names) {
      if (!Object.hasOwn(this, name)) continue;
      const raw: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      this.assign(name, raw);
    }
    super.connectedCallback();
    adoptSheets(this.shadowRoot!, elementStyles as CSSResult[]);
  }

  override attributeChangedCallback(name: string, old: string | null, raw: string | null): void {
    if (old !== raw) this.assign(propertyName(name), raw);
  }

  protected override createRenderRoot(): ShadowRoot {
    return this.attachShadow((this.constructor as typeof SchemaElement).shadowRootOptions);
  }

  protected abstract propertyValue(name: string): unknown;

  /** The page sets an attribute or a property. */
  protected abstract assign(name: string, raw: unknown): void;
}
