import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { lessonFigures } from '../support/lessons.js';
import { Student } from './student.js';
import { states, useSite } from './teacher.js';

const world = useSite();
const builder = (figure) => world.open(`${world.site}/builder.html?figure=${figure}`);
const press = (scope, name) => scope.getByRole('button', { name, exact: true }).first().click();

// The student knows only w and b.
const figures = lessonFigures.filter(({ page }) => page !== 'lesson-3.html').map(({ id }) => id);

/** A figure in the builder, with one new question in place of its own. */
async function withQuestion(figure) {
  const page = await builder(figure);
  await states(page);
  const remove = page.getByRole('button', { name: /^Remove Question/ });
  while (await remove.count()) await remove.first().click();
  await press(page, 'Add a question');
  const task = page.locator('descent-task');
  const ask = async (kind, fields = {}) => {
    await page.locator('[aria-label="Students must"]').selectOption(kind);
    for (const [label, text] of Object.entries(fields)) {
      const field = page.locator('.card.task').getByLabel(label, { exact: true });
      const old = await task.elementHandle();
      await field.fill(text);
      await field.blur();
      // The preview waits for a pause in typing.
      await page.waitForFunction((element) => !element.isConnected, old);
    }
    await task.evaluate((element) => element.ready);
  };
  return { page, task, ask };
}

const givensOf = (task) => task.locator('[part=given] li').allTextContents();

/** The views of the problem that a task is about. */
async function viewsOf(page, task, tag) {
  const id = await task.getAttribute('for');
  return page.locator(`${tag}:is(#${id}, [for=${id}])`).first();
}

/** The points, from the file that the plot's table offers. */
async function pointsOn(page, plot) {
  await plot.locator('.values').press('Enter');
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    plot.locator('.download').click(),
  ]);
  const rows = readFileSync(await file.path(), 'utf8')
    .trim()
    .split(/\r?\n/)
    .slice(1);
  await plot.locator('.values').press('Enter');
  const value = (cell) => (Number.isNaN(+cell) ? Date.parse(cell) / 86_400_000 : +cell);
  return rows.map((row) => row.split(',').map(value));
}

/** Types over a field, if given a text, and presses Enter. Done thousands of times, so with few round trips. */
async function enter(control, text) {
  const { keyboard } = control.page();
  const canType = await control.evaluate((element) => {
    element.focus();
    element.select?.();
    return element.matches(':focus') && !element.readOnly;
  });
  expect(canType, 'the control takes keys').toBe(true);
  if (text !== undefined) await keyboard.insertText(`${text}`);
  await keyboard.press('Enter');
}

/** Tries an answer, and tells whether the student reads that it is right. */
async function isTaken(task, text) {
  await enter(task.locator(text === undefined ? '.check' : '.field'), text);
  const [passed, feedback] = await task.evaluate(async (element) => {
    await element.ready;
    return [element.passed, element.shadowRoot.querySelector('[role=status]').textContent.trim()];
  });
  expect(feedback === 'Correct.', feedback).toBe(passed);
  return passed;
}

const flawOf = (task) => task.evaluate((element) => element.review());

async function tryNumber(task, student, kind) {
  // A calculator's search leaves noise where the answer is 0.
  const right = +(+student.answer(kind).toFixed(7)).toPrecision(4);
  expect(await isTaken(task, right * 1.02 || 0.001), 'a near miss').toBe(false);
  expect(await isTaken(task, right), `${right}`).toBe(true);
}

async function tryRate(task, student, kind) {
  if (student.loss(student.start) < student.best().loss + 1e-12) {
    // From the bottom, no rate makes any difference.
    if (kind === 'converge') expect(await flawOf(task)).toBe('solved');
    return false;
  }
  const tried = student.tryRates();
  const fails = ({ left }) => (kind === 'converge' ? !(left < 1e-6) : left < 1);
  const right = tried.find((one) => (kind === 'converge' ? one.left < 1e-12 : one.blowsUp));
  if (!right) {
    if (kind === 'converge' && tried.every(fails)) expect(await flawOf(task)).toBe('no-answer');
    return false;
  }
  const miss = tried.findLast((one) => one.rate < right.rate && fails(one)) ?? tried.find(fails);
  expect(await isTaken(task, miss.rate), `a near miss, ${miss.rate}`).toBe(false);
  expect(await isTaken(task, right.rate), `${right.rate}`).toBe(true);
  return true;
}

async function tryFit(page, task, student) {
  const plot = await viewsOf(page, task, 'fit-line');
  const view = (await plot.count()) ? plot : await viewsOf(page, task, 'loss-surface');
  const field = (name) => view.locator(`input.field.${name}`).first();
  if (!(await field('w').count())) await view.locator('.values').press('Enter');
  const start = { w: +(await field('w').inputValue()), b: +(await field('b').inputValue()) };
  const best = student.best();
  const allowed = 0.02 * Math.min(student.loss(start) - best.loss, student.flatLoss());
  const towardsStart = (share) => ({
    w: best.w + share * (start.w - best.w),
    b: best.b + share * (start.b - best.b),
  });
  let share = 1e-4;
  while (student.loss(towardsStart(share)) - best.loss < 1.05 * allowed) share *= 1.02;
  const isFit = async (line) => {
    for (const name of ['w', 'b'].filter((name) => name !== student.held)) {
      await enter(field(name), line[name]);
    }
    return isTaken(task);
  };
  expect(await isFit(towardsStart(share)), 'a near miss').toBe(false);
  expect(await isFit(towardsStart(0.9 * share)), 'just close enough').toBe(true);
  await press(page, 'Put it back');
}

