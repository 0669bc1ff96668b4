import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { leastSquares, meanSquaredError } from '../../support/by-hand.js';
import { expectNear, houses } from '../engine/support.js';
import { datasetOf, modelOf, request } from './support.js';

/** Counts the problems that an engine builds from now on, and the descents on them. */
function countWork(engine) {
  const counts = { problems: 0, descents: 0 };
  const build = engine.jobs.problem;
  const spy = vi.spyOn(engine.jobs, 'problem').mockImplementation(function* (options) {
    const problem = yield* build(options);
    const { descend } = problem.jobs;
    counts.problems++;
    problem.jobs.descend = (plan) => (counts.descents++, descend(plan));
    return problem;
  });
  onTestFinished(() => spy.mockRestore());
  return counts;
}

describe('a snapshot', () => {
  test('has the best fit, and the loss of the line on show', async () => {
    const { best, shown } = await modelOf({ w: 2, b: -1 }).settle();
    const expected = leastSquares(houses);
    expectNear([best.w, best.b], [expected.w, expected.b]);
    expectNear(shown.loss, meanSquaredError(houses, { w: 2, b: -1 }));
  });

  test('is the same object while nothing changes, and starts no work', async () => {
    const { update, settle } = modelOf({}, { descents: [request({ rate: 0.05 })] });
    const first = await settle();
    const counts = countWork(first.engine);
    expect(update({ titles: {}, hidden: {} })).toBe(first);
    expect(counts).toEqual({ problems: 0, descents: 0 });
  });

  test('keeps the identity of what a moved line leaves alone, and is not changed itself', async () => {
    const descents = [
      request({ rate: 0.05 }),
      request({ rate: 0.05 }, { ownStart: { w: 1, b: 1 } }),
    ];
    const { settings, settle } = modelOf({}, { descents });
    const before = await settle();
    settings.choose('w', 3);
    const after = await settle();
    for (const part of ['problem', 'dataset', 'best', 'authored'])
      expect(after[part]).toBe(before[part]);
    expect(after.descents[1]).toBe(before.descents[1]);
    const starts = ({ settings, shown, descents }) => [
      settings.w,
      shown.parameters.w,
      descents[0].run.w[0],
    ];
    expect([starts(before), starts(after)]).toEqual([
      [0, 0, 0],
      [3, 3, 3],
    ]);
  });

  test('is an error for a problem that the engine refuses, until that is put right', async () => {
    const { settings, settle } = modelOf({ model: 'w*x+' });
    expect(await settle()).toMatchObject({ status: 'error', error: expect.any(Error) });
    settings.assign('model', 'w*x+b');
    expectNear((await settle()).best.w, leastSquares(houses).w, 1e-8);
  });

  test.each([
    ['separable', { model: 'logistic' }, { x: [1, 2, 3, 4], y: [0, 0, 1, 1] }],
    [
      'out-of-range',
      { model: 'w*exp(b*x)' },
      { x: [2020, 2021, 2022, 2023], y: [5, 50, 500, 5000] },
    ],
  ])('says that there is no best fit because it is %s', async (obstacle, attributes, points) => {
    const snapshot = await modelOf(attributes, { dataset: datasetOf(points) }).settle();
    expect([snapshot.best, snapshot.obstacle.kind]).toEqual([undefined, obstacle]);
  });

  test('chooses a formula’s start for new points, but not for edited ones', async () => {
    const { settle } = modelOf({ model: 'w*exp(-x/b)' });
    const { start } = await settle();
    const dataset = datasetOf({ x: houses.x, y: houses.y.map((y) => 1000 * y) });
    expect((await settle({ dataset })).start).toBe(start);
    expect((await settle({ edition: 2 })).start).not.toEqual(start);
  });
});

describe('a descent', () => {
  test('runs once for a moved point, with no drafts', async () => {
    const { update, settle } = modelOf({}, { descents: [request({ rate: 0.05 })] });
    const counts = countWork((await settle()).engine);
    const dataset = datasetOf({ x: houses.x, y: houses.y.with(0, 3) });
    const [descent] = update({ dataset, dragging: 'point' }).descents;
    expect(counts).toEqual({ problems: 1, descents: 1 });
    expect([descent.busy, descent.run.outcome]).toEqual([false, 'converged']);
  });

  test('has a draft from the first update on, where it is long', async () => {
    const x = Array.from({ length: 20_000 }, (_, index) => index / 1e4);
    const dataset = datasetOf({ x, y: x.map((value, index) => value + Math.sin(index)) });
    const { update, settle } = modelOf({ model: 'w*sin(x)+b' }, { dataset });
    await settle();
    const [draft] = update({ descents: [request({ rate: 1e-4, steps: 2000 })] }).descents;
    expect(draft.busy).toBe(true);
    expect(draft.run.loss[0]).toBeGreaterThan(0);
    expect((await settle()).descents[0]).toMatchObject({ last: 2000, busy: false });
  });

  test('is the line on show where its player was the last used', async () => {
    const descents = [0.01, 0.05].map((rate) => request({ rate, steps: 3 }, { step: Infinity }));
    const { active, shown } = await modelOf(
      {},
      { descents, activePlayer: descents[1].player },
    ).settle();
    expect([active.index, active.step, shown.parameters.w]).toEqual([1, 3, active.run.w[3]]);
  });

  test('takes no steps while a task hides them, and keeps an error to itself', async () => {
    const descents = [request({ rate: 0.05 }), request({ rate: -1 })];
    const snapshot = await modelOf({}, { descents, hidden: { steps: true } }).settle();
    expect(snapshot.descents).toMatchObject([
      { last: 0 },
      { run: undefined, error: expect.any(Error) },
    ]);
  });
});

test('a model gives back all of its memory', async () => {
  const { engine } = await modelOf().settle();
  const before = engine.bytesInUse;
  const { model, settle } = modelOf({ loss: 'huber' }, { descents: [request({})] });
  await settle();
  expect(engine.bytesInUse).toBeGreaterThan(before);
  model.release();
  expect(engine.bytesInUse).toBe(before);
});
