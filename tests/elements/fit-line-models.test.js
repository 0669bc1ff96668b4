import { expect } from 'chai';
import {
  centreOf,
  click,
  drag,
  enter,
  find,
  findAll,
  frame,
  mount,
  press,
  pull,
  record,
  release,
  rowsOf,
  savedBy,
  settled,
  swipe,
  textOf,
} from './support.js';

/** Under ŷ = x₁ + 0.5x₂ + 0.5 these are predicted as `predicted`. The mean of x₂ is 7/3. */
const rows = [
  [1, 1, 2],
  [2, 1, 3.5],
  [3, 2, 4],
  [1, 3, 4],
  [4, 3, 7],
  [2, 4, 5],
];
const predicted = [2, 3, 4.5, 3, 6, 4.5];
const plane = `data="${rows.join(' ')}" x-label="size, rooms" parameters="w1:1 w2:0.5 b:0.5"`;
const wave = 'generate="sin(x)" noise="0.3" model="polynomial"';

/** Where `toPixel` says that a place is on the page. */
function pageOf(line, x, y) {
  const { left, top } = line.toPixel(x, y);
  const corner = line.getBoundingClientRect();
  return [corner.x + left, corner.y + top];
}

/** A pixel of the plot, in the units of its axes. */
function valuesOf(line, [x, y]) {
  const [plot, corner] = [find(line, '.plot'), line].map((it) => it.getBoundingClientRect());
  return Object.values(line.fromPixel(plot.x - corner.x + +x, plot.y - corner.y + +y));
}

const pathOf = (line, selector) => find(line, selector).getAttribute('d');
const cornersOf = (line, selector) =>
  [...pathOf(line, selector).matchAll(/[ML](\S+) ([-\d.]+)/g)].map(([, ...at]) =>
    valuesOf(line, at),
  );
const feetOf = (line) =>
  [...pathOf(line, '.residuals').matchAll(/M(\S+) \S+?V([-\d.]+)/g)].map(([, ...at]) =>
    valuesOf(line, at),
  );

function expectClose(found, wanted, tolerance = 0.03) {
  expect(found.flat()).to.have.length(wanted.flat().length);
  found.flat().forEach((value, i) => expect(value).to.be.closeTo(wanted.flat()[i], tolerance));
}

const moved = ([x, y], right, down) => [x + right, y + down];
const handleAt = (line, name) => centreOf(find(line, `.${name} .halo`));
const rowOf = ({ state: { points } }, i) => [...points.x.map((column) => column[i]), points.y[i]];
const numberIn = (text) =>
  Number(
    text
      .replace('−', '-')
      .replaceAll(',', '')
      .match(/-?[\d.]+$/)[0],
  );

