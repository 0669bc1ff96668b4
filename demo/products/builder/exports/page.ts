// A whole page that needs no network: alone as one file, or inside a SCORM package.
import type { Activity } from '../../activity/format.js';
import { activityTrees, directionOf, scriptsFor, titleOf } from '../../activity/markup.js';
import { escape, toHtml, tree, type Tree } from '../../activity/tree.js';
import { homeworkAttributes, homeworkScripts } from '../../embed/homework.js';
import { anyStudent } from '../../embed/variant.js';
import { fetchPoints } from '../state/problems.js';
import { siteFile } from './hosting.js';
import { fallback } from './snippet.js';
import { taskKeys } from './task-keys.js';

function keyTasks({ blocks, homework }: Activity, content: Tree[]): void {
  const tasks = content.filter(({ tag }) => tag === 'descent-task');
  taskKeys(blocks, homework).forEach(({ v1, v2 }, index) =>
    Object.assign(tasks[index].attributes, { 'data-key': v2, 'data-key-v1': v1 }),
  );
}

/** `scripts` is HTML. It comes last, so that the scripts find every element. */
export async function page(original: Activity, scripts: string[]): Promise<string> {
  const activity = structuredClone(original);
  await fetchPoints(activity.blocks);
  const content = activityTrees(activity, {
    prefix: 'page-',
    level: 1,
    variant: activity.homework ? anyStudent : undefined,
    fallback: (view) => fallback(view),
  });
  keyTasks(activity, content);
  return [
    '<!doctype html>',
    `<html lang="${activity.lang}" dir="${directionOf(activity)}" class="activity" data-theme="${activity.theme}">`,
    '<head>',
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escape(titleOf(activity))}</title>`,
    '<link rel="icon" href="data:,">',
    `<style>${await siteFile('activity.css')}</style>`,
    '</head>',
    '<body>',
    toHtml(tree('main', { class: 'sheet', ...homeworkAttributes(activity) }, content)),
    ...scripts,
    '</body>',
    '</html>\n',
  ].join('\n');
}

export async function offlineFile(activity: Activity): Promise<Blob> {
  const sources = await Promise.all(
    [...scriptsFor(activity), ...homeworkScripts(activity)].map(siteFile),
  );
  // A script tag in one of the code's strings would end the script that holds it.
  const scripts = sources.map(
    (code) => `<script>${code.replace(/<(?=\/?script)/gi, '\\x3c')}</script>`,
  );
  return new Blob([await page(activity, scripts)], { type: 'text/html' });
}
