import { executeServerCommand, sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import {
  centreOf,
  click,
  drag,
  enter,
  find,
  frame,
  mount,
  moveTo,
  positionOf,
  press,
  pull,
  record,
  release,
  settled,
  swipe,
  textOf,
} from './support.js';
import { expectAt, labelsOf, pictureOf, pointOf, shifted, ticksOf } from './surface-support.js';

function expectLine({ state }, w, b) {
  expect(state.w).to.be.closeTo(w, 0.015);
  expect(state.b).to.be.closeTo(b, 0.03);
}

const unitOf = (surface) => positionOf(surface, 1, 0)[0] - positionOf(surface, 0, 0)[0];

describe('<loss-surface> point', () => {
  it('follows a drag, and moves the linked line', async () => {
    const [line, surface] = await mount(
      '<fit-line id="a"></fit-line><loss-surface for="a"></loss-surface>',
    );
    const events = record('line-change');
    await drag(pointOf(surface), positionOf(surface, 1.5, -1));
    expectLine(line, 1.5, -1);
    expect(events.map(({ committed }) => committed)).to.eql([false, false, true]);
    expect(events.every(({ target }) => target === line)).to.equal(true);
  });

  it('goes to a click or a tap, and follows a finger', async () => {
    const [surface] = await mount('<loss-surface></loss-surface>');
    await click(positionOf(surface, 0.5, 2));
    expectLine(surface, 0.5, 2);
    await swipe(shifted(pointOf(surface), 15), shifted(positionOf(surface, 1, 1), 15));
    expectLine(surface, 1, 1);
    await executeServerCommand('touch', [positionOf(surface, 1.5, -1).map(Math.round)]);
    expectLine(surface, 1.5, -1);
  });

  it('stays in the window, whose axes hold still during a drag and after it', async () => {
    const [surface] = await mount('<loss-surface></loss-surface>');
    const ticks = ticksOf(surface);
    await pull(pointOf(surface), [950, 700]);
    expect(ticksOf(surface)).to.eql(ticks);
    await release();
    expect(ticksOf(surface)).to.eql(ticks);
    const { right, bottom } = find(surface, 'canvas').getBoundingClientRect();
    expectAt(pointOf(surface), [right, bottom], 2);
  });

  it('moves by keys along the axes of each notation, and by fields', async () => {
    const [plain, theta] = await mount(
      '<loss-surface></loss-surface><loss-surface notation="theta"></loss-surface>',
    );
    for (const surface of [plain, theta]) {
      find(surface, '.handle.point').focus();
      await press('ArrowRight', 'ArrowRight');
    }
    expect([plain.w, plain.b, theta.w, theta.b]).to.eql([0.2, 0, 0, 0.2]);
    await click(find(plain, '.values'));
    await enter(find(plain, '.field.b'), '1,5');
    expect(find(plain, '.handle.point').getAttribute('aria-valuetext')).to.equal(
      'w = 0.2, b = 1.5, L = 3.7',
    );
  });

  it('keeps a held parameter, and does not move when locked', async () => {
    const [held, locked] = await mount(
      '<loss-surface fix="b" b="0.5"></loss-surface><loss-surface locked></loss-surface>',
    );
    await click(positionOf(held, 1, 2));
    expectLine(held, 1, 0.5);
    await click(positionOf(locked, 1, 1));
    await drag(positionOf(locked, 0, 0), positionOf(locked, 0.5, 1));
    expect([locked.w, locked.b, find(locked, '.handle')]).to.eql([0, 0, null]);
  });

  it('lands in the data’s units on scaled axes', async () => {
    const [surface] = await mount('<loss-surface scaling="center"></loss-surface>');
    await click(positionOf(surface, 1, 3));
    expect(surface.b + 2.5 * surface.w).to.be.closeTo(3, 0.03);
  });

  it('drags one player’s own start and leaves the others', async () => {
    const [surface, shared, own] = await mount(`<loss-surface id="a"></loss-surface>
      <descent-player for="a"></descent-player><descent-player for="a" start="1,2"></descent-player>`);
    await drag(pointOf(surface, 'start-2'), positionOf(surface, 1.5, 1));
    expect(own.run.w[0]).to.be.closeTo(1.5, 0.015);
    expect([shared.run.w[0], surface.w]).to.eql([0, 0]);
  });

  it('reads out what is under the pointer, and previews its line', async () => {
    const [line, surface] = await mount(
      '<fit-line id="a"></fit-line><loss-surface for="a"></loss-surface>',
    );
    await moveTo(positionOf(surface, 1, 1));
    await settled();
    const [w, b, loss] = textOf(surface, '.probe-label')
      .match(/[\d.]+/g)
      .map(Number);
    expectLine({ state: { w, b } }, 1, 1);
    expect(loss).to.be.closeTo(7.5 * w * w + 5 * w * b + b * b - 20.5 * w - 7 * b + 14.25, 1e-4);
    expect(find(line, '.preview')).to.exist;
    surface.remove();
    await frame();
    await line.ready;
    expect([find(line, '.preview'), line.w]).to.eql([null, 0]);
  });
});

describe('<loss-surface> zoom and pan', () => {
  it('zooms, pans and goes back by buttons', async () => {
    const [surface] = await mount('<loss-surface></loss-surface>');
    const [unit, home] = [unitOf(surface), pointOf(surface)];
    await click(find(surface, '.zoom-out'));
    expect(unitOf(surface)).to.be.closeTo(unit / 1.5, 3);
    await click(find(surface, '.values'));
    const before = pointOf(surface);
    await click(find(surface, '.view-left'));
    expectAt(pointOf(surface), shifted(before, 30));
    await click(find(surface, '.reset-view'));
    expectAt(pointOf(surface), home);
  });

  it('does so by keys', async () => {
    const [surface] = await mount('<loss-surface></loss-surface>');
    const [unit, home] = [unitOf(surface), pointOf(surface)];
    find(surface, '.handle.point').focus();
    await press('Tab', 'ArrowUp');
    expectAt(pointOf(surface), shifted(home, 0, 30));
    await press('=');
    expect(unitOf(surface)).to.be.closeTo(unit * 1.5, 5);
    await press('0');
    expectAt(pointOf(surface), home);
    expect(surface.b).to.equal(0);
  });

  it('pans by a drag with Shift, until reset()', async () => {
    const [surface] = await mount('<loss-surface></loss-surface>');
    const [home, from] = [pointOf(surface), positionOf(surface, 1, 1)];
    await sendKeys({ down: 'Shift' });
    await drag(from, shifted(from, 50, -20));
    await sendKeys({ up: 'Shift' });
    expectAt(pointOf(surface), shifted(home, 50, -20));
    surface.reset();
    await surface.ready;
    expectAt(pointOf(surface), home);
  });

  it('takes the wheel only with Ctrl, and zooms about the pointer', async () => {
    const [surface] = await mount('<loss-surface></loss-surface>');
    const [unit, [clientX, clientY]] = [unitOf(surface), pointOf(surface)];
    const roll = (ctrlKey) =>
      find(surface, '.plot').dispatchEvent(
        new WheelEvent('wheel', { deltaY: -100, clientX, clientY, ctrlKey, cancelable: true }),
      );
    expect([roll(false), roll(true), roll(true)]).to.eql([true, false, false]);
    await surface.ready;
    expect(unitOf(surface)).to.be.above(unit * 1.5);
    expectAt(pointOf(surface), [clientX, clientY], 3);
  });

  it('zooms by a pinch', async () => {
    const [surface] = await mount('<loss-surface></loss-surface>');
    const unit = unitOf(surface);
    await executeServerCommand('pinch', [positionOf(surface, 1, 1).map(Math.round), 80, 160]);
    await settled();
    expect(unitOf(surface)).to.be.closeTo(2 * unit, 12);
    expect(surface.w).to.equal(0);
  });

  for (const view of ['map', '3d', 'slice']) {
    it(`leaves a finger's scroll to the page in the ${view} view`, async () => {
      const [surface] = await mount(`<loss-surface view="${view}"></loss-surface>`);
      const cancelled = [];
      for (const type of ['touchstart', 'touchmove'])
        surface.addEventListener(type, (event) => cancelled.push(event.defaultPrevented));
      const from = shifted(centreOf(find(surface, '.plot')), 120, 60);
      await swipe(from, shifted(from, 0, -120));
      expect(cancelled).to.include(false).and.not.include(true);
      expect(getComputedStyle(find(surface, '.plot')).touchAction).to.be.oneOf(['auto', 'pan-y']);
      expect(surface.w).to.equal(0);
    });
  }
});

describe('<loss-surface> in 3-D', () => {
  it('turns by mouse, finger and keys, and leaves the line alone', async () => {
    const [surface] = await mount('<loss-surface view="3d"></loss-surface>');
    const from = shifted(centreOf(find(surface, '.plot')), 100, -100);
    const pictures = [pictureOf(surface)];
    for (const turn of [
      () => drag(from, shifted(from, 60, 20)),
      () => press('ArrowLeft'),
      () => swipe(from, shifted(from, -150)),
      () => press('0'),
    ]) {
      await turn();
      pictures.push(pictureOf(surface));
    }
    expect(new Set(pictures).size).to.equal(4);
    expect(pictures[4] === pictures[0]).to.equal(true);
    expect([surface.w, surface.b]).to.eql([0, 0]);
  });

  it('moves the point over the surface by a drag or a click', async () => {
    const [surface] = await mount('<loss-surface view="3d" marks="A:0.5,1"></loss-surface>');
    // The whole bowl is in view, so a pixel is about 0.05 in b.
    const expectOn = (selector, w, b) => {
      expectAt(pointOf(surface), centreOf(find(surface, selector)));
      expect(Math.hypot(surface.w - w, surface.b - b)).to.be.below(0.1);
    };
    await drag(pointOf(surface), centreOf(find(surface, 'path.best')));
    expectOn('path.best', 1.2, 0.5);
    await click(centreOf(find(surface, '.mark')));
    expectOn('.mark', 0.5, 1);
  });

  it('hides what is behind a hill, until the view is turned', async () => {
    const [surface] = await mount(`<loss-surface view="3d" landscape="exp(-4*b^2)" show="" b="1"
      w-range="-2 2" b-range="-2 2" marks="near:0,-1 far:0.2,1"></loss-surface>`);
    expect(labelsOf(surface)).to.eql(['near']);
    expect(find(surface, '.behind .point')).to.exist;
    find(surface, '.camera').focus();
    await press('Shift+ArrowRight');
    expect(labelsOf(surface)).to.eql(['far']);
    expect(find(surface, '.behind')).to.equal(null);
  });
});
