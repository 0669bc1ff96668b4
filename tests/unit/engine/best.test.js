import { expect, test } from 'vitest';
import * as reference from './reference.js';
import { engines, expectNear, finish, onEveryBackend, pointsIn, random, typo } from './support.js';

const series = (count, place, value) => {
  const x = Array.from({ length: count }, (_, i) => place(i));
  return { x, y: x.map(value) };
};

onEveryBackend('one best', (engine) => {
  const best = (options, start) => engine.problem(options).best(start);

  test('exponentials, whatever the size of w', () => {
    const doubling = { ...pointsIn('20,1 40,2 60,4 80,8'), model: 'w*exp(b*x)' };
    for (const found of [best(doubling), best(doubling, { w: 1, b: 1 })]) {
      expectNear([found.w, found.b], [0.5, Math.LN2 / 20], 1e-10, 0);
      expect(found).toMatchObject({ loss: 0, unique: true, certain: true });
    }
    const growth = best({
      ...pointsIn('2000,100 2005,128 2010,165 2015,212 2020,272'),
      model: 'w*exp(b*x)',
    });
    expectNear([growth.b, growth.loss], [0.0501068, 0.037646], 2e-5, 0);
    expect(growth.certain).toBe(false);
    const chips = series(
      11,
      (i) => 1970 + 4 * i,
      (x) => 2 ** ((x - 1970) / 2.2),
    );
    expectNear(best({ ...chips, model: 'w*exp(b*x)' }).b, Math.LN2 / 2.2, 1e-9, 0);
  });

  test('sines, at their lowest frequency', () => {
    const wave = (points) => best({ ...points, model: 'w*sin(b*x)' });
    const degrees = wave(
      series(
        13,
        (i) => 30 * i,
        (x) => 5 * Math.sin((x * Math.PI) / 180),
      ),
    );
    expectNear([degrees.w, degrees.b, degrees.loss], [5, Math.PI / 180, 0], 1e-9, 0);
    const mains = wave(
      series(
        21,
        (i) => i / 500,
        (x) => 325 * Math.sin(100 * Math.PI * x),
      ),
    );
    expectNear([mains.w, mains.b, mains.loss], [325, 100 * Math.PI, 0], 1e-9, 0);
    expect(mains.unique).toBe(false);
    const next = random(5);
    for (let trial = 0; trial < 30; trial++) {
      const [size, span, cycles] = [
        10 ** (8 * next() - 4),
        10 ** (8 * next() - 4),
        0.3 + 9 * next(),
      ];
      const b = (2 * Math.PI * cycles) / span;
      const found = wave(
        series(
          40,
          () => span * next(),
          (x) => size * Math.sin(b * x),
        ),
      );
      expectNear([found.w, found.b], [size, b], 1e-8, 0);
    }
    const long = wave(
      series(
        20_000,
        (i) => i,
        (x) => Math.sin(0.21 * x) + next() - 0.5,
      ),
    );
    expectNear(long.b, 0.21, 1e-4, 0);
    const phased = best({
      ...series(
        30,
        (i) => i + next(),
        (x) => Math.sin(0.9 * x + 2),
      ),
      model: 'sin(w*x+b)',
    });
    expect(phased).toMatchObject({ loss: 0, unique: false });
  });

  test('a Gabor curve, which most starts take to a flat line', () => {
    const curve = (x) => Math.sin(0.06 * 16.6 * x) * Math.exp(-((0.06 * 16.6 * x) ** 2) / 32);
    const model = 'sin(b+0.06*w*x)*exp(-(b+0.06*w*x)^2/32)';
    const found = best({ ...series(28, (i) => -15 + (30 * i) / 27, curve), model });
    expectNear([found.w, found.b, found.loss], [16.6, 0, 0], 1e-9);
  });

  test('a loss that only approaches its lowest has no best', () => {
    const straight = pointsIn('1,2 2,4 3,6 4,8');
    for (const options of [
      { ...straight, model: 'w*(1-exp(-b*x))' },
      { ...straight, model: 'w*x/(b+x)' },
      { ...pointsIn('1,0 2,0 3,1 4,1'), model: '1/(1+exp(-(w*x+b)))' },
      { ...pointsIn('0,5 1,-1 2,0 3,0'), model: 'w*exp(-x/b)' },
    ])
      expect(best(options), options.model).toBeUndefined();
  });

  test('parameters that repeat each other give a best that is not unique', () => {
    for (const model of ['w*b*x', '(w+b)*x', 'x*exp(w+b)', 'w*x']) {
      const found = best({ ...pointsIn('1,2 2,5 3,6'), model });
      expectNear(found.loss, 5 / 21, 1e-9);
      expect(found.unique, model).toBe(false);
    }
  });

  test('nothing that was computed is below the best', () => {
    // A well too narrow for any search to find.
    const problem = engine.problem({ landscape: 'w^2+b^2-100*exp(-1e4*((w-3.11)^2+(b-2.07)^2))' });
    let calls = 0;
    problem.onUndercut(() => calls++);
    expect(problem.best()).toMatchObject({ loss: 0, certain: false });
    const cells = problem.sweep({ w: [3, 3.2], b: [2, 2.2], width: 30, height: 30 });
    expect(calls).toBe(1);
    expect(problem.best().loss).toBeLessThan(Math.min(...cells));
  });

  test('a sweep finds its lowest cell where every row starts or ends with no value', () => {
    const well = 'w^2+b^2-100*exp(-1e4*((w-3.11)^2+(b-2.07)^2))';
    for (const edge of ['3.15-w', 'w-3.05'])
      for (const width of [30, 31]) {
        const problem = engine.problem({ landscape: `${well}+1e-9*sqrt(${edge})` });
        const cells = problem.sweep({ w: [3, 3.2], b: [2, 2.2], width, height: 30 });
        expect(cells.some(Number.isNaN)).toBe(true);
        expect(problem.best().loss).toBeLessThan(Math.min(...cells.filter(Number.isFinite)));
      }
  });

  test('overlapping classes have one best, however skewed x is', () => {
    const logistic = (text) => best({ ...pointsIn(text), model: 'logistic' });
    for (const far of [50, 1e5, 1e12]) {
      const found = logistic(`1,0 2,1 3,0 4,1 ${far},1`);
      expectNear([found.w, found.b], [0.908184, -2.270461], 1e-6);
      expect(found.unique).toBe(true);
    }
    const near = logistic('1,0 2,0 3,1 4,0 5,1');
    expectNear(logistic('1,0 2,0 3,1 4,0 5,1 500000,1').w, near.w, 1e-9);
  });

  test.each(['mae', 'huber'])('%s has a best with y near 1e8', (loss) => {
    const next = random(3);
    for (let trial = 0; trial < 100; trial++) {
      const { x, y } = series(
        9,
        () => 10 * next(),
        (x) => 1e8 + x + 5 * next(),
      );
      const near = { x, y: y.map((value) => value - 1e8), loss };
      const least = loss === 'mae' ? reference.leastAbsolute(near) : best(near).loss;
      expectNear(best({ x, y, loss }).loss, least, 1e-10, 0);
    }
  });

  test('a flat bottom is told from a corner, in any units', () => {
    for (const unit of [1e-9, 1, 1e9]) {
      const unique = (text, loss) => {
        const { x, y } = pointsIn(text);
        return best({ x, y: y.map((value) => value * unit), loss, huberDelta: unit / 10 }).unique;
      };
      for (const loss of ['mae', 'huber']) {
        expect(unique('0,0 0,1 1,0 1,1', loss)).toBe(false);
        expect(unique('0,0 1,5 2,0 2,1 2,9', loss)).toBe(true);
        expect(unique('0,0 1,1 2,2 3,3 4,1e9', loss)).toBe(true);
      }
    }
  });

  test('what is only rounding is 0', () => {
    expect(best(pointsIn('2019,201.9 2020,202 2021,202.1 2022,202.2'))).toMatchObject({
      b: 0,
      loss: 0,
    });
    expect(best({ landscape: 'rosenbrock' })).toMatchObject({ loss: 0, certain: true });
  });

  test.each([1, 1e6, 1e15])('a Huber sweep is the loss where y/δ is %d', (size) => {
    const options = { x: typo.x, y: typo.y.map((y) => y * size), loss: 'huber' };
    const grid = { w: [-size, 4 * size], b: [-4.5 * size, 5.5 * size], width: 6, height: 21 };
    expectNear(engine.problem(options).sweep(grid), reference.sweep(options, grid), 1e-11, 0);
  });

  test('the flat line’s loss is the least for each loss', () => {
    const flat = (options) => finish(engine.problem({ ...typo, ...options }).jobs.flatLoss());
    expectNear([flat({}), flat({ loss: 'mae', model: 'w*x^b' })], [9, 2]);
  });
});

test('coordinate descent on absolute error takes the same path on every backend', () => {
  const next = random(8);
  const sets = Array.from({ length: 150 }, () =>
    series(
      4 + Math.floor(8 * next()),
      (i) => i + 1,
      (x) => x + Math.round(8 * next()) / 2,
    ),
  );
  for (const points of [typo, ...sets]) {
    for (const scaling of ['none', 'standardize']) {
      const [first, ...others] = engines.map((engine) =>
        engine
          .problem({ ...points, loss: 'mae', scaling })
          .descend({ optimizer: 'coordinate', steps: 30 }),
      );
      for (const { w, outcome } of others) {
        expect(outcome).toBe(first.outcome);
        expectNear(w, first.w, 1e-9);
      }
    }
  }
});
