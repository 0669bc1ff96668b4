import { expect, test } from 'vitest';
import * as reference from './reference.js';
import {
  cloud,
  expectError,
  expectNear,
  finish,
  houses,
  onEveryBackend,
  outlier,
} from './support.js';

const grid = { w: [0, 4], b: [-3, 3], width: 5, height: 7 };

onEveryBackend('jobs and memory', (engine) => {
  test('small work is done on the first call', () => {
    const { jobs } = engine.problem({ ...outlier, loss: 'huber' });
    expect([jobs.best(), jobs.sweep(grid), jobs.descend()].map((job) => job.next().done)).toEqual([
      true,
      true,
      true,
    ]);
  });

  test.each([
    { loss: 'mae' },
    { model: 'logistic' },
    { model: 'w*x+b' },
    { model: 'w*x+b', loss: 'huber' },
  ])('interleaved jobs on many points report progress and stay exact: %j', (form) => {
    const options = {
      ...cloud(form.model === 'w*x+b' ? 60_001 : 300_001, { labels: form.model === 'logistic' }),
      ...form,
    };
    const problem = engine.problem(options);
    const plan = { rate: 0.001, steps: 2, w: 1 },
      cells = { ...grid, width: 2, height: 4 };
    const jobs = [problem.jobs.sweep(cells), problem.jobs.descend(plan)];
    const results = [],
      progress = [[0], [0]];
    while (!results[0] || !results[1]) {
      jobs.forEach((job, i) => {
        if (results[i]) return;
        const { done, value } = job.next();
        if (done) results[i] = value;
        else progress[i].push(value);
      });
    }
    expect(progress[1].length).toBeGreaterThan(2);
    for (const list of progress)
      expect(list.every((value, i) => value < 1 && !(value <= list[i - 1]))).toBe(true);
    expectNear(results[0], reference.sweep(options, cells), 1e-10);
    expectNear(results[1].w, reference.descend(options, plan).w, 1e-10);
    problem.dispose();
  });

  test('two descents on one problem do not disturb each other', () => {
    const { jobs } = engine.problem({ ...cloud(20_000), loss: 'huber' });
    const start = (w) => jobs.descend({ w, rate: 0.002, steps: 1500 });
    const [one, other] = [start(0), start(3)];
    let step;
    while (!(step = one.next()).done) other.next();
    other.return();
    expect(step.value).toEqual(finish(start(0)));
  });

  test.each(['mae', 'huber'])(
    'a run on %s takes the same steps, whether or not their number is set',
    (loss) => {
      const problem = engine.problem({ ...cloud(9001), loss });
      const open = problem.descend({ optimizer: 'momentum' });
      expect(problem.descend({ optimizer: 'momentum', steps: open.w.length - 1 }).w).toEqual(
        open.w,
      );
    },
  );

  test('memory is flat over many problems and dropped jobs', () => {
    const data = cloud(200),
      held = engine.bytesInUse;
    for (let round = 0; round < 1000; round++) {
      const problem = engine.problem({ ...data, loss: 'huber', scaling: 'center' });
      const job = problem.jobs.descend({ steps: 50_000 });
      if (round % 50 < 2) expect(job.next().done).toBe(false);
      if (round % 2) job.return();
      problem.dispose();
    }
    expect(engine.bytesInUse).toBe(held);
  });

  test('a point takes at most 100 bytes, even in the middle of a search', () => {
    const held = engine.bytesInUse;
    const problem = engine.problem({ ...cloud(100_000), loss: 'mae', scaling: 'standardize' });
    const idle = engine.bytesInUse,
      job = problem.jobs.descend();
    job.next();
    expect(engine.bytesInUse - held).toBeLessThan(100 * 100_000);
    job.return();
    expect(engine.bytesInUse).toBe(idle);
    problem.dispose();
  });

  test('a disposed problem refuses work, and its suspended jobs harm no other', () => {
    const problem = engine.problem({ ...cloud(1000), loss: 'mae' });
    const job = problem.jobs.descend({ steps: 100_000 });
    job.next();
    problem.dispose();
    problem.dispose();
    const other = engine.problem({ ...houses, shortcuts: false });
    const uses = [
      () => job.next(),
      () => problem.loss(0, 0),
      () => problem.best(),
      () => problem.summary,
      () => problem.thinned(3),
      () => problem.predict({ w: 0, b: 0 }, [1]),
    ];
    for (const use of uses) expectError(use, 'problem-disposed');
    expectNear(other.loss(1, 0), 1.25);
  });

  test('inputs and results belong to the caller', () => {
    const data = cloud(10);
    const problem = engine.problem({ ...data, loss: 'huber' });
    const results = [problem.sweep(grid), problem.descend().loss, problem.best()];
    const copies = structuredClone(results);
    data.x.fill(0);
    problem.best().w = 99;
    engine.problem(cloud(2_000_000)).dispose();
    expect(results).toEqual(copies);
    expect([problem.sweep(grid), problem.descend().loss, problem.best()]).toEqual(copies);
    const into = new Float64Array(35);
    expect(problem.sweep(grid, into)).toBe(into);
    expect(into).toEqual(copies[0]);
  });

  test('density counts the points in each cell, edges included', () => {
    const counts = engine.problem(houses).density({ x: [1, 4], y: [1.5, 4], width: 2, height: 2 });
    expect([...counts]).toEqual([1, 0, 1, 1]);
  });

  test('a thinned problem keeps the scaled units, and outlives its parent', () => {
    const problem = engine.problem({ ...outlier, loss: 'mae', scaling: 'standardize' });
    const thin = problem.thinned(2),
      line = { w: 1, b: 2 };
    expect(thin.toScaled(line)).toEqual(problem.toScaled(line));
    problem.dispose();
    expectNear(thin.loss(1, 2), (1.1 + 0.3) / 2);
  });

  test('minima and basins of a landscape', () => {
    const problem = engine.problem({ landscape: 'himmelblau' });
    const window = { w: [-5, 5], b: [-5, 5], width: 8, height: 8 };
    const minima = finish(problem.jobs.minima(window));
    const known = [
      [-3.77931, -3.283186],
      [-2.805118, 3.131312],
      [3, 2],
      [3.584428, -1.848126],
    ];
    expectNear(
      minima.toSorted((a, b) => a.w - b.w).flatMap(({ w, b }) => [w, b]),
      known.flat(),
      1e-6,
    );
    expect(finish(problem.jobs.minima({ w: [0, 5], b: [0, 5] })).length).toBe(1);
    for (const plan of [{ rate: 0.004 }, { rate: 0.002, optimizer: 'momentum' }, { rate: 0.1 }]) {
      const ends = reference.cellsOf(window).map(([w, b]) => {
        const run = problem.descend({ ...plan, w, b, steps: 2000 });
        return minima.findIndex(
          (it) => Math.hypot(it.w - run.w.at(-1), it.b - run.b.at(-1)) < 1e-3,
        );
      });
      expect([...finish(problem.jobs.basins(window, minima, plan))]).toEqual(ends);
    }
    expect(finish(problem.jobs.basins(window, minima))).not.toContain(-1);
  });
});
