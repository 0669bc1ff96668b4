import { expect } from 'chai';
import { click, enter, find, findAll, mount, press, record, settled, textOf } from './support.js';

const feedback = (task) => textOf(task, '[part=feedback]');
const check = (task) => click(find(task, '.check'));

async function answer(task, text) {
  await enter(find(task, '.field'), text);
  return feedback(task);
}

async function solution(task) {
  await click(find(task, '.reveal'));
  return textOf(task, '.solution');
}

/** Types a line into a `<fit-line>`'s slider fields. */
async function setLine(plot, w, b) {
  await enter(findAll(plot, '.field')[0], `${w}`);
  await enter(findAll(plot, '.field')[1], `${b}`);
}

/** Moves a point far upwards by keyboard. */
async function editPoint(plot) {
  const before = [...plot.state.points.y];
  find(plot, '[part~=point][tabindex="0"]').focus();
  await press('Shift+ArrowUp', 'Shift+ArrowUp', 'Shift+ArrowUp');
  expect([...plot.state.points.y]).not.to.eql(before);
}

describe('<descent-task goal="answer">', () => {
  const cases = [
    ['w="1" ask="loss"', '1.25'],
    ['w="1" loss="half-mse" ask="loss"', '5/8'],
    ['ask="best-w"', '1,2'],
    ['ask="best-b"', '1/2'],
    ['ask="best-loss"', '0.2'],
    ['fix="b" ask="best-w"', '41/30'],
    ['preset="houses-typo" ask="best-b"', '−1.5'],
    ['data="0.1,0.3 0.2,0.6 0.7,2.1" ask="best-b"', '0'],
    ['data="0.1,0.3 0.2,0.6 0.7,2.1" ask="best-loss"', '0'],
    ['w="1.2" b="0.5" ask="prediction" predict="5"', '6.5'],
    ['ask="next-w" rate="0.05"', '1.025'],
    ['ask="next-b" rate="0.05" after-steps="2"', '0.40875'],
    ['ask="next-w" rate="0.05" optimizer="sequential"', '0.9375'],
    ['w="1" ask="next-b" optimizer="coordinate" after-steps="2"', '1/12'],
    ['landscape="w^2 + b^2" w="1" ask="next-w" rate="0.1"', '0.8'],
    ['landscape="rosenbrock" w="-1.2" b="1.5" ask="best-loss"', '0'],
    ['data="2019,201.9 2020,202 2021,202.1 2022,202.2" ask="best-b"', '0'],
    ['landscape="two-valleys" w="1" b="1" ask="best-w"', '−1.036'],
    ['answer="13500"', '13,500'],
    ['answer="7" tolerance="0"', '7'],
  ];
  for (const [attributes, right] of cases) {
    it(`takes ${right} for ${attributes}`, async () => {
      const [task] = await mount(`<descent-task goal="answer" ${attributes}>?</descent-task>`);
      await answer(task, '99');
      expect(task.passed).to.be.false;
      expect(await answer(task, right)).to.equal('Correct.');
      expect(task.passed).to.be.true;
    });
  }

  it('says how an answer is off, and reports every try', async () => {
    const [task] = await mount('<descent-task w="1" ask="loss">What is L?</descent-task>');
    const results = record('task-result');
    expect(await answer(task, 'about one')).to.include('Type a number');
    expect(results).to.be.empty;
    expect(await answer(task, '2.5')).to.include('extra factor of 2');
    expect(await answer(task, '0.625')).to.include('factor of 2 is missing');
    expect(await answer(task, '5')).to.include('divide');
    expect(await answer(task, '-1.25')).to.include('sign');
    expect(await answer(task, '1.27')).to.include('Close');
    expect(await answer(task, '3')).to.include('too high');
    expect(await answer(task, '1')).to.include('too low');
    expect(await answer(task, '1.26')).to.equal('Correct.');
    expect(results.map(({ passed }) => passed)).to.eql([...Array(7).fill(false), true]);
    expect(results.at(-1)).to.eql({ target: task, passed: true, attempts: 8, answer: 1.26 });
  });

  it('finds the slip inside a step', async () => {
    // From (1, 0) the gradient is (−5.5, −2), so the step leads to (1.275, 0.1).
    const [slope, intercept] = await mount(`
      <descent-task id="p" w="1" ask="next-w" rate="0.05"></descent-task>
      <descent-task for="p" ask="next-b" rate="0.05"></descent-task>`);
    expect(await answer(slope, '1.1375')).to.include('factor of 2 is missing');
    expect(await answer(slope, '1.55')).to.include('extra factor of 2');
    expect(await answer(slope, '1.25')).to.include('sequential');
    expect(await answer(intercept, '0.03125')).to.include('sequential');
  });

  it('works from the author’s data and line, whatever the reader does', async () => {
    const [plot, task] = await mount(`
      <fit-line id="p" w="1" show="+sliders" editable></fit-line>
      <descent-task for="p" ask="loss"></descent-task>`);
    await setLine(plot, 1, 1);
    expect(await answer(task, '0.25')).to.include('original data');
    await editPoint(plot);
    await answer(task, `${plot.state.loss}`);
    expect(task.passed).to.be.false;
    expect(await answer(task, '1.25')).to.equal('Correct.');
  });

  it('writes out the working on request', async () => {
    const [loss, step, best, own] = await mount(`
      <descent-task id="p" w="1" ask="loss"></descent-task>
      <descent-task for="p" ask="next-w" rate="0.05"></descent-task>
      <descent-task for="p" ask="best-b"></descent-task>
      <descent-task answer="3" show="-solution"></descent-task>`);
    expect(find(loss, '.solution')).to.be.null;
    expect(await solution(loss))
      .to.include('−0.5; −1.5; −0.5; −1.5')
      .and.include('5 / 4');
    expect(await solution(step)).to.include('w ← 1 − 0.05·(−5.5) = 1.275');
    expect(await solution(best))
      .to.include('6 / 5')
      .and.include('The answer is 0.5.');
    expect(loss.passed).to.be.false;
    expect(find(own, '.reveal')).to.be.null;
  });
});

