import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';

const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? join('docs', name) : [])),
];

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^(`{3,})[^]*?^\1$/gm, '');
const all = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
const headingsOf = (page) => all(proseOf(page), /^#+ (.*)/gm);

/** As GitHub makes them. */
const anchorsOf = (page) =>
  headingsOf(page).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

it.each(pages)('each link in %s to a heading finds exactly one', (page) => {
  const broken = all(proseOf(page), /\]\(([\w./-]*#[^)]*)\)/g).filter((link) => {
    const [file, anchor] = link.split('#');
    const anchors = anchorsOf(file ? join(page, '..', file) : page);
    return anchors.filter((it) => it === anchor).length !== 1;
  });
  expect(broken).toEqual([]);
});

describe('the API reference', () => {
  const page = 'docs/api.md';
  const sections = proseOf(page).split(/^(?=#)/m);

  it('defines every type that it names', () => {
    const standard = ['ArrayLike', 'ArrayBufferView', 'Generator', 'Partial', 'Pick', 'Record'];
    const defined = [...headingsOf(page), ...standard];
    const missing = sections.flatMap((section) => {
      // A type parameter is explained in the sentence that opens its type's section.
      const parameters = all(section.split('\n\n')[1], /`([A-Z]\w*)`/g);
      // Not what is quoted, nor an example such as `Jan-23`.
      const code = all(section.replaceAll('``', '`'), /`([^`]+)`/g)
        .join(' ')
        .replace(/".*?"|'.*?'/g, '');
      return all(code, /(?<!-)\b([A-Z]\w*)\b(?!-)/g).filter(
        (name) => ![...defined, ...parameters].includes(name) && !(name in globalThis),
      );
    });
    expect(missing).toEqual([]);
    expect(all(proseOf(page), /typeof (\w+)/g)).toEqual(['english']);
  });

  it('has a section for every element', () => {
    const tags = readdirSync('components', { recursive: true })
      .filter((path) => /^[\w-]+.index\.ts$/.test(path))
      .flatMap((path) => all(readFileSync(join('components', path), 'utf8'), /define\('(.+?)'/g));
    expect(tags).toContain('descent-step');
    expect(headingsOf(page)).toEqual(expect.arrayContaining(tags.map((tag) => `\`<${tag}>\``)));
  });

  it('describes every row of its tables', () => {
    const tables = proseOf(page).match(/^(\|.*\n)+/gm);
    const bare = tables.flatMap((table) => {
      const [head, , ...rows] = table.split('\n').map((line) => line.split(/ *(?<!\\)\| */));
      if (head[1] === '`name`') return [];
      return rows.flatMap((row) =>
        row[1] && !(head[2] === 'Description' && row[2]) ? row[1] : [],
      );
    });
    expect(bare).toEqual([]);
  });
});