describe('<fit-line> views of several features', () => {
  it('draws the line at the others’ means, and ends each residual at its own prediction', async () => {
    const [line] = await mount(`<fit-line ${plane}></fit-line>`);
    expectClose(
      cornersOf(line, '.points'),
      rows.map(([x, , y]) => [x, y]),
    );
    expectClose(
      feetOf(line),
      rows.map(([x], i) => [x, predicted[i]]),
    );
    for (const [x, y] of cornersOf(line, 'path.line'))
      expect(y).to.be.closeTo(x + 7 / 6 + 0.5, 0.03);
    expect(textOf(line, '.note')).to.include('other features at their means');
  });

  it('finds a feature by title, place or symbol, and lets the reader pick one', async () => {
    for (const feature of ['Rooms', '2', 'x2']) {
      const [line] = await mount(`<fit-line ${plane} feature="${feature}"></fit-line>`);
      expectClose(
        cornersOf(line, '.points'),
        rows.map(([, x, y]) => [x, y]),
      );
    }
    const [line] = await mount(`<fit-line ${plane} x-range="0 50"></fit-line>`);
    const events = record('setting-change');
    find(line, 'select').focus();
    await press('ArrowDown');
    expect(events).to.eql([{ target: line, name: 'feature', value: 'x2' }]);
    expect(textOf(line, '.axes')).to.include('x₂: rooms').and.not.include('50');
  });

  it('picks the right feature where columns are named like places', async () => {
    const [line] = await mount('<fit-line x-columns="x2, x1" y-column="y"></fit-line>');
    line.data = rows.map(([x2, x1, y]) => ({ x1, x2, y }));
    await settled();
    find(line, 'select').focus();
    await press('ArrowDown');
    expectClose(
      cornersOf(line, '.points'),
      rows.map(([, x, y]) => [x, y]),
    );
  });

  it('plots residuals against predictions, and predictions against y', async () => {
    const [residuals, against] = await mount(
      `<fit-line ${plane} view="residuals"></fit-line><fit-line ${plane} view="predicted"></fit-line>`,
    );
    expectClose(
      cornersOf(residuals, '.points'),
      rows.map(([, , y], i) => [predicted[i], y - predicted[i]]),
    );
    expectClose(
      feetOf(residuals),
      predicted.map((output) => [output, 0]),
    );
    expectClose(
      cornersOf(against, '.points'),
      rows.map(([, , y], i) => [y, predicted[i]]),
    );
    expectClose(
      feetOf(against),
      rows.map(([, , y]) => [y, y]),
    );
  });

  it('does not blow up the rounding of a perfect fit', async () => {
    const [line] = await mount(
      '<fit-line model="polynomial" degree="3" view="residuals" show="best"></fit-line>',
    );
    for (const [, residual] of cornersOf(line, '.points')) expect(residual).to.be.closeTo(0, 0.02);
    expect(textOf(line, '.y-ticks')).not.to.include('×');
  });

  it('stands each residual on the plane, from any side', async () => {
    for (const camera of ['30 20', '-140 50']) {
      const [line] = await mount(
        `<fit-line ${plane} view="3d" camera="${camera}" editable></fit-line>`,
      );
      const plot = find(line, '.plot').getBoundingClientRect();
      const feet = [...pathOf(line, '.residuals').matchAll(/M(\S+) \S+?V([-\d.]+)/g)];
      rows.forEach(([x1, x2, y], i) => {
        expectClose(handleAt(line, `point-${i}`), pageOf(line, [x1, x2], y), 1);
        expectClose(
          [plot.x + +feet[i][1], plot.y + +feet[i][2]],
          pageOf(line, [x1, x2], predicted[i]),
          1,
        );
      });
      const { left, top } = line.toPixel(2, 3);
      expectClose(Object.values(line.fromPixel(left, top)), [2, 3], 1e-9);
    }
  });

  it('turns by pointer, touch and keys, and tells the page when it is let go', async () => {
    const [line] = await mount(`<fit-line ${plane} view="3d"></fit-line>`);
    const [turn, elevation] = line.camera;
    const events = record('setting-change');
    const { left, bottom } = find(line, '.plot').getBoundingClientRect();
    const from = [left + 60, bottom - 20];
    await drag(from, moved(from, 100, 0));
    expect(events).to.eql([{ target: line, name: 'camera', value: [turn + 45, elevation] }]);
    await swipe(from, moved(from, 100, 0));
    expect(line.camera[0]).to.be.closeTo(turn + 90, 1);
    find(line, '.turn').focus();
    await press('ArrowDown');
    expect(line.camera[1]).to.equal(elevation + 5);
    await click(find(line, '.start-over'));
    expect(line.camera).to.eql([turn, elevation]);
  });

  it('paints many points where the view puts them', async () => {
    const [line] = await mount(
      '<fit-line view="residuals" parameters="w1:1 w2:1" y-range="-2 2"></fit-line>',
    );
    const x = [0, 1].map((j) => Array.from({ length: 3000 }, (_, i) => Math.sin(i + j * i * i)));
    line.data = { x, y: x[0].map((value, i) => value + x[1][i] + 1.01) };
    await settled();
    const canvas = find(line, 'canvas');
    const { data, width, height } = canvas
      .getContext('2d')
      .getImageData(0, 0, canvas.width, canvas.height);
    const inked = [...data.keys()].filter((at) => at % 4 === 3 && data[at]);
    const shares = new Set(inked.map((at) => Math.floor(at / 4 / width) / height));
    expectClose([...shares], [0.25], 0.01);
  });

  for (const [attributes, code] of [
    ['view="3d"', 'needs-two-features'],
    [`${plane} feature="age"`, 'no-feature'],
    [`${plane} feature="3"`, 'no-feature'],
    [`${plane} predict="1 2 3"`, 'predict-count'],
    ['predict="1,650"', 'predict-count'],
    [`${plane} camera="10"`, 'bad-camera'],
  ]) {
    it(`refuses ${attributes.replace(plane, '')} as ${code}`, async () => {
      const [line] = await mount(`<fit-line ${attributes}></fit-line>`);
      expect(line.state.error.code).to.equal(code);
    });
  }
});