describe('<descent-task goal="fit">', () => {
  const figure = `
    <descent-task for="p" goal="fit">Fit it.</descent-task>
    <fit-line id="p" w="1" show="+sliders" editable></fit-line>
    <descent-player for="p" rate="0.05" show="controls"></descent-player>`;

  it('passes within 2% of the way from the start to the best', async () => {
    // The loss must come from 1.25 to 0.2 + 0.021; with the best slope it is 0.2 + (b − 0.5)².
    const [task, plot] = await mount(figure);
    await setLine(plot, 1.2, 0.35);
    await check(task);
    expect(feedback(task)).to.include('higher b');
    await setLine(plot, 1.5, 0.5);
    await check(task);
    expect(feedback(task)).to.include('lower w');
    await setLine(plot, 1.2, 0.36);
    await check(task);
    expect(task.passed).to.be.true;
  });

  it('is not passed by bringing the points to the line', async () => {
    const [task, plot] = await mount(figure);
    await editPoint(plot);
    await setLine(plot, plot.state.best.w, plot.state.best.b);
    await check(task);
    expect(feedback(task)).to.include('Not yet').and.include('original data');
  });

  it('holds the player back, so that its last line cannot be copied', async () => {
    const [task, plot, player] = await mount(figure);
    find(player, '[type=range]').focus();
    await press('End');
    expect([plot.state.w, plot.state.b, player.run.w.length]).to.eql([1, 0, 1]);
    await check(task);
    expect(task.passed).to.be.false;
    await setLine(plot, 1.2, 0.5);
    await check(task);
    expect(task.passed).to.be.true;
    expect(player.run.w.at(-1)).to.be.closeTo(1.2, 1e-3);
  });

  it('keeps the reader’s line beside a player that opens past its start', async () => {
    const [task, plot] = await mount(figure.replace('rate=', 'optimizer="sgd" step="1" rate='));
    await setLine(plot, 1.2, 0.3);
    await check(task);
    expect([task.passed, plot.w, plot.b]).to.eql([false, 1.2, 0.3]);
    await setLine(plot, 1.2, 0.5);
    await check(task);
    expect([task.passed, plot.w, plot.b]).to.eql([true, 1.2, 0.5]);
  });

  it('says “Correct.” only of the line that was checked', async () => {
    const [task, plot] = await mount(figure);
    await setLine(plot, 1.2, 0.5);
    await check(task);
    expect(feedback(task)).to.equal('Correct.');
    await setLine(plot, 3, 0.5);
    expect(feedback(task)).to.equal('You have already passed this question.');
    await check(task);
    expect(feedback(task)).to.equal(
      'Not yet: try a lower w. You have already passed this question.',
    );
  });
});

