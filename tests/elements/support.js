import {
  executeServerCommand,
  resetMouse,
  sendKeys,
  sendMouse,
  setViewport,
} from '@web/test-runner-commands';

const tags = 'fit-line, loss-surface, descent-player, descent-curve, descent-task';
const companions = 'descent-figure, descent-value';
const column = document.body.appendChild(document.createElement('main'));

before(() => setViewport({ width: 1000, height: 1500 }));

afterEach(async () => {
  column.replaceChildren();
  scrollTo(0, 0);
  await resetMouse();
});

export const frame = () => new Promise(requestAnimationFrame);

/** Waits for every element on the page. */
export async function settled() {
  for (const element of column.querySelectorAll(`${tags}, ${companions}`)) await element.ready;
}

/** Puts markup in a 600 px column; resolves to its elements once they are drawn. */
export async function mount(markup, width = 600) {
  column.style.width = `${width}px`;
  column.innerHTML = markup;
  await settled();
  return [...column.querySelectorAll(tags)];
}

export const find = (element, selector) => element.shadowRoot.querySelector(selector);
export const findAll = (element, selector) => [...element.shadowRoot.querySelectorAll(selector)];

const squeeze = (node) => node?.textContent.replace(/\s+/g, ' ').trim();
export const textOf = (element, selector = '.figure') => squeeze(find(element, selector));
export const rowsOf = (element, table) =>
  findAll(element, `${table} tbody tr`).map((row) => [...row.cells].map(squeeze));

export function centreOf(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The page position of a pair of axis values, worked out from the tick labels as a reader would. */
export function positionOf(element, x, y) {
  const plot = find(element, '.plot').getBoundingClientRect();
  const fontSize = parseFloat(getComputedStyle(find(element, '.plot')).fontSize);
  const along = (axis, value) => {
    const ticks = findAll(element, `.${axis}-ticks text`).map((tick) => [
      Number(tick.textContent.replace('−', '-').replaceAll(',', '')),
      Number(tick.getAttribute(axis)),
    ]);
    // The label at an end may be nudged inwards.
    const [[from, start], [to, end]] = [ticks[0], ticks.at(ticks.length > 2 ? -2 : -1)];
    return start + ((value - from) / (to - from)) * (end - start);
  };
  return [plot.x + along('x', x), plot.y + along('y', y) - 0.34 * fontSize];
}

const whole = (position) => position.map(Math.round);
const between = (from, to, share) => whole(from.map((start, i) => start + (to[i] - start) * share));

export const moveTo = (position) => sendMouse({ type: 'move', position: whole(position) });

export async function release() {
  await sendMouse({ type: 'up' });
  await settled();
}

/** Presses and moves, and leaves the button down. */
export async function pull(from, to) {
  await moveTo(from);
  await sendMouse({ type: 'down' });
  for (const share of [0.5, 1]) await moveTo(between(from, to, share));
  await frame();
}

export async function drag(from, to) {
  await pull(from, to);
  await release();
}

/** A click on a node or at a position. */
export async function click(target) {
  if (!Array.isArray(target)) target.scrollIntoView({ block: 'nearest' });
  const position = whole(Array.isArray(target) ? target : centreOf(target));
  await sendMouse({ type: 'click', position });
  await settled();
}

export async function swipe(from, to) {
  await executeServerCommand(
    'touch',
    [0, 0.25, 0.5, 0.75, 1].map((share) => between(from, to, share)),
  );
  await frame();
  await settled();
}

/** Presses keys in turn; `Shift+ArrowUp` holds the first while the last is pressed. */
export async function press(...keys) {
  for (const key of keys) {
    const held = key.split('+');
    const last = held.pop();
    for (const down of held) await sendKeys({ down });
    await sendKeys({ press: last });
    for (const up of held) await sendKeys({ up });
    await settled();
  }
}

/** Replaces a field's text and presses Enter. */
export async function enter(field, text) {
  field.focus();
  field.select();
  await sendKeys({ type: text });
  await press('Enter');
}

/** The events of one type that reach the page from now on, as `{ target, ...detail }`. */
export function record(type) {
  const events = [];
  column.addEventListener(type, ({ target, detail }) => events.push({ target, ...detail }));
  return events;
}

export const next = (element, type) =>
  new Promise((resolve) => element.addEventListener(type, resolve, { once: true }));

/** The text of the file that a click on this button offers for download. `offered` runs at that moment. */
export async function savedBy(button, offered) {
  const original = HTMLAnchorElement.prototype.click;
  const href = new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = function () {
      HTMLAnchorElement.prototype.click = original;
      offered?.();
      resolve(this.href);
    };
  });
  await click(button);
  return (await fetch(await href)).text();
}
