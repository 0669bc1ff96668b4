// Safari's engine, as WebKitGTK, driven over WebDriver.
import { spawn } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../support/browsers.js';
import { documentWith, poll, scriptTag } from '../support/host.js';
import { lazyTag } from '../support/lazy.js';
import { serve } from '../support/server.js';
import { housesLoss, threeElements } from '../support/visit.js';

const driver = findProgram(['WebKitWebDriver'], ['webkit2gtk-driver']);
const xvfb = driver && findProgram(['xvfb-run'], ['xvfb', 'xauth']);

/** Starts a browser, and resolves to a function that sends it one command. */
async function startWebKit() {
  const spare = await serve('dist');
  spare.close();
  const { port } = new URL(spare.url);
  const group = spawn(xvfb, ['-a', '-s', '-screen 0 1280x1024x24', driver, `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
    // Without a GPU the compositor runs on Mesa's software driver, which now and then crashes.
    env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
  });
  onTestFinished(() => process.kill(-group.pid));

  async function post(path, body) {
    const response = await fetch(spare.url + path, { method: 'POST', body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  await poll(async () => (await fetch(`${spare.url}/status`)).ok).toBe(true);
  const { sessionId } = await post('/session', { capabilities: {} });
  return (path, body) => post(`/session/${sessionId}/${path}`, body);
}

const entries = [
  ['the script', scriptTag],
  ['the lazy entry', lazyTag()],
];

test.skipIf(!xvfb).each(entries)(
  'by %s, three elements draw, follow a drag and play',
  async (_, head) => {
    const body = `<main style="display: flex">${threeElements}</main>`;
    const server = await serve('dist', { pages: { '/': documentWith(body, head) } });
    onTestFinished(() => server.close());
    const send = await startWebKit();
    await send('window/rect', { width: 1200, height: 900 });
    await send('url', { url: server.url });

    /** Calls a function in the page with the three elements, once they are ready. */
    const inPage = (action) =>
      send('execute/sync', {
        script: `const all = [...document.querySelector('main').children];
        return Promise.all(all.map((it) => customElements.whenDefined(it.localName).then(() => it.ready))).then(() => (${action})(...all));`,
        args: [],
      });

    async function press(locate, down) {
      const { x, y, width, height } = await inPage(
        `(...all) => (${locate})(...all).getBoundingClientRect().toJSON()`,
      );
      const at = {
        type: 'pointerMove',
        x: Math.round(x + width / 2),
        y: Math.round(y + height / 2),
      };
      const [hold, release] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
      const actions = [at, hold, { ...at, y: at.y + down }, release];
      await send('actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    }

    const shown = () =>
      inPage((_, { state: { backend, w, b, loss } }) => ({ backend, w, b, loss }));
    expect(await shown()).toEqual({ backend: 'simd', w: 1, b: 0, loss: expect.closeTo(1.25, 12) });
    const colours = await inPage((_, { shadowRoot }) => {
      const canvas = shadowRoot.querySelector('.plot canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
    expect(colours).toBeGreaterThan(20);

    await press((line) => line.shadowRoot.querySelector('.shift-line'), 30);
    await poll(async () => (await shown()).b).toBeLessThan(0);
    const dragged = await shown();
    expect(dragged.loss).toBeCloseTo(housesLoss(dragged), 10);

    await inPage((line, surface, player) => (player.speed = 8));
    await press((line, surface, player) => player.shadowRoot.querySelector('button.play'), 0);
    await poll(shown).toMatchObject({ w: expect.closeTo(1.2, 3), b: expect.closeTo(0.5, 3) });
  },
);
