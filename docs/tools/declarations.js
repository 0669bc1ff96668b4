// The built package's type declarations, as Markdown tables in which a named type is a link.
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { code, paragraphs, table } from './markdown.js';

/** An alias that the package does not export is written in its place, up to this many characters. */
const longestInline = 60;

/** An intersection of up to this many members is written as one object. */
const mostJoined = 6;

export class Declarations {
  #checker;
  #exports = new Map();
  /** Each type that has been named so far, by its name. */
  #named = new Map();

  constructor(entries) {
    const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
    const program = ts.createProgram(
      entries.map((entry) => exports[entry].types),
      { strict: true, moduleResolution: ts.ModuleResolutionKind.Bundler, types: [] },
    );
    this.#checker = program.getTypeChecker();
    for (const entry of entries) {
      const file = this.#checker.getSymbolAtLocation(program.getSourceFile(exports[entry].types));
      const symbols = this.#checker.getExportsOfModule(file).map((name) => this.#resolve(name));
      this.#exports.set(entry, symbols);
    }
    for (const symbol of [...this.#exports.values()].flat()) if (isType(symbol)) this.#name(symbol);
  }

  /** A member of an exported class or interface. */
  member(owner, name) {
    const symbol = [...this.#exports.values()].flat().find((it) => it.name === owner);
    return this.#checker.getDeclaredTypeOfSymbol(symbol).getProperty(name);
  }

  /** A property's type. With `spelled`, a choice among names is given as those names. */
  typeOf(symbol, spelled) {
    const [{ type, initializer }] = symbol.declarations;
    const choices = spelled && this.#choices(type);
    const text = choices || this.#text(type ?? initializer);
    return this.#linked(spelled ? text.replace(/ \| undefined$/, '') : text);
  }

  /** An entry's functions and constants. */
  values(entry, hidden) {
    const isValue = ({ name, flags }) =>
      flags & (ts.SymbolFlags.Function | ts.SymbolFlags.Variable) && !hidden.includes(name);
    return this.tables(this.#exports.get(entry).filter(isValue), ['Constant', 'Function']);
  }

  /** A table of the symbols that are properties, and one of those that are called. */
  tables(symbols, [property, method] = ['Property', 'Method']) {
    const shown = symbols.filter(
      (it) => !it.getJsDocTags().some(({ name }) => name === 'internal'),
    );
    const properties = shown
      .filter((symbol) => !signaturesOf(symbol).length)
      .map((symbol) => [code(nameOf(symbol)), this.#description(symbol), this.typeOf(symbol)]);
    const methods = shown.flatMap((symbol) => {
      const calls = signaturesOf(symbol).map((node) => this.#call(symbol, node));
      const column = (at) => [...new Set(calls.flatMap((call) => call[at]))].join('<br>');
      return calls.length ? [[column(0), this.#description(symbol), column(1), column(2)]] : [];
    });
    return paragraphs(
      table([property, 'Description', 'Type'], properties),
      table([method, 'Description', 'Arguments', 'Returns'], methods),
    );
  }

  /**
   * Call it last: it defines each type that was named, and those that these name in turn. The
   * members of those in `given` are listed elsewhere.
   */
  types(given) {
    const sections = [];
    for (const [name, symbol] of this.#named) {
      const [node] = symbol.declarations;
      const defaults = (node.typeParameters ?? [])
        .filter((it) => it.default)
        .map(
          (it) =>
            `${code(it.name.text)} is ${this.#linked(this.#text(it.default))} unless it is given.`,
        );
      const description = [this.#description(symbol), ...defaults].join(' ').trim();
      const definition = !given.includes(name) && this.#definition(symbol);
      sections.push([name, paragraphs(`### ${name}`, description, definition)]);
    }
    return sections.sort(([a], [b]) => a.localeCompare(b, 'en')).map(([, text]) => text);
  }

  #definition(symbol) {
    const [{ type }] = symbol.declarations;
    if (!type) {
      const all = this.#checker.getDeclaredTypeOfSymbol(symbol).getProperties();
      const isOwn = ({ name }) => symbol.members.has(name);
      return this.tables(all.sort((a, b) => isOwn(a) - isOwn(b)));
    }
    const keysOf = ({ members }) => members?.map(({ name }) => name.getText()).join();
    const cases = ts.isUnionTypeNode(type) ? type.types : [];
    if (!cases.length || !cases.every((it) => keysOf(it) && keysOf(it) === keysOf(cases[0])))
      return this.#linked(this.#expansion(symbol));
    // A union of objects that have the same keys is a table.
    return table(
      keysOf(cases[0]).split(',').map(code),
      cases.map(({ members }) => members.map((it) => this.#linked(this.#text(it.type)))),
    );
  }

  /** A call, the type of each argument, and what it returns. */
  #call(symbol, { parameters, type }) {
    const labelOf = ({ name }) => (ts.isIdentifier(name) ? name.text : 'options');
    const labels = parameters.map((it) => labelOf(it) + (it.questionToken ? '?' : ''));
    return [
      code(`${symbol.name}(${labels.join(', ')})`),
      parameters.map((it) => `${labelOf(it)}: ${this.#linked(this.#text(it.type))}`),
      type.getText() === 'void' ? [] : this.#linked(this.#text(type)),
    ];
  }

  #description(symbol) {
    return ts.displayPartsToString(symbol.getDocumentationComment(this.#checker));
  }

  #resolve(symbol) {
    return symbol.flags & ts.SymbolFlags.Alias ? this.#checker.getAliasedSymbol(symbol) : symbol;
  }

  #name(symbol) {
    if ((this.#named.get(symbol.name) ?? symbol) !== symbol)
      throw new Error(`Two types are called ${symbol.name}.`);
    this.#named.set(symbol.name, symbol);
  }

  /** A type that is a choice among names, as those names. */
  #choices(node) {
    const type = this.#checker.getTypeFromTypeNode(node).getNonNullableType();
    const all = type.isUnion() ? type.types : [type];
    if (!all.every((it) => it.isStringLiteral())) return;
    const written = type.aliasSymbol?.declarations[0].type;
    const order = (written && ts.isUnionTypeNode(written) ? written : node).getText();
    const names = all.map(({ value }) => `'${value}'`);
    return names
      .sort((a, b) => order.indexOf(a) - order.indexOf(b) || a.localeCompare(b, 'en'))
      .join(' | ');
  }

  #expansion(symbol) {
    const [{ type }] = symbol.declarations;
    return this.#choices(type) ?? this.#text(type);
  }

  /** A type on one line, in which only what will be defined is named. */
  #text(node) {
    if (ts.isTypeReferenceNode(node) || ts.isImportTypeNode(node)) {
      const symbol = this.#resolve(
        this.#checker.getSymbolAtLocation(node.typeName ?? node.qualifier),
      );
      const given = node.typeArguments?.map((it) => this.#text(it)).join(', ');
      if (symbol.name === 'NonNullable') return given;
      if (isType(symbol) && isOurs(symbol)) {
        const inline = !given && this.#inline(symbol);
        if (inline)
          return ts.isArrayTypeNode(node.parent) && alternativesIn(inline).length > 1
            ? `(${inline})`
            : inline;
        this.#name(symbol);
      }
      return given ? `${symbol.name}<${given}>` : symbol.name;
    }
    if (ts.isIndexedAccessTypeNode(node) && ts.isLiteralTypeNode(node.indexType)) {
      const owner = this.#checker.getTypeFromTypeNode(node.objectType);
      return this.#text(owner.getProperty(node.indexType.literal.text).declarations[0].type);
    }
    if (ts.isIndexedAccessTypeNode(node) || ts.isTypeOperatorNode(node)) {
      const choices = this.#choices(node);
      if (choices) return choices;
    }
    // One object with every member reads better than several that are joined by `&`.
    if (ts.isIntersectionTypeNode(node) && ts.isPropertySignature(node.parent)) {
      const members = this.#checker.getTypeFromTypeNode(node).getProperties();
      const written = members.map((it) => `${nameOf(it)}: ${this.#text(it.declarations[0].type)}`);
      if (members.length <= mostJoined) return `{ ${written.join('; ')} }`;
    }
    let [text, at] = ['', node.getStart()];
    const source = node.getSourceFile().text;
    node.forEachChild((child) => {
      text += source.slice(at, child.getStart()) + this.#text(child);
      at = child.end;
    });
    return tidy(text + source.slice(at, node.end));
  }

  #inline(symbol) {
    const isExported = [...this.#exports.values()].flat().includes(symbol);
    if (isExported || !(symbol.flags & ts.SymbolFlags.TypeAlias)) return;
    const text = this.#expansion(symbol);
    return text.length <= longestInline && text;
  }

  /** Code that links to the definition of the first type that it names. A union links each of its parts. */
  #linked(text) {
    const nameIn = (part) => part.match(/\w+/g)?.find((word) => this.#named.has(word));
    const link = (part) =>
      nameIn(part) ? `[${code(part)}](#${nameIn(part).toLowerCase()})` : code(part);
    const plain = text.replaceAll('readonly ', '');
    return nameIn(plain) ? alternativesIn(plain).map(link).join(' | ') : code(plain);
  }
}

/** The parts of a union: the text between the bars that are in no brackets. */
function alternativesIn(text) {
  let depth = 0;
  const marked = text.replace(/=>|[<{[()\]}>]| \| /g, (sign) => {
    if (sign === ' | ') return depth ? sign : '\n';
    if (sign !== '=>') depth += '<{[('.includes(sign) ? 1 : -1;
    return sign;
  });
  return marked.split('\n');
}

const isType = ({ flags }) => flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias);

const isOurs = ({ declarations: [node] }) =>
  !node.getSourceFile().fileName.includes('node_modules');

const nameOf = ({ name, flags }) => (flags & ts.SymbolFlags.Optional ? `${name}?` : name);

/** Each way to call a function or a method. */
const signaturesOf = ({ declarations }) =>
  declarations.flatMap((node) => {
    if (ts.isAccessor(node)) return [];
    if (ts.isVariableDeclaration(node)) return ts.isFunctionTypeNode(node.type) ? [node.type] : [];
    return ts.isFunctionLike(node) ? [node] : [];
  });

const tidy = (text) =>
  text
    .replace(/\/\*\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .replaceAll('; }', ' }');