describe('<fit-line> points of several features', () => {
  it('change only in what a view shows', async () => {
    for (const [view, right, down, changed] of [
      ['data', 30, -30, [true, false, true]],
      ['residuals', 0, -30, [false, false, true]],
      ['predicted', 30, 0, [false, false, true]],
      ['3d', 0, -30, [false, false, true]],
    ]) {
      const [line] = await mount(`<fit-line ${plane} view="${view}" editable locked></fit-line>`);
      const from = handleAt(line, 'point-2');
      await pull(from, moved(from, right, down));
      expectClose(handleAt(line, 'point-2'), moved(from, right, down), 2);
      await release();
      expect(
        rowOf(line, 2).map((value, j) => value !== rows[2][j]),
        view,
      ).to.eql(changed);
      const [, , y] = rowOf(line, 2);
      await press('ArrowUp');
      expect(rowOf(line, 2)[2]).to.be.above(y);
      await swipe(handleAt(line, 'point-0'), moved(handleAt(line, 'point-0'), 40, -20));
      expect(rowOf(line, 0)[2], view).to.be.above(2);
      await press('Delete');
      await click(find(line, '.add-point'));
      expect(line.state.points.y).to.have.length(6);
    }
  });

  it('are added with the other features at their means', async () => {
    const [line] = await mount(`<fit-line ${plane} editable></fit-line>`);
    await click(pageOf(line, 1, 7));
    expectClose(rowOf(line, 6), [1, 7 / 3, 7]);
  });

  it('have a column each in the table and the file', async () => {
    const [line] = await mount(`<fit-line ${plane} editable show="+table"></fit-line>`);
    await enter(findAll(line, 'td .x')[1], '9');
    expect(rowOf(line, 0)).to.eql([1, 9, 2]);
    expect(await savedBy(find(line, '.download'))).to.include('"size","rooms","y"\r\n1,9,2\r\n');
  });

  it('are hollow, and named so, where they are held out', async () => {
    const [line] = await mount(`<fit-line ${plane} test="50%" editable show="+table"></fit-line>`);
    const isTest = findAll(line, '.handle.point').map((it) =>
      it.getAttribute('aria-label').includes('held out'),
    );
    const places = (wanted) =>
      rows.filter((_, i) => isTest[i] === wanted).map(([x, , y]) => [x, y]);
    expectClose(cornersOf(line, '.test-points'), places(true));
    expectClose(cornersOf(line, '.points'), places(false));
    expect(rowsOf(line, '.points-table').map(([name]) => name.includes('test'))).to.eql(isTest);
    const squares = rows.flatMap(([, , y], i) => (isTest[i] ? (y - predicted[i]) ** 2 : []));
    expect(numberIn(textOf(line, '.key-test'))).to.be.closeTo(
      squares.reduce((a, b) => a + b) / 3,
      1e-4,
    );
  });

  it('are predicted from a value for each, or from one and the means', async () => {
    const [line, one] = await mount(
      `<fit-line ${plane} predict="2, 3"></fit-line><fit-line ${plane} predict="2"></fit-line>`,
    );
    expect(textOf(line, '.predict')).to.include('ŷ = 4.').and.not.include('outside');
    expect(textOf(one, '.predict')).to.include('ŷ = 3.6667');
    await enter(findAll(line, '.predict input')[1], '10');
    expect(line.predict).to.eql([2, 10]);
    expect(textOf(line, '.predict'))
      .to.include('ŷ = 7.5')
      .and.include('x₂ is outside the data (1 to 4)');
  });
});

