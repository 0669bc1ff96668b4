import { expect } from 'chai';
import { click, enter, find, findAll, mount, press, record, settled, textOf } from './support.js';

const feedback = (task) => textOf(task, '[part=feedback]');
const check = (task) => click(find(task, '.check'));
const givens = (task) => textOf(task, '[part=given]');

async function answer(task, text) {
  await enter(find(task, '.field'), `${text}`);
  return feedback(task);
}

/** As the reader's own controls do, whichever element has them. */
async function choose(owner, name, value) {
  owner.scene.settings.choose(name, value);
  owner.scene.changed();
  await settled();
}

describe('a task on a problem that the reader can change', () => {
  const problem = `id="p" generate="sin(x)" noise="0.3" count="12" test="25%"
    model="polynomial" degree="3" penalty="l2" lambda="0.1"`;

  for (const [name, value] of [
    ['degree', 1],
    ['lambda', 5],
    ['variant', '1/2'],
  ]) {
    it(`keeps the author’s ${name}`, async () => {
      const [plot, task, tested] = await mount(`<fit-line ${problem}></fit-line>
        <descent-task for="p" ask="best-w3"></descent-task>
        <descent-task for="p" ask="test-loss"></descent-task>`);
      const { best, testLoss } = plot.state;
      const before = givens(task);
      await choose(plot, name, value);
      expect(plot.state.best.loss).not.to.equal(best.loss);
      expect(givens(task)).to.equal(before).and.include('Training points');
      expect(plot.flush().hidden).to.include({ best: true, r2: true, 'test-loss': true });
      expect(await answer(task, 99)).to.include('original data');
      expect(await answer(task, best.parameters.w3)).to.equal('Correct.');
      expect(await answer(tested, testLoss)).to.equal('Correct.');
    });
  }

  it('takes no fit of another degree, and brings back the given one', async () => {
    const [plot, fit, loss] = await mount(`<fit-line ${problem}></fit-line>
      <descent-task for="p" goal="fit" attempts="1"></descent-task>
      <descent-task for="p" ask="loss"></descent-task>`);
    const { parameters } = plot.state.best;
    await choose(plot, 'degree', 5);
    await check(fit);
    expect([feedback(fit), fit.usedAttempts]).to.eql([
      'The figure no longer has this task’s model. Set the degree back, or start over, and then check.',
      0,
    ]);
    await click(find(loss, '.restore'));
    expect(plot.degree).to.equal(3);
    await choose(plot, 'parameters', parameters);
    await choose(plot, 'b', parameters.b);
    await check(fit);
    expect(fit.passed).to.be.true;
    expect(fit.response).to.match(/^w1:\S+ w2:\S+ w3:\S+ b:\S+$/);
  });

  it('follows a player’s schedule', async () => {
    const [, step, diverge] = await mount(`
      <descent-player id="p" rate="0.05" schedule="1/(1+t)"></descent-player>
      <descent-task for="p" ask="next-w" after-steps="2"></descent-task>
      <descent-task for="p" goal="diverge" max-steps="50"></descent-task>`);
    expect(givens(step)).to.include('multiplies the rate by 1/(1+t)');
    expect(await answer(step, 1.109375)).to.equal('Correct.');
    // A constant rate diverges above 0.12.
    expect(await answer(diverge, 0.13)).to.include('not diverged');
  });
});

describe('an open task', () => {
  const figure = `<fit-line id="p" w="1" test-data="5,7 6,7.5" show="+r2 +coefficients +band"></fit-line>
    <descent-player for="p" rate="0.05" path="1,0 1.275,0.1" show="+table"></descent-player>
    <descent-curve for="p"></descent-curve>
    ${['r2', 'test.loss', 'gradient.w', '3*best.w', 'mean.y', 'w+7.25'].map((of) => `<descent-value for="p" of="${of}"></descent-value>`).join('')}`;
  const exposed = () =>
    [...document.querySelectorAll('fit-line, descent-player, descent-curve, descent-value')]
      .flatMap((view) => [
        textOf(view) ?? view.shadowRoot.textContent,
        ...findAll(view, '[aria-label]').map((node) => node.ariaLabel),
      ])
      .join(' ');

  for (const [attributes, secret] of [
    ['ask="r2"', /\b0\.90*\b/],
    ['ask="test-loss"', /3\.12/],
    ['ask="gradient-w"', /−5\.5/],
    ['ask="best-w"', /\b1\.20*\b|\b3\.6\b|0\.2828/],
    ['ask="next-w"', /1\.275/],
    ['answer="w + 7.25"', /8\.25/],
  ]) {
    it(`with ${attributes} is not given away by any readout`, async () => {
      const [task] = await mount(`<descent-task for="p" ${attributes}></descent-task>${figure}`);
      expect(exposed()).not.to.match(secret);
      await click(find(task, '.reveal'));
      expect(exposed()).to.match(secret);
    });
  }

  it('passes over a player that replays a path', async () => {
    const [plot, , , fit, rate] = await mount(`<fit-line id="p" show="sliders"></fit-line>
      <descent-player for="p" optimizer="newton" path="1.2,0.5 1.2,0.5"></descent-player>
      <descent-player for="p" rate="0.5"></descent-player>
      <descent-task for="p" goal="fit"></descent-task>
      <descent-task for="p" goal="converge"></descent-task>`);
    await check(fit);
    expect(feedback(fit)).to.include('This one is yours');
    expect([plot.state.w, fit.usedAttempts]).to.eql([0, 0]);
    await enter(findAll(plot, '.field')[0], '1.2');
    await enter(findAll(plot, '.field')[1], '0.5');
    await check(fit);
    expect([fit.passed, await answer(rate, 0.1)]).to.eql([true, 'Correct.']);
    expect(givens(rate)).to.include('batch').and.include('w = 0, b = 0');
  });
});

