// An iframe of the embed page, for an LMS that strips scripts.
import type { Activity } from '../../activity/format.js';
import { activityTrees, titleOf } from '../../activity/markup.js';
import { toDom, toHtml, tree } from '../../activity/tree.js';
import { drawn } from '../preview.js';

/** Room for the feedback that answering adds. */
const slack = 60;

/** The height in a column as wide as an LMS's usually is. Many never resize a frame. */
async function heightOf(activity: Activity): Promise<number> {
  const content = activityTrees(activity, { prefix: 'measured-', level: 1 });
  const style = 'position: fixed; top: 0; left: -2000px; width: 860px; visibility: hidden';
  const sheet = toDom(
    tree('div', { class: 'activity sheet', lang: activity.lang, style }, content),
  );
  document.body.append(sheet);
  await drawn(sheet);
  const height = sheet.offsetHeight;
  sheet.remove();
  return Math.ceil((height + slack) / 10) * 10;
}

export async function frame(activity: Activity, link: string): Promise<string> {
  const height = `${await heightOf(activity)}`;
  return toHtml(
    tree('iframe', {
      src: link,
      title: titleOf(activity),
      width: '100%',
      height,
      style: 'border: 0',
    }),
  );
}