describe('<fit-line> dragging a model of many parameters', () => {
  it('tilts one feature’s weight and leaves the other’s', async () => {
    const [line] = await mount(`<fit-line ${plane} feature="2"></fit-line>`);
    const [pivot, from] = [handleAt(line, 'tilt-left'), handleAt(line, 'tilt-right')];
    await pull(from, moved(from, 0, -50));
    expectClose(
      [handleAt(line, 'tilt-left'), handleAt(line, 'tilt-right')],
      [pivot, moved(from, 0, -50)],
      2,
    );
    await release();
    expect(line.state.parameters.w1).to.equal(1);
    expect(line.state.parameters.w2).to.be.above(0.6);
  });

  for (const [attributes, names] of [
    [`${plane} view="3d"`, ['tilt-1', 'tilt-2', 'shift-line']],
    [`${wave} degree="2"`, ['bend-3', 'bend-1', 'bend-2']],
    [
      `${wave} degree="9" scaling="standardize"`,
      ['bend-2', 'bend-1', 'bend-3', 'bend-4', 'bend-5'],
    ],
    [
      'model="polynomial" degree="3" data="2000,1 2005,3 2010,2 2020,5" b="3"',
      ['bend-2', 'bend-1', 'bend-3', 'bend-4'],
    ],
    ['model="a*exp(-k*x)+c" parameters="a:4 k:0.6 c:1"', ['bend-1', 'bend-2', 'bend-3']],
  ]) {
    it(`moves one handle and holds the rest, for ${attributes.replace(plane, '')}`, async () => {
      const [line] = await mount(`<fit-line ${attributes}></fit-line>`);
      const [from, ...rest] = names.map((name) => handleAt(line, name));
      await pull(from, moved(from, 0, -25));
      expectClose(
        names.map((name) => handleAt(line, name)),
        [moved(from, 0, -25), ...rest],
        2,
      );
      await release();
      const before = line.state.parameters;
      await press('ArrowUp');
      expect(line.state.parameters).not.to.eql(before);
    });
  }

  it('has a slider for each parameter, and none that moves a held one', async () => {
    const [line] = await mount(`<fit-line ${plane} fix="w1" show="+sliders"></fit-line>`);
    expect(findAll(line, '.dial [type=range]').map(({ disabled }) => disabled)).to.eql([
      true,
      false,
      false,
    ]);
    await enter(find(line, '.field.w2'), '2');
    expect(line.state.parameters).to.eql({ w1: 1, w2: 2, b: 0.5 });
  });
});

describe('<fit-line> equation', () => {
  for (const [attributes, written] of [
    ['model="polynomial" degree="3" show="best equation"', 'ŷ = 0.66667x³ − 5x² + 12.333x − 6.5'],
    ['model="polynomial" data="1,3 2,5 3,7 5,11" show="best equation"', 'ŷ = 0x² + 2x + 1'],
    ['model="polynomial" degree="0" b="2"', 'ŷ = 2'],
    [
      'model="polynomial" degree="9" parameters="w9:0.12345 w8:-2 b:1"',
      'ŷ = 0.12345x⁹ − 2x⁸ + … + 1',
    ],
    [`${plane} notation="beta"`, 'ŷ = 0.5 + 1x₁ + 0.5x₂'],
    ['model="a*x+c" parameters="a:2 c:1" symbols="a:α output:f"', 'f = α·x+c, α = 2, c = 1'],
    ['w="0.00002" b="1"', 'ŷ = 2×10⁻⁵·x + 1'],
    ['w="1.23456" b="0.98765" digits="2"', 'ŷ = 1.2x + 0.99'],
  ]) {
    it(`is ${written}`, async () => {
      const [line] = await mount(`<fit-line ${attributes}></fit-line>`);
      expect(textOf(line, '.equation')).to.equal(written);
    });
  }

  it('keeps the digits that a curve far from zero needs', async () => {
    const [line] = await mount(
      '<fit-line model="polynomial" data="2000,1 2007,3 2021,2" show="best equation"></fit-line>',
    );
    const [a, b, c] = textOf(line, '.equation')
      .replaceAll(/− ?/g, '-')
      .replaceAll(',', '')
      .match(/-?[\d.]+/g)
      .map(Number);
    expect(a * 2007 ** 2 + b * 2007 + c).to.be.closeTo(3, 0.01);
  });
});

