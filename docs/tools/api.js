// The text of docs/api.md, from the built package: its manifest and its type declarations.
import { readFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { Declarations } from './declarations.js';
import { elements } from './elements.js';
import { code, paragraphs, section, table } from './markdown.js';

export const path = 'docs/api.md';

/** The problem's attributes are listed in groups. Each starts at one of these. */
const groups = {
  for: 'Linking',
  data: 'Sources of points',
  'x-column': 'Columns and files',
  w: 'Model and loss',
  notation: 'Notation',
};

const own = (element, list) => (element[list] ?? []).filter((item) => !item.inheritedFrom);

function attributeTable(types, owner, attributes) {
  const rows = attributes.map(({ name, fieldName, description, default: fallback }) => [
    code(name),
    description,
    types.typeOf(types.member(owner, fieldName), true),
    code(fallback),
  ]);
  return table(['Attribute', 'Description', 'Type', 'Default'], rows);
}

/** What a class adds to those that it extends, but for attributes. `owner` is exported and has it all. */
function memberTables(types, element, owner = element.name) {
  const members = own(element, 'members').filter(({ attribute }) => !attribute);
  const events = own(element, 'events').map(({ name, description }) => [
    code(name),
    description,
    types.typeOf(types.member('EventDetails', name)),
  ]);
  const slots = own(element, 'slots').map((it) => [code(it.name) || '(default)', it.description]);
  return [
    types.tables(members.map(({ name }) => types.member(owner, name))),
    table(['Event', 'Description', '`detail`'], events),
    table(['Slot', 'Description'], slots),
  ];
}

function elementSection(types, element) {
  const { guide, example } = elements[element.tagName];
  const shared =
    element.superclass.name === 'Figure'
      ? 'It also has the [problem’s attributes](#problem-attributes) and the [shared members](#shared-members).'
      : 'It fires `problem-error` when it shows an error.';
  return paragraphs(
    `## \`<${element.tagName}>\``,
    `${element.description} See ${guide}. ${shared}`,
    `\`\`\`html\n${example}\n\`\`\``,
    attributeTable(types, element.name, own(element, 'attributes')),
    memberTables(types, element),
  );
}

function problemSections(types, { attributes }) {
  const starts = attributes.flatMap(({ name }, at) => (name in groups ? [at] : []));
  return starts.map((start, place) =>
    section(
      `### ${groups[attributes[start].name]}`,
      attributeTable(types, 'FitLine', attributes.slice(start, starts[place + 1])),
    ),
  );
}

export async function reference() {
  const { modules } = JSON.parse(readFileSync('custom-elements.json', 'utf8'));
  const classes = modules.flatMap(({ declarations }) => declarations);
  const find = (wanted) => classes.find(({ name, tagName }) => [name, tagName].includes(wanted));
  const types = new Declarations(['.', './engine', './data']);
  const tags = Object.keys(elements);
  const text = paragraphs(
    '# API reference',
    "<!-- Written from the source's doc comments by `npm run docs`. -->",
    [
      `- **Elements:** ${tags.map((tag) => `[\`<${tag}>\`](#${tag})`).join(', ')}`,
      '- **Common to several:** [problem attributes](#problem-attributes), [shared members](#shared-members)',
      '- **Scripts:** [modules](#modules), [types](#types)',
    ].join('\n'),
    'Each attribute has a camelCase property, which takes the type shown or the attribute’s text. Booleans are false by default, and `undefined` restores a default. Events bubble and are composed. [Theming](theming.md) lists the CSS properties and parts.',
    tags.map((tag) => elementSection(types, find(tag))),
    '## Problem attributes',
    'A [problem](figures.md#one-problem-many-views) is data, a model, a loss and the model’s parameters. Set these on the element that owns it, which is one without `for`. The first source of points that is present wins: `data`, `src`, a child `<table>`, `generate`, `points-from`, `preset`.',
    problemSections(types, find('ProblemElement')),
    '## Shared members',
    'Every element that shows a problem has these.',
    memberTables(types, find('Figure'), 'FitLine'),
    '## Modules',
    'The classic script has the same functions and constants on the global `DescentElements`.',
    '### `descent-elements`',
    'It registers every element, and exports their classes and `english`, the table of [every sentence](accessibility.md#languages) that a reader can meet.',
    types.values('.', ['english']),
    '### `descent-elements/engine`',
    'See [The engine](engine.md).',
    types.values('./engine', []),
    '### `descent-elements/data`',
    'See [Data](data.md#reading-from-a-script).',
    types.values('./data', []),
    '## Types',
    'A name that ends in `?` is optional. A type that is not here is JavaScript’s, the DOM’s or TypeScript’s own.',
    types.types(['EventDetails']),
  );
  return format(text, { ...(await resolveConfig(path)), filepath: path });
}
