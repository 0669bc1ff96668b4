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
  next,
  positionOf,
  press,
  record,
  rowsOf,
  savedBy,
  settled,
  textOf,
} from './support.js';

const linked = (attributes, problem = '') =>
  mount(
    `<fit-line id="a" ${problem}></fit-line><descent-player for="a" ${attributes}></descent-player>`,
  );

describe('<descent-player> playback', () => {
  it('holds its step and tells of no other run while its owner is missing', async () => {
    const [line, player] = await linked('rate="0.001"', 'data="1,2 2,3 3,7 4,8 5,9"');
    player.play();
    await next(player, 'step-change');
    const { step } = player;
    const [steps, ends] = ['step-change', 'descent-end'].map(record);
    line.remove();
    for (let i = 0; i < 20; i++) await frame();
    expect([player.state.error.code, steps, ends]).to.eql(['no-owner', [], []]);
    player.pause();
    player.before(line);
    expect(player.step).to.equal(step);
  });

  it('walks down the bowl, driving the line but not its properties', async () => {
    const [line, player] = await linked('rate="0.05" speed="20"');
    const [steps, ends, moves] = ['step-change', 'descent-end', 'line-change'].map(record);
    const ended = next(player, 'descent-end');
    let stepAtEnd;
    player.addEventListener('descent-end', () => (stepAtEnd = steps.at(-1).step));
    await click(find(player, '.play'));
    await ended;
    await settled();
    expect(ends).to.have.length(1);
    expect(ends[0]).to.include({ step: 432, outcome: 'converged' });
    expect(steps.length).to.be.above(2);
    expect(steps.every(({ loss }, i) => !i || loss < steps[i - 1].loss)).to.be.true;
    expect(stepAtEnd).to.equal(432);
    expect(textOf(line, '.equation')).to.equal('ŷ = 1.2x + 0.49988');
    expect([line.w, line.b, player.step, player.playing, moves.length]).to.eql([
      0,
      0,
      432,
      false,
      0,
    ]);
    expect(textOf(player, '[role=status]')).to.include('Converged in 432 steps');
  });

  it('steps, scrubs and rewinds', async () => {
    const [line, player] = await linked('rate="0.05"');
    await click(find(player, '.step-forward'));
    expect(line.state.w).to.be.closeTo(1.025, 1e-12);
    await press('Enter', 'Enter');
    await click(find(player, '.step-back'));
    expect(line.state.b).to.be.closeTo(0.40875, 1e-12);
    find(player, '.scrubber').focus();
    await press('ArrowRight');
    expect(player.step).to.equal(3);
    await press('End');
    expect(player.step).to.equal(432);
    await press('ArrowLeft');
    expect(player.step).to.equal(431);
    await click(find(player, '.rewind'));
    expect(player.step).to.equal(0);
    await click(centreOf(find(player, '.plot')));
    expect(player.step).to.be.within(20, 60);
  });

  it('gives the first steps room in a run of 100,000, and every step a notch in a run of 10', async () => {
    const [long, short] = await mount(
      `<descent-player preset="town"></descent-player><descent-player steps="10"></descent-player>`,
    );
    expect(long.run.w).to.have.length(100_001);
    for (const player of [long, short]) {
      const { x, y, width } = find(player, '.scrubber').getBoundingClientRect();
      await click([x + 8 + 0.1 * (width - 16), y + 12]);
    }
    expect(long.step).to.be.within(5, 15);
    expect(short.step).to.equal(1);
  });

  it('pauses, and is not restarted by a re-render', async () => {
    const [line, player] = await linked('rate="0.05" step="0" autoplay', 'w="0"');
    await next(player, 'step-change');
    Object.assign(player, { rate: 0.05, step: 0, autoplay: true });
    line.w = 0;
    expect(player.playing).to.be.true;
    expect(player.step).to.be.above(0);
    player.pause();
    const { step } = player;
    for (let i = 0; i < 30; i++) await frame();
    expect(player.step).to.equal(step);
    player.reset();
    expect(player.step).to.equal(0);
  });

  it('starts again from a line that the reader or the page moves', async () => {
    const [line, player] = await linked('rate="0.05"');
    await click(find(player, '.step-forward'));
    const grip = centreOf(find(line, '.shift-line'));
    await drag(grip, [grip[0], grip[1] - 40]);
    expect([player.step, player.run.b[0]]).to.eql([0, line.b]);
    expect(line.w).to.be.closeTo(1.025, 0.011);
    await click(find(player, '.step-forward'));
    line.w = 3;
    expect([player.step, line.state.w]).to.eql([0, 3]);
  });

  it('holds still on a phone while its numbers run away', async () => {
    const [, , player] = await mount(
      `<fit-line id="a" w="1" editable></fit-line><loss-surface for="a"></loss-surface>
      <descent-player for="a" rate="0.13" label="fast"></descent-player>`,
      340,
    );
    const tops = new Set();
    for (const step of [0, 9, 60, 300, 2000]) {
      player.step = step;
      await settled();
      tops.add(find(player, '.gauge').getBoundingClientRect().top);
    }
    expect(tops.size).to.equal(1);
  });

  it('waits off screen before it plays itself', async () => {
    const [player] = await mount(
      '<div style="height: 4000px"></div><descent-player autoplay></descent-player>',
    );
    for (let i = 0; i < 5; i++) await frame();
    expect(player.playing).to.be.false;
    player.scrollIntoView();
    await next(player, 'step-change');
  });
});

