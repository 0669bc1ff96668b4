import { transformSync } from 'esbuild';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rewrite } from '../../../assembly/tools/rewrite.js';

const header =
  "import { add, atMost, div, LANES, mul, mulAdd, read, root, splat, sub } from './lanes';\n";
/** The JavaScript build's text for an expression, with only the brackets that it needs. */
const rewritten = (code, imports = header) => rewrite.js(`${imports}${code}`).split('\n').at(-1);
const tidy = (code) => transformSync(code).code.trim();

describe('for asc', () => {
  it.each(['simd', 'wasm'])(
    '%s gets decorators, and no comma after an arrow’s parameters',
    (build) => {
      expect(rewrite[build]('// @inline\nfunction f() {}')).toBe('@inline\nfunction f() {}');
      expect(rewrite[build]('const f = (\n  a,\n  b,\n) => g(a, b);')).toBe(
        'const f = (\n  a,\n  b\n) => g(a, b);',
      );
      const untouched = `${header}f(); // @inline is a decorator\nadd(f64(a), [b,]);`;
      expect(rewrite[build](untouched)).toBe(untouched);
    },
  );
});

it.each([
  ['simd', 'vector'],
  ['wasm', 'scalar'],
  ['js', 'scalar'],
])('%s takes its lanes from %s.ts', (build, file) => {
  expect(rewrite[build]("export * from './vector';")).toBe(`export * from './${file}';`);
});

describe('for JavaScript', () => {
  it('drops the buffers’ class and nothing after it', () => {
    const source = '@unmanaged\nexport class Buffer {\n  get() {\n  }\n}\nfunction f() {\n}';
    expect(rewrite.js(source)).toBe('\nfunction f() {\n}');
  });

  it.each([
    ['f64(n) / 2 + asf64(n)', '+n / 2 + asf64(n)'],
    ['mul(add(a, b), sub(c, d - e))', '(a + b) * (c - (d - e))'],
    ['2 / mul(a, b)', '2 / (a * b)'],
    ['mulAdd(b, c, a)', 'b * c + a'],
    ['read(x, i + LANES)', 'x[i + 1]'],
    ['atMost(a, b)', 'b < a ? b : a'],
  ])('writes %s as %s', (source, expected) => {
    expect(tidy(rewritten(source))).toBe(tidy(expected));
  });

  it.each([
    ['would work an argument out twice', 'atMost(next(), b)'],
    ['needs more than its arguments', 'root(a)'],
    ['is a method', 'set.add(a, b)'],
    ['is in a comment', 'f(); // add(a, b) for LANES'],
    ['is in a string', "f('add(a, b)', 'LANES')"],
  ])('keeps a call that %s', (_, source) => {
    expect(rewritten(source)).toBe(source);
  });

  it('keeps names that do not come from the lanes, and the import itself', () => {
    expect(rewritten('add(a, LANES)', "import { add, LANES } from './other';\n")).toBe(
      'add(a, LANES)',
    );
    expect(rewritten('add(a, b)', "import { sub } from '../lanes';\n")).toBe('add(a, b)');
    expect(rewrite.js(header)).toBe(header);
  });

  it('gives any nest of operations the value that the calls have', () => {
    const lanes = {
      add: (a, b) => a + b,
      sub: (a, b) => a - b,
      mul: (a, b) => a * b,
      div: (a, b) => a / b,
      atMost: (a, limit) => (limit < a ? limit : a),
      mulAdd: (a, b, c) => a * b + c,
      splat: (a) => a,
    };
    const { expression } = fc.letrec((tie) => ({
      expression: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('a', 'b', 'c', '-a', 'b - c', 'LANES'),
        tie('call'),
      ),
      call: fc
        .tuple(
          fc.constantFrom(...Object.keys(lanes)),
          tie('expression'),
          tie('expression'),
          tie('expression'),
        )
        .map(([name, ...parts]) => `${name}(${parts.slice(0, lanes[name].length).join(', ')})`),
    }));
    const scope = { ...lanes, LANES: 1, a: 0.3, b: -7, c: 1e5 };
    const valueOf = (code) =>
      new Function(...Object.keys(scope), `return ${code}`)(...Object.values(scope));
    fc.assert(
      fc.property(expression, (code) => Object.is(valueOf(rewritten(code)), valueOf(code))),
      { seed: 1, numRuns: 300 },
    );
  });
});
