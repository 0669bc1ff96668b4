import { randomBytes } from 'node:crypto';
import { inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LinkError, readLink, writeLink } from '../../../demo/products/activity/link.js';
import { activityTrees } from '../../../demo/products/activity/markup.js';
import { toHtml } from '../../../demo/products/activity/tree.js';
import first from './stored-link-v1.json';
import stored from './stored-link-v2.json';
import { fragmentOf, registerElements } from './support.js';

registerElements();

const seeded = { seed: 7, numRuns: 500 };
const withView = (view) => ({ blocks: [{ type: 'figure', cells: [[view]] }] });
const plot = (attributes) => withView({ tag: 'fit-line', attributes });

const withStep = (set) => ({
  blocks: [{ ...plot({ id: 'p' }).blocks[0], steps: [{ text: '', set }] }],
});
const withText = (text, values) => ({ blocks: [{ type: 'text', text, values }] });
const markupOf = (activity) =>
  activityTrees(activity, { prefix: 'a-', level: 1 })
    .map((node) => toHtml(node))
    .join('');

/** The activity, or the code of the only kind of error that may be thrown. */
function attempt(fragment) {
  try {
    return readLink(fragment);
  } catch (error) {
    expect(error).toBeInstanceOf(LinkError);
    return error.code;
  }
}

