// What a reader does and sees on a whole page, through Playwright.
import { expect } from 'vitest';

export const threeElements = `
<fit-line id="houses" data="1,1.5 2,3.5 3,3.5 4,5.5" w="1" b="0" editable></fit-line>
<loss-surface for="houses"></loss-surface>
<descent-player for="houses" rate="0.05"></descent-player>`;

export const tags = 'fit-line, loss-surface, descent-player';

export const stateOf = (element) => element.evaluate((it) => it.ready.then(() => it.state));

export async function centreOf(target) {
  await target.evaluate((it) => it.scrollIntoView({ block: 'center', behavior: 'instant' }));
  const { x, y, width, height } = await target.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Drags with the mouse, by some pixels right and down. */
export async function drag(target, right, down) {
  const { mouse } = target.page();
  const [x, y] = await centreOf(target);
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + right, y + down, { steps: 3 });
  await mouse.up();
}

/** How many colours a surface's canvas holds once it is in view. A blank one has at most one. */
export const coloursIn = (surface) =>
  surface.evaluate(async (it) => {
    it.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    await it.ready;
    const canvas = it.shadowRoot.querySelector('.plot canvas');
    if (!canvas?.width) return 0;
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });

/** The mean squared error on the four houses, point by point. */
export const housesLoss = ({ w, b }) =>
  [1.5, 3.5, 3.5, 5.5].reduce((sum, y, i) => sum + (w * (i + 1) + b - y) ** 2 / 4, 0);

/** `threeElements` on a page or in a frame show the right numbers, follow a drag and take a step. */
export async function expectWorking(scope, backend = 'simd') {
  const [line, surface, player] = tags.split(', ').map((tag) => scope.locator(tag));
  await line.locator('.loss').waitFor();
  const best = { w: expect.closeTo(1.2, 12), b: expect.closeTo(0.5, 12) };
  const loss = expect.closeTo(1.25, 12);
  expect(await stateOf(line)).toMatchObject({ status: 'ready', backend, w: 1, b: 0, loss, best });
  expect(await line.locator('.loss').textContent()).toBe('L = 1.25');
  expect(await coloursIn(surface)).toBeGreaterThan(20);

  await player.locator('[part~="step-forward"]').click();
  // The gradient at (1, 0) is (−5.5, −2).
  const stepped = { w: expect.closeTo(1.275, 12), b: expect.closeTo(0.1, 12) };
  expect(await stateOf(line)).toMatchObject(stepped);

  await centreOf(line);
  await stateOf(line);
  await drag(line.locator('.shift-line'), 0, 40);
  const dragged = await stateOf(surface);
  expect(dragged.b).toBeLessThan(0);
  expect(dragged.loss).toBeCloseTo(housesLoss(dragged), 10);
}
