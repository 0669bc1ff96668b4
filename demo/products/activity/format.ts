// An activity: what a link describes, the builder edits and every export shows.
// Teachers store links for years, so a field may be added here but never changed.
import * as v from 'valibot';

export const limits = {
  blocks: 100,
  elements: 60,
  options: 12,
  title: 200,
  text: 5000,
  features: 63,
  /** Each becomes a row of a table in the page. A point counts once for each feature. */
  datedPoints: 30_000,
};

export const viewTags = ['fit-line', 'loss-surface', 'descent-player'] as const;
export type ViewTag = (typeof viewTags)[number];

/** Attributes whose value is an element's id. */
export const idAttributes = ['id', 'for', 'sync', 'points-from'];

/** What the page decides, never a link. */
const reserved = ['credentials', 'passed', 'revealed'];

export function attributesOf(tag: string): string[] {
  const element = customElements.get(tag) as unknown as { observedAttributes: string[] };
  return element.observedAttributes.filter((name) => !reserved.includes(name));
}

function isWebAddress(address: string): boolean {
  try {
    const { protocol, username, password } = new URL(address);
    return /^https?:$/.test(protocol) && !username && !password;
  } catch {
    return false;
  }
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

const attributes = v.optional(v.record(v.string(), v.string()), () => ({}));

function faultIn(tag: string, given: Attributes): string | undefined {
  const known = attributesOf(tag);
  for (const [name, value] of Object.entries(given)) {
    if (!known.includes(name)) return `<${tag}> has no attribute “${name.slice(0, 40)}”`;
    if (name === 'src' && !isWebAddress(value)) {
      return 'src must be an http or https address without a password';
    }
    if (idAttributes.includes(name) && !/^[\w-]{1,40}$/.test(value)) {
      return `${name} must be up to 40 letters, digits or dashes`;
    }
  }
}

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
});

const option = v.object({ text, correct: v.optional(v.boolean()), feedback: v.optional(text) });

const block = v.variant(
  'type',
  [
    v.object({ type: v.literal('heading'), text }),
    v.object({ type: v.literal('text'), text }),
    v.object({
      type: v.literal('figure'),
      /** Cells sit side by side; the views in one cell are stacked. */
      cells: listOf(listOf(view, limits.elements), limits.elements),
    }),
    v.object({
      type: v.literal('task'),
      attributes,
      text,
      options: v.optional(listOf(option, limits.options)),
      solution: v.optional(text),
    }),
  ],
  'it must be heading, text, figure or task',
);

const schema = v.object({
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
export type Activity = v.InferOutput<typeof schema>;
export type Block = Activity['blocks'][number];
export type FigureBlock = Extract<Block, { type: 'figure' }>;
export type TaskBlock = Extract<Block, { type: 'task' }>;
export type View = v.InferOutput<typeof view>;

export const viewsOf = (blocks: Block[]): View[] =>
  blocks.flatMap((block) => (block.type === 'figure' ? block.cells.flat() : []));

export const hasDates = ({ dates, yDates, features }: View): boolean =>
  !!(dates || yDates || features?.some((feature) => feature.dates));

export const tasksOf = (blocks: Block[]): TaskBlock[] =>
  blocks.filter((block) => block.type === 'task');

/** Checks untrusted JSON. Throws an error whose message completes "It cannot be shown: …". */
export function readActivity(json: unknown): Activity {
  const { success, output, issues } = v.safeParse(schema, json, {
    abortEarly: true,
    message: 'it is missing, or of the wrong kind',
  });
  if (!success) {
    const path = v.getDotPath(issues[0])?.slice(0, 80) ?? 'the top';
    throw new Error(`at ${path}, ${issues[0].message}`);
  }
  const tasks = tasksOf(output.blocks).map((task) => ({ ...task, tag: 'descent-task' }));
  const elements = [...viewsOf(output.blocks), ...tasks];
  if (elements.length > limits.elements) {
    throw new Error(`it has more than ${limits.elements} views and questions`);
  }
  const dated = viewsOf(output.blocks).map(
    (view) => (hasDates(view) && view.attributes.data) || '',
  );
  if (dated.join('').split(',').length - 1 > limits.datedPoints) {
    throw new Error(
      `it has more than ${limits.datedPoints.toLocaleString('en')} points with dates`,
    );
  }
  for (const { tag, attributes } of elements) {
    const fault = faultIn(tag, attributes);
    if (fault) throw new Error(fault);
  }
  return output;
}
