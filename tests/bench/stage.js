// Puts figures on the page and times what they do, through attributes and pointer events alone.
import { nextTask, Timed } from '../../demo/benchmark/race.ts';

const now = () => performance.now();

/** When the latest frame's first callback ran, which may be one that was asked for before ours. */
const latestFrame = { stamp: NaN, began: NaN };
const { requestAnimationFrame: requestFrame } = window;
window.requestAnimationFrame = (callback) =>
  requestFrame((stamp) => {
    if (stamp !== latestFrame.stamp) Object.assign(latestFrame, { stamp, began: now() });
    callback(stamp);
  });

export const linked = (attributes = '') => `
  <fit-line id="owner" editable ${attributes}></fit-line>
  <loss-surface for="owner"></loss-surface>
  <descent-player for="owner"></descent-player>`;

export const allReady = (elements) => Promise.all(elements.map((element) => element.ready));

/** Shows some markup in place of the last, and gives its elements once they are drawn. */
export async function show(markup, properties = {}) {
  document.body.innerHTML = markup;
  const elements = [...document.body.children];
  Object.assign(elements[0], properties);
  await allReady(elements);
  await frameTime(() => {});
  await allReady(elements);
  const { error } = elements[0].state;
  if (error) throw new Error(error.message);
  return elements;
}

export const propertiesOf = ({ options: { loss, model }, start }) => ({ loss, model, ...start });

export const canvasOf = (element) => element.shadowRoot.querySelector('canvas');

/** A canvas may put its drawing off. Reading a pixel makes it finish, in our time and in a peer's. */
export const finishDrawing = (canvas) => canvas.getContext('2d').getImageData(0, 0, 1, 1);

/** One channel serves every frame, since opening one would be on the clock. */
const { port1, port2 } = new MessageChannel();
const afterFrame = () =>
  new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });

/**
 * The time of `act`, plus that of the frame that shows it: from the frame's first callback, through
 * style, layout and paint, to the end of `finish` in the next task. Only the idle wait is left out.
 */
export async function frameTime(act, finish) {
  let began;
  const nextFrame = () =>
    new Promise((resolve) => requestAnimationFrame(() => resolve((began = latestFrame.began))));
  let frame = nextFrame();
  const from = now();
  await act();
  const acting = now() - from;
  if (began) frame = nextFrame();
  await frame;
  await afterFrame();
  finish?.();
  return acting + now() - began;
}

/** A contender that draws. Its answer is taken after the clock stops. */
export const drawing = (act, finish, answer) => async () =>
  new Timed(await frameTime(act, finish), answer());

/** Fails unless two turns of a contender leave different pictures, so that neither was a no-op. */
export async function demandChange(name, contender, picture) {
  await contender();
  const before = await picture();
  await contender();
  if ((await picture()) === before) throw new Error(`${name} did not redraw.`);
}

/** Holds a handle with the real mouse. `move` sends the event that the next movement would. */
export async function hold(element, handle) {
  const plot = element.shadowRoot.querySelector('[part~=plot]');
  const box = element.shadowRoot.querySelector(`[part~=${handle}]`).getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  let pointerId;
  plot.addEventListener('pointerdown', (event) => ({ pointerId } = event), { once: true });
  await window.runner.press(x, y);
  let moves = 0;
  return {
    move() {
      moves++;
      const at = { clientX: x + 40 * Math.cos(moves / 3), clientY: y + 40 * Math.sin(moves / 3) };
      plot.dispatchEvent(new PointerEvent('pointermove', { ...at, pointerId, buttons: 1 }));
    },
    release: () => window.runner.release(),
  };
}

/** The longest that a waiting message was held up during `act`, which no single task can exceed. */
export async function longestTask(act) {
  let longest = 0;
  let isOver = false;
  const watch = async () => {
    for (let last = now(); !isOver; last = now()) {
      await nextTask();
      longest = Math.max(longest, now() - last);
    }
  };
  const watching = watch();
  await act().finally(() => (isOver = true));
  await watching;
  return longest;
}
