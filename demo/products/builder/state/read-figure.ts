// Reads a figure of the site, as it is written in a page, into blocks.
import {
  attributesOf,
  partsOf,
  viewTags,
  type Attributes,
  type Block,
  type FigureBlock,
  type Prose,
  type Step,
  type TaskBlock,
  type View,
} from '../../activity/format.js';
import { freeName } from '../../activity/prose.js';
import { propertyOf } from '../fields/traits.js';
import { layersOf, viewForms } from '../fields/view-fields.js';
import { entriesIn, entriesText } from './parameters.js';
import { isOfProblem } from './problems.js';
import { addStep, attributesAt } from './steps.js';

const views = viewTags.join();
const members = `${views}, descent-task`;

const tidy = (text: string) => text.replace(/\s+/g, ' ').trim();

export const textOf = (nodes: Node[]): string =>
  tidy(nodes.map((node) => node.textContent).join(''));

const attributesIn = (element: Element): Attributes =>
  Object.fromEntries(
    [...element.attributes]
      .filter(({ name }) => attributesOf(element.localName).includes(name))
      .map(({ name, value }) => [name, value]),
  );

/** Writes out what a `<descent-figure>` leaves unsaid: whom each element follows, and an id for each. */
function spellOutLinks(root: Element): void {
  let owner: Element | undefined;
  root.querySelectorAll(`${members}, descent-note, descent-value`).forEach((element, place) => {
    const isMember = element.matches(members);
    if (element.matches(`${views}, descent-note`)) element.id ||= `part-${place}`;
    if (element.hasAttribute('for') || element.matches('descent-note')) return;
    const hasProblem =
      isMember && element.getAttributeNames().some((name) => name !== 'id' && isOfProblem(name));
    if (!hasProblem && owner && element.closest('descent-figure'))
      element.setAttribute('for', owner.id);
    else if (element.matches(views)) owner = element;
  });
}

function proseOf(nodes: Node[], root: Element): Prose {
  const values: Record<string, Attributes> = {};
  const copy = root.ownerDocument.createElement('div');
  copy.append(...nodes.map((node) => node.cloneNode(true)));
  for (const element of copy.querySelectorAll('descent-value')) {
    const value = { for: root.querySelector(views)!.id, ...attributesIn(element) } as Attributes;
    const isTaken = (name: string) =>
      name in values && JSON.stringify(values[name]) !== JSON.stringify(value);
    const name = freeName(value.of, isTaken);
    values[name] = value;
    element.replaceWith(`[[${name}]]`);
  }
  return { text: textOf([copy]), values: Object.keys(values).length ? values : undefined };
}

function taskIn(task: Element, root: Element): TaskBlock {
  const options = [...task.querySelectorAll('li')].map((item) => ({
    text: textOf([item]),
    correct: item.hasAttribute('data-correct'),
    feedback: item.dataset.feedback,
  }));
  const isQuestion = (node: Node) => !(node as Element).matches?.('ul, ol, [slot]');
  return {
    type: 'task',
    attributes: attributesIn(task),
    ...proseOf([...task.childNodes].filter(isQuestion), root),
    options: options.length ? options : undefined,
    solution: textOf([...task.querySelectorAll('[slot=solution]')]) || undefined,
  };
}

function viewIn(element: Element): View {
  const notes = [...element.querySelectorAll('descent-note')].map((note) => ({
    text: textOf([note]),
    attributes: attributesIn(note),
  }));
  const view = { tag: element.localName, attributes: attributesIn(element) } as View;
  return notes.length ? { ...view, notes } : view;
}

/** Gives one entry of a step's `set` to each part that it goes to, in full. */
function addChange(figure: FigureBlock, step: Step, entry: string): void {
  const [, id, name, given = ''] = /^\s*(?:([^\s:]+)\.)?([\w-]+)\s*(?::(.*))?$/s.exec(entry)!;
  const parts = partsOf(figure);
  const named = parts.filter(({ tag, attributes }) =>
    id ? attributes.id === id : tag !== 'descent-note',
  );
  const isParameter = !named.some(({ tag }) => attributesOf(tag).includes(name));
  // A choice such as `view: residuals` goes only to the views that offer it.
  const takers = named.filter(({ tag }) => propertyOf(tag, name, given) === given.trim());
  for (const part of takers.length ? takers : named) {
    const { tag, attributes } = part;
    const isOwners = isParameter || isOfProblem(name);
    if (!isOwners && !attributesOf(tag).includes(name)) continue;
    const target =
      (isOwners && parts.find((other) => other.attributes.id === attributes.for)) || part;
    const now = attributesAt(figure, step, target);
    const [key, value] = isParameter ? ['parameters', `${name}:${given}`] : [name, given.trim()];
    const changes = ((step.set ??= {})[target.attributes.id] ??= {});
    if (key === 'parameters')
      changes[key] = entriesText([...new Map([...entriesIn(now[key]), ...entriesIn(value)])]) ?? '';
    else if (key === 'show' && /^[+-]/.test(value))
      changes[key] = adjusted({ tag, attributes: now } as View, value);
    else changes[key] = value;
  }
}

/** A view's layers after `+name` and `-name`, of which it may lack some. */
function adjusted(view: View, words: string): string {
  const shown = new Set(layersOf(view));
  for (const [, sign, name] of words.matchAll(/([+-])([\w-]+)/g))
    if (name in viewForms[view.tag].layers) shown[sign === '+' ? 'add' : 'delete'](name);
  return [...shown].join(' ');
}

/** The figure, and then its tasks. Its caption stays behind, since that speaks of the lesson. */
export function blocksIn(source: Element): Block[] {
  const root = source.cloneNode(true) as Element;
  spellOutLinks(root);
  const holder = root.querySelector('descent-figure, .elements') ?? root;
  const cells = [...holder.children]
    .map((cell) => (cell.matches(views) ? [cell] : [...cell.querySelectorAll(views)]))
    .filter((cell) => cell.length)
    .map((cell) => cell.map(viewIn));
  const figure: FigureBlock = { type: 'figure', cells };
  if (holder.matches('descent-figure')) figure.attributes = attributesIn(holder);
  for (const element of holder.querySelectorAll('descent-step')) {
    const step = Object.assign(addStep(figure), proseOf([element], root));
    for (const entry of element.getAttribute('set')?.match(/[^;\s][^;]*/g) ?? [])
      addChange(figure, step, entry);
  }
  return [figure, ...[...root.querySelectorAll('descent-task')].map((task) => taskIn(task, root))];
}
