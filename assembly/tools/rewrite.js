// What each build changes in a source file before compiling it.
import { readFileSync } from 'node:fs';
import ts from 'typescript';

/** Only the SIMD build gets two lanes. */
const oneLane = (text) => text.replace("from './vector'", "from './scalar'");

/**
 * TypeScript's tools refuse a decorator on a function, so the source has `@inline` as a comment;
 * and asc refuses the comma that Prettier puts after an arrow function's last parameter.
 */
const forAsc = (text) => text.replace(/^\/\/ (?=@inline)/gm, '').replace(/,(?=\s*\) =>)/g, '');

/** In JavaScript the buffers are real typed arrays, so their class is only a type. */
const withoutBuffers = (text) => text.replace(/^@unmanaged[^]*?^}/m, '');

/** A cast costs nothing as an operator, where Firefox may not inline a call. */
const castsAsOperators = (text) => text.replace(/\bf64\(/g, '+(');

const parse = (text) => ts.createSourceFile('', text, ts.ScriptTarget.Latest, true);
const scalar = parse(readFileSync(new URL('../lanes/scalar.ts', import.meta.url), 'utf8'));
const operations = scalar.statements.filter((node) => node.body?.statements.length === 1);

/** A node's text, with each part that `replace` has a text for replaced. */
function printed(node, replace) {
  const replacement = replace(node);
  if (replacement) return replacement;
  let text = '';
  let from = node.getStart();
  node.forEachChild((child) => {
    text += node.getSourceFile().text.slice(from, child.getStart()) + printed(child, replace);
    from = child.end;
  });
  return text + node.getSourceFile().text.slice(from, node.end);
}

/** Writes `add(a, b)` as `a + b`, and so on, for a JavaScript loop to be what one would type. */
function lanesAsOperators(text) {
  const file = parse(text);
  const imported = file.statements
    .filter((node) => node.moduleSpecifier?.text.match(/\/lanes(\/index)?$/))
    .flatMap(
      (node) => node.importClause?.namedBindings.elements.map(({ name }) => name.text) ?? [],
    );
  function replace(node) {
    if (ts.isImportDeclaration(node)) return node.getText();
    if (node.getText() === 'LANES' && imported.includes('LANES')) return '1';
    const name = ts.isCallExpression(node) && node.expression.text;
    const operation = imported.includes(name) && operations.find((it) => it.name.text === name);
    if (!operation) return;
    const names = operation.parameters.map((parameter) => parameter.name.text);
    const body = operation.body.statements[0].expression;
    const words = body.getText().match(/\w+/g);
    // An argument must be worked out once, and the body can use nothing else.
    const isOnce = (argument, i) =>
      ts.isIdentifier(argument) || words.filter((word) => word === names[i]).length === 1;
    if (!node.arguments.every(isOnce) || words.some((word) => !names.includes(word))) return;
    const values = node.arguments.map((argument) => `(${printed(argument, replace)})`);
    return `(${printed(body, (part) => values[names.indexOf(part.text)])})`;
  }
  return imported.length ? printed(file, replace) : text;
}

export const rewrite = {
  simd: forAsc,
  wasm: (text) => forAsc(oneLane(text)),
  js: (text) => castsAsOperators(lanesAsOperators(withoutBuffers(oneLane(text)))),
};
