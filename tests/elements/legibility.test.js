import { expect } from 'chai';
import {
  centreOf,
  click,
  drag,
  find,
  findAll,
  frame,
  mount,
  positionOf,
  rowsOf,
  settled,
  textOf,
} from './support.js';
import { cornersOf, imageOf, labelsOf, shifted, ticksOf } from './surface-support.js';

/** The ink of a line of text is about two thirds of its box. Firefox adds the halo to the width. */
function inkOf(text) {
  const [x, y] = centreOf(text);
  const [across, down] = [text.getComputedTextLength() / 2, text.getBBox().height / 3];
  return { left: x - across, right: x + across, top: y - down, bottom: y + down };
}

const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function expectApart(texts, obstacles = []) {
  texts.forEach((text, index) => {
    const others = [...texts.slice(index + 1).map(inkOf), ...obstacles];
    expect(
      others.filter((other) => overlap(inkOf(text), other)),
      text.textContent,
    ).to.eql([]);
  });
}

function expectInside(element, texts) {
  const plot = find(element, '.plot').getBoundingClientRect();
  for (const text of texts) {
    const { left, right, top, bottom } = inkOf(text);
    const margins = [left - plot.left, plot.right - right, top - plot.top, plot.bottom - bottom];
    expect(Math.min(...margins), text.textContent).to.be.above(-1);
  }
}

function distanceToLine([x, y], [[fromX, fromY], [toX, toY]]) {
  const [dx, dy] = [toX - fromX, toY - fromY];
  return Math.abs((x - fromX) * dy - (y - fromY) * dx) / Math.hypot(dx, dy);
}

/** Scattered evenly, and the same on every run. */
const marksOf = (count) =>
  Array.from({ length: count }, (_, index) => ({
    label: `m${index}`,
    w: 0.4 + 1.6 * ((index * 0.618) % 1),
    b: -1.5 + 4 * ((index * 0.7549) % 1),
  }));

describe('labels', () => {
  for (const [count, width] of [
    [4, 328],
    [12, 600],
    [30, 600],
    [30, 328],
  ]) {
    it(`of ${count} marks at ${width} px are in the plot, clear of handles and of each other`, async () => {
      const elements = await mount(
        `<fit-line id="a" w="1" b="1" show="+best +mean" predict="4"></fit-line>
        <loss-surface for="a"></loss-surface><loss-surface for="a" view="3d"></loss-surface>`,
        width,
      );
      elements[0].marks = marksOf(count);
      await settled();
      for (const element of elements) {
        const labels = findAll(element, 'text.label');
        const knobs = findAll(element, '.knob');
        expect(knobs).not.to.be.empty;
        expectInside(element, labels);
        expectApart(
          labels,
          knobs.map((knob) => knob.getBoundingClientRect()),
        );
      }
      if (count < 30 || width > 328) {
        for (const element of elements.slice(0, 2))
          expect(findAll(element, '.mark-label')).to.have.length(count);
      }
    });
  }

  it('are nearest to their own line, also where lines end together', async () => {
    const [line] = await mount(
      `<fit-line show="" marks="A:1,0 B:1,0.3 C:2,-4.5 D:0.4,2.85 E:0.7,1.4"></fit-line>`,
    );
    const lines = line.marks.map(({ w, b }) => [1, 4].map((x) => positionOf(line, x, w * x + b)));
    const nearest = findAll(line, '.mark-label').map((label) => {
      const gaps = lines.map((ends) => distanceToLine(centreOf(label), ends));
      return gaps.indexOf(Math.min(...gaps));
    });
    expect(nearest).to.eql([0, 1, 2, 3, 4]);
  });

  it('that find no room are counted, and none covers one of a few points', async () => {
    const elements = await mount(
      '<fit-line id="a" show="+best"></fit-line><loss-surface for="a"></loss-surface>',
      328,
    );
    elements[0].marks = marksOf(40).map((mark, index) => ({ ...mark, label: `Student ${index}` }));
    await settled();
    for (const element of elements) {
      expectApart(findAll(element, 'text.label'));
      const [lost] = textOf(element, '.left-out').match(/\d+/);
      const named = findAll(element, '.mark-label, .best-label').length;
      expect(named + +lost).to.equal(41);
    }
    const dots = cornersOf(elements[0], '.points').map(([x, y]) => ({
      left: x - 4,
      right: x + 4,
      top: y - 4,
      bottom: y + 4,
    }));
    expectApart(findAll(elements[0], '.mark-label'), dots);
  });

  it('are shortened to fit', async () => {
    const [line] = await mount(`<fit-line marks="${'long'.repeat(40)}:1,1"></fit-line>`, 328);
    expect(labelsOf(line)[0]).to.match(/^long.*…$/);
    expectInside(line, findAll(line, 'text.label'));
  });
});

