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
  press,
  pull,
  record,
  release,
  rowsOf,
  settled,
  swipe,
  textOf,
} from './support.js';

const wave =
  'generate="sin(x)" noise="0.3" count="30" test="30%" model="polynomial" scaling="standardize"';

/** Mounts some markup, and resolves to its curve and then its other elements. */
async function curveIn(markup, width) {
  const others = (await mount(markup, width)).filter((one) => !one.matches('descent-curve'));
  const curve = document.querySelector('descent-curve');
  await curve.ready;
  return [curve, ...others];
}

const numberIn = (text) => Number(text.replace('−', '-').replaceAll(',', ''));
const valuesOf = (curve) => rowsOf(curve, 'table').map((row) => row.map(numberIn));
const readout = (curve) => findAll(curve, '.readout').map(({ textContent }) => textContent);

describe('<descent-curve> against the degree', () => {
  it('gives the least loss of each degree, which comes to 0 through four points', async () => {
    const [curve] = await curveIn(
      '<descent-curve against="degree" model="polynomial" show="+table"></descent-curve>',
    );
    expect(valuesOf(curve)).to.eql([
      [0, 2],
      [1, 0.2],
      [2, 0.2],
      [3, 0],
    ]);
    expect(find(curve, '.plot svg').getAttribute('aria-label')).to.include('is 0, at degree = 3');
    curve.of = 'parameters';
    await curve.ready;
    expect(readout(curve)).to.eql(['degree = 2', 'w₁ = 1.2', 'w₂ = 0']);
  });

  it('gives the test loss that the best fit has in the problem itself', async () => {
    const [curve] = await curveIn(
      `<descent-curve against="degree" ${wave} show="+table"></descent-curve>`,
    );
    const rows = valuesOf(curve);
    expect(rows.every(([, loss], i) => !i || loss <= rows[i - 1][1])).to.be.true;
    for (const degree of [0, 3, 9]) {
      curve.degree = degree;
      curve.parameters = curve.state.best.parameters;
      const { loss, testLoss } = curve.state;
      expect(rows[degree][1]).to.be.closeTo(loss, 1e-5 * loss);
      expect(rows[degree][2]).to.be.closeTo(testLoss, 1e-5 * testLoss);
    }
  });

  it('sets the degree by mouse, finger and keys', async () => {
    const [curve, line] = await curveIn(
      `<fit-line id="a" ${wave}></fit-line><descent-curve for="a" against="degree"></descent-curve>`,
    );
    const events = record('setting-change');
    const knob = () => centreOf(find(curve, '.handle .knob'));
    const at = (degree) => [positionOf(curve, degree, 0)[0], knob()[1] - 2];
    await drag(knob(), at(7));
    expect(events.at(-1)).to.eql({ target: line, name: 'degree', value: 7 });
    await press('ArrowLeft', 'ArrowLeft');
    expect(line.degree).to.equal(5);
    await press('End', 'ArrowRight');
    await curve.ready;
    expect(find(curve, '.handle').getAttribute('aria-valuetext')).to.match(
      /^degree = 10, training = .*, test = /,
    );
    await swipe(knob(), at(3));
    expect(line.degree).to.equal(3);
    await curve.ready;
    await click(find(curve, '.start-over'));
    expect(line.degree).to.equal(2);
  });

  it('follows a dragged point on axes that hold still', async () => {
    const [curve, line] =
      await curveIn(`<fit-line id="a" model="polynomial" degree="3" penalty="l2" lambda="0.1" editable></fit-line>
      <descent-curve for="a" against="degree"></descent-curve>`);
    const seen = () => [find(curve, '.curve').getAttribute('d'), textOf(curve, '.y-ticks')];
    const before = seen();
    await pull(positionOf(line, 2, 3.5), positionOf(line, 2, 5));
    await curve.ready;
    expect(seen()[0]).not.to.equal(before[0]);
    expect(seen()[1]).to.equal(before[1]);
    await release();
  });
});