describe('<descent-task> on a learning rate', () => {
  it('takes the rate from the player, and says which way to go', async () => {
    const [player, task] = await mount(`
      <descent-player id="p" rate="0.01" show="rate"></descent-player>
      <descent-task for="p" goal="converge" max-steps="432"></descent-task>`);
    const tryRate = async (rate) => {
      await enter(find(player, '.field'), rate);
      await check(task);
      return feedback(task);
    };
    expect(await tryRate('0.0499')).to.include('higher');
    expect(await tryRate('0.2')).to.include('diverges');
    expect(await tryRate('0.1197')).to.include('lower');
    expect(await tryRate('0.05')).to.equal('Correct.');
  });

  it('starts empty, whatever rate the player opens with', async () => {
    const [, task] = await mount(`
      <descent-player id="p" rate="0.1"></descent-player>
      <descent-task for="p" goal="converge"></descent-task>`);
    await check(task);
    expect([find(task, '.field').value, task.passed]).to.eql(['', false]);
    expect(await task.review()).to.equal('solved');
  });

  it('diverges only above the limit, with no player at all', async () => {
    const [task] = await mount('<descent-task goal="diverge"></descent-task>');
    expect(await answer(task, '-1')).to.include('above 0');
    expect(await answer(task, '0.119')).to.include('does not diverge');
    expect(await answer(task, '0.121')).to.equal('Correct.');
    expect(await solution(task)).to.include('0.11976');
  });

  it('ignores the reader’s optimizer, scaling and start', async () => {
    const [plot, player, task] = await mount(`
      <fit-line id="p" show="sliders"></fit-line>
      <descent-player for="p" rate="0.4" show="optimizer scaling"></descent-player>
      <descent-task for="p" goal="converge"></descent-task>`);
    await setLine(plot, 1.2, 0.5);
    for (const [index, value] of ['newton', 'standardize'].entries()) {
      const menu = findAll(player, 'select')[index];
      menu.value = value;
      menu.dispatchEvent(new Event('change'));
    }
    await settled();
    expect(player.run.outcome).to.equal('converged');
    expect(await answer(task, '0.4'))
      .to.include('diverges')
      .and.include('original');
  });

  it('offers a rate that really works, or says that it found none', async () => {
    const [tight, impossible] = await mount(`
      <descent-task goal="converge" max-steps="260"></descent-task>
      <descent-task goal="converge" max-steps="5"></descent-task>`);
    const [, rate] = /A rate of ([\d.]+) works/.exec(await solution(tight));
    expect(await answer(tight, rate)).to.equal('Correct.');
    expect(await solution(impossible)).to.include('No rate was found');
  });
});

