// The one way from an activity to markup, for the embed page, the preview and the exports.
import { fingerprint } from './checksum.js';
import {
  hasDates,
  idAttributes,
  type Activity,
  type Attributes,
  type Block,
  type FigureBlock,
  type TaskBlock,
  type View,
} from './format.js';
import { pointsTable, rowsOf, titledData } from './points.js';
import { tree, type Tree } from './tree.js';

export interface Placement {
  /** Starts every id. It holds a dash, so no id can stand in for a global variable. */
  prefix: `${string}-`;
  /** The heading level of the title. */
  level: number;
  /** Takes the place of every problem's own variant. */
  variant?: string;
  /** What a view shows where scripts do not run. */
  fallback?(view: View): Tree[];
}

// Inline, because a snippet has no style sheet. Two cells a row, or one where it is narrow.
const figureStyle = 'display: flex; flex-wrap: wrap; gap: 1.2em 1.5em; margin: 1.2em 0';
const cellStyle =
  'flex: 1 1 max(18em, 40%); min-width: 0; display: flex; flex-direction: column; gap: 1.2em';

const paragraphs = (text: string): Tree[] =>
  (text.match(/\S.*/g) ?? []).map((line) => tree('p', {}, [line]));

function placed(attributes: Attributes, { prefix }: Placement): Tree['attributes'] {
  const entries = Object.entries(attributes).map(([name, value]) => [
    name,
    idAttributes.includes(name) ? prefix + value : value,
  ]);
  return { ...Object.fromEntries(entries), credentials: attributes.src && 'omit' };
}

function viewTree(view: View, placement: Placement): Tree {
  const attributes = placed(view.attributes, placement);
  if (placement.variant && !attributes.for) attributes.variant = placement.variant;
  const children = placement.fallback?.(view) ?? [];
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

function figureTree({ cells }: FigureBlock, placement: Placement): Tree {
  const style = figureStyle + (cells.length > 1 ? '' : '; max-width: 42em');
  const cell = (views: View[]) =>
    tree(
      'div',
      { style: cellStyle },
      views.map((view) => viewTree(view, placement)),
    );
  return tree('div', { class: 'descent-figure', style }, cells.map(cell));
}

function taskTree({ attributes, text, options, solution }: TaskBlock, placement: Placement): Tree {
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
    { ...placed(attributes, placement), explanation, style: 'margin: 1.2em 0' },
    [...paragraphs(text), ...(items ? [tree('ul', {}, items)] : [])],
  );
}

export function blockTrees(block: Block, placement: Placement): Tree[] {
  if (block.type === 'figure') return [figureTree(block, placement)];
  if (block.type === 'task') return [taskTree(block, placement)];
  if (block.type === 'text') return paragraphs(block.text);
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
