// An activity: what a link describes, the builder edits and every export shows.
// Teachers store links for years, so a field may be added here but never changed.
import * as v from 'valibot';

export const limits = {
  blocks: 100,
  elements: 60,
  options: 12,
  steps: 30,
  notes: 10,
  values: 300,
  title: 200,
  text: 5000,
  features: 63,
  /** Each becomes a row of a table in the page. A point counts once for each feature. */
  datedPoints: 30_000,
};

export const viewTags = ['fit-line', 'loss-surface', 'descent-player', 'descent-curve'] as const;
export type ViewTag = (typeof viewTags)[number];

/** Attributes whose value is an element's id. */
export const idAttributes = ['id', 'for', 'sync', 'points-from'];

/** What the page decides, never a link. */
const reserved = ['credentials', 'passed', 'revealed', 'used-attempts'];

/** What a step can change. It names them by `id`, and brings them in by `hidden`. */
const partTags: string[] = [...viewTags, 'descent-note'];

export function attributesOf(tag: string): string[] {
  const element = customElements.get(tag) as unknown as { observedAttributes: string[] };
  const own = element.observedAttributes.filter((name) => !reserved.includes(name));
  return partTags.includes(tag) ? [...new Set([...own, 'id', 'hidden'])] : own;
}

const textUpTo = (most: number) =>
  v.pipe(v.string(), v.maxLength(most, `it is longer than ${most} characters`));
const text = textUpTo(limits.text);

const listOf = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.pipe(
    // Counted before any item is looked at.
    v.custom<unknown[]>(
      (list) => !Array.isArray(list) || list.length <= most,
      `it has more than ${most} items`,
    ),
    v.array(item),
  );

const texts = v.record(v.string(), v.string());
const attributes = v.optional(texts, () => ({}));

/** `values` has the attributes of each live value that the text names, as `[[name]]`. */
const prose = { text, values: v.optional(v.record(v.string(), texts)) };

/** `set` has the attributes that change, under the id of a view or a note of the figure. */
const step = v.object({ ...prose, set: prose.values });

const note = v.object({ text, attributes });

const feature = v.object({ label: textUpTo(limits.title), dates: v.optional(v.boolean()) });

const view = v.object({
  tag: v.picklist(viewTags, `it must be one of ${viewTags.join(', ')}`),
  attributes,
  /** Whether the x values in `data` are days since 1970-01-01. */
  dates: v.optional(v.boolean()),
  /** The same for the y values. */
  yDates: v.optional(v.boolean()),
  /** What each column of x is, where `data` has several. It takes the place of `dates`. */
  features: v.optional(listOf(feature, limits.features)),
  notes: v.optional(listOf(note, limits.notes)),
});

const option = v.object({ text, correct: v.optional(v.boolean()), feedback: v.optional(text) });

const block = v.variant(
  'type',
  [
    v.object({ type: v.literal('heading'), text }),
    v.object({ type: v.literal('text'), ...prose }),
    v.object({
      type: v.literal('figure'),
      /** Cells sit side by side; the views in one cell are stacked. */
      cells: listOf(listOf(view, limits.elements), limits.elements),
      attributes: v.optional(texts),
      steps: v.optional(listOf(step, limits.steps)),
      caption: v.optional(v.object(prose)),
    }),
    v.object({
      type: v.literal('task'),
      attributes,
      ...prose,
      options: v.optional(listOf(option, limits.options)),
      solution: v.optional(text),
    }),
  ],
  'it must be heading, text, figure or task',
);

export const activitySchema = v.object({
  title: v.optional(textUpTo(limits.title), ''),
  theme: v.optional(
    v.picklist(['light', 'dark', 'auto'], 'it must be light, dark or auto'),
    'light',
  ),
  lang: v.optional(
    v.pipe(v.string(), v.regex(/^[a-z]{2,3}(-[a-z\d]{2,8}){0,3}$/i, 'it is not a language code')),
    'en',
  ),
  /** Whether each student gets a variant of their own. */
  homework: v.optional(v.boolean()),
  blocks: listOf(block, limits.blocks),
});

export type Attributes = Record<string, string>;
export type Activity = v.InferOutput<typeof activitySchema>;
export type Block = Activity['blocks'][number];
export type FigureBlock = Extract<Block, { type: 'figure' }>;
export type TaskBlock = Extract<Block, { type: 'task' }>;
export type View = v.InferOutput<typeof view>;
export type Step = v.InferOutput<typeof step>;
export type Prose = Omit<Step, 'set'>;
export type Part = { tag: string; attributes: Attributes };

export const viewsOf = (blocks: Block[]): View[] =>
  blocks.flatMap((block) => (block.type === 'figure' ? block.cells.flat() : []));

export const hasDates = ({ dates, yDates, features }: View): boolean =>
  !!(dates || yDates || features?.some((feature) => feature.dates));

export const tasksOf = (blocks: Block[]): TaskBlock[] =>
  blocks.filter((block) => block.type === 'task');

/** The views of a figure and their notes: what its steps can change. */
export const partsOf = (figure: FigureBlock): Part[] =>
  figure.cells
    .flat()
    .flatMap((view) => [
      view,
      ...(view.notes ?? []).map(({ attributes }) => ({ tag: 'descent-note', attributes })),
    ]);

/** All that can hold live values. */
export const proseIn = (blocks: Block[]): Prose[] =>
  blocks.flatMap((block) =>
    block.type === 'figure'
      ? [...(block.steps ?? []), ...(block.caption ? [block.caption] : [])]
      : block,
  );
