// embed.html: shows the activity in its own URL, and asks its host for the height that it needs.
import { loadLanguage } from '../activity/languages.js';
import { readLink } from '../activity/link.js';
import { directionOf, titleOf } from '../activity/markup.js';
import { toDom, tree } from '../activity/tree.js';
import { showActivity } from './show.js';

const root = document.documentElement;
const sheet = document.querySelector('main')!;

function show(): void {
  try {
    const activity = readLink(location.hash);
    document.title = titleOf(activity);
    root.lang = activity.lang;
    root.dir = directionOf(activity);
    root.dataset.theme = activity.theme;
    loadLanguage(activity);
    showActivity(sheet, activity, { prefix: 'link-', level: 1, framed: parent !== window });
  } catch (thrown) {
    sheet.replaceChildren(
      toDom(tree('h1', { lang: 'en' }, ['This figure cannot be opened'])),
      toDom(tree('p', { lang: 'en', role: 'alert' }, [(thrown as Error).message])),
    );
  }
}

let asked = 0;

/** The content is measured rather than the document, which is never shorter than its frame. */
function askForHeight(): void {
  const height = Math.ceil(sheet.getBoundingClientRect().height);
  if (!height || height === asked) return;
  asked = height;
  parent.postMessage(JSON.stringify({ subject: 'lti.frameResize', height }), '*');
}

show();
addEventListener('hashchange', show);
if (parent !== window) new ResizeObserver(askForHeight).observe(sheet);