describe('<descent-player> rate', () => {
  it('is set by slider and field, with marks from the data', async () => {
    const [player] = await mount('<descent-player rate="0.05"></descent-player>');
    const events = record('setting-change');
    expect(textOf(player, '.gauge svg')).to.equal('zigzags 0.0599 diverges 0.12');
    const [, y] = centreOf(find(player, '.gauge input'));
    await click([centreOf(findAll(player, '.gauge line')[1])[0] + 9, y]);
    expect(player.rate).to.be.within(0.12, 0.17);
    expect(player.run.outcome).to.equal('diverged');
    await enter(find(player, '.field.rate'), '1e-2');
    await enter(find(player, '.field.rate'), '0');
    expect(events.at(-1)).to.eql({ target: player, name: 'rate', value: 0.01 });
  });

  it('keeps its slider while a long run is worked out', async () => {
    const [player] = await mount(
      '<descent-player model="w*sin(x+b)" w="2" steps="10"></descent-player>',
    );
    const x = Array.from({ length: 5000 }, (_, i) => i / 5000);
    player.data = { x, y: x };
    await player.ready;
    const kept = find(player, '.gauge input');
    Object.assign(player, { steps: 1_000_000, rate: 0.002 });
    await frame();
    await frame();
    expect([player.state.status, player.run]).to.eql(['loading', undefined]);
    expect(find(player, '.gauge input')).to.equal(kept);
    expect(find(player, '.field.rate').value).to.equal('0.002');
    expect(find(player, 'progress')).to.exist;
  });

  const ramp = Array.from({ length: 100 }, (_, i) => `${i + 1},${0.75 * (i + 1) + 5}`).join(' ');
  const years = '2015,3.1 2016,3.4 2017,3.3 2018,3.9 2019,4.2 2020,4.4';
  const decay = 'data="400,80 1000,40 1600,20 2200,10" model="w*exp(-x/b)"';
  const diagnoses = [
    ['rate="0.05"', 'Converged in 432 steps'],
    ['rate="0.11"', 'zigzagging'],
    ['rate="0.13"', 'above 0.119756'],
    ['rate="0.25" loss="half-mse"', 'above 0.239512'],
    ['rate="0.24" loss="half-mse" steps="14"', 'Diverging'],
    ['rate="1e30"', 'Diverging'],
    ['optimizer="newton" rate="3"', 'Diverging'],
    ['rate="0.07" steps="200"', 'Still on its way at step 200. It needs 308 steps'],
    ['rate="0.119" steps="50"', 'the rate is too high'],
    ['optimizer="momentum" rate="0.01" steps="20"', 'Still on its way'],
    ['optimizer="sgd" preset="same-size"', 'Jittering'],
    ['optimizer="coordinate" preset="town" loss="mae"', 'corner'],
    ['optimizer="newton" loss="huber"', 'Converged'],
    ['landscape="sqrt(w)+b^2" w="1"', 'undefined'],
    ['data=""', 'no points'],
    ['w="1.2" b="0.5"', 'a step changes nothing'],
    ['optimizer="newton"', 'a single step'],
    ['rate="0.0001" steps="50"', 'the rate is too low'],
    [`data="${ramp}" rate="1e-5" steps="2000"`, 'Not there by step 2000'],
    ['optimizer="sgd" rate="0.03"', 'Jittering'],
    [`data="${years}" optimizer="sgd"`, 'narrow valley. With x standardized'],
    [`${decay} w="1" b="1"`, 'level ground'],
    [`${decay} w="0" b="0"`, 'With a start at'],
    ['model="log(w*x+b)" w="0" b="0"', 'No step can be taken'],
    ['landscape="saddle" w="0" b="0"', 'level ground'],
    ['landscape="w^2-b^2"', 'keeps falling'],
    ['landscape="two-valleys" w="1" b="1"', 'local minimum'],
    ['landscape="sqrt(w)+b^2" w="1" rate="0.3"', 'undefined'],
  ];
  for (const [attributes, words] of diagnoses) {
    it(`says "${words}" for ${attributes.slice(-40)}`, async () => {
      const [player] = await mount(
        `<descent-player ${attributes} step="1000000" show="+table"></descent-player>`,
      );
      expect(textOf(player, '.diagnosis')).to.include(words);
      expect(player.shadowRoot.innerHTML).not.to.match(/NaN|Infinity/);
    });
  }

  for (const attributes of [
    'rate="0.13"',
    'rate="0.0001" steps="50"',
    'optimizer="sgd" rate="0.03"',
    'optimizer="newton" rate="3"',
    'optimizer="coordinate" steps="10"',
    `${decay} w="1" b="1" rate="0.1" optimizer="adam"`,
  ]) {
    it(`converges where it says that it will, after its button, for ${attributes.slice(-40)}`, async () => {
      const [player] = await mount(
        `<descent-player ${attributes} show="diagnosis"></descent-player>`,
      );
      const [, promised] =
        /(\d+)( steps to converge)?\. /.exec(
          textOf(player, '.diagnosis').replace(/^.*?\. |,/g, ''),
        ) ?? [];
      await click(find(player, '.offer-remedy'));
      await player.ready;
      expect(player.run.outcome).to.equal('converged');
      if (promised) expect(player.run.w.length - 1).to.equal(+promised);
      expect(find(player, '.offer-remedy')).to.equal(null);
    });
  }

  it('says what will happen until the end is played, and speaks up when the rate changes', async () => {
    const [player] = await mount('<descent-player rate="0.05"></descent-player>');
    expect(textOf(player, '.diagnosis')).to.equal('It will converge in 432 steps.');
    expect(textOf(player, '[role=status]')).to.equal('');
    await enter(find(player, '.field.rate'), '０.２');
    await player.ready;
    expect(textOf(player, '[role=status]')).to.include('It will diverge');
    find(player, '.scrubber').focus();
    await press('End');
    expect(textOf(player, '.diagnosis')).to.match(/^Diverging/);
  });

  it('takes a rate as it writes one, and keeps no refused text', async () => {
    const [player] = await mount('<descent-player></descent-player>');
    const field = find(player, '.field.rate');
    await enter(field, '2.5×10⁻⁷');
    await enter(field, 'fast');
    expect([player.rate, field.value]).to.eql([2.5e-7, '2.5e-7']);
  });

  it('has no run during an error', async () => {
    const [player] = await mount('<descent-player></descent-player>');
    player.sync = 'nobody';
    expect([player.state.status, player.run]).to.eql(['error', undefined]);
  });

  it('starts a formula where it has a slope, unless a start is given', async () => {
    const [chosen, given] = await mount(
      `<descent-player ${decay}></descent-player><descent-player ${decay} w="0" b="0"></descent-player>`,
    );
    expect([chosen.run.w[0], chosen.run.b[0]]).to.eql([chosen.w, chosen.b]);
    expect(chosen.run.loss.at(-1)).to.be.below(chosen.run.loss[0] / 2);
    expect([given.w, given.b]).to.eql([0, 0]);
  });

  it('offers scaling for a crawl, and keeps the answer in the data’s units', async () => {
    const [line, player] = await linked('rate="1e-7"', 'preset="town" w="-0.1" b="900"');
    const { best } = line.state;
    const events = record('setting-change');
    expect(textOf(player, '.diagnosis')).to.include('valley');
    await click(find(player, '.offer-scaling'));
    expect(events.at(-1)).to.eql({ target: line, name: 'scaling', value: 'standardize' });
    expect(player.run.outcome).to.equal('converged');
    expect(player.run.w.at(-1)).to.be.closeTo(best.w, 1e-3);
    expect(line.state.best.b).to.be.closeTo(best.b, 1e-9);
    line.reset();
    expect([line.scaling, player.rate]).to.eql(['none', 1e-7]);
  });

  it('keeps its menu under the error that the menu caused', async () => {
    const [player] = await mount(
      '<descent-player loss="mae" optimizer="newton" show="+optimizer"></descent-player>',
    );
    find(player, 'select').focus();
    await press('ArrowUp');
    expect([player.optimizer, player.state.status]).to.eql(['line-search', 'ready']);
  });
});

