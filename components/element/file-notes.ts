import type { Dataset } from '../data/types.js';
import type { Locale } from '../text/locale.js';

/** What was assumed about a file, and what was in it but is not among its points. */
export const fileNotes = ({ notes }: Dataset, locale: Locale): string =>
  notes.map((note) => locale.explain(note)).join(' ');
