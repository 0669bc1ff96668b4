// The figures of the lessons, read from the site's pages themselves.
import { tasksOf, type Block } from '../../activity/format.js';
import { fetchPoints } from './problems.js';
import { blocksIn, textOf } from './read-figure.js';

const sources = import.meta.glob<string>(['../../../index.html', '../../../lessons/**/*.html'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** Every figure, under the heading of its lesson. */
export const lessons: { title: string; figures: [id: string, title: string][] }[] = [];
const figures = new Map<string, HTMLElement>();

for (const [path, source] of Object.entries(sources)) {
  const page = new DOMParser().parseFromString(source, 'text/html');
  const address = new URL(path.replace('../../../', ''), location.href);
  for (const view of page.querySelectorAll('[src]'))
    view.setAttribute('src', new URL(view.getAttribute('src')!, address).href);
  for (const node of page.querySelectorAll<HTMLElement>('h1, h2, [id][data-title]')) {
    if (node.matches('h1, h2')) lessons.push({ title: textOf([node]), figures: [] });
    else if (!figures.has(node.id)) {
      figures.set(node.id, node);
      lessons.at(-1)!.figures.push([node.id, node.dataset.title!]);
    }
  }
}

export const lessonTitle = (id: string): string | undefined => figures.get(id)?.dataset.title;

export const starterTitle = 'Finding the best line';

const borrowed = new Set([
  starterTitle,
  ...[...figures.values()].flatMap((figure) => [
    figure.dataset.title,
    ...(figure.querySelector('descent-task') ? tasksOf(blocksIn(figure)) : []).map(
      ({ text }) => text,
    ),
  ]),
]);

/** Whether a title or a question came with a figure, rather than from the teacher. */
export const isBorrowed = (text: string): boolean => borrowed.has(text);

/** A fresh copy of a figure, holding its own points, and then its tasks. */
export async function lessonBlocks(id: string): Promise<Block[]> {
  const blocks = blocksIn(figures.get(id)!);
  await fetchPoints(blocks);
  return blocks;
}