describe('<descent-player> table', () => {
  it('writes out steps that can be checked by hand', async () => {
    const [batch, sequential, coordinate] =
      await mount(`<descent-player rate="0.05" show="table"></descent-player>
      <descent-player rate="0.05" optimizer="sequential" show="table"></descent-player>
      <descent-player w="1" optimizer="coordinate" show="table"></descent-player>`);
    expect(rowsOf(batch, 'table')[0]).to.eql(['0', '0', '0', '−20.5', '−7', '14.25']);
    expect(rowsOf(batch, 'table')[2].slice(1, 3)).to.eql(['1.19375', '0.40875']);
    expect(textOf(batch, '.update')).to.include('w ← w − η·∂L/∂w = 0 − 0.05 × (−20.5) = 1.025');
    expect(textOf(sequential, '.update')).to.include('0 − 0.05 × (−18.75) = 0.9375');
    expect(rowsOf(coordinate, 'table')[4].slice(1, 3)).to.eql(['1.33889', '0.152778']);
  });

  it('writes out momentum with its velocity', async () => {
    const [player] = await mount(
      '<descent-player optimizer="momentum" rate="0.01" step="1" show="table"></descent-player>',
    );
    expect(textOf(player, '.update')).to.include('0.9 × (−20.5) + (−17.075) = −35.525');
    expect(textOf(player, '.update')).to.include('0.205 − 0.01 × (−35.525) = 0.56025');
  });

  it('says that a parameter is held, and writes tiny values as they are', async () => {
    const [player] = await mount(
      '<descent-player data="1e9,1e-6 2e9,3e-6" fix="b" optimizer="newton" show="table"></descent-player>',
    );
    const [, w, , , db] = rowsOf(player, 'table')[1];
    expect([w, db]).to.eql(['1.4×10⁻¹⁵', 'held']);
  });

  it('downloads the run', async () => {
    const [player] = await mount(
      '<descent-player rate="0.05" steps="2" show="download"></descent-player>',
    );
    const [header, ...rows] = (await savedBy(find(player, '.download'))).trim().split('\r\n');
    expect(header).to.equal('"step","w","b","loss"');
    const { w, b, loss } = player.run;
    expect(rows).to.eql([0, 1, 2].map((step) => [step, w[step], b[step], loss[step]].join()));
  });
});

