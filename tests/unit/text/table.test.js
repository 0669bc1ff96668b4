import { expect, test } from 'vitest';
import { zh } from '../../../components/locales/zh.ts';
import { english } from '../../../components/text/en.ts';

const sections = Object.values(
  import.meta.glob('../../../components/text/en/*.ts', { eager: true }),
).flatMap(Object.values);
const holes = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();

test('the table holds every section, and no key twice', () => {
  expect(sections.flatMap(Object.keys).sort()).toEqual(Object.keys(english).sort());
});

test('the Chinese translation is complete, with the same holes', () => {
  const shape = (table) =>
    Object.fromEntries(Object.entries(table).map(([key, text]) => [key, holes(text)]));
  expect(shape(zh)).toEqual(shape(english));
  for (const text of Object.values(zh)) expect(text).toMatch(/\p{Script=Han}/u);
});
