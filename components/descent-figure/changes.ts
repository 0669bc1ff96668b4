// What the text of a step's `set` asks of which element.
import type { Figure } from '../element/figure.js';
import { propertyName, type SchemaElement } from '../element/schema-element.js';
import { writingError } from '../quantities/parse.js';
import { flag, items } from '../scene/attribute-types.js';
import { membersOf } from '../scene/links.js';
import { problemSchema } from '../scene/problem-settings.js';
import { Settings, type Schema } from '../scene/settings.js';

export type View = Figure<Schema>;

/** One attribute in a `set`, as it is written. */
export interface Written {
  id?: string;
  name: string;
  value: string;
}

/** A property of one element, and a value that it takes. */
export interface Change {
  target: HTMLElement;
  name: string;
  value: unknown;
}

/** A step changes what a figure shows, never whom it follows or what it may send. */
const barred = ['for', 'credentials'];

export const parseChanges = (text = ''): Written[] =>
  text
    .split(';')
    .filter((part) => part.trim())
    .map((part) => {
      const [, id, name, value] =
        /^\s*(?:([^\s:]+)\.)?([a-z][\w-]*)\s*(?::(.*))?$/is.exec(part) ?? [];
      if (!name) throw writingError('set-syntax', { text: part.trim() });
      return { id, name, value: value?.trim() ?? '' };
    });

/** `+name` and `-name` adjust a list of layers. */
export const adjusts = (value: unknown): boolean =>
  items(value).length > 0 && items(value).every((word) => /^[+-]/.test(String(word)));

/** The attribute's own error, if it would not take the value. */
function refusal({ target, name, value }: Change): Error | undefined {
  const { schema } = target.constructor as typeof SchemaElement;
  const trial = new Settings<Schema>({ ...problemSchema, ...schema });
  if (name in trial.schema) trial.assign(name, value);
  return trial.error;
}

/** What an attribute means to one element, if anything. A problem's go to its owner. */
function changesFor(element: HTMLElement, { name: attribute, value }: Written): Change[] {
  const name = propertyName(attribute);
  const { scene, settings } = element as Partial<View>;
  if (barred.includes(name)) return [];
  if (settings && Object.hasOwn(settings.schema, name)) {
    const values = name === 'show' && adjusts(value) ? items(value) : [value];
    return values.map((value) => ({ target: element, name, value }));
  }
  if (!scene) return [];
  const target = scene.owner;
  if (Object.hasOwn(problemSchema, name)) return [{ target, name, value }];
  // Weights that the problem lacks now may be there at another step's degree.
  const isParameter = /^w\d+$/.test(attribute) || scene.names.includes(attribute);
  return isParameter ? [{ target, name: 'parameters', value: `${attribute}:${value}` }] : [];
}

/** Throws where an attribute suits none of the elements that it could go to. */
export function resolveChanges(figure: Element, written: Written): Change[] {
  const { id, name, value } = written;
  const label = id ? `${id}.${name}` : name;
  const elements = id
    ? [...figure.querySelectorAll<HTMLElement>('[id]')].filter((element) => element.id === id)
    : membersOf(figure);
  if (id && !elements.length) throw writingError('set-no-element', { name: label, id });
  if (id && name === 'hidden')
    return [{ target: elements[0], name, value: flag.parse(value, undefined as never) }];
  const changes = elements.flatMap((element) => changesFor(element, written));
  if (!changes.length) throw writingError('set-no-attribute', { name: label });
  const taken = changes.filter((change) => !refusal(change));
  const lost = changes.find((change) => !taken.some((other) => other.value === change.value));
  if (lost) throw refusal(lost)!;
  return taken;
}
