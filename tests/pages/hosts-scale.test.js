// Many figures at once, and many in turn.
import { expect, test } from 'vitest';
import { documentWith, poll, useHost } from '../support/host.js';
import { threeElements } from '../support/visit.js';

const host = useHost();

/** Counts what the page takes from the browser. */
function meter() {
  const taken = (globalThis.taken = { memories: [], pendingFrames: 0 });
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    taken.memories.push(made.instance.exports.memory);
    return made;
  };
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (callback) => {
    taken.pendingFrames++;
    return request((now) => {
      taken.pendingFrames--;
      callback(now);
    });
  };
}

const open = (body, options) =>
  host.open(documentWith(body), { prepare: (page) => page.addInitScript(meter), ...options });

const idle = (page) => poll(() => page.evaluate(() => globalThis.taken.pendingFrames)).toBe(0);

test('100 sets of linked figures all draw as a reader scrolls, on one WebAssembly instance', async () => {
  const sets = Array.from({ length: 100 }, (_, index) =>
    threeElements.replaceAll('houses', `set-${index}`).replace('b="0"', `b="${index}"`),
  );
  const page = await open(
    sets.map((set) => `<section style="display: flex">${set}</section>`).join(''),
    { viewport: { width: 960, height: 1200 } },
  );
  const losses = await page.locator('section').evaluateAll(async (sections) => {
    const losses = [];
    for (const section of sections) {
      const [line, surface, player] = [...section.children].map((it) => it.shadowRoot);
      const painted = () => {
        const canvas = surface.querySelector('.plot canvas');
        return canvas?.width && canvas.getContext('2d').getImageData(20, 20, 1, 1).data[3];
      };
      section.scrollIntoView({ block: 'nearest' });
      while (!(painted() && line.querySelector('.shift-line') && player.querySelector('.curve'))) {
        await new Promise(requestAnimationFrame);
      }
      losses.push(section.lastElementChild.state.loss);
    }
    return losses;
  });
  // With w = 1, the loss is (b − 1)² + 0.25.
  expect(losses).toEqual(sets.map((_, b) => expect.closeTo((b - 1) ** 2 + 0.25, 9)));
  expect(await page.evaluate(() => globalThis.taken.memories.length)).toBe(1);
  await idle(page);
});

test('1,000 mounts and unmounts leave memory, listeners, nodes and frames flat', async () => {
  const page = await open('<main style="display: flex; width: 900px"></main>');
  const session = await page.context().newCDPSession(page);

  const cycle = (times) =>
    page.evaluate(
      async ([markup, times]) => {
        const main = document.querySelector('main');
        for (let turn = 0; turn < times; turn++) {
          main.innerHTML = markup;
          const [line, , player] = main.children;
          if (turn % 5 === 1) line.loss = 'huber';
          player.steps = 20;
          // Some leave before they are drawn, and the rest while they play.
          if (turn % 2) for (const element of main.children) await element.ready;
          player.play();
          main.replaceChildren();
          if (turn % 10 === 0) await new Promise(requestAnimationFrame);
        }
      },
      [threeElements, times],
    );

  async function held() {
    await idle(page);
    // Read before any collection: giving memory back must not wait for one.
    const memory = await page.evaluate(async () => ({
      inUse: (await globalThis.DescentElements.createEngine()).bytesInUse,
      reserved: globalThis.taken.memories.map(({ buffer }) => buffer.byteLength),
    }));
    await session.send('HeapProfiler.collectGarbage');
    const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
    return { ...memory, nodes, jsEventListeners };
  }

  await cycle(10);
  const before = await held();
  await cycle(1000);
  const { inUse, reserved } = await held();
  expect({ inUse, reserved }).toEqual({ inUse: before.inUse, reserved: before.reserved });
  await poll(async () => (await held()).nodes).toBeLessThanOrEqual(before.nodes);
  expect((await held()).jsEventListeners).toBeLessThanOrEqual(before.jsEventListeners);
});