describe('a link', () => {
  it.each([first, stored])(
    'that was stored in version %$ opens whole',
    ({ fragment, activity }) => {
      expect(readLink(`#${fragment}`)).toEqual(activity);
    },
  );

  it('survives an editor that escapes its separators', () => {
    for (const separator of ['&amp;', '%26']) {
      expect(readLink(stored.fragment.replace('&', separator))).toEqual(stored.activity);
    }
  });

  it('is plain zlib and base64url, and keeps any text', () => {
    const anyText = fc.string({ unit: 'binary', maxLength: 60 });
    const property = fc.property(anyText, anyText, (title, label) => {
      const activity = { title, theme: 'auto', lang: 'zh', ...plot({ 'x-label': label }) };
      const fragment = writeLink(activity);
      expect(fragment).toMatch(/^v=2&z=[\w-]+$/);
      expect(JSON.parse(inflateSync(Buffer.from(fragment.slice(6), 'base64url')))).toEqual(
        activity,
      );
      expect(readLink(fragment)).toEqual(activity);
    });
    fc.assert(property, { ...seeded, numRuns: 100 });
  });

  it('is refused when cut off anywhere', () => {
    for (let length = 1; length < stored.fragment.length; length++) {
      expect(attempt(stored.fragment.slice(0, length))).toBe('damaged');
    }
    expect(attempt('#')).toBe('empty');
  });

  it('never opens as something else when a character is changed', () => {
    const { fragment, activity } = stored;
    const place = fc.integer({ min: 6, max: fragment.length - 1 });
    const property = fc.property(place, fc.constantFrom(...'AQgw09-_%& é'), (at, sign) => {
      const result = attempt(fragment.slice(0, at) + sign + fragment.slice(at + 1));
      if (typeof result !== 'string') expect(result).toEqual(activity);
    });
    fc.assert(property, seeded);
  });

  it('from a later version says so', () => {
    expect(attempt(stored.fragment.replace('v=2', 'v=3'))).toBe('newer');
  });

  it('is limited in length, in unpacked size and in elements', () => {
    const noise = plot({ data: randomBytes(200_000).toString('hex') });
    expect(writeLink(noise)).toBeUndefined();
    expect(attempt(fragmentOf(noise))).toBe('oversized');
    expect(attempt(fragmentOf(' '.repeat(50_000_000)))).toBe('oversized');
    const dated = withView({
      tag: 'fit-line',
      dates: true,
      attributes: { data: '1,1 '.repeat(30_001) },
    });
    expect(() => readLink(fragmentOf(dated))).toThrow('30,000 points with dates');
    const figure = { type: 'figure', cells: [Array(40).fill({ tag: 'fit-line' })] };
    expect(() => readLink(fragmentOf({ blocks: [figure, figure] }))).toThrow('more than 60');
    expect(() => readLink(fragmentOf({ blocks: Array(101).fill(0) }))).toThrow('more than 100');
  });

  it.each([
    [withView({ tag: 'script' }), 'must be one of'],
    [{ blocks: [{ type: 'html', text: '' }] }, 'must be heading'],
    [plot({ onclick: 'run()' }), 'no attribute “onclick”'],
    [plot({ style: 'color: red' }), 'no attribute “style”'],
    [plot({ credentials: 'same-origin' }), 'no attribute “credentials”'],
    [{ blocks: [{ type: 'task', text: '', attributes: { passed: '' } }] }, 'no attribute “passed”'],
    [plot({ src: 'javascript:run()' }), 'http or https'],
    [plot({ src: 'data:text/csv,1,2' }), 'http or https'],
    [plot({ src: 'points.csv' }), 'http or https'],
    [plot({ src: 'https://name:word@example.org/points.csv' }), 'password'],
    [plot({ id: 'a b' }), 'letters, digits'],
    [plot({ w: 1 }), 'attributes.w'],
    [withStep({ p: { src: 'https://example.org/a.csv' } }), 'may not change src'],
    [withStep({ p: { 'points-from': 'q' } }), 'may not change points-from'],
    [withStep({ p: { w: '1; src: a.csv' } }), 'semicolon'],
    [withStep({ p: { onclick: '' } }), 'no attribute “onclick”'],
    [withStep({ q: { w: '1' } }), 'not in its figure'],
    [
      { blocks: [{ type: 'figure', cells: [], attributes: { style: '' } }] },
      'no attribute “style”',
    ],
    [withView({ tag: 'fit-line', notes: [{ text: '', attributes: { class: '' } }] }), '“class”'],
    [withText('[[w]]', { w: { onclick: '' } }), 'no attribute “onclick”'],
    [withText('[[w]]'.repeat(301), { w: { of: 'w' } }), 'more than 300 live values'],
    [{ lang: 'en" onload="', blocks: [] }, 'language'],
  ])('names what it will not show: %j', (json, cause) => {
    expect(() => readLink(fragmentOf(json))).toThrow(cause);
  });

  it('has a live value only where its text and its values both name one', () => {
    const text = '[[w]] [[b]] [[constructor]]';
    const markup = (values) => markupOf(readLink(fragmentOf(withText(text, values))));
    expect(markup()).not.toContain('descent-value');
    expect(markup({ w: { for: 'p', of: 'w' } }).match(/<descent-value.*?>/g)).toEqual([
      '<descent-value for="a-p" of="w">',
    ]);
  });

  it('gives an activity that can be shown, or a clear error, whatever it holds', () => {
    const paths = (value, path = []) => [
      path,
      ...Object.entries(typeof value === 'object' ? value : {}).flatMap(([key, child]) =>
        paths(child, [...path, key]),
      ),
    ];
    const anyPath = fc.constantFrom(...paths(stored.activity).slice(1));
    const mangled = fc.tuple(anyPath, fc.jsonValue({ maxDepth: 2 })).map(([path, value]) => {
      const activity = structuredClone(stored.activity);
      path.slice(0, -1).reduce((parent, key) => parent[key], activity)[path.at(-1)] = value;
      return fragmentOf(activity);
    });
    const noise = fc.base64String().map((text) => `v=1&z=${text}`);
    const property = fc.property(
      fc.oneof(mangled, mangled, noise, fc.json().map(fragmentOf)),
      (fragment) => {
        const result = attempt(fragment);
        if (typeof result === 'string') return;
        const html = markupOf(result);
        for (const [, tag] of html.matchAll(/<\/?([^\s>]*)/g)) {
          expect(tag).toMatch(
            /^(h[12]|p|div|ul|li|figcaption|t(able|head|body|[rhd])|fit-line|loss-surface|descent-(player|curve|task|figure|step|note|value))$/,
          );
        }
      },
    );
    fc.assert(property, { ...seeded, numRuns: 1500 });
  });
});
