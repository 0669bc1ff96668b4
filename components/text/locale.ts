import type { Messages } from './en.js';
import { commonText } from './en/common.js';
import type { Sentence } from './error.js';
import { Numbers } from './numbers.js';
import { fill, type Values } from './template.js';

/** Looks up one sentence and fills it in; numbers are written in the reader's format. */
export type Say<Section> = (key: keyof Section & string, values?: Values) => string;

type Common = typeof commonText;
type Translation = Partial<Record<string, string>>;

const translations = new Map<string, Translation>();
const locales = new Map<string, Locale>();

/** The words and number formats of one `lang`. What a translation lacks stays English. */
export class Locale {
  readonly numbers: Numbers;
  /** The language that the words are in, where that is not English. */
  readonly translatedInto?: string;
  readonly #words: Translation;

  constructor(lang: string) {
    const parts = lang.toLowerCase().split('-');
    while (parts.length && !translations.has(parts.join('-'))) parts.pop();
    this.#words = translations.get(parts.join('-')) ?? {};
    if (parts.length) this.translatedInto = lang;
    this.numbers = new Numbers(lang, this.#words.undefined ?? commonText.undefined);
  }

  /** Each element brings its own section of the table beside the common one, so a bundle holds no text it cannot show. */
  words<Section extends Record<string, string>>(section: Section): Say<Section & Common> {
    return (key, values) => {
      const template = this.#words[key] ?? section[key] ?? commonText[key as keyof Common];
      if (!values) return template;
      const written: Values = {};
      for (const [name, value] of Object.entries(values)) {
        written[name] = typeof value === 'number' ? this.numbers.short(value) : value;
      }
      return fill(template, written);
    };
  }

  explain({ code, values, message, note }: Sentence): string {
    const template = this.#words[code];
    return template ? fill(template, values) + (note ? ` ${this.explain(note)}` : '') : message;
  }
}

function wellFormed(lang: string): string {
  try {
    return Intl.getCanonicalLocales(lang.replace(/_/g, '-'))[0];
  } catch {
    return 'en';
  }
}

export function localeFor(lang: string): Locale {
  if (!locales.has(lang)) locales.set(lang, new Locale(wellFormed(lang)));
  return locales.get(lang)!;
}

export function addTranslation(lang: string, messages: Partial<Messages>): void {
  const key = lang.toLowerCase();
  translations.set(key, { ...translations.get(key), ...messages });
  locales.clear();
}