describe('<descent-curve> against λ and the rate', () => {
  it('shrinks a ridge weight, and brings a lasso weight to exactly 0', async () => {
    const [curve] = await curveIn(
      '<descent-curve against="lambda" of="parameters" penalty="l2" lambda="1.25"></descent-curve>',
    );
    expect(readout(curve)).to.eql(['λ = 1.25', 'w = 0.6']);
    Object.assign(curve, { penalty: 'l1', lambda: 1, xScale: 'linear' });
    await curve.ready;
    expect(readout(curve)).to.eql(['λ = 1', 'w = 0.8']);
    await click(positionOf(curve, 3.5, 0.5));
    await curve.ready;
    expect([curve.lambda, readout(curve)[1]]).to.eql([3.5, 'w = 0']);
  });

  it('leaves the penalty out of the loss, and finds the λs that matter in any units', async () => {
    const [curve] = await curveIn(
      '<descent-curve against="lambda" penalty="l2" lambda="1.25"></descent-curve>',
    );
    expect(readout(curve)[1]).to.equal('loss = 0.65');
    curve.data = '1e4,1.5 2e4,3.5 3e4,3.5 4e4,5.5';
    await curve.ready;
    find(curve, '.handle').focus();
    await press('End');
    await curve.ready;
    expect(curve.state.best.w).to.be.below(0.05 * 1.2e-4);
  });

  it('reaches down to where the penalty has no effect, on high powers of a large x', async () => {
    const data = Array.from({ length: 14 }, (_, i) => [160 + 4 * i, 60 + 9 * Math.sin(i * i)]);
    const [curve] = await curveIn(`<descent-curve against="lambda" data="${data.join(' ')}"
      model="polynomial" degree="7" scaling="standardize" penalty="l2" lambda="0.001"></descent-curve>`);
    find(curve, '.handle').focus();
    await press('Home');
    await curve.ready;
    const { loss } = curve.state.best;
    curve.lambda = 0;
    await curve.ready;
    expect(loss).to.be.closeTo(curve.state.best.loss, 0.01 * loss);
  });

  it('counts the steps that the player takes, and sets its rate', async () => {
    const [curve, player] = await curveIn(`<descent-player id="a" rate="0.05"></descent-player>
      <descent-curve for="a" against="rate" of="steps"></descent-curve>`);
    expect(readout(curve)).to.eql(['η = 0.05', 'steps = 432']);
    find(curve, '.handle').focus();
    await press('ArrowRight');
    await curve.ready;
    expect(player.rate).to.be.within(0.051, 0.06);
    expect(readout(curve)[1]).to.equal(`steps = ${player.run.loss.length - 1}`);
    await press('End');
    await curve.ready;
    expect([player.run.outcome, readout(curve)[1]]).to.eql(['diverged', 'steps: did not converge']);
  });
});

describe('<descent-curve> against the step', () => {
  it('moves the player’s step, and follows it', async () => {
    const [curve, player] =
      await curveIn(`<descent-player id="a" rate="0.05" steps="10"></descent-player>
      <descent-curve for="a" of="parameters"></descent-curve>`);
    await click(positionOf(curve, 1, 0.5));
    await curve.ready;
    expect([player.step, ...readout(curve)]).to.eql([1, 'step = 1', 'w = 1.025', 'b = 0.35']);
    await press('Shift+ArrowRight');
    expect(player.step).to.equal(10);
  });

  it('runs a descent of its own where there is no player', async () => {
    const [curve] = await curveIn('<descent-curve show="+table"></descent-curve>');
    find(curve, '.handle').focus();
    await press('ArrowRight');
    await curve.ready;
    expect(valuesOf(curve)[0]).to.eql([0, 14.25]);
    expect(readout(curve)[0]).to.equal('step = 1');
  });
});

