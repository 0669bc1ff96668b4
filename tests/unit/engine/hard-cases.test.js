import { expect, test } from 'vitest';
import * as reference from './reference.js';
import {
  cloud,
  exam,
  expectError,
  expectNear,
  finish,
  houses,
  onEveryBackend,
  sameSize,
} from './support.js';

const lineLosses = ['mse', 'mae', 'huber'];

onEveryBackend('hard data', (engine) => {
  const best = (options) => engine.problem(options).best();

  test.each([{}, { loss: 'mae' }, { model: 'logistic' }, { model: 'w*x^b' }])(
    'no points: %j',
    (form) => {
      const problem = engine.problem({ x: [], y: [], ...form });
      expectNear([problem.loss(1, 2), ...problem.gradient(1, 2)], [0, 0, 0]);
      expect(problem.best()).toBeUndefined();
      expectNear(problem.sweep({ w: [0, 1], b: [0, 1], width: 3, height: 2 }), Array(6).fill(0));
      expectNear(problem.descend({ w: 1, steps: 2, optimizer: 'sgd' }).w, [1, 1, 1]);
    },
  );

  test.each(lineLosses)('one point, equal x, constant y and a perfect fit under %s', (loss) => {
    const lone = best({ x: [3], y: [2], loss });
    expectNear([3 * lone.w + lone.b, lone.loss], [2, 0]);
    expect([
      lone.unique,
      best({ ...sameSize, loss }).unique,
      best({ x: [0.1, 0.1, 0.1], y: [1, 2, 3], loss, scaling: 'standardize' }).unique,
    ]).toEqual([false, false, false]);
    const flat = best({ x: houses.x, y: [7, 7, 7, 7], loss });
    expectNear([flat.w, flat.b, flat.loss], [0, 7, 0]);
    const { x } = cloud(20_001);
    const perfect = best({ x, y: x.map((value) => 0.3 * value + 0.7), loss });
    expectNear([perfect.w, perfect.b, perfect.loss], [0.3, 0.7, 0], 1e-14);
    expect([flat.unique, perfect.unique, perfect.loss >= 0]).toEqual([true, true, true]);
  });

  test.each(lineLosses)('x far from zero under %s', (loss) => {
    expectNear(
      best({ x: [1736125199000, 1736125214000], y: [1149, 1150], loss }).w,
      1 / 15000,
      1e-11,
      0,
    );
    const { x, y } = cloud(101);
    const whole = x.map((value) => Math.round(100 * value));
    const near = best({ x: whole, y, loss }),
      far = best({ x: whole.map((value) => value + 1e9), y, loss });
    expectNear([far.w, far.loss], [near.w, near.loss], 1e-10, 0);
  });

  test.each([1e-9, 1e9])('y in units of %d', (unit) => {
    const { x, y } = cloud(51);
    for (const loss of lineLosses) {
      const plain = best({ x, y, loss }),
        scaled = best({ x, y: y.map((value) => value * unit), loss, huberDelta: unit });
      expectNear([scaled.w / unit, scaled.b / unit], [plain.w, plain.b], 1e-10);
      expect(scaled.unique).toBe(true);
    }
  });

  test.each(['mae', 'huber', 'log'])('a huge window and a wild outlier under %s', (loss) => {
    const options = {
      ...cloud(99, { labels: loss === 'log' }),
      loss,
      model: loss === 'log' ? 'logistic' : 'line',
    };
    options.x[7] = 1e5;
    for (const size of [1, 1e4]) {
      const grid = { w: [-size, size], b: [-10 * size, 10 * size], width: 3, height: 101 };
      expectNear(engine.problem(options).sweep(grid), reference.sweep(options, grid), 1e-9, 0);
    }
  });

  test('large scores do not overflow', () => {
    const { loss, gradient } = engine.problem(exam).measure(-1e5, 3);
    const wanted = reference.measure(exam, -1e5, 3);
    expectNear([loss, ...gradient], [wanted.loss, wanted.dw, wanted.db]);
    expectNear(
      engine.problem({ ...cloud(5001, { labels: true }), model: 'logistic' }).loss(0, 0),
      Math.LN2,
    );
  });

  test('separable labels have no best', () => {
    const exists = (y, more) => !!best({ x: [1, 2, 2, 3], y, model: 'logistic', ...more });
    expect(
      [
        [0, 0, 0, 1],
        [1, 1, 1, 0],
        [0, 0, 1, 1],
        [1, 1, 1, 1],
        [0, 0.5, 0.5, 1],
      ].map((y) => exists(y)),
    ).toEqual(Array(5).fill(false));
    expect([
      exists([0, 1, 1, 0]),
      exists([0.2, 0.5, 0.5, 1]),
      exists([0, 0, 0, 1], { fix: { b: 0 } }),
      exists([0, 0, 0, 1], { fix: { w: 1 } }),
    ]).toEqual(Array(4).fill(true));
    expect(best({ x: [2, 2], y: [0, 1], model: 'logistic' }).unique).toBe(false);
  });

  test('a held parameter has no gradient, but the loss is measured where asked', () => {
    for (const scaling of ['none', 'standardize']) {
      const problem = engine.problem({ ...houses, fix: { w: 0.7 }, scaling });
      expectNear([problem.loss(1, 0), ...problem.gradient(1, 0)], [1.25, 0, -2]);
      expect([...new Set(problem.descend({ w: 5, optimizer: 'adam' }).w)]).toEqual([0.7]);
    }
  });
});

