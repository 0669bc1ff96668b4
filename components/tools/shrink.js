// Vite plugins for what a minifier leaves alone.
import { transformSync } from 'esbuild';
import { parseSync, Visitor } from 'vite';

/** Rewrites parts of a file. `visit` returns a visitor that calls `replace`, on nodes that do not overlap. */
export function rewrite(code, id, visit) {
  const edits = [];
  const replace = ({ start, end }, text) => edits.push({ start, end, text });
  new Visitor(visit(replace)).visit(parseSync(id, code, { lang: 'js' }).program);
  for (const { start, end, text } of edits.sort((a, b) => b.start - a.start))
    code = code.slice(0, start) + text + code.slice(end);
  return code;
}

export const isSource = (id) => /\/components\/.*\.ts$/.test(id);

/** Each takes the pieces of text between a template's holes. */
const minifiers = {
  // A hole in a style sheet stands for whole rules or declarations, as an at-rule may.
  css: (pieces) =>
    transformSync(pieces.join('@hole;'), { loader: 'css', minifyWhitespace: true })
      .code.trim()
      .split(/@hole;?/),
  // One space stays, since it may part two words.
  html: (pieces) => pieces.map((piece) => piece.replace(/\s*\n\s*/g, ' ')),
};
minifiers.svg = minifiers.html;

/** Takes the indentation and the comments out of Lit's templates. */
export const minifyTemplates = {
  name: 'minify-templates',
  transform(code, id) {
    if (!isSource(id) || !/\b(css|html|svg)`/.test(code)) return;
    return rewrite(code, id, (replace) => ({
      TaggedTemplateExpression({ tag, quasi: { quasis } }) {
        const pieces = minifiers[tag.name]?.(quasis.map(({ value }) => value.raw));
        if (pieces && pieces.length !== quasis.length) throw new Error(`A hole is lost in ${id}.`);
        pieces?.forEach((piece, place) => replace(quasis[place], piece));
      },
    }));
  },
};

/** A d3 package is one file, in which a bundler keeps every value that is made by a call, used or not. */
export const shakeD3 = {
  name: 'shake-d3',
  transform(code, id) {
    if (!id.includes('/node_modules/d3-')) return;
    return rewrite(code, id, (replace) => ({
      Program({ body }) {
        for (const { init } of body.flatMap(({ declarations }) => declarations ?? []))
          if (/^(Call|New|Member)Expression$/.test(init?.type))
            replace(init, `/* @__PURE__ */ (() => ${code.slice(init.start, init.end)})()`);
      },
    }));
  },
};

/**
 * In one file there is nothing to fetch. A bundler would still wrap every module that an `import()`
 * reaches in a function that runs it on demand, so each becomes a plain import. Its promise
 * carries the module too, so that `need` never waits.
 */
export const importAtOnce = {
  name: 'import-at-once',
  transform(code, id) {
    if (!isSource(id) || !code.includes('import(')) return;
    const paths = [];
    const rewritten = rewrite(code, id, (replace) => ({
      ImportExpression(node) {
        const path = node.source.value;
        if (path.endsWith('/generated/wasm.js')) return;
        const name = `imported${paths.push(path) - 1}`;
        replace(node, `Object.assign(Promise.resolve(${name}), { module: ${name} })`);
      },
    }));
    return (
      rewritten + paths.map((path, n) => `\nimport * as imported${n} from '${path}';`).join('')
    );
  },
};
