// What the teacher has moved in the preview, until it is kept or put back.
import type { FitLine, State } from '../../../../components/index.js';
import {
  attributesOf,
  viewsOf,
  viewTags,
  type Activity,
  type Attributes,
  type View,
} from '../../activity/format.js';
import { put, startAttributes } from '../state/parameters.js';
import { drop, forgetPoints, holdPoints } from '../state/problems.js';

/** By attribute. `undefined` takes the attribute away. */
type Values = Record<string, string | undefined>;

/** A setting's value as its attribute: a line, a list or a camera has its numbers in order. */
function attributeText(value: unknown): string | undefined {
  if (typeof value !== 'object' || !value) return value?.toString();
  if (Array.isArray(value)) return value.join(' ');
  return Object.values((value as { parameters?: object }).parameters ?? value).join();
}

/** Points that become the view's own keep the titles and dates that came with their source. */
function keepPoints(activity: Activity, view: View, state: State): void {
  if (state.imported) forgetPoints(activity, view);
  // The points on show have their noise already.
  drop(view, ['noise']);
  holdPoints(view, { ...state, ...state.points });
}

export class PreviewChanges {
  readonly #values = new WeakMap<Element, Values>();
  readonly #editedPoints = new WeakSet<Element>();

  constructor(frame: HTMLElement, changed: () => void) {
    const note = ({ target }: Event, values: Values) => {
      const view = target as Element;
      if (!view.matches(viewTags.join())) return;
      this.#values.set(view, { ...this.#values.get(view), ...values });
      changed();
    };
    frame.addEventListener('line-change', (event) => {
      const { parameters, committed } = event.detail;
      if (committed) note(event, startAttributes(parameters));
    });
    frame.addEventListener('data-change', (event) => {
      if (!event.detail.committed) return;
      this.#editedPoints.add(event.target as Element);
      note(event, {});
    });
    frame.addEventListener('setting-change', (event) => {
      const { value } = event.detail;
      const name = event.detail.name.replace(/[A-Z]/g, '-$&').toLowerCase();
      if (attributesOf((event.target as Element).localName).includes(name))
        note(event, { [name]: attributeText(value) });
    });
  }

  has(view: Element): boolean {
    return this.#editedPoints.has(view) || Object.keys(this.#values.get(view) ?? {}).length > 0;
  }

  hasPoints(view: Element): boolean {
    return this.#editedPoints.has(view);
  }

  /** A view's changes as a step sets them, where an empty value is the default. */
  attributesOf(view: Element): Attributes {
    const entries = Object.entries(this.#values.get(view) ?? {});
    return Object.fromEntries(entries.map(([name, value]) => [name, value ?? '']));
  }

  /** The form has set an attribute, which takes the place of what was moved. */
  overrule(view: Element, name: string): void {
    delete this.#values.get(view)?.[name];
  }

  /** Writes the changes into the activity. `elements` are its views, in order. */
  applyTo(activity: Activity, elements: FitLine[]): void {
    const views = viewsOf(activity.blocks);
    // Points first, since other points clear the settings of the views that are linked to them.
    elements.forEach((element, index) => {
      if (this.#editedPoints.has(element)) keepPoints(activity, views[index], element.state);
    });
    views.forEach(({ attributes }, index) => {
      for (const [name, value] of Object.entries(this.#values.get(elements[index]) ?? {})) {
        put(attributes, name, value);
      }
    });
  }
}