describe('a race', () => {
  it('lets the player last used drive the line', async () => {
    const [line, slow, fast] = await mount(`<fit-line id="a"></fit-line>
      <descent-player for="a" rate="0.01" label="<b>slow</b>"></descent-player>
      <descent-player for="a" rate="0.05" start="0,1"></descent-player>`);
    await click(find(fast, '.step-forward'));
    expect(line.state.w).to.equal(fast.run.w[1]);
    await click(find(slow, '.step-forward'));
    expect(line.state.w).to.be.closeTo(0.205, 1e-12);
    expect([fast.run.b[0], fast.state.w]).to.eql([1, fast.run.w[1]]);
    expect(textOf(slow, '.name')).to.equal('<b>slow</b>');
    const strokes = [slow, fast].map((player) => getComputedStyle(find(player, '.key path')));
    expect(strokes[0].stroke).not.to.equal(strokes[1].stroke);
    expect(strokes[0].strokeDasharray).not.to.equal(strokes[1].strokeDasharray);
  });

  it('shares one Play button and one curve through sync', async () => {
    const [follower, leader] =
      await mount(`<descent-player for="a" sync="a" rate="0.01" steps="30"></descent-player>
      <descent-player id="a" rate="0.05" steps="5" speed="20"></descent-player>`);
    expect([find(follower, '.play'), find(follower, '.plot')]).to.eql([null, null]);
    expect(findAll(leader, '.ahead')).to.have.length(2);
    const ended = next(follower, 'descent-end');
    follower.play();
    await ended;
    expect([leader.step, follower.step]).to.eql([5, 30]);
  });
});