describe('a task’s tries', () => {
  it('run out, and count neither a slip of the hand nor a second press', async () => {
    const [plot, task] = await mount(`<fit-line id="p" w="1"></fit-line>
      <descent-task for="p" ask="loss" attempts="2" points="3"></descent-task>`);
    const results = record('task-result');
    expect(textOf(task, '[part=standing]')).to.equal('Worth: 3 · Tries left: 2');
    await answer(task, 'one');
    expect(await answer(task, 3)).to.include('too high');
    await check(task);
    expect(textOf(task, '[part=standing]')).to.include('Tries left: 1');
    expect(textOf(plot)).not.to.include('1.25');
    expect(await answer(task, 2)).to.equal('That is not right. You have no tries left.');
    await press('Enter');
    expect(find(task, '.field').readOnly).to.be.true;
    expect(results.map(({ attempts }) => attempts)).to.eql([1, 2]);
    expect([task.passed, task.usedAttempts, task.response]).to.eql([false, 2, '2']);
    expect(textOf(plot)).to.include('1.25');
  });

  it('are restored by a property', async () => {
    const [task] = await mount('<descent-task answer="3" attempts="3"></descent-task>');
    const results = record('task-result');
    task.usedAttempts = 2;
    expect(await answer(task, 3)).to.equal('Correct.');
    expect(results[0].attempts).to.equal(3);
    Object.assign(task, { passed: false, usedAttempts: 5 });
    await settled();
    expect(feedback(task)).to.equal('You have no tries left.');
  });
});

describe('a restored answer', () => {
  async function restore(task, saved) {
    Object.assign(task, saved);
    await settled();
  }

  it('comes back as it was typed, with its hint, and is no try', async () => {
    const [task] = await mount('<descent-task answer="3" attempts="3"></descent-task>');
    const results = record('task-result');
    await restore(task, { usedAttempts: 1, lastAnswer: '12/2' });
    await check(task);
    expect(feedback(task)).to.include('factor of 2');
    expect([find(task, '.field').value, task.usedAttempts, results.length]).to.eql(['12/2', 1, 0]);
    await answer(task, '1/4');
    expect([task.lastAnswer, task.response, task.usedAttempts]).to.eql(['1/4', '0.25', 2]);
  });

  it('earns no pass until it is checked', async () => {
    const [task] = await mount('<descent-task answer="3" attempts="3"></descent-task>');
    await restore(task, { lastAnswer: '3' });
    expect([task.passed, feedback(task)]).to.eql([false, '']);
    await check(task);
    expect(task.passed).to.be.true;
  });

  it('may be a line or a choice', async () => {
    const [plot, fit, choice] = await mount(`<fit-line id="p"></fit-line>
      <descent-task for="p" goal="fit" attempts="2"></descent-task>
      <descent-task multiple><li data-correct>A</li><li>B</li><li data-correct>C</li></descent-task>`);
    await restore(fit, { usedAttempts: 1, lastAnswer: 'w:2 b:0.5' });
    await check(fit);
    expect([plot.w, plot.b, fit.usedAttempts]).to.eql([2, 0.5, 1]);
    expect(feedback(fit)).to.include('lower w');
    await restore(choice, { passed: true, lastAnswer: '1,3' });
    expect(findAll(choice, 'input').map(({ checked }) => checked)).to.eql([true, false, true]);
    expect(feedback(choice)).to.equal('Correct.');
  });
});

