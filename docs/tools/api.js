// The text of docs/api.md, from the built package: its manifest and its type declarations.
import { readFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import ts from 'typescript';

export const path = 'docs/api.md';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
const code = (text) => (text ? `\`${text}\`` : '');
const cell = (text = '') => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');

function table(headings, rows) {
  const lines = [headings, headings.map(() => '-'), ...rows];
  return rows.length ? lines.map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n') : '';
}

function typeOf({ type }) {
  const choices = type.text.split(' | ').filter((choice) => choice !== 'undefined');
  return choices.map((choice) => code(choice.replace(/^'(.*)'$/, '$1'))).join(', ');
}

function signature({ kind, name, parameters = [], type, return: result }) {
  if (kind === 'field') return `${name}: ${type.text}`;
  return `${name}(${parameters.map((given) => given.name).join(', ')}): ${result?.type.text}`;
}

/** The tables of what a class adds to those it extends. */
function tablesOf(element) {
  const own = (list) => (element[list] ?? []).filter((item) => !item.inheritedFrom);
  const described = (heading, items, nameOf) =>
    table(
      [heading, 'Meaning'],
      items.map((item) => [code(nameOf(item)), item.description]),
    );
  const detail = ({ type }) => code(/<(.*)>/.exec(type.text)[1]);
  return [
    table(
      ['Attribute', 'Values', 'Default', 'Meaning'],
      own('attributes').map((it) => [code(it.name), typeOf(it), code(it.default), it.description]),
    ),
    described(
      'Method or read-only property',
      own('members').filter((member) => !member.attribute),
      signature,
    ),
    table(
      ['Event', '`detail`', 'When'],
      own('events').map((event) => [code(event.name), detail(event), event.description]),
    ),
    described('Slot', own('slots'), (slot) => slot.name || '(default)'),
  ].join('\n\n');
}

/** One block of declarations for each entry, without classes and what an earlier block holds. */
function declarationsOf(entries) {
  const { exports } = readJson('package.json');
  const files = entries.map((entry) => exports[entry].types);
  const program = ts.createProgram(files, { moduleResolution: ts.ModuleResolutionKind.Bundler });
  const checker = program.getTypeChecker();
  const shown = new Set();
  return files.map((file) => {
    const nodes = checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
      .map((name) => (name.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(name) : name))
      // The text table would fill pages with its keys.
      .filter(({ name, flags }) => !(flags & ts.SymbolFlags.Class) && name !== 'english')
      .map(({ declarations: [node] }) =>
        ts.isVariableDeclaration(node) ? node.parent.parent : node,
      )
      .filter((node) => !shown.has(node) && shown.add(node));
    const texts = nodes.map((node) => node.getFullText().trim());
    return ['```ts', texts.join('\n\n').replace(/^export (declare )?/gm, ''), '```'].join('\n');
  });
}

export async function reference() {
  const classes = readJson('custom-elements.json').modules.flatMap((it) => it.declarations);
  const named = (wanted) => classes.find(({ name }) => name === wanted);
  const elements = ['FitLine', 'LossSurface', 'DescentPlayer', 'DescentTask']
    .map(named)
    .filter(Boolean);
  const [engine, data, root] = declarationsOf(['./engine', './data', '.']);
  const text = `# API reference

<!-- Written from the source's doc comments by \`npm run docs\`. -->

Every attribute has a camelCase property, which takes the typed value or the attribute's text.
Booleans are false by default, and \`undefined\` restores a default. Events bubble and are composed.
[Embedding](embedding.md) lists the package's entry points.

## On every element

A problem is data, a model, a loss and the model's parameters. An element without \`for\` owns one, and
takes these attributes. The first source present wins: \`data\`, \`src\`, a child \`<table>\`,
\`generate\`, \`points-from\`, \`preset\`.

${tablesOf(named('ProblemElement'))}

${tablesOf(named('Figure'))}

${elements.map((it) => `## \`<${it.tagName}>\`\n\n${it.description}\n\n${tablesOf(it)}`).join('\n\n')}

## \`descent-elements/engine\`

${engine}

## \`descent-elements/data\`

${data}

## \`descent-elements\`

It exports each element's class, \`english\` (every sentence that a reader can meet), and these.

${root}
`;
  return format(text, { ...(await resolveConfig(path)), filepath: path });
}