describe('what a task is given', () => {
  const givens = (task) => findAll(task, '[part=given] li').map((item) => item.textContent);

  it('follows the values that it marks with', async () => {
    const [plot, player, task] = await mount(`
      <fit-line id="p" notation="theta" loss="half-mse"></fit-line>
      <descent-player for="p" rate="0.05"></descent-player>
      <descent-task for="p" ask="next-w"></descent-task>`);
    expect(givens(task)).to.include.members([
      'Starting at θ₀ = 0, θ₁ = 0',
      'Learning rate α = 0.05',
    ]);
    Object.assign(plot, { b: 2, scaling: 'center' });
    player.rate = 0.25;
    task.optimizer = 'adam';
    await settled();
    expect(givens(task).join('|')).to.match(/θ₀ = 2, θ₁ = 0.*Adam.*α = 0.25.*x′ = x − 2.5/);
    expect(await answer(task, '0.25')).to.equal('Correct.');
  });

  it('can be brought back, and so can the reader’s own line', async () => {
    const [plot, task] = await mount(`
      <fit-line id="p" w="1" show="+sliders"></fit-line>
      <descent-task for="p" ask="loss"></descent-task>`);
    expect(find(task, '.restore')).to.be.null;
    await setLine(plot, 2, 3);
    await click(find(task, '.restore'));
    expect([plot.w, plot.b]).to.eql([1, 0]);
    await click(find(task, '.restore'));
    expect([plot.w, plot.b]).to.eql([2, 3]);
  });

  for (const predict of ['2030-01-01', '2030', '21915']) {
    it(`is the first day of 2030 for predict="${predict}" on dates`, async () => {
      const [, task] = await mount(`
        <fit-line id="p" w="2" b="-40000"><table>
          <tr><th>day</th><th>y</th></tr>
          <tr><td>2024-01-01</td><td>1</td></tr><tr><td>2025-01-01</td><td>3</td></tr>
        </table></fit-line>
        <descent-task for="p" ask="prediction" predict="${predict}"></descent-task>`);
      expect(givens(task)).to.include('At x = 21,915 (Jan 1, 2030)');
      expect(await answer(task, '3830')).to.equal('Correct.');
    });
  }
});

describe('<descent-task goal="choice">', () => {
  it('is answered by keyboard, with the author’s feedback', async () => {
    const [task] = await mount(`<descent-task goal="choice">Which?
      <table><tr><td>not data</td></tr></table>
      <ul><li data-feedback="Look at the &lt;b&gt; axis.">Slope</li><li data-correct>Loss</li></ul>
    </descent-task>`);
    expect(task.querySelector('ul').getClientRects()).to.have.length(0);
    await check(task);
    expect(feedback(task)).to.include('Pick');
    find(task, '[type=radio]').focus();
    await press(' ', 'Tab', 'Enter');
    expect(feedback(task)).to.equal('Look at the <b> axis.');
    await press('Shift+Tab', 'ArrowDown', 'Tab', 'Enter');
    expect(task.passed).to.be.true;
  });
});