describe('hints', () => {
  it('go with -hints, and with nothing else', async () => {
    const [plain, choice, hinted] = await mount(`
      <descent-task answer="3" show="-hints"></descent-task>
      <descent-task show="-hints -solution"><li data-feedback="See.">A</li><li data-correct>B</li></descent-task>
      <descent-task answer="3" show=""></descent-task>`);
    plain.show = [...plain.show];
    expect(await answer(plain, 6)).to.equal('That is not right.');
    expect(await answer(plain, 3)).to.equal('Correct.');
    await click(find(choice, '[type=radio]'));
    await check(choice);
    expect(feedback(choice)).to.equal('That is not right.');
    expect([plain, choice].map((task) => !!find(task, '.reveal'))).to.eql([true, false]);
    expect(await answer(hinted, 6)).to.include('factor of 2');
  });
});

describe('<descent-task multiple>', () => {
  it('wants every right item and no other', async () => {
    const [task] = await mount(`<descent-task multiple>Which?
      <ul><li data-correct>A</li><li>B</li><li data-correct>C</li></ul></descent-task>`);
    const results = record('task-result');
    const toggle = async (place) => {
      await click(findAll(task, '[type=checkbox]')[place]);
      await check(task);
      return feedback(task);
    };
    expect(await toggle(2)).to.include('there is more');
    expect(await toggle(1)).to.include('one of those is wrong');
    expect(await toggle(0)).to.include('one of those is wrong');
    expect(await toggle(1)).to.equal('Correct.');
    expect([results.at(-1).answer, task.response, await task.key()]).to.eql([
      'A; C',
      '1,3',
      'A; C',
    ]);
  });
});

describe('<descent-task goal="formula">', () => {
  it('hides what writes the formula out, and leaves the player on', async () => {
    const [plot, surface, player, gradient, loss] = await mount(`
      <fit-line id="p" w="1" show="+arithmetic"></fit-line>
      <loss-surface for="p" show="+formula"></loss-surface>
      <descent-player for="p" rate="0.05"></descent-player>
      <descent-task for="p" goal="formula" ask="gradient-w"></descent-task>
      <descent-task for="p" goal="formula" ask="loss"></descent-task>`);
    expect(textOf(player)).not.to.include('hidden');
    expect([!!find(surface, '.formula'), !!find(plot, '.working')]).to.eql([false, false]);
    await click(find(loss, '.reveal'));
    expect([!!find(surface, '.formula'), !!find(plot, '.working')]).to.eql([true, true]);
    expect(textOf(plot)).not.to.include('Σe·x');
    await click(find(gradient, '.reveal'));
    expect(textOf(plot)).to.include('Σe·x');
  });

  it('takes any equal form, and counts only what it can read', async () => {
    const [task] = await mount('<descent-task goal="formula" ask="gradient-w"></descent-task>');
    expect(await answer(task, '2*q*x')).to.include('“q” cannot be used');
    expect(await answer(task, '2(wx+b-y')).to.include('cannot be read');
    expect(task.usedAttempts).to.equal(0);
    expect(await answer(task, '2(wx+b-y)')).to.include('factor of x is missing');
    expect(await answer(task, '-2x(y-wx-b)')).to.equal('Correct.');
    expect([await task.review(), await task.key()]).to.eql([undefined, '2·(w·x + b − y)·x']);
  });
});

describe('a number', () => {
  it('may be a percentage or a price, on features that are named', async () => {
    const [share, price] = await mount(`<descent-task ask="r2"></descent-task>
      <descent-task data="1,1,45000 2,1,55000 1,3,15000 2,3,45000" x-label="size, age" ask="best-w2"></descent-task>`);
    expect(await answer(share, '90 %')).to.equal('Correct.');
    expect(givens(price)).to.include('x₂: age');
    expect(await answer(price, '-$10,000')).to.equal('Correct.');
  });
});

describe('an answer that is a quantity', () => {
  it('hides what it is made of, here and in other solutions', async () => {
    const [plot, twice, other] = await mount(`<fit-line id="p" show="+best"></fit-line>
      <descent-task for="p" answer="2 * best.w"></descent-task>
      <descent-task for="p" ask="best-w" revealed></descent-task>`);
    expect(plot.flush().hidden).to.include({ best: true, '=2*best.w': true });
    expect(textOf(other, '.solution')).not.to.include('1.2');
    expect(await twice.key()).to.be.closeTo(2.4, 1e-12);
    expect(await answer(twice, 2.4)).to.equal('Correct.');
    expect(textOf(other, '.solution')).to.include('The answer is 1.2.');
  });
});