/** The questions that do not fit a figure, each with what the teacher is told. */
const unfit = {
  'balanced-errors': { fit: /nothing to fit/ },
  prediction: { fit: /cannot move the line/ },
  'no-single-bottom': { fit: /nothing to fit/, 'best-w': /no single/, 'best-b': /no single/ },
  'typing-error': { fit: /cannot move the line/ },
  co2: { fit: /cannot move the line/ },
  'outlier-lab': { fit: /cannot move the line/ },
  'loss-by-hand': { fit: /cannot move the line/ },
  'step-by-hand': { fit: /cannot move the line/ },
  'one-dial-at-a-time': { converge: /no learning rate/, diverge: /no learning rate/ },
  'two-valleys': { prediction: /landscape/ },
  race: { prediction: /landscape/ },
};

const terms = {
  'formula-loss': '(wx + b - y)^2',
  'formula-w': '(wx + b - y)2x',
  'formula-b': '(wx + b - y)2',
};

const atBottom = ['balanced-errors', 'prediction', 'no-single-bottom'];
/** Where no rate that the student tries converges within the steps allowed, or none blows up. */
const noRate = {
  converge: [...atBottom, 'anscombe', 'town-bowl', 'town-descent', 'stochastic', 'race', 'co2'],
  diverge: [...atBottom, 'logistic'],
};

describe('every question on every figure', () => {
  /** Many figures pose one problem, and only a fit depends on how it is drawn. */
  const solved = new Set();
  /** These are the same on any figure, or are tried on many problems by the graders' own tests. */
  const onFirstOnly = /^(answer|choice|quantity|r2|gradient|formula)/;
  const fields = {
    converge: { 'Within this many steps': '1500' },
    diverge: { 'Within this many steps': '100' },
    answer: { Wording: 'What is 7 / 8?', 'The right answer': '0.875' },
    choice: { Wording: 'Which is even?', 'Answer 1': '2', 'Answer 2': '3' },
  };

  it.each(figures)('%s: fails Check alone and a near miss, and passes the answer', async (id) => {
    const { page, task, ask } = await withQuestion(id);
    const plot = await viewsOf(page, task, 'fit-line');
    let points = (await plot.count()) ? await pointsOn(page, plot) : undefined;
    const menu = page.getByLabel('Students must').locator('option');
    const kinds = await menu.evaluateAll((all) => all.map(({ value }) => value));
    // The first question lists the points where no plot does, and the student keeps them.
    for (const kind of new Set(['loss', ...kinds])) {
      if (kind === 'test-loss' || (id !== figures[0] && onFirstOnly.test(kind))) continue;
      await ask(kind, fields[kind]);
      const faults = (
        await page.locator('.card.task, descent-task').locator('[role=alert]').allTextContents()
      ).join();
      expect(faults, kind).toMatch(unfit[id]?.[kind] ?? /^$/);
      if (faults) continue;
      const givens = await givensOf(task);
      const student = new Student(kind in terms ? [] : givens, points);
      points = student.points;
      const question = JSON.stringify([kind, givens, points]);
      if (kind !== 'fit' && solved.has(question)) continue;
      solved.add(question);
      try {
        expect(await isTaken(task), 'Check alone').toBe(false);
        if (kind === 'fit') await tryFit(page, task, student);
        else if (kind in noRate) {
          const hasRate = await tryRate(task, student, kind);
          expect.soft(hasRate, `a rate to ${kind}`).toBe(!noRate[kind].includes(id));
        } else if (kind === 'answer') {
          expect([await isTaken(task, 0.89), await isTaken(task, '7/8')]).toEqual([false, true]);
        } else if (kind in terms) {
          expect(await isTaken(task, `2${terms[kind]}`), 'a near miss').toBe(false);
          expect(await isTaken(task, terms[kind])).toBe(true);
        } else if (kind === 'choice') {
          for (const [name, isRight] of [
            ['3', false],
            ['2', true],
          ]) {
            await task.getByRole('radio', { name }).check();
            expect(await isTaken(task)).toBe(isRight);
          }
        } else await tryNumber(task, student, kind);
      } catch (failure) {
        throw Object.assign(failure, { message: `${kind}: ${failure.message}` });
      }
    }
  });
});

describe('the builder', () => {
  it.each([
    ['anscombe', 'fit', /too fine to do by hand/],
    ['first-look', 'converge', /already solved/],
    ['prediction', 'best-w', /already solved/],
    ['town-descent', 'converge', /may have no answer/],
  ])('names a flaw before any export: %s with %s', async (id, kind, flaw) => {
    const { page, ask } = await withQuestion(id);
    await ask(kind);
    await page.getByRole('button', { name: /SCORM/ }).click();
    await page.locator('.route').getByRole('alert').getByText(flaw).waitFor();
    expect(await page.locator('.route').getByText('Saved as').count()).toBe(0);
  });

  it('asks for a prediction at a date where x holds dates', async () => {
    const { task, ask } = await withQuestion('co2');
    await ask('prediction');
    expect((await givensOf(task)).at(-1)).toMatch(/Jan 1, 20\d\d/);
    for (const typed of ['2030', '2030-01-01']) {
      await ask('prediction', { 'At this date, or year': typed });
      expect(await givensOf(task)).toContain('At x = 21,915 (Jan 1, 2030)');
    }
  });
});
