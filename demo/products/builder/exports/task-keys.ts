// What a task's progress is filed under. An LMS keeps these for years, so neither may ever change.
import { fingerprint, hash } from '../../activity/checksum.js';
import {
  tasksOf,
  viewsOf,
  type Attributes,
  type Block,
  type TaskBlock,
  type View,
} from '../../activity/format.js';
import type { TaskKeys } from '../../scorm/progress.js';

/** The attributes that can change an answer. One that is added later must count only where it is set. */
const ofPoints = 'data preset generate count generate-range noise variant test test-data'.split(
  ' ',
);
const ofProblem = [
  ...'w b fix loss huber-delta model landscape scaling'.split(' '),
  ...'degree parameters penalty lambda test test-data variant'.split(' '),
];
const ofPlayer = 'optimizer rate start momentum batch-size seed schedule'.split(' ');
const ofTask =
  'goal ask answer tolerance max-steps predict after-steps optimizer rate multiple'.split(' ');

const pick = (names: string[], attributes: Attributes = {}) =>
  names.filter((name) => name in attributes).map((name) => [name, attributes[name]]);

/** The view at the end of a chain of `for` or `points-from`. */
function endOfChain(from: Attributes, link: string, views: View[]): Attributes {
  const next = from[link] && views.find(({ attributes }) => attributes.id === from[link]);
  if (!next) return from;
  const others = views.filter((view) => view !== next);
  return endOfChain(next.attributes, link, others);
}

function keyV2(
  { attributes, text, options = [] }: TaskBlock,
  views: View[],
  homework?: boolean,
): string {
  const ownerOf = (member: Attributes) => endOfChain(member, 'for', views);
  const owner = ownerOf(attributes);
  const pointsOwner =
    'data' in owner || 'generate' in owner
      ? owner
      : ownerOf(endOfChain(owner, 'points-from', views));
  const isOfDescent =
    /verge$/.test(attributes.goal) ||
    /^next-/.test(attributes.ask) ||
    /\b(next|rate)\b/.test(attributes.answer);
  const player = views.find(
    (view) => isOfDescent && view.tag === 'descent-player' && ownerOf(view.attributes) === owner,
  );
  return hash([
    text,
    options.map((option) => [option.text, !!option.correct]),
    pick(ofTask, attributes),
    pick(ofProblem, owner),
    pick(ofPoints, pointsOwner),
    pick(ofPlayer, player?.attributes),
    ...(homework && attributes.for ? ['homework'] : []),
  ]);
}

const keyV1 = ({ attributes, text, options = [] }: TaskBlock): string =>
  fingerprint([Object.entries(attributes).sort(), text, options.map((option) => option.text)]);

/** Repeats of one key end in `-1`, `-2` and so on. */
const numbered = (keys: string[]): string[] =>
  keys.map((key, index) => {
    const twins = keys.slice(0, index).filter((other) => other === key).length;
    return twins ? `${key}-${twins}` : key;
  });

/** A key follows what a task asks, so progress survives a new package with tasks added or moved. */
export function taskKeys(blocks: Block[], homework?: boolean): TaskKeys[] {
  const tasks = tasksOf(blocks);
  const v1 = numbered(tasks.map(keyV1));
  const v2 = numbered(tasks.map((task) => keyV2(task, viewsOf(blocks), homework)));
  return tasks.map((_, index) => ({ v1: v1[index], v2: v2[index] }));
}