describe('a narrow table', () => {
  it('keeps each row on one line under its headings, and scrolls to its last column', async () => {
    const elements = await mount(
      `<fit-line id="a" data="1001.5,0.000625 2002.25,123456 3003.125,-98765.4" show="+arithmetic" w="-1.2345"></fit-line>
      <descent-player for="a" show="table"></descent-player>`,
      300,
    );
    for (const element of elements) {
      const scroller = find(element, '.scroll');
      expect(rowsOf(element, 'table').length).to.be.above(2);
      for (const row of findAll(element, 'tr'))
        expect(new Set([...row.cells].map((cell) => cell.offsetTop)).size).to.equal(1);
      scroller.scrollLeft = scroller.scrollWidth;
      const [last, box] = [find(element, 'td:last-child'), scroller].map((node) =>
        node.getBoundingClientRect(),
      );
      expect(last.right).to.be.closeTo(box.right, 1);
      const [head, ...rows] = findAll(element, 'tr').map((row) =>
        [...row.cells].map((cell) => Math.round(cell.getBoundingClientRect().right)),
      );
      for (const row of rows) expect(row).to.eql(head);
    }
  });
});

describe('a header on a phone', () => {
  for (const markup of [
    '<fit-line notation="theta" w="-0.08" b="2.42" editable></fit-line>',
    '<fit-line preset="town" w="-0.1" b="900"></fit-line>',
    '<loss-surface notation="theta" w="1.025" b="0.35"></loss-surface>',
  ])
    it(`is one line in ${markup}`, async () => {
      const [element] = await mount(markup, 328);
      const tops = findAll(element, '.term, .loss, .reading span').map((part) => part.offsetTop);
      expect(tops.length).to.be.above(2);
      expect(Math.max(...tops) - Math.min(...tops)).to.be.below(2);
    });
});

describe('a table of many columns', () => {
  it('scrolls, and fades at its edge only while it overflows', async function () {
    if (!CSS.supports('animation-timeline: scroll()')) this.skip();
    const [line] = await mount('<fit-line show="+import +arithmetic"></fit-line>', 328);
    const rows = [1, 2, 3].map((row) =>
      Array.from({ length: 12 }, (_, column) => 1000.125 * row + column),
    );
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([rows.map((row) => row.join('\t')).join('\n')], 'wide.tsv'));
    line.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    while (!find(line, '.preview-table')) await frame();
    await frame();
    await frame();
    const masks = ['.arithmetic', '.preview-table'].map(
      (table) => getComputedStyle(find(line, table).parentNode).maskImage !== 'none',
    );
    expect(masks).to.eql([false, true]);
  });
});

describe('a low plot', () => {
  it('of 100 px at an 18 px font is mostly curve, with no text on other text', async () => {
    const [player] = await mount(
      `<descent-player rate="0.05" style="--descent-curve-height: 100px; --descent-font-size: 18px"></descent-player>`,
      400,
    );
    const heights = cornersOf(player, '.curve.ahead').map(([, y]) => y);
    expect(Math.max(...heights) - Math.min(...heights)).to.be.above(50);
    const texts = findAll(player, '.axes text');
    expect(findAll(player, '.y-ticks text').length).to.be.above(1);
    expect(findAll(player, '.title')).to.have.length(2);
    expectApart(texts);
    expectInside(player, texts);
  });
});

describe('a race', () => {
  it('gives twelve runs twelve looks, and the first seven each a colour and a dash of their own', async () => {
    const players = '<descent-player for="a" steps="3" show=""></descent-player>'.repeat(12);
    const [surface] = await mount(`<loss-surface id="a"></loss-surface>${players}`);
    const looks = findAll(surface, '.ahead .path').map((path) => getComputedStyle(path));
    const distinct = (some, of) => new Set(some.map(of)).size;
    expect(distinct(looks, (look) => look.stroke + look.strokeDasharray)).to.equal(12);
    expect(distinct(looks.slice(0, 7), (look) => look.stroke)).to.equal(7);
    expect(distinct(looks.slice(0, 7), (look) => look.strokeDasharray)).to.equal(7);
  });
});