describe('<fit-line> statistics', () => {
  for (const [xUnit, yUnit, offset] of [
    [1, 1, 0],
    [1e6, 1e-6, 0],
    [1, 1e9, 1e6],
  ]) {
    it(`draws the 95% band in units of ${xUnit} and ${yUnit}, from ${offset}`, async () => {
      const data = [1.5, 3.5, 3.5, 5.5]
        .map((y, i) => [offset + (i + 1) * xUnit, y * yUnit])
        .join(' ');
      const [line] = await mount(
        `<fit-line data="${data}" y-range="${-5 * yUnit} ${12 * yUnit}" show="best band r2"></fit-line>`,
      );
      for (const corner of cornersOf(line, '.band')) {
        const [x, y] = [(corner[0] - offset) / xUnit, corner[1] / yUnit];
        // Student's t for 2 degrees of freedom, with s² = 0.4 and Σ(x − x̄)² = 5.
        const reach = 4.302653 * Math.sqrt(0.4 * (1 / 4 + (x - 2.5) ** 2 / 5));
        expect(Math.abs(y - 1.2 * x - 0.5)).to.be.closeTo(reach, 0.04);
      }
      expect(textOf(line, '.key-r2')).to.equal('R² = 0.9');
    });
  }

  it('lists the best fit’s coefficients under the page’s symbols', async () => {
    const [line] = await mount('<fit-line notation="beta" show="+coefficients +r2"></fit-line>');
    expect(rowsOf(line, '.coefficients')).to.eql([
      ['β₀ intercept', '0.5', '0.7746'],
      ['β₁ slope', '1.2', '0.28284'],
    ]);
    expect(textOf(line, '.key-r2')).to.equal('best fit’s R² = 0.9');
  });

  for (const [attributes, reason] of [
    ['penalty="l2"', 'penalized'],
    ['loss="mae"', 'squared loss'],
    ['data="1,1 2,3"', 'more points than parameters'],
    ['data="1,2,1 2,4,3 3,6,2 4,8,5 5,10,5"', 'do not determine'],
  ]) {
    it(`says why ${attributes} has no band`, async () => {
      const [line] = await mount(`<fit-line ${attributes} show="best band"></fit-line>`);
      expect(findAll(line, '.band, .key-band')).to.eql([]);
      expect(textOf(line)).to.include(reason);
    });
  }

  it('are withheld while a task asks for the best fit', async () => {
    const [line] = await mount(`<fit-line id="a" show="+coefficients +r2 +band"></fit-line>
      <descent-task for="a" ask="best-w"></descent-task>`);
    expect(findAll(line, '.band, .coefficients, .key-r2')).to.eql([]);
  });
});

describe('<fit-line> penalties', () => {
  it('add up in the readouts and the arithmetic', async () => {
    const [line] = await mount(`<fit-line w="0.6" b="2" penalty="l2" lambda="1.25"
      test-data="1.5,2 3.5,5" show="+arithmetic"></fit-line>`);
    expect(textOf(line, '.key')).to.equal('● training loss 0.65 penalty 0.45 ○ test loss 0.81');
    const working = () => findAll(line, '.working > :first-child').map((it) => it.textContent);
    expect(working()).to.eql([
      'training loss = (1.21 + 0.09 + 0.09 + 1.21) / 4 = 0.65',
      'penalty = λ·w² = 1.25 × 0.36 = 0.45',
      'L = 0.65 + 0.45 = 1.1',
      'test loss = (0.81 + 0.81) / 2 = 0.81',
    ]);
    // x has the standard deviation √1.25.
    Object.assign(line, { penalty: 'l1', lambda: 2, scaling: 'standardize' });
    await line.ready;
    expect(working()[1]).to.equal('penalty = λ·|w′| = 2 × 0.67082 = 1.3416');
    expect(textOf(line, '.key-training')).to.equal('● training loss 0.65');
  });

  it('have controls for the degree, λ and a new sample, which keeps the axes', async () => {
    const [line] = await mount(`<fit-line ${wave} count="200" penalty="l2" lambda="0.01"
      show="best degree lambda resample"></fit-line>`);
    const events = record('setting-change');
    for (const name of ['degree', 'lambda']) {
      find(line, `[type=range].${name}`).focus();
      await press('ArrowRight');
    }
    await press('Home');
    expect(events.map(({ name, value }) => [name, value])).to.eql([
      ['degree', 3],
      ['lambda', 0.013],
      ['lambda', 0],
    ]);
    const [points, ticks] = [pathOf(line, '.points'), textOf(line, '.x-ticks')];
    await click(find(line, 'button.resample'));
    expect(pathOf(line, '.points')).not.to.equal(points);
    expect(textOf(line, '.x-ticks')).to.equal(ticks);
  });

  it('follow a dragged point in the same frame', async () => {
    const [line] = await mount(`<fit-line ${wave} degree="9" count="200" penalty="l2" lambda="0.001"
      scaling="standardize" editable show="best coefficients"></fit-line>`);
    const read = () => [
      findAll(line, '.points').reduce((all, path) => all + path.getAttribute('d'), ''),
      pathOf(line, 'path.best'),
      textOf(line, '.coefficients'),
    ];
    const frames = [read()];
    let watching = true;
    void (async () => {
      for (; watching; await frame()) frames.push(read());
    })();
    const from = handleAt(line, 'point-0');
    await drag(from, moved(from, 0, 80));
    // The watcher reads before each frame draws, and a whole drag can fit in one.
    await frame();
    watching = false;
    const changes = frames.slice(1).map((now, i) => now.map((part, j) => part !== frames[i][j]));
    expect(changes.filter(([points]) => points)).not.to.be.empty;
    for (const [points, ...rest] of changes) expect(rest).to.eql([points, points]);
  });
});

