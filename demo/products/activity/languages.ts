import type { Activity } from './format.js';
import { scriptsFor } from './markup.js';

const requested = new Set<string>();

/** Fetches an activity's translation, if the site has one. The elements switch when it arrives. */
export function loadLanguage(activity: Activity, base = document.baseURI): void {
  for (const file of scriptsFor(activity).slice(1)) {
    const src = new URL(file, base).href;
    if (requested.has(src)) continue;
    requested.add(src);
    document.head.append(Object.assign(document.createElement('script'), { src }));
  }
}
