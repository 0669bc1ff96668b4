// The figures of the lessons, read from the site's pages themselves.
import { tasksOf, type Block } from '../../activity/format.js';
import { fetchPoints } from './problems.js';
import { blocksIn, textOf } from './read-figure.js';

const sources = {
  ...import.meta.glob<string>(['../../../index.html', '../../../lesson-*.html'], {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
  // Apart, since a glob's files come in the order of their names.
  ...import.meta.glob<string>('../../../gallery.html', {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
};

/** Every figure, under the heading of its lesson. */
export const lessons: { title: string; figures: [id: string, title: string][] }[] = [];
const figures = new Map<string, HTMLElement>();

for (const source of Object.values(sources)) {
  const page = new DOMParser().parseFromString(source, 'text/html');
  const found = [...page.querySelectorAll<HTMLElement>('[id][data-title]')];
  for (const figure of found) figures.set(figure.id, figure);
  lessons.push({
    title: textOf([page.querySelector('h1')!]),
    figures: found.map(({ id, dataset }) => [id, dataset.title!]),
  });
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