describe('open tasks', () => {
  const figure = `
    <fit-line id="p" w="1" predict="7" show="+best +arithmetic +table" x-range="0 8"></fit-line>
    <loss-surface for="p" show="+formula +gradient +floor"></loss-surface>
    <descent-player for="p" rate="0.05" show="+table"></descent-player>`;
  /** Every word that the three elements show or speak. */
  const exposed = (views) =>
    views
      .flatMap((view) => [
        textOf(view),
        ...findAll(view, '*').flatMap((node) =>
          ['aria-label', 'aria-valuetext', 'title'].map((name) => node.getAttribute(name)),
        ),
      ])
      .join(' ');

  const secrets = [
    ['ask="loss"', /1\.25/],
    ['ask="best-w"', /w = 1\.20*\b/],
    ['ask="prediction" predict="7"', /ŷ = 7\b/],
    ['ask="next-w"', /1\.275/],
    ['goal="diverge"', /diverges 0\.12/],
  ];
  for (const [attributes, secret] of secrets) {
    it(`hide the answer to ${attributes} until they are closed`, async () => {
      const [task, ...views] = await mount(
        `<descent-task for="p" ${attributes}></descent-task>${figure}`,
      );
      expect(exposed(views)).not.to.match(secret);
      await solution(task);
      expect(exposed(views)).to.match(secret);
      task.reset();
      await settled();
      expect(exposed(views)).not.to.match(secret);
      task.remove();
      await settled();
      expect(exposed(views)).to.match(secret);
    });
  }

  it('are not answered by another task’s solution', async () => {
    const [, fit, slope] = await mount(`
      <fit-line id="p"></fit-line>
      <descent-task for="p" goal="fit"></descent-task>
      <descent-task for="p" ask="best-w"></descent-task>`);
    expect(await solution(fit)).to.include('would answer another question');
    expect(textOf(fit)).not.to.match(/1\.2|6 \/ 5/);
    await answer(slope, '1.2');
    expect(textOf(fit, '.solution')).to.include('w = 1.2, b = 0.5').and.not.include('another');
  });

  it('can be passed in any order on one problem', async () => {
    const [plot, , converge, fit, loss, best] = await mount(`
      <fit-line id="p" w="1" show="sliders"></fit-line>
      <descent-player for="p" show="rate"></descent-player>
      <descent-task for="p" goal="converge"></descent-task>
      <descent-task for="p" goal="fit"></descent-task>
      <descent-task for="p" ask="loss"></descent-task>
      <descent-task for="p" ask="best-w"></descent-task>`);
    await answer(converge, '0.1');
    await setLine(plot, 1.2, 0.5);
    await check(fit);
    await answer(loss, '1.25');
    await answer(best, '1.2');
    expect([converge, fit, loss, best].map(({ passed }) => passed)).to.eql(Array(4).fill(true));
  });
});

describe('a task’s state', () => {
  it('is restored by a property, and opens again with a new question', async () => {
    const [plot, task] = await mount(
      '<fit-line id="p" w="1"></fit-line><descent-task for="p" ask="loss"></descent-task>',
    );
    const results = record('task-result');
    task.passed = true;
    await settled();
    expect([feedback(task), results]).to.eql(['You have already passed this question.', []]);
    expect(textOf(plot)).to.include('1.25');
    task.passed = false;
    await answer(task, '1.25');
    task.ask = 'loss';
    expect(task.passed).to.be.true;
    task.ask = 'best-w';
    await settled();
    expect([task.passed, feedback(task)]).to.eql([false, '']);
  });

  it('keeps a pass, but not its “Correct.”, when the answer is changed', async () => {
    const [typed, picked] = await mount(`<descent-task answer="3"></descent-task>
      <descent-task><ul><li data-correct>A</li><li>B</li></ul></descent-task>`);
    await answer(typed, '3');
    await press('7');
    await click(find(picked, '[type=radio]'));
    await check(picked);
    await click(findAll(picked, '[type=radio]')[1]);
    for (const task of [typed, picked]) {
      expect([task.passed, feedback(task)]).to.eql([
        true,
        'You have already passed this question.',
      ]);
    }
  });

  const mistakes = [
    ['goal="win"', 'fit, converge'],
    ['goal="answer"', 'ask'],
    ['ask="prediction"', 'predict'],
    ['ask="next-w"', 'rate'],
    ['goal="choice"', 'data-correct'],
    ['ask="best-w" preset="same-size"', 'no single'],
    ['ask="next-w" rate="10" after-steps="5000"', 'no single'],
    ['goal="fit" w="1.2" b="0.5"', 'nothing to fit'],
    ['goal="converge" optimizer="coordinate"', 'no learning rate'],
    ['ask="prediction" predict="2030-01-01"', 'does not hold dates'],
    ['ask="prediction" predict="2030-02-31"', 'predict'],
    ['goal="converge" loss="mae" optimizer="newton"', 'newton'],
  ];
  for (const [attributes, cause] of mistakes) {
    it(`tells the author about ${attributes}`, async () => {
      const [task] = await mount(`<descent-task ${attributes}></descent-task>`);
      expect(task.state.error.message).to.include(cause);
      expect(textOf(task, '[role=alert]')).to.include(cause);
    });
  }
});
