import { readFileSync } from 'node:fs';

/** The id of each figure on the lessons page, in order. */
export const lessonIds = Array.from(
  readFileSync('demo/index.html', 'utf8').matchAll(/<figure\s+id="([^"]+)"/g),
  ([, id]) => id,
);