onEveryBackend('bad input', (engine) => {
  const problem = engine.problem(houses);
  const grid = { w: [0, 1], b: [0, 1], width: 2, height: 2 };
  const making = (options) => () => engine.problem({ ...houses, ...options });

  test.each([
    ['point-not-finite', making({ x: Float64Array.of(1, NaN, 3, 4) }), 'Point 2', 'x', 'NaN'],
    ['point-not-finite', making({ y: Float64Array.of(1, 2, 3, Infinity) }), 'Point 4', 'Infinity'],
    ['point-not-finite', making({ y: [1, null, 3, 4] }), 'null'],
    ['points-too-large', making({ y: [1e200, 1, 2, 3] })],
    ['columns-unequal', making({ y: [1] }), '4', '1'],
    ['option-not-list', making({ x: 5 }), 'x'],
    [
      'points-over-limit',
      making({ x: { length: 2_000_001 }, y: { length: 2_000_001 } }),
      '2000000',
    ],
    ['point-not-probability', making({ model: 'logistic' }), '1.5'],
    ['option-unknown', making({ loss: 'mes' }), 'mes', 'huber'],
    ['option-unknown', making({ fix: { c: 1 } }), 'fix', 'w, b'],
    ['option-not-fix', making({ fix: 'b' }), 'fix'],
    ['option-not-positive', making({ huberDelta: 0 }), 'huberDelta'],
    ['option-not-text', making({ model: 3 }), 'model'],
    ['options-conflict', making({ loss: 'log' }), 'loss="log"', 'model="line"'],
    [
      'options-conflict',
      making({ loss: 'mae', model: 'logistic' }),
      'loss="mae"',
      'model="logistic"',
    ],
    ['options-conflict', making({ scaling: 'center', fix: { b: 0 } }), 'scaling', 'fix="b"'],
    ['options-conflict', making({ scaling: 'center', model: 'w*x' }), 'scaling', 'model'],
    [
      'options-conflict',
      making({ scaling: 'center', landscape: 'saddle' }),
      'scaling',
      'landscape',
    ],
    ['option-not-finite', () => problem.loss(NaN, 0), 'w', 'NaN'],
    ['option-not-finite', () => problem.sweep({ ...grid, b: [0, Infinity] }), 'b'],
    ['option-not-whole', () => problem.jobs.sweep({ ...grid, width: 4097 }), 'width', '4096'],
    ['result-wrong-size', () => problem.sweep(grid, new Float64Array(3)), '4'],
    ['option-not-whole', () => problem.descend({ steps: 1_000_001 }), 'steps', '1000000'],
    ['option-not-positive', () => problem.descend({ rate: -1 }), 'rate'],
    ['option-not-fraction', () => problem.descend({ momentum: 1 }), 'momentum'],
    ['option-unknown', () => problem.descend({ optimizer: 'constructor' }), 'adam'],
  ])('%s, case %#', (code, action, ...words) => {
    const held = engine.bytesInUse;
    expectError(action, code, ...words);
    expect(engine.bytesInUse).toBe(held);
    expectNear(problem.loss(1, 0), 1.25);
  });

  test('optimizers and readings that do not suit the problem', () => {
    const absolute = making({ loss: 'mae' })();
    expectError(
      () => absolute.descend({ optimizer: 'newton' }),
      'options-conflict',
      'newton',
      'mae',
    );
    expectError(() => absolute.curvature(), 'not-quadratic');
    expectError(
      () => finish(making({ landscape: 'saddle' })().jobs.descend({ optimizer: 'sgd' })),
      'options-conflict',
      'sgd',
      'saddle',
    );
  });
});
