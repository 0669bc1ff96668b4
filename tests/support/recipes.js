import { readFileSync } from 'node:fs';

/** The code blocks under a heading of docs/embedding.md, so that the tests run what it tells users. */
export function recipes(heading) {
  const sections = readFileSync('docs/embedding.md', 'utf8').split(/^#+ /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  return [...section.matchAll(/^(`{3,}).*\n([^]*?)^\1$/gm)].map((match) => match[2]);
}
