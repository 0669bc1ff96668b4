// The build minifies the style sheets, which must not change what a browser makes of them.
import { expect, test } from 'vitest';
import * as sources from '../../components/index.ts';
import { documentWith, useHost } from '../support/host.js';

const host = useHost();
const tagOf = (name) => name.replace(/(?<=.)[A-Z]/g, '-$&').toLowerCase();

test('each element’s sheets parse to the same rules as their source', async () => {
  const page = await host.open(documentWith(''));
  const elements = Object.entries(sources).filter(([, it]) => it.observedAttributes);
  expect(elements).toHaveLength(9);
  for (const [name, { elementStyles }] of elements) {
    const [source, built] = await page.evaluate(
      ([tag, texts]) => {
        const minified = customElements.get(tag).elementStyles.map((style) => style.cssText);
        const rulesOf = (text) => {
          const sheet = new CSSStyleSheet();
          sheet.replaceSync(text);
          // A value with var() in it is kept as it was written, spaces and all.
          return [...sheet.cssRules].map((rule) => rule.cssText.replace(/\s/g, ''));
        };
        return [texts.flatMap(rulesOf), minified.flatMap(rulesOf)];
      },
      [tagOf(name), elementStyles.map((style) => style.cssText)],
    );
    expect(source.length, name).toBeGreaterThan(0);
    expect(built, name).toEqual(source);
  }
});
