// What a reader can do with one figure of the site.
import { expect } from 'vitest';

export const elements = 'fit-line, loss-surface, descent-player, descent-curve, descent-task';

/** Runs in the page: the prose of some nodes, with each live number as it is shown. */
function proseIn(nodes) {
  const read = (node) =>
    node.localName === 'descent-value'
      ? node.shadowRoot.textContent.trim()
      : (node.data ?? [...node.childNodes].map(read).join(''));
  return nodes.map(read).join(' ').replace(/\s+/g, ' ');
}

export function readerOf(root) {
  const page = root.page();
  const nthOf = (nth) => root.locator(elements).nth(nth);
  const ready = () => root.evaluate((figure) => figure.ready);
  return {
    root,
    /** The words and numbers in the figure's elements, its prose left out. */
    async seen() {
      await root.locator(elements).first().scrollIntoViewIfNeeded();
      await ready();
      const parts = await root.locator(elements).evaluateAll((all) =>
        all.flatMap((element) => {
          const walker = document.createTreeWalker(element.shadowRoot, NodeFilter.SHOW_TEXT);
          const texts = [];
          while (walker.nextNode()) texts.push(walker.currentNode);
          return texts.map(
            (node, i) => (node.parentNode === texts[i - 1]?.parentNode ? '' : ' ') + node.data,
          );
        }),
      );
      return `${parts.join('')} `.replace(/\s+/g, ' ');
    },
    async shows(...wanted) {
      const seen = await this.seen();
      for (const words of wanted) expect(seen).toContain(words);
    },
    /** The prose says this: just above the figure, in the step on show or in the caption. */
    async says(...claims) {
      await ready();
      const above = 'xpath=preceding-sibling::p[position() <= 2]';
      const prose = await root
        .locator('figcaption, descent-step:has([aria-current])')
        .or(root.locator(above))
        .evaluateAll(proseIn);
      for (const claim of claims) expect(prose).toContain(claim);
    },
    /** Types w and b into the fields of the figure's nth element. */
    async setLine(w, b, nth = 0) {
      const element = nthOf(nth);
      await this.seen();
      if (!(await element.locator('.field.w').count()))
        await element.locator('button.values').press('Enter');
      for (const [name, value] of Object.entries({ w, b })) {
        if (value === undefined) continue;
        await element.locator(`.field.${name}`).fill(String(value));
        await page.keyboard.press('Enter');
        await ready();
      }
    },
    /** Types over a number in the prose. */
    async type(quantity, value) {
      await this.seen();
      const field = root.locator(`descent-value[of="${quantity}"] input:visible`).first();
      await field.fill(String(value));
      await field.press('Enter');
      await ready();
    },
    /** Goes on a step, by its button or by scrolling. */
    async next() {
      const step = await root.evaluate((figure) => figure.step);
      const button = root.locator('.figure-next');
      if (await button.count()) await button.click();
      else
        await root
          .locator('descent-step')
          .nth(step + 1)
          .evaluate((text) => scrollBy(0, text.getBoundingClientRect().top - innerHeight * 0.4));
      await expect
        .poll(() => root.evaluate((figure) => figure.step), { timeout: 30_000 })
        .toBe(step + 1);
      await ready();
    },
    async toEnd() {
      await this.seen();
      await root.locator('.scrubber').first().press('End');
    },
    async answer(nth, typed) {
      const task = root.locator('descent-task').nth(nth);
      await this.seen();
      if (typed) await task.getByRole('textbox').fill(typed);
      await task.getByRole('button', { name: 'Check' }).click();
      await ready();
      return task.evaluate((element) => element.passed);
    },
    /** The nth element's `state` and `run`, with their columns as lists. */
    async state(nth = 0) {
      await this.seen();
      const json = await nthOf(nth).evaluate(({ state, run }) =>
        JSON.stringify({ ...state, run }, (_, value) =>
          ArrayBuffer.isView(value) ? [...value] : value,
        ),
      );
      return JSON.parse(json);
    },
    async set(properties, nth = 0) {
      await nthOf(nth).evaluate((it, values) => void Object.assign(it, values), properties);
      await ready();
    },
    async best(nth = 0) {
      return (await this.state(nth)).best;
    },
  };
}
