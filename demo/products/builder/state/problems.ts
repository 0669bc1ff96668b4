// The problems in an activity: which view owns each, and how links between views are kept whole.
import type { Dataset, Points } from '../../../../components/data/index.js';
import {
  attributesOf,
  idAttributes,
  limits,
  partsOf,
  proseIn,
  tasksOf,
  viewsOf,
  type Activity,
  type Attributes,
  type Block,
  type Part,
  type FigureBlock,
  type View,
  type ViewTag,
} from '../../activity/format.js';
import { sourceAttributes } from '../../activity/markup.js';
import { dataText } from '../../activity/points.js';
import { viewForms } from '../fields/view-fields.js';
import { declares, entriesIn, entriesText, hasAttribute, put } from './parameters.js';
import { parsingAttributes, readOptionsOf } from './read-options.js';

export const ownersOf = (blocks: Block[]): View[] =>
  viewsOf(blocks).filter((view) => !view.attributes.for);

const figuresOf = (blocks: Block[]) => blocks.filter((block) => block.type === 'figure');

/** The questions and the live values, which follow a figure from outside its cells. */
const readersIn = (blocks: Block[]): Pick<Part, 'attributes'>[] => [
  ...tasksOf(blocks),
  ...proseIn(blocks).flatMap(({ values = {} }) =>
    Object.values(values).map((attributes) => ({ attributes })),
  ),
];

const linkedIn = (blocks: Block[]) => [...figuresOf(blocks).flatMap(partsOf), ...readersIn(blocks)];

/** Takes from each of a figure's steps what it changed of a view or a note, beside the step's `set`. */
function takeChanges(
  { steps = [] }: FigureBlock,
  id: string,
): [Attributes, Record<string, Attributes>][] {
  return steps.flatMap(({ set }) => {
    if (!set || !Object.hasOwn(set, id)) return [];
    const changes = set[id];
    delete set[id];
    return [[changes, set]];
  });
}

export function removeNote(figure: FigureBlock, { notes }: View, index: number): void {
  takeChanges(figure, notes!.splice(index, 1)[0].attributes.id);
}

export function drop({ attributes }: Pick<View, 'attributes'>, names: string[]): void {
  for (const name of names) delete attributes[name];
}

/** Gives blocks that are joining an activity ids of their own, and every problem an id. */
export function renumber(blocks: Block[], activity: Activity): void {
  const taken = linkedIn(activity.blocks).flatMap(({ attributes }) =>
    idAttributes.map((name) => attributes[name]),
  );
  const renamed = new Map<unknown, string>();
  let count = 0;
  const idFor = (old: unknown) => {
    while (!renamed.has(old)) if (!taken.includes(`v${++count}`)) renamed.set(old, `v${count}`);
    return renamed.get(old)!;
  };
  for (const { attributes } of linkedIn(blocks)) {
    for (const name of idAttributes)
      if (attributes[name]) attributes[name] = idFor(attributes[name]);
  }
  for (const step of figuresOf(blocks).flatMap(({ steps = [] }) => steps)) {
    step.set &&= Object.fromEntries(
      Object.entries(step.set).map(([id, changes]) => [idFor(id), changes]),
    );
  }
  for (const owner of ownersOf(blocks)) owner.attributes.id ??= idFor(owner);
}

/** The id of a view or a note, which is given one if it has none. */
export function idOf(owner: Part, activity: Activity): string {
  if (!owner.attributes.id) {
    const stand: View = { tag: 'fit-line', attributes: {} };
    renumber([{ type: 'figure', cells: [[stand]] }], activity);
    owner.attributes.id = stand.attributes.id;
  }
  return owner.attributes.id;
}

/** Puts a lesson's figure and tasks in the place of a figure, whose questions and live values stay. */
export function replaceFigure(activity: Activity, figure: FigureBlock, blocks: Block[]): void {
  const old = viewsOf([figure]).map((view) => view.attributes.id);
  renumber(blocks, activity);
  for (const { attributes } of readersIn(activity.blocks)) {
    if (attributes.for && old.includes(attributes.for))
      attributes.for = ownersOf(blocks)[0].attributes.id;
  }
  activity.blocks.splice(activity.blocks.indexOf(figure), 1, ...blocks);
}

export function addView(activity: Activity, figure: FigureBlock, tag: ViewTag): void {
  const [first] = viewsOf([figure]);
  const owner = first && (first.attributes.for ?? idOf(first, activity));
  figure.cells.push([{ tag, attributes: owner ? { for: owner } : {} }]);
}

/** The attributes that every element has describe the problem. */
export const isOfProblem = (name: string): boolean =>
  name !== 'show' &&
  !viewForms['loss-surface'].fields.some((field) => field.name === name) &&
  attributesOf('loss-surface').includes(name) &&
  attributesOf('descent-task').includes(name);

/** What a view says of the columns in its `data`. */
const columnsOf = ({ dates, yDates, features }: Partial<View>) => ({ dates, yDates, features });

