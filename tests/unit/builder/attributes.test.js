import { expect, it } from 'vitest';
import { attributesOf, idAttributes, viewTags } from '../../../demo/products/activity/format.js';
import { fileFields } from '../../../demo/products/builder/fields/file-fields.js';
import { problemFields } from '../../../demo/products/builder/fields/problem-fields.js';
import { viewForms } from '../../../demo/products/builder/fields/view-fields.js';
import * as writing from '../../../demo/products/builder/fields/writing-fields.js';
import { registerElements } from '../activity/support.js';

registerElements();

const namesIn = (fields) => fields.map(({ name }) => name);

/** What the form sets through a menu, a file or ticks of its own. */
const ofViews = ['data', 'src', 'preset', 'show', ...namesIn([...problemFields, ...fileFields])];

it.each([
  ...viewTags.map((tag) => [tag, viewForms[tag].fields, ofViews]),
  ['descent-figure', [...writing.layoutFields, ...writing.steppingFields(1)], []],
  ['descent-note', writing.noteFields, []],
  ['descent-value', writing.valueFields, ['of']],
])('has a field for each attribute of <%s>, and for no other', (tag, fields, elsewhere) => {
  const own = attributesOf(tag).filter(
    (name) => ![...idAttributes, 'hidden', ...elsewhere].includes(name),
  );
  expect([...new Set(namesIn(fields))].sort()).toEqual(own.sort());
});
