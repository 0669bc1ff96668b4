import { invalidateAll } from '../scene/links.js';
import type { Messages } from '../text/en.js';
import { addTranslation } from '../text/locale.js';

/** Adds or amends a language. Elements under a matching `lang` use it at once. */
export function addLanguage(lang: string, messages: Partial<Messages>): void {
  addTranslation(lang, messages);
  invalidateAll();
}
