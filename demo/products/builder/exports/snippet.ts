// HTML for a page that allows scripts.
import { hasDates, viewsOf, type Activity, type View } from '../../activity/format.js';
import { activityTrees, boxed, prefixFor, scriptsFor } from '../../activity/markup.js';
import { pointsTable, rowsOf } from '../../activity/points.js';
import { toHtml, tree, type Tree } from '../../activity/tree.js';
import { homeworkAttributes, homeworkScripts } from '../../embed/homework.js';
import { anyStudent } from '../../embed/variant.js';
import { embedLink, hosted, isLocal } from './hosting.js';
import { stillsOf } from './stills.js';

/** Enough to show what the data is like, in a feed that cannot fold a table away. */
const rowsShown = 20;
/** A longer link would outweigh the snippet that holds it. */
const longestLink = 2000;

const descriptions = {
  'fit-line': 'An interactive plot of points and a line through them.',
  'loss-surface': 'An interactive picture of the loss of every possible line.',
  'descent-player': 'An interactive player of gradient descent.',
  'descent-curve': 'An interactive curve of how a fit changes.',
};

/** What a feed or a mail program shows. A table beside `data` is never read as the points. */
export function fallback(view: View, link?: string): Tree[] {
  const rows = hasDates(view) ? [] : rowsOf(view);
  const isOwner = !view.attributes.for;
  const advice = link
    ? tree('a', { href: link }, ['Open it in a browser.'])
    : 'It needs a browser that runs scripts.';
  const note =
    rows.length > rowsShown
      ? [` These are the first ${rowsShown} of its ${rows.length} points.`]
      : [];
  return [
    tree('p', {}, [descriptions[view.tag], ...(isOwner ? [' ', advice] : []), ...note]),
    ...(rows.length ? [pointsTable(view, rows.slice(0, rowsShown))] : []),
  ];
}

export async function snippet(activity: Activity): Promise<string> {
  const { pictures, texts } = await stillsOf(activity);
  // A figure's picture goes with its first view.
  const pictureOf = (view: View) => {
    const [figure, image] = [...pictures].find(([figure]) => viewsOf([figure])[0] === view) ?? [];
    const alt =
      figure &&
      viewsOf([figure])
        .map(({ tag }) => descriptions[tag])
        .join(' ');
    return image ? [tree('p', {}, [tree('img', { alt, ...image })])] : [];
  };
  const link = isLocal(location) ? undefined : embedLink(activity);
  const short = link && link.length <= longestLink ? link : undefined;
  const scripts = (files: string[]) => files.map((file) => tree('script', { src: hosted(file) }));
  const content = activityTrees(activity, {
    prefix: prefixFor(activity),
    level: 2,
    variant: activity.homework ? anyStudent : undefined,
    fallback: (view) => [...pictureOf(view), ...fallback(view, short)],
    valueText: (value) => texts.get(value),
  });
  return toHtml(
    tree('div', { lang: activity.lang, ...homeworkAttributes(activity) }, [
      ...scripts(scriptsFor(activity)),
      ...content.map((node) => (node.tag.includes('-') ? boxed(node) : node)),
      ...scripts(homeworkScripts(activity)),
    ]),
  );
}