describe('<fit-line> on hard cases', () => {
  const wide = Array.from({ length: 5 }, (_, i) =>
    Array.from({ length: 64 }, (_, j) => (i * j) % 7),
  ).join(' ');
  for (const [name, attributes] of Object.entries({
    'a constant column': 'data="1,5,2 2,5,3 4,5,3"',
    'one place': 'data="1,2,3 1,2,3"',
    '64 parameters on five points': `data="${wide}"`,
    'separable classes': 'data="1,1,0 2,1,0 3,2,1 4,3,1" model="logistic"',
    'a formula that is undefined in places': `data="${rows.join(' ')}" model="w*log(x1-2)+b*x2" w="1"`,
    'huge parameters': `data="${rows.join(' ')}" parameters="w1:1e308 w2:-1e308" penalty="l2"`,
  })) {
    it(`draws every view of ${name}, with no NaN`, async () => {
      const [line] = await mount(`<fit-line ${attributes} editable predict="1"
        show="+squares +best +mean +sliders +arithmetic +r2 +coefficients +band"></fit-line>`);
      for (const view of ['data', 'residuals', 'predicted', '3d']) {
        line.view = view;
        await settled();
        expect(line.state.error, view).to.be.undefined;
        expect(line.shadowRoot.innerHTML.match(/.{0,60}(NaN|Infinity)/)?.[0], view).to.be.undefined;
        expect(findAll(line, '.x-ticks text'), view).not.to.be.empty;
      }
    });
  }
});

describe('<fit-line> in a page', () => {
  for (const width of [330, 600]) {
    it(`takes its height before it is drawn, ${width} px wide`, async () => {
      for (const attributes of [
        `${wave} degree="9" test="30%" penalty="l2" show="+degree +lambda +resample +sliders +coefficients"`,
        `${plane} show="best r2 band"`,
        `${plane} view="3d"`,
      ]) {
        const [other] = await mount('<fit-line></fit-line>', width);
        other.insertAdjacentHTML('afterend', `<fit-line ${attributes}></fit-line>`);
        const line = other.nextElementSibling;
        const before = line.offsetHeight;
        await settled();
        expect(line.offsetHeight, attributes).to.be.closeTo(before, 4);
      }
    });
  }

  it('keeps its height on a phone while a line runs away', async () => {
    const [line] = await mount('<fit-line editable w="1"></fit-line>', 320);
    const height = line.offsetHeight;
    for (const size of [12.3456, 1234.56, 12345678.9, 1.23456789e10, 1.23456e20, 1.23456e150]) {
      Object.assign(line, { w: -size, b: -size / 3 });
      await line.ready;
      expect(line.offsetHeight, textOf(line, '.head')).to.equal(height);
    }
  });

  it('gives pixels from its own corner, and fills a height', async () => {
    const [line] = await mount(
      '<fit-line editable style="height: 250px; padding: 9px 20px; border: 3px solid"></fit-line>',
    );
    expectClose(pageOf(line, 2, 3.5), handleAt(line, 'point-1'), 1);
    expect(line.toPixel(100, 1)).to.be.undefined;
    expect(find(line, '.plot').getBoundingClientRect().bottom).to.be.closeTo(
      line.getBoundingClientRect().bottom - 12,
      1,
    );
  });
});