const captionOf = (element) =>
  findAll(element, '.best-values text')
    .map((text) => text.textContent)
    .join('')
    .trim();
const descriptionOf = (element) => find(element, '.plot svg').getAttribute('aria-label');

const everyView = (attributes) =>
  mount(
    `<fit-line id="a" show="+best" ${attributes}></fit-line>
    ${['map', '3d', 'slice'].map((view) => `<loss-surface for="a" view="${view}"></loss-surface>`).join('')}`,
    328,
  );

it('a run’s name keeps off the whole of a long, tangled path', async () => {
  const run = 'batch-size="1" rate="0.06" steps="80" step="80"';
  const [surface] =
    await mount(`<loss-surface id="a" w="0.7" b="0.3" w-range="0.6 1.7" b-range="0.1 0.9"></loss-surface>
    <descent-player for="a" id="p" label="fixed" ${run}></descent-player>
    <descent-player for="a" sync="p" label="slow" ${run.replace('0.06', '0.02')}></descent-player>`);
  const names = findAll(surface, '.run-label');
  expect(names).to.have.length(2);
  for (const name of names) {
    const { x, y, width, height } = name.getBBox();
    for (const path of findAll(surface, '.past .path'))
      for (const share of [0.2, 0.5, 0.8])
        expect(path.isPointInStroke(new DOMPoint(x + share * width, y + height / 2))).to.equal(
          false,
        );
  }
});

it('a coefficient’s name has the room that its numbers leave', async () => {
  const [line] = await mount('<fit-line show="+coefficients" style="width: 380px"></fit-line>');
  const [cell] = findAll(line, '.coefficients tbody th');
  cell.querySelector('span').append(' (mmHg)');
  expect(cell.scrollWidth).to.be.at.most(cell.clientWidth);
  cell.querySelector('span').append(' and more'.repeat(20));
  expect(cell.closest('table').offsetWidth).to.be.at.most(380);
});

describe('the best fit’s numbers', () => {
  for (const [attributes, caption] of [
    ['preset="houses"', 'best: w = 1.2, b = 0.5, L = 0.2'],
    ['data="0.1,0.3 0.2,0.6 0.7,2.1"', 'best: w = 3, b = 0, L = 0'],
    ['data="1,1.5e-9 2,3.5e-9 3,3.5e-9 4,5.5e-9"', 'best: w = 1.2×10⁻⁹, b = 5×10⁻¹⁰, L = 2×10⁻¹⁹'],
    // The slope is 19/70, and five digits of it would put the line out by a tenth of its errors.
    [
      'data="2015,3.1 2016,3.4 2017,3.3 2018,3.9 2019,4.2 2020,4.4"',
      'best: w = 0.2714286, b = −543.8905, L = 0.016508',
    ],
    ['preset="houses" notation="theta" loss="half-mse"', 'best: θ₀ = 0.5, θ₁ = 1.2, J = 0.1'],
  ]) {
    it(`are written and described in every view of ${attributes}`, async () => {
      for (const element of await everyView(attributes)) {
        expect(captionOf(element)).to.equal(caption);
        expect(descriptionOf(element)).to.include(caption.replace('best: ', ''));
        expectInside(element, findAll(element, '.best-values text'));
      }
    });
  }

  it('are in the units of scaled axes, and in the data’s where they are described', async () => {
    const [line, map] = await everyView('preset="houses" scaling="standardize"');
    // The sizes have a variance of 1.25, and the prices a mean of 3.5.
    const slope = (1.2 * Math.sqrt(1.25)).toPrecision(5);
    expect(captionOf(map)).to.equal(`best: w′ = ${slope}, b′ = 3.5, L = 0.2`);
    for (const text of [captionOf(line), descriptionOf(map)])
      expect(text).to.contain('w = 1.2, b = 0.5, L = 0.2');
  });

  it('are only the lowest found where the search is not certain', async () => {
    const elements = await everyView(
      'data="0,0.3 1,4 2,4.9 3,0.5 4,-3.5 5,-5" model="w*sin(b*x)" w="1" b="1"',
    );
    expect(elements[0].state.best.certain).to.equal(false);
    for (const element of elements) {
      expect(captionOf(element)).to.match(/^lowest found: w = /);
      expect(textOf(element, '.plot') + descriptionOf(element)).not.to.match(/best|lowest point/);
    }
  });

  it('are left out with the layer, and while a task asks for them', async () => {
    const [line, surface, hidden] = await mount(`<fit-line id="a" show="+best"></fit-line>
      <loss-surface for="a"></loss-surface><loss-surface show="-best"></loss-surface>
      <descent-task for="a" goal="answer" ask="best-w"></descent-task>`);
    for (const element of [line, surface, hidden]) {
      expect(captionOf(element)).to.equal('');
      expect(descriptionOf(element)).not.to.include('1.2');
    }
  });
});