describe('<descent-player> with many parameters', () => {
  const plane = 'data="1,2,3 2,1,4 3,5,9 4,2,8"';

  for (const optimizer of window.DescentElements.optimizers)
    it(`writes out a step of ${optimizer} that comes to the next row`, async () => {
      const [player] =
        await mount(`<descent-player ${plane} penalty="l2" scaling="standardize" start="1,-1,2"
        optimizer="${optimizer}" schedule="1/(1+t)" steps="3" step="${optimizer === 'newton' ? 0 : 1}" show="table"></descent-player>`);
      const moves = findAll(player, '.update p[dir]').map(({ textContent }) => textContent.trim());
      const written = ['w₁′', 'w₂′', 'b′'].map((name) =>
        moves.find((line) => line.startsWith(name)),
      );
      expect(written.map((line) => line.split('= ').at(-1))).to.eql(
        rowsOf(player, 'table')[player.step + 1].slice(1, 4),
      );
      expect(written.filter((line) => line.split(' = ').length === 3)).to.have.length(
        optimizer === 'coordinate' ? 1 : 3,
      );
    });

  it('gives the rate limit with the penalty in it, and none under a schedule', async () => {
    // Standardized, the curvature is 2 in b and 2 + 2λ in w.
    const [player] = await mount(
      '<descent-player scaling="standardize" penalty="l2" lambda="3" rate="0.26"></descent-player>',
    );
    expect(textOf(player, '.diagnosis')).to.include('above 0.25,');
    player.schedule = '0.5';
    await player.ready;
    expect([player.run.outcome, find(player, '.gauge svg')]).to.eql(['converged', null]);
    player.schedule = 't-1';
    await player.ready;
    expect(player.state.error.code).to.equal('schedule-invalid');
    Object.assign(player, { schedule: '1-t/10', steps: 10, rate: 0.01 });
    await player.ready;
    expect(textOf(player, '.diagnosis')).to.include('It will not be there by step 10');
  });

  it('applies a remedy that moves a start of any names', async () => {
    const [player] =
      await mount(`<descent-player model="a*exp(-x/k)+c" parameters="a:1 k:1 c:0" start="k:0.5"
      data="400,80 1000,40 1600,20 2200,10"></descent-player>`);
    expect(textOf(player, '.diagnosis')).to.match(/start at a = .*, k = .*, c = /);
    const before = player.run.loss.at(-1);
    await click(find(player, '.offer-remedy'));
    expect(player.run.loss.at(-1)).to.be.below(before / 2);
  });

  it('draws the test loss, and downloads every parameter', async () => {
    const [player] = await mount(
      `<descent-player ${plane} test-data="1,1,2 2,2,2" rate="0.02" steps="1" y-scale="log" show="+download"></descent-player>`,
    );
    expect(textOf(player, '.line-values')).to.include('test = 4');
    expect(textOf(player, '.plot')).to.include('(log scale)').and.include('training');
    const [header, , row] = (await savedBy(find(player, '.download'))).trim().split('\r\n');
    expect(header).to.equal('"step","w₁","w₂","b","loss"');
    row
      .split(',')
      .slice(0, 4)
      .forEach((cell, i) => expect(+cell).to.be.closeTo([1, 0.7, 0.71, 0.24][i], 1e-12));
  });

  it('takes no steps without points', async () => {
    const [player] = await mount('<descent-player data=""></descent-player>');
    expect(textOf(player, '.position')).to.equal('step 0 of 0');
  });

  it('goes back to a step that the page sets again', async () => {
    const [player] = await mount('<descent-player step="3"></descent-player>');
    for (const set of [() => (player.step = 3), () => player.setAttribute('step', '3')]) {
      await click(find(player, '.step-forward'));
      set();
      expect(player.step).to.equal(3);
    }
  });

  it('keeps Play and its scrubber on one row of a phone, and gives a racer one control', async () => {
    const [leader, racer] = await mount(
      '<descent-player id="a"></descent-player><descent-player for="a" sync="a" rate="0.2"></descent-player>',
      320,
    );
    expect(find(leader, '.transport').offsetHeight).to.equal(find(leader, '.play').offsetHeight);
    expect(findAll(racer, 'input, button:not(.tools *)')).to.have.length(1);
    await click(find(racer, '.offer-remedy'));
    expect(racer.run.outcome).to.equal('converged');
  });
});