describe('<fit-line> on years and dates', () => {
  const day = (date) => Date.parse(date) / 86_400_000;
  const years = Array.from({ length: 34 }, (_, i) => [1990 + i, Math.sin(i / 4).toFixed(2)]);
  const quintic = `data="${years.join(' ')}" model="polynomial" degree="5" show="best coefficients"`;
  const sales =
    'date,ads,sales\n2021-01-01,8,100\n2022-01-01,5,120\n2023-01-01,9,150\n2024-01-01,4,160';
  const dated = `src="${URL.createObjectURL(new Blob([sales]))}" y-column="sales" show="best"`;
  const fieldsOf = (line) => findAll(line, '.predict input').map(({ value }) => value);

  it('predicts at a year, and still at a date whose count of days looks like one', async () => {
    const [year, date, both] = await mount(`
      <fit-line ${dated} x-column="date" predict="2025"></fit-line>
      <fit-line ${dated} x-column="date" predict="1975-07-19"></fit-line>
      <fit-line ${dated} x-columns="date, ads" predict="2025, 2000"></fit-line>`);
    const { w, b } = year.state.best;
    expect(+textOf(year, '.predict').match(/ŷ = ([\d.]+\d)/)[1]).to.be.closeTo(
      w * day('2025-01-01') + b,
      0.01,
    );
    expect([year, date, both].map(fieldsOf)).to.eql([
      ['2025-01-01'],
      ['1975-07-19'],
      ['2025-01-01', '2000'],
    ]);
    expect(textOf(both, '.predict')).to.include('x₂: ads');
    for (const [typed, shown] of [
      ['1976-02-03', '1976-02-03'],
      ['2030', '2030-01-01'],
    ]) {
      await enter(find(year, '.predict input'), typed);
      await settled();
      expect(fieldsOf(year)).to.eql([shown]);
    }
  });

  it('prints coefficients that give the fit, or says that they do not', async () => {
    const [full, short] = await mount(
      `<fit-line ${quintic}></fit-line><fit-line ${quintic} digits="4"></fit-line>`,
    );
    const numberIn = (text) =>
      +text.replace('×10', 'e').normalize('NFKC').replaceAll('−', '-').replaceAll(',', '');
    const printed = rowsOf(full, '.coefficients')
      .slice(-6)
      .map((row) => numberIn(row[1]));
    const at = (values, x) => values.reduce((sum, w, k) => sum + w * x ** ((k + 1) % 6), 0);
    for (const x of [1990, 2006, 2023])
      expect(at(printed, x)).to.be.closeTo(at(Object.values(full.state.best.parameters), x), 0.01);
    expect(textOf(full)).not.to.include('rounded too far');
    expect(textOf(short)).to.include('rounded too far');
  });

  it('says so of an equation too, with no table', async () => {
    const years = 'data="1990,354.4 1997,363.9 2008,385.8 2021,416.4" show="best equation"';
    const lines = await mount(
      `<fit-line ${years}></fit-line><fit-line ${years} digits="2"></fit-line>`,
    );
    expect(lines.map((line) => textOf(line).includes('rounded too far'))).to.eql([false, true]);
  });

  for (const [data, testData, count] of [
    ['1,0,1 0,1,2 2,2,2 3,1,5', '1,1,2', 1],
    ['1,0,0,1 0,1,0,2 0,0,1,2 3,1,1,5', '1, 1, 0, 2', 1],
    ['1,1 2,3 3,4', '1,1,2,2', 2],
  ])
    it(`takes test-data="${testData}" by the number of features`, async () => {
      const [line] = await mount(`<fit-line data="${data}" test-data="${testData}"></fit-line>`);
      // The line starts at 0, so this is the mean of y².
      expect(line.state.testLoss).to.be.closeTo(count === 1 ? 4 : 2.5, 1e-12);
    });
});

describe('<fit-line> with nothing to show', () => {
  it('gives no numbers for a best fit that does not exist', async () => {
    const [line] = await mount(
      '<fit-line data="1,0 2,0 3,1 4,1" model="logistic" show="best equation loss r2" predict="2"></fit-line>',
    );
    expect(textOf(line, '.headline')).to.equal('ŷ = σ(wx + b) L = –');
    expect(textOf(line, '.key')).to.include('R² = –');
    expect(textOf(line, '.predict')).to.include('ŷ = –');
  });

  it('names the cause of a mistake', async () => {
    const [word, formula] = await mount(`<fit-line ${plane} predict="3, yes"></fit-line>
      <fit-line model="a*exp(-k*x)+c"></fit-line>`);
    expect(word.shadowRoot.textContent)
      .to.include('“yes” is not a number')
      .and.include('1 for yes');
    expect(formula.shadowRoot.textContent).to.include('If a is a parameter');
  });
});
