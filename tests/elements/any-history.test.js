// Whatever a page and its reader have done, a figure ends up as a new one with the same settings is.
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { expect } from 'chai';
import fc from 'fast-check';
import { centreOf, find, findAll, frame, mount, moveTo, settled, textOf } from './support.js';

const runs = 25;

/** For each element in turn, the values that its attributes take. Some are mistakes. */
const attributes = [
  {
    data: ['1,1 2,3 3,2 5,7', '10,0 20,1 30,0 40,1', '1,2', '', '1,x'],
    src: ['/slow/20/x,y%0A1,2%0A2,5%0A4,6', '/missing.csv'],
    preset: ['town', 'outlier', 'exam', 'none'],
    w: ['1', '-2.5', 'one'],
    b: ['0.5', '3'],
    fix: ['w', 'b'],
    loss: ['mae', 'huber', 'half-mse', 'log'],
    model: ['logistic', 'w*x^2+b', 'w*('],
    landscape: ['saddle', 'w+'],
    scaling: ['standardize'],
    notation: ['theta'],
    show: ['+best +table', '+sliders +arithmetic', '+nothing'],
    predict: ['2.5'],
    locked: [''],
  },
  { view: ['3d', 'slice'], show: ['+basins', '+views +formula'], levels: ['4'], for: ['nobody'] },
  {
    optimizer: ['sgd', 'adam', 'newton', 'coordinate'],
    rate: ['0.01', '5', '-1'],
    steps: ['0', '40'],
    step: ['3'],
    start: ['2,1'],
    show: ['+table +scaling'],
  },
];
const markup = `<fit-line id="f" editable></fit-line><loss-surface for="f"></loss-surface>
  <descent-player for="f"></descent-player>`;
const style = 'display: grid; grid-template-columns: 1fr 1fr; align-items: start';

const index = fc.nat(2);
const pixels = fc.integer({ min: -60, max: 60 });
const action = fc.oneof(
  ...attributes.map((table, at) => ({
    weight: at ? 2 : 4,
    arbitrary: fc
      .constantFrom(...Object.keys(table))
      .chain((name) =>
        fc.tuple(...['set', at, name].map(fc.constant), fc.constantFrom(null, ...table[name])),
      ),
  })),
  fc.tuple(fc.constant('drag'), fc.nat(1), fc.nat(9), pixels, pixels),
  fc.tuple(fc.constant('key'), fc.nat(1), fc.nat(9), fc.constantFrom('ArrowUp', 'Delete')),
  fc.tuple(fc.constant('click'), index, fc.nat(9)),
  fc.tuple(fc.constantFrom('move', 'detach', 'hide', 'emigrate', 'wait'), index),
);

const pick = (element, selector, which) => {
  const all = findAll(element, selector);
  return all[which % all.length];
};

/** Puts an element somewhere else for a frame. */
async function away(element, put) {
  const { parentNode, nextSibling } = element;
  put();
  await frame();
  parentNode.insertBefore(element, nextSibling);
}

const actions = {
  set(element, name, value) {
    if (value !== null) element.setAttribute(name, value);
    else if (name === 'for') element.setAttribute(name, 'f');
    else element.removeAttribute(name);
  },
  async drag(element, which, right, down) {
    const handle = pick(element, '.handle', which);
    if (!handle) return;
    const [x, y] = centreOf(handle);
    await moveTo([x, y]);
    await sendMouse({ type: 'down' });
    await moveTo([Math.max(x + right, 0), Math.max(y + down, 0)]);
    await sendMouse({ type: 'up' });
  },
  async key(element, which, press) {
    pick(element, '.handle', which)?.focus();
    await sendKeys({ press });
  },
  async click(element, which) {
    const names = '.undo, .redo, .add-point, .start-over, .step-forward, .zoom-in, .offer-scaling';
    const button = pick(element, names, which);
    if (button) await sendMouse({ type: 'click', position: centreOf(button).map(Math.round) });
  },
  move: (element) => element.parentNode.insertBefore(element, element.nextSibling),
  detach: (element) => away(element, () => element.remove()),
  emigrate: (element) =>
    away(element, () => document.querySelector('iframe').contentDocument.body.append(element)),
  async hide(element) {
    element.hidden = true;
    await frame();
    element.hidden = false;
  },
  wait: frame,
};

const numbersOf = ({ state: { status, error, points, w, b, loss, gradient, best }, run }) => ({
  status,
  error: error?.code,
  points: [[...points.x], [...points.y]],
  line: !error && { w, b, loss, gradient },
  // A search that starts elsewhere ends in other last digits.
  best: best && +best.loss.toFixed(6),
  run: run && [run.outcome, run.rate, run.loss.length, run.loss[0], run.loss.at(-1)],
});

const pictureOf = (element) => [
  // What a screen reader was last told is history, and may stay.
  textOf(element)
    .replace(textOf(element, '.unseen') ?? '', '')
    .trim(),
  findAll(element, '.plot path:not(.preview)').map((path) => path.getAttribute('d')),
  find(element, '.figure').offsetHeight,
];

/** New elements with the same attributes, in the place of these. */
const renew = (elements) =>
  mount(`<div style="${style}">${elements.map((it) => it.outerHTML).join('')}</div>`, 900);

describe('after random attributes, gestures and moves', () => {
  it('is ready, and equal to a new element', async function () {
    this.timeout(runs * 5000);
    const frameElement = document.body.appendChild(document.createElement('iframe'));
    const property = fc.asyncProperty(
      fc.array(action, { maxLength: 16, size: 'max' }),
      async (history) => {
        const used = await mount(`<div style="${style}">${markup}</div>`, 900);
        for (const [name, at, ...rest] of history) await actions[name](used[at], ...rest);
        await moveTo([990, 0]);
        await settled();
        const numbers = used.map(numbersOf);
        const [line, , player] = used;
        const chosen = [{ w: line.w, b: line.b, scaling: line.scaling }, {}, {}];
        const points = used.find((it) => !it.state.error)?.state.points;
        if (points && !line.landscape) chosen[0].data = points;
        chosen[2] = { rate: player.rate, start: player.start, step: player.step };

        for (const element of used) element.reset();
        await settled();
        await frame();
        await frame();
        const restored = used.map((it) => [numbersOf(it), pictureOf(it)]);

        const fresh = await renew(used);
        await frame();
        await frame();
        expect(restored).to.eql(fresh.map((it) => [numbersOf(it), pictureOf(it)]));
        if (numbers.every(({ error }) => error)) return;
        for (const [at, element] of fresh.entries()) {
          if (numbers[at].error && at) continue;
          for (const [name, value] of Object.entries(chosen[at]))
            if (element[name] !== value) element[name] = value;
        }
        await settled();
        expect(numbers).to.eql(fresh.map(numbersOf));
      },
    );
    try {
      await fc.assert(property, { seed: 14, numRuns: runs, timeout: 10_000 });
    } catch (error) {
      // The shortest history that fails, with the difference that it makes.
      throw Object.assign(error.cause, { message: error.message });
    } finally {
      frameElement.remove();
    }
  });
});