describe('<descent-player> with a path', () => {
  const right = '0,0 1.025,0.35 1.194,0.409';

  it('plays it, and goes to the step where it parts', async () => {
    const [line, player] = await linked('rate="0.05" path="0,0 4.1,1.4 -5.5,-1.86"');
    expect(textOf(player, '.diagnosis p')).to.equal(
      'This run parts from the engine’s at step 1: w is 4.1, where the engine has 1.025. The likely mistake: a sum over the points in place of their mean. These steps cannot tell that from a rate of about 0.2.',
    );
    await click(find(player, '.offer-step'));
    expect([line.state.w, line.state.b, player.path[2]]).to.eql([4.1, 1.4, [-5.5, -1.86]]);
    player.path = right;
    await player.ready;
    expect(textOf(player, '.diagnosis')).to.match(/^From its own start, this run matches/);
  });

  it('plays a run up to where it blows up', async () => {
    const [player] = await mount('<descent-player rate="1" step="9999"></descent-player>');
    const rows = [[0, 0]];
    for (let [w, b] = rows[0]; rows.length < 400; rows.push([w, b]))
      [w, b] = [w - (15 * w + 5 * b - 20.5), b - (5 * w + 2 * b - 7)];
    player.path = rows;
    await player.ready;
    expect([rows.at(-1)[0], player.run.outcome]).to.eql([NaN, 'diverged']);
    expect(textOf(player, '.diagnosis')).to.match(/matches.*above 0.119756.*no finite loss/);
    expect(player.shadowRoot.innerHTML).not.to.match(/NaN|Infinity/);
  });

  it('lets the reader take the line away and come back, and does not blame it for edited points', async () => {
    const [line, player] = await linked(`rate="0.05" path="${right}" step="2"`, 'editable');
    const grip = centreOf(find(line, '.shift-line'));
    await drag(grip, [grip[0], grip[1] - 40]);
    expect(line.state.b).to.equal(line.b).and.be.above(0.5);
    await click(find(player, '.step-forward'));
    expect(line.state.b).to.equal(0.35);
    await drag(positionOf(line, 4, 5.5), positionOf(line, 4, 2));
    expect(textOf(player, '.diagnosis')).to.include('has changed since');
  });

  it('names columns that do not suit the model', async () => {
    const [player] = await mount('<descent-player path="0,0,0 1,1,1"></descent-player>');
    expect(player.state.error.message).to.equal(
      'path must give one number for each of w, b, but gives 3.',
    );
  });
});

describe('<descent-player> in plain words', () => {
  it('offers to remove a schedule that stops the run', async () => {
    const [player] = await mount('<descent-player rate="0.05" schedule="1-t/20"></descent-player>');
    expect(textOf(player, '.diagnosis')).to.match(
      /schedule takes the rate.*With no schedule it converges/,
    );
    await click(find(player, '.offer-remedy'));
    await player.ready;
    expect([player.schedule, player.run.outcome]).to.eql([undefined, 'converged']);
  });

  it('names racers by what sets them apart', async () => {
    const racers = [
      'optimizer="adam"',
      'rate="0.01"',
      'rate="0.02"',
      'optimizer="sgd" label="mine"',
      '',
    ];
    const [, ...players] = await mount(`<fit-line id="p"></fit-line>
      ${racers.map((own) => `<descent-player for="p" ${own}></descent-player>`).join('')}`);
    expect(players.map((player) => textOf(player, '.name'))).to.eql([
      'adam',
      'batch, η = 0.01',
      'batch, η = 0.02',
      'mine',
      'run 5',
    ]);
  });

  it('keeps β for the coefficients in Adam’s arithmetic', async () => {
    const [player] = await mount(
      '<descent-player notation="beta" optimizer="adam" show="table"></descent-player>',
    );
    expect(textOf(player)).to.include('ρ₁·v(β₀)').and.not.include('1 − β');
  });

  it('takes any large step for the end', async () => {
    const [player] = await mount('<descent-player steps="7" step="1e9"></descent-player>');
    expect(textOf(player, '.position')).to.equal('step 7 of 7');
  });
});