describe('the map calls nothing best that is above what it draws', () => {
  it('where the view holds only the higher of two minima', async () => {
    const [surface] = await mount(
      '<loss-surface landscape="two-valleys" w="1" b="1" w-range="0.2 1.7"></loss-surface>',
    );
    expect(captionOf(surface)).to.include('w = −1.0356');
    expect(labelsOf(surface)).to.eql([]);
    expect(findAll(surface, 'path.best, .best-arrow')).to.have.length(2);
  });

  it('where the loss falls for ever beyond a dip', async () => {
    const [surface] = await mount(
      '<loss-surface landscape="w^3-3*w+b^2" w="1.5" w-range="-4 3"></loss-surface>',
    );
    expect(captionOf(surface)).to.equal('local minimum: w = 1, b = 0, L = −2');
  });

  it('and writes the very point that `state` has, among equal minima', async () => {
    const [surface] = await mount(
      '<loss-surface landscape="sin(3*w)*cos(3*b)+0.01*w^2"></loss-surface>',
    );
    const written = captionOf(surface)
      .replaceAll('−', '-')
      .match(/-?[\d.]+/g)
      .map(Number);
    const { w, b, loss } = surface.state.best;
    [w, b, loss].forEach((value, index) => expect(written[index]).to.be.closeTo(value, 1e-4));
  });

  it('where a parameter is held', async () => {
    const [surface] = await mount('<loss-surface fix="b" b="0"></loss-surface>');
    expect(captionOf(surface)).to.equal('lowest with b held: w = 1.3667, b = 0, L = 0.24167');
  });
});

describe('<loss-surface>', () => {
  it('goes back to its first ranges when every edit is undone', async () => {
    const [line, surface] = await mount(
      '<fit-line id="a" editable w="1" y-range="-10 20"></fit-line><loss-surface for="a"></loss-surface>',
    );
    const first = ticksOf(surface);
    for (const [x, y, by] of [
      [4, 5.5, -110],
      [1, 1.5, 60],
    ]) {
      const from = positionOf(line, x, y);
      await drag(from, shifted(from, 0, by));
    }
    const widened = ticksOf(surface);
    expect(widened).not.to.eql(first);
    for (const name of ['.undo', '.undo']) await click(find(line, name));
    expect(ticksOf(surface)).to.eql(first);
    for (const name of ['.redo', '.redo']) await click(find(line, name));
    expect(ticksOf(surface)).to.eql(widened);
  });

  for (const change of [{ show: '-basins' }, { view: 'slice' }]) {
    it(`is ready after ${JSON.stringify(change)} cuts its basins short`, async () => {
      const [surface] = await mount('<loss-surface landscape="himmelblau"></loss-surface>');
      surface.show = '+basins';
      await frame();
      Object.assign(surface, change);
      await surface.ready;
      expect(findAll(surface, '.basin')).to.eql([]);
    });
  }

  for (const [view, height] of [
    ['3d', 400],
    ['3d', 12_000],
    ['map', 12_000],
  ]) {
    it(`paints a ${view} view in a box of 12,000 by ${height} px`, async () => {
      const [surface] = await mount(
        `<loss-surface view="${view}" levels="1 5" style="--descent-plot-height: ${height}px"></loss-surface>`,
        12_000,
      );
      expect(surface.state.status).to.equal('ready');
      const { data, width, height: rows } = imageOf(surface);
      expect(width * rows).to.be.within(1e6, 9e6);
      expect(data.some(Boolean)).to.equal(true);
    });
  }
});