describe('<descent-curve> in any case', () => {
  for (const [attributes, code, cure] of [
    ['against="degree"', 'curve-needs-polynomial', { model: 'polynomial' }],
    ['against="lambda"', 'curve-needs-penalty', { penalty: 'l2' }],
    ['of="steps"', 'curve-steps-by-step', { against: 'rate' }],
    ['against="rate" x-scale="log" x-range="0 1"', 'curve-positive-range', { xScale: 'linear' }],
  ])
    it(`says what is wrong with ${attributes}, and recovers`, async () => {
      const [curve] = await curveIn(`<descent-curve ${attributes}></descent-curve>`);
      expect(curve.state.error.code).to.equal(code);
      Object.assign(curve, cure);
      await curve.ready;
      expect(find(curve, '.curve').getAttribute('d')).to.match(/^M/);
    });

  it('draws no NaN, whatever the problem and the scales', async () => {
    const problems = [
      '',
      'data="1,2"',
      'data="1,2 2,2 3,2"',
      'data=""',
      'lambda="0" test="25%"',
      'loss="mae" fix="w2"',
      'data="1e9,1e-6 2e9,3e-6 4e9,2e-6"',
    ];
    const modes = [
      'step loss',
      'step parameters',
      'degree loss',
      'degree parameters',
      'lambda loss',
      'lambda parameters',
      'rate loss',
    ];
    for (const [index, problem] of problems.entries()) {
      const [curve] = await curveIn(
        `<descent-curve model="polynomial" penalty="l2" ${problem} show="+table"></descent-curve>`,
        320,
      );
      for (const [place, mode] of modes.entries()) {
        const [against, of] = mode.split(' ');
        const scale = [undefined, 'log', 'linear'][(index + place) % 3];
        Object.assign(curve, { against, of, xScale: scale, yScale: scale });
        await curve.ready;
        expect(curve.state.error, `${problem} ${mode}`).to.equal(undefined);
        expect(curve.shadowRoot.innerHTML, `${problem} ${mode}`).not.to.match(
          /NaN|Infinity|undefined|Working/,
        );
      }
    }
  }).timeout(60_000);

  it('hides what an open task asks for', async () => {
    const [curve, , task] = await curveIn(`<fit-line id="a" penalty="l2"></fit-line>
      <descent-curve for="a" against="lambda" of="parameters"></descent-curve>
      <descent-task for="a" goal="answer" ask="best-w"></descent-task>`);
    expect([find(curve, '.curve'), readout(curve)]).to.eql([null, []]);
    expect(textOf(curve)).to.include('stays hidden');
    task.remove();
    await settled();
    await frame();
    await curve.ready;
    expect(readout(curve)).to.have.length(2);
  });

  it('speaks Chinese, in the page’s symbols', async () => {
    await import('../../dist/locales/zh.js');
    const [curve] = await curveIn(
      '<descent-curve lang="zh" against="rate" symbols="rate:γ"></descent-curve>',
    );
    expect(textOf(curve, '.axes')).to.include('学习率 γ（对数刻度）');
  });
});

describe('<descent-curve> where not all can be shown', () => {
  it('leaves out the degrees whose fit cannot be written down, and says why', async () => {
    const years = Array.from({ length: 34 }, (_, i) => [1990 + i, Math.sin(i * i).toFixed(2)]);
    const [curve] = await mount(
      `<descent-curve data="${years.join(' ')}" model="polynomial" against="degree" show="table"></descent-curve>`,
    );
    const [, first] = textOf(curve, '.note').match(/Left out: degree (\d)–10.*rounding/);
    const missing = rowsOf(curve, '.curve-table').filter((row) => row[1] === 'no value');
    expect(+first).to.be.within(5, 7);
    expect(missing[0][0]).to.equal(first);
  });

  it('names the weights that outlast a lasso among many', async () => {
    const rows = Array.from({ length: 60 }, (_, i) => {
      const x = Array.from({ length: 20 }, (_, j) => +Math.sin((i + 1) ** 2 * (j + 1)).toFixed(3));
      return [...x, 5 * x[6] - 3 * x[16] + Math.cos(i) / 10];
    });
    const [curve] = await mount(
      `<descent-curve data="${rows.join(' ')}" penalty="l1" against="lambda" of="parameters"></descent-curve>`,
    );
    expect(
      findAll(curve, 'text.series').map((label) => label.textContent.trim()),
    ).to.include.members(['w₇', 'w₁₇']);
  });
});
