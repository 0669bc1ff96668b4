// The figures of the lessons, read from the lessons page itself.
import source from '../../../index.html?raw';
import {
  attributesOf,
  viewTags,
  type Block,
  type TaskBlock,
  type View,
} from '../../activity/format.js';
import { fetchPoints } from './problems.js';

const page = new DOMParser().parseFromString(source, 'text/html');
const views = viewTags.join();

const textOf = (nodes: Node[]): string =>
  nodes
    .map((node) => node.textContent)
    .join('')
    .replace(/\s+/g, ' ')
    .trim();

const attributesIn = (element: Element) =>
  Object.fromEntries(
    [...element.attributes]
      .filter(({ name }) => attributesOf(element.localName).includes(name))
      .map(({ name, value }) => [name, value]),
  );

function taskIn(task: Element): TaskBlock {
  const options = [...task.querySelectorAll('li')].map((item) => ({
    text: textOf([item]),
    correct: item.hasAttribute('data-correct'),
    feedback: item.dataset.feedback,
  }));
  const isQuestion = (node: Node) => !(node as Element).matches?.('ul, ol, [slot]');
  return {
    type: 'task',
    attributes: attributesIn(task),
    text: textOf([...task.childNodes].filter(isQuestion)),
    options: options.length ? options : undefined,
    solution: textOf([...task.querySelectorAll('[slot=solution]')]) || undefined,
  };
}

/** Every figure, under the heading of its lesson. */
export const lessons: { title: string; figures: [id: string, title: string][] }[] = [];

for (const node of page.querySelectorAll<HTMLElement>('h1, h2, figure[id][data-title]')) {
  if (node.matches('figure')) lessons.at(-1)!.figures.push([node.id, node.dataset.title!]);
  else lessons.push({ title: textOf([node]), figures: [] });
}

export const lessonTitle = (id: string): string | undefined =>
  page.getElementById(id)?.dataset.title;

export const starterTitle = 'Finding the best line';

const borrowed = new Set([
  starterTitle,
  ...lessons.flatMap(({ figures }) => figures.map(([, title]) => title)),
  ...[...page.querySelectorAll('descent-task')].map((task) => taskIn(task).text),
]);

/** Whether a title or a question came with a figure, rather than from the teacher. */
export const isBorrowed = (text: string): boolean => borrowed.has(text);

/** A fresh copy of a figure, holding its own points, and then its tasks. */
export async function lessonBlocks(id: string): Promise<Block[]> {
  const elements = page.getElementById(id)!.querySelector('.elements')!;
  const cells = [...elements.children]
    .map((cell) => (cell.matches(views) ? [cell] : [...cell.querySelectorAll(views)]))
    .filter((cell) => cell.length)
    .map((cell) =>
      cell.map((view) => ({ tag: view.localName, attributes: attributesIn(view) }) as View),
    );
  const blocks: Block[] = [
    { type: 'figure', cells },
    ...[...elements.querySelectorAll('descent-task')].map(taskIn),
  ];
  await fetchPoints(blocks);
  return blocks;
}
