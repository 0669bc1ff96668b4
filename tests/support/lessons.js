import { readFileSync } from 'node:fs';

/** The site's pages that hold figures, in the order of reading. */
export const lessonPages = ['index', 'lesson-1', 'lesson-2', 'lesson-3', 'gallery'].map(
  (name) => `${name}.html`,
);

/** Each figure's `id` and the `page` that it is on, in order. */
export const lessonFigures = lessonPages.flatMap((page) =>
  Array.from(
    readFileSync(`demo/${page}`, 'utf8').matchAll(/<descent-figure\s+id="([^"]+)"/g),
    ([, id]) => ({ id, page }),
  ),
);

export const lessonIds = lessonFigures.map(({ id }) => id);