/** An owner that leaves hands its problem to a view that was linked to it. */
export function removeView(activity: Activity, figure: FigureBlock, view: View): void {
  figure.cells = figure.cells
    .map((cell) => cell.filter((other) => other !== view))
    .filter((cell) => cell.length);
  for (const note of view.notes ?? []) takeChanges(figure, note.attributes.id);
  const { id } = view.attributes;
  if (!id) return;
  const stepChanges = takeChanges(figure, id);
  const views = viewsOf(activity.blocks);
  for (const other of views) if (other.attributes.sync === id) drop(other, ['sync']);
  const heir = views.find((other) => other.attributes.for === id);
  if (!heir) {
    // What followed a follower follows its owner.
    for (const { attributes } of readersIn(activity.blocks))
      if (attributes.for === id && view.attributes.for) attributes.for = view.attributes.for;
    return handOverPoints(view, views);
  }
  const heirId = (heir.attributes.id ??= id);
  drop(heir, ['for']);
  Object.assign(heir, columnsOf(view));
  for (const [name, value] of Object.entries(view.attributes)) {
    if (name !== 'id' && isOfProblem(name)) heir.attributes[name] = value;
  }
  for (const [changes, set] of viewsOf([figure]).includes(heir) ? stepChanges : []) {
    const kept = Object.entries(changes).filter(([name]) => isOfProblem(name));
    if (kept.length) set[heirId] = { ...set[heirId], ...Object.fromEntries(kept) };
  }
  for (const { attributes } of linkedIn(activity.blocks)) {
    for (const name of ['for', 'points-from'])
      if (attributes[name] === id) attributes[name] = heirId;
  }
}

const pointsAttributes = [...sourceAttributes, 'count', 'generate-range'];

/** What else a view gets from the one whose points it shares. */
const inheritedAttributes = ['x-label', 'y-label', 'noise', 'variant', 'test', 'test-data'];

/** The views that shared a departing view's points take its source: the first for all of them. */
function handOverPoints(leaving: View, views: View[]): void {
  const { attributes } = leaving;
  const [heir, ...others] = views.filter(
    (view) => view.attributes['points-from'] === attributes.id,
  );
  if (!heir) return;
  drop(heir, ['points-from']);
  Object.assign(heir, columnsOf(leaving));
  for (const name of [...pointsAttributes, ...parsingAttributes, ...inheritedAttributes])
    if (name in attributes) heir.attributes[name] ??= attributes[name];
  for (const other of others)
    other.attributes['points-from'] = heir.attributes.id ??= attributes.id;
}

/** The same for as long as a view's problem has the same points. */
export function pointsKey(blocks: Block[], view: View): string {
  const { attributes, dates, yDates } =
    ownersOf(blocks).find(
      (owner) => view.attributes.for && owner.attributes.id === view.attributes.for,
    ) ?? view;
  return [
    dates,
    yDates,
    ...[...pointsAttributes, ...parsingAttributes].map((name) => attributes[name]),
  ].join();
}

/** Attributes that were tuned to one set of points, and would hide another. */
export const tunedAttributes =
  'w b parameters noise test-data x-range y-range w-range b-range levels marks predict rate start path'.split(
    ' ',
  );

/** Clears the way for other points. Returns a function that gives back all that it took. */
export function forgetPoints(activity: Activity, owner: View): () => void {
  const { id } = owner.attributes;
  const columns = columnsOf(owner);
  const taken: [View, name: string, value: string][] = [];
  const take = (view: View, names: string[]) => {
    for (const name of names)
      if (name in view.attributes) taken.push([view, name, view.attributes[name]]);
    drop(view, names);
  };
  const views = viewsOf(activity.blocks);
  const borrowers = views.filter(({ attributes }) => id && attributes['points-from'] === id);
  for (const problem of [owner, ...borrowers]) {
    const isLinked = ({ attributes }: View) =>
      attributes.for && attributes.for === problem.attributes.id;
    const { attributes } = problem;
    const held = [...entriesIn(attributes.fix).keys()];
    const tuned = tunedAttributes.filter((name) => !(hasAttribute(name) && held.includes(name)));
    // A formula still needs its parameters' names, and one that is held its value.
    const kept = [...entriesIn(attributes.parameters)]
      .filter(([name]) => declares(attributes) || held.includes(name))
      .map(([name, start]) => [name, held.includes(name) ? start : ''] as const);
    for (const view of [problem, ...views.filter(isLinked)]) take(view, tuned);
    if (!attributes.landscape) put(attributes, 'parameters', entriesText(kept));
  }
  take(owner, [...pointsAttributes, ...parsingAttributes, 'x-label', 'y-label']);
  Object.assign(owner, columnsOf({}));
  return () => {
    for (const [view, name, value] of taken) view.attributes[name] = value;
    Object.assign(owner, columns);
  };
}

type AnyColumns = Float64Array | Float64Array[];

/** Writes points into a view, with their labels unless it has labels of its own. */
export function holdPoints(
  view: View,
  dataset: Points<AnyColumns> & Partial<Dataset<AnyColumns>>,
): void {
  const { x, y, xLabel, xLabels = [], xAreDates = [], yLabel, yIsDate } = dataset;
  const columns = Array.isArray(x) ? x : [x];
  drop(view, [...pointsAttributes, ...parsingAttributes]);
  view.attributes.data = dataText(columns, y);
  const features = columns.map((_, j) => ({
    label: (xLabels[j] ?? '').slice(0, limits.title),
    dates: xAreDates[j] || undefined,
  }));
  const isOne = features.length === 1;
  if (isOne && xLabel) view.attributes['x-label'] ??= xLabel;
  if (yLabel) view.attributes['y-label'] ??= yLabel;
  view.dates = isOne ? features[0].dates : undefined;
  view.yDates = yIsDate || undefined;
  view.features = isOne ? undefined : features;
}

/** Replaces each address of a file with the file's points. */
export async function fetchPoints(blocks: Block[]): Promise<void> {
  for (const view of viewsOf(blocks)) {
    const { src, data } = view.attributes;
    if (!src || data !== undefined) continue;
    const file = await DescentElements.fetchFile(src, { credentials: 'omit' });
    holdPoints(view, await DescentElements.readPoints(file, readOptionsOf(view.attributes)));
  }
}
