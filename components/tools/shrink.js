// Vite plugins for what a minifier leaves alone.
import { resolve } from 'node:path';
import { transformSync } from 'esbuild';
import { minify } from 'terser';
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

/** One space stays, since it may part two words. */
const unindent = (text) => text.replace(/\s*\n\s*/g, ' ');

/** The formatter puts a tag's `>` on a line of its own, where it needs no space. */
const markup = (text) => unindent(text.replace(/\s*\n\s*(?=>)/g, ''));

/** Each takes a piece of text between a template's holes, and whether that is all of it. */
const minifiers = {
  // A hole may stand for any part of a rule, so a piece cannot be parsed by itself.
  css: (text, isWhole) =>
    isWhole
      ? transformSync(text, { loader: 'css', minifyWhitespace: true }).code.trim()
      : unindent(text.replace(/^ *\/\*.*\*\/$/gm, ''))
          .replace(/ ?([{};]) ?|([:,]) /g, '$1$2')
          .replaceAll(';}', '}'),
  html: markup,
  svg: markup,
};

/** Takes the indentation and the comments out of Lit's templates. */
export const minifyTemplates = {
  name: 'minify-templates',
  transform(code, id) {
    if (!isSource(id) || !/\b(css|html|svg)`/.test(code)) return;
    return rewrite(code, id, (replace) => ({
      TaggedTemplateExpression({ tag, quasi: { quasis } }) {
        const shrink = minifiers[tag.name];
        if (!shrink) return;
        for (const piece of quasis) replace(piece, shrink(piece.value.raw, quasis.length === 1));
      },
    }));
  },
};

/** Names made of only the commonest letters are longer, but gzip smaller. */
const letters = 'etraisnolcudhpfm';
const nameAt = (place) =>
  (place < letters.length ? '' : nameAt(Math.floor(place / letters.length) - 1)) +
  letters[place % letters.length];

/** Terser finds another 1% after Vite's own minifier. A function that it inlined would be a new closure at each call. */
export const minifyAgain = {
  name: 'minify-again',
  async generateBundle({ format }, bundle) {
    const compress = {
      passes: 2,
      reduce_funcs: false,
      lhs_constants: false,
      sequences: false,
      keep_fargs: false,
    };
    const options = {
      ecma: 2022,
      module: format === 'es',
      compress,
      mangle: { nth_identifier: { get: nameAt } },
      format: { comments: /^#/ },
    };
    for (const chunk of Object.values(bundle))
      if (chunk.code) chunk.code = (await minify(chunk.code, options)).code;
  },
};

/** A d3 package is one file, in which a bundler keeps every value that is made by a call, used or not. */
export const shakeD3 = {
  name: 'shake-d3',
  transform(code, id) {
    if (!id.includes('/node_modules/d3-')) return;
    return rewrite(code, id, (replace) => ({
      Program({ body }) {
        for (const part of body.flatMap(({ declarations }) => declarations ?? [])) {
          const { id: names, init } = part;
          if (!/^(Call|New|Member)Expression$/.test(init?.type)) continue;
          const pure = (more = '') =>
            `/* @__PURE__ */ (() => ${code.slice(init.start, init.end)}${more})()`;
          // Destructuring is always kept, so each name gets a call of its own.
          const each = names.elements?.map(({ name }, place) => `${name} = ${pure(`[${place}]`)}`);
          replace(each ? part : init, each?.join() ?? pure());
        }
      },
    }));
  },
};

/**
 * In one file there is nothing to fetch. A bundler would still wrap every module that an `import()`
 * reaches in a function that runs it on demand, so each becomes a plain import.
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
        replace(node, `atOnce(${name})`);
      },
    }));
    const helper = JSON.stringify(resolve(import.meta.dirname, 'at-once.js'));
    const imports = paths.map((path, n) => `import * as imported${n} from '${path}';`);
    return [rewritten, `import { atOnce } from ${helper};`, ...imports].join('\n');
  },
};
