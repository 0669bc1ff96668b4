// The one way from an activity to markup, for the embed page, the preview and the exports.
import { fingerprint } from './checksum.js';
import {
  hasDates,
  idAttributes,
  type Activity,
  type Attributes,
  type Block,
  type FigureBlock,
  type Prose,
  type Step,
  type TaskBlock,
  type View,
} from './format.js';
import { pointsTable, rowsOf, titledData } from './points.js';
import { piecesOf } from './prose.js';
import { tree, type Tree } from './tree.js';

export interface Placement {
  /** Starts every id. It holds a dash, so no id can stand in for a global variable. */
  prefix: `${string}-`;
  /** The heading level of the title. */
  level: number;
  /** Goes before every problem's own variant. */
  variant?: string;
  /** What a view shows where scripts do not run. */
  fallback?(view: View): Tree[];
  /** The same for a live value. */
  valueText?(value: Attributes): string | undefined;
  /** In a frame that is as tall as its content, nothing scrolls and there is no deck: steps get buttons. */
  framed?: boolean;
}

const linesOf = (text: string): string[] => text.match(/\S.*/g) ?? [];

/** Where a view can get its points from. */
export const sourceAttributes = ['data', 'src', 'preset', 'generate', 'points-from', 'landscape'];

function placed(attributes: Attributes, { prefix }: Placement): Tree['attributes'] {
  const entries = Object.entries(attributes).map(([name, value]) => [
    name,
    idAttributes.includes(name) ? prefix + value : value,
  ]);
  return { ...Object.fromEntries(entries), credentials: attributes.src && 'omit' };
}

const variantOf = ({ for: owner, variant: own }: Attributes, { variant }: Placement) =>
  variant && !owner ? [variant, own].filter(Boolean).join('/') : own;

function inline(line: string, prose: Prose, placement: Placement): Tree['children'] {
  const valueTree = (value: Attributes) =>
    tree('descent-value', placed(value, placement), [placement.valueText?.(value) ?? '…']);
  return piecesOf(line, prose).map((piece) =>
    typeof piece === 'string' ? piece : valueTree(piece),
  );
}

const paragraphs = (prose: Prose, placement: Placement): Tree[] =>
  linesOf(prose.text).map((line) => tree('p', {}, inline(line, prose, placement)));

/** WordPress puts a bare custom element in a paragraph, which the element's own first one then ends. */
export const boxed = (node: Tree): Tree => tree('div', {}, [node]);

function viewTree(view: View, placement: Placement): Tree {
  const attributes = placed(view.attributes, placement);
  attributes.variant = variantOf(view.attributes, placement);
  // In a figure, a view with no problem of its own would follow the one before it.
  if (!['for', ...sourceAttributes].some((name) => name in view.attributes))
    attributes.preset = 'houses';
  const notes = (view.notes ?? [])
    .filter(({ text }) => text.trim())
    .map(({ attributes, text }) =>
      boxed(tree('descent-note', placed(attributes, placement), [text])),
    );
  const children = [...(placement.fallback?.(view) ?? []), ...notes];
  const dated = hasDates(view) ? rowsOf(view) : [];
  if (!dated.length) return tree(view.tag, { ...attributes, data: titledData(view) }, children);
  // Only a table can tell an element that a column holds dates.
  const positions = dated[0].map((_, index) => `${index + 1}`);
  const reading = {
    data: undefined,
    'y-column': positions.pop(),
    [positions.length > 1 ? 'x-columns' : 'x-column']: positions.join(),
    decimal: '.',
  };
  return tree(view.tag, { ...attributes, ...reading }, [...children, pointsTable(view, dated)]);
}

function stepTree(step: Step, placement: Placement): Tree {
  const changes = Object.entries(step.set ?? {}).flatMap(([id, attributes]) =>
    Object.entries(attributes).map(([name, value]) => `${placement.prefix}${id}.${name}: ${value}`),
  );
  const set = changes.join('; ') || undefined;
  return boxed(tree('descent-step', { set }, paragraphs(step, placement)));
}

function figureTree(figure: FigureBlock, placement: Placement): Tree {
  const { cells, attributes = {}, steps = [], caption = { text: '' } } = figure;
  const cell = (views: View[]) =>
    tree(
      'div',
      {},
      views.map((view) => boxed(viewTree(view, placement))),
    );
  const words = linesOf(caption.text).join(' ');
  return tree(
    'descent-figure',
    {
      ...placed(attributes, placement),
      ...(placement.framed && { steps: undefined, fit: undefined }),
    },
    [
      ...cells.map(cell),
      ...steps.map((step) => stepTree(step, placement)),
      ...(words ? [tree('figcaption', {}, inline(words, caption, placement))] : []),
    ],
  );
}

function taskTree(task: TaskBlock, placement: Placement): Tree {
  const { attributes, options, solution } = task;
  const items = options?.map(({ text, correct, feedback }) =>
    tree(
      'li',
      { 'data-correct': correct ? '' : undefined, 'data-feedback': feedback || undefined },
      [text],
    ),
  );
  // An attribute, since a host that strips the tags would print a child's text.
  const explanation = solution?.match(/\S.*/g)?.join('\n') ?? attributes.explanation;
  return tree(
    'descent-task',
    {
      ...placed(attributes, placement),
      variant: variantOf(attributes, placement),
      explanation,
      style: 'margin: 1.2em 0',
    },
    [...paragraphs(task, placement), ...(items ? [tree('ul', {}, items)] : [])],
  );
}

export function blockTrees(block: Block, placement: Placement): Tree[] {
  if (block.type === 'figure') return [figureTree(block, placement)];
  if (block.type === 'task') return [taskTree(block, placement)];
  if (block.type === 'text') return paragraphs(block, placement);
  return block.text.trim() ? [tree(`h${placement.level + 1}`, {}, [block.text])] : [];
}

export const titleTrees = ({ title }: Activity, { level }: Placement): Tree[] =>
  title.trim() ? [tree(`h${level}`, {}, [title])] : [];

export const activityTrees = (activity: Activity, placement: Placement): Tree[] => [
  ...titleTrees(activity, placement),
  ...activity.blocks.flatMap((block) => blockTrees(block, placement)),
];

/** Ids of its own, so that several activities can share a page. */
export const prefixFor = (activity: Activity): Placement['prefix'] =>
  `descent-${fingerprint(activity)}-`;

export const titleOf = ({ title }: Activity): string => title.trim() || 'Interactive figure';

export const directionOf = ({ lang }: Activity): string =>
  /^(ar|fa|he|ur)\b/i.test(lang) ? 'rtl' : 'ltr';

/** The site's files that an activity needs, in the order of loading. */
export const scriptsFor = ({ lang }: Activity): string[] => [
  'descent-elements.js',
  ...(/^zh\b/i.test(lang) ? ['locales/zh.js'] : []),
];
