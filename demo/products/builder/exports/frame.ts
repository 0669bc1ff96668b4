// An iframe of the embed page, for an LMS that strips scripts.
import type { DescentTask } from '../../../../components/index.js';
import type { Activity } from '../../activity/format.js';
import { titleOf } from '../../activity/markup.js';
import { toDom, toHtml, tree } from '../../activity/tree.js';
import { drawn } from '../preview/preview.js';

/** From a narrow column of an LMS to the widest that the embed page gets. */
const widths = [640, 800, 1000];
/** Two more lines: of a hint under each task, and of a player's advice. */
const slack = 48;

async function tallest(frame: HTMLElement, sheet: HTMLElement): Promise<number> {
  const heights = [];
  for (const width of widths) {
    frame.style.width = `${width}px`;
    await drawn(sheet);
    heights.push(sheet.offsetHeight);
  }
  return Math.max(...heights);
}

/** The most that the page needs, from its opening to its last solution. Many hosts never resize a frame. */
async function heightOf(link: string): Promise<number> {
  // Taller than any activity, so that no scroll bar narrows it.
  const style =
    'position: fixed; top: 0; left: -2000px; height: 100000px; border: 0; visibility: hidden';
  const frame = toDom(tree('iframe', { src: link, style })) as HTMLIFrameElement;
  try {
    await new Promise((loaded) => document.body.append(Object.assign(frame, { onload: loaded })));
    const sheet = frame.contentDocument?.querySelector('main');
    if (!sheet)
      throw new Error(
        'The site’s embed page could not be loaded. Check your connection and try again.',
      );
    // Homework shows nothing until it has a name.
    const name = sheet.querySelector<HTMLInputElement>('.descent-student input');
    if (name) {
      name.value = 'A student with a long name';
      sheet.querySelector('button')!.click();
    }
    const atFirst = await tallest(frame, sheet);
    const tasks = sheet.querySelectorAll<DescentTask>('descent-task');
    for (const task of tasks)
      Object.assign(task, { passed: true, revealed: task.show.includes('solution') });
    const height = Math.max(atFirst, await tallest(frame, sheet)) + slack * (tasks.length + 1);
    return Math.ceil(height / 10) * 10;
  } finally {
    frame.remove();
  }
}

export async function frame(activity: Activity, link: string): Promise<string> {
  const height = `${await heightOf(link)}`;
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
