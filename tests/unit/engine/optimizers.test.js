import '@tensorflow/tfjs-backend-cpu';
import * as tf from '@tensorflow/tfjs-core';
import '@tensorflow/tfjs-core/dist/register_all_gradients';
import { expect, test } from 'vitest';
import { landscapes, optimizers } from '../../../components/engine/index.js';
import * as reference from './reference.js';
import {
  cloud,
  end,
  exam,
  expectNear,
  houses,
  onEveryBackend,
  outlier,
  sameSize,
  town,
  typo,
} from './support.js';

tf.env().set('PROD', true);
await tf.setBackend('cpu');

// TensorFlow.js puts the tiny ε of AdaGrad and RMSProp elsewhere, which single precision hides.
const peers = {
  batch: (rate) => tf.train.sgd(rate),
  momentum: (rate) => tf.train.momentum(rate, 0.9),
  adagrad: (rate) => tf.train.adagrad(rate, 0),
  rmsprop: (rate) => tf.train.rmsprop(rate, 0.99, 0, 1e-16),
  adam: (rate) => tf.train.adam(rate, 0.9, 0.999, 1e-8),
};

function tensorFlowEnd(name, rate, steps, lossOf) {
  const [w, b] = [0, 0].map((value) => tf.variable(tf.scalar(value)));
  const optimizer = peers[name](rate);
  for (let step = 0; step < steps; step++)
    optimizer.minimize(() => lossOf(tf.add(tf.mul(w, outlier.x), b)), false, [w, b]);
  return [w.arraySync(), b.arraySync()];
}

onEveryBackend('optimizers', (engine) => {
  test.each(Object.keys(peers))('%s matches TensorFlow.js', (optimizer) => {
    for (const [loss, peer] of [
      ['mse', tf.losses.meanSquaredError],
      ['huber', tf.losses.huberLoss],
    ]) {
      const run = engine
        .problem({ ...outlier, loss })
        .descend({ optimizer, rate: 0.004, steps: 30 });
      expectNear(
        end(run),
        tensorFlowEnd(optimizer, 0.004, 30, (scores) => peer(outlier.y, scores)),
        1e-4,
        0.1,
      );
    }
  });

  test.each([{}, { loss: 'huber' }, { model: 'w*x+b' }])(
    'sgd steps on the batch that it names: %j',
    (form) => {
      const problem = engine.problem({ ...outlier, ...form });
      const plan = { optimizer: 'sgd', rate: 0.002, steps: 9, batchSize: 4, seed: 5 };
      const { w, b, loss } = problem.descend(plan);
      for (let step = 1; step <= plan.steps; step++) {
        const batch = [...problem.batch(step, plan)];
        const points = {
          loss: form.loss,
          x: batch.map((i) => outlier.x[i]),
          y: batch.map((i) => outlier.y[i]),
        };
        const { dw, db } = reference.measure(points, w[step - 1], b[step - 1]);
        expectNear(
          [w[step], b[step], loss[step]],
          [
            w[step - 1] - plan.rate * dw,
            b[step - 1] - plan.rate * db,
            problem.loss(w[step], b[step]),
          ],
        );
      }
    },
  );

  test.each(['mae', 'huber'])('a long run on %s is the same with and without shortcuts', (loss) => {
    const data = { ...cloud(2001), loss };
    const forms = [
      {},
      { scaling: 'standardize' },
      { fix: { b: 0 } },
      { huberDelta: 100 },
      { huberDelta: 0.05 },
    ];
    for (const form of forms) {
      for (const optimizer of ['batch', 'sequential', 'momentum', 'sgd']) {
        const plan = { optimizer, w: 1.8, rate: 0.002, steps: 600 };
        const [quick, plain] = [true, false].map((shortcuts) =>
          engine.problem({ ...data, ...form, shortcuts }).descend(plan),
        );
        for (const row of ['w', 'b', 'loss']) expectNear(quick[row], plain[row], 1e-12);
      }
    }
  });

  test('each epoch of sgd uses every point once, in an order set by the seed', () => {
    const problem = engine.problem(cloud(37));
    const epoch = (number, seed) =>
      [1, 2, 3, 4].flatMap((step) => [
        ...problem.batch(4 * number + step, { batchSize: 10, seed }),
      ]);
    const orders = [epoch(0, 1), epoch(1, 1), epoch(0, 2)];
    for (const order of orders)
      expect(order.toSorted((a, b) => a - b)).toEqual([...Array(37).keys()]);
    expect(new Set(orders.map(String)).size).toBe(3);
    expect(epoch(0, 1)).toEqual(orders[0]);
  });

  test('newton reaches the bottom of a bowl in one step, however thin', () => {
    const years = { x: town.x.map((x) => 2000 + x / 200), y: town.y };
    for (const options of [
      houses,
      town,
      years,
      { ...houses, fix: { b: 0 } },
      { ...houses, fix: { w: 1 } },
    ]) {
      const problem = engine.problem(options),
        { w, b } = problem.best();
      const run = problem.descend({ optimizer: 'newton' });
      expect([run.outcome, run.w.length, run.zigzags]).toEqual(['converged', 2, false]);
      expectNear(end(run), [w, b], 1e-9);
    }
  });

  test('newton takes the textbook step on a curved loss, and stops where there is none', () => {
    expectNear(
      end(
        engine
          .problem({ landscape: 'rosenbrock' })
          .descend({ w: -1.2, b: 1, optimizer: 'newton', steps: 1 }),
      ),
      [-1.1752809, 1.3806742],
      1e-6,
    );
    for (const options of [sameSize, { landscape: '(w+b-1)^2' }]) {
      expect(engine.problem(options).descend({ optimizer: 'newton' })).toMatchObject({
        outcome: 'unfinished',
        reason: 'singular',
      });
    }
  });

  test.each([
    { ...outlier, loss: 'mae' },
    { ...outlier, loss: 'huber' },
    exam,
    { landscape: 'himmelblau' },
  ])('each move of coordinate ends at a minimum: %#', (options) => {
    const problem = engine.problem(options);
    const { w, b, loss } = problem.descend({ optimizer: 'coordinate', steps: 6 });
    for (let step = 1; step <= 6; step++) {
      const isW = step % 2;
      expect(isW ? b[step] : w[step]).toBe(isW ? b[step - 1] : w[step - 1]);
      for (const h of [-1e-6, 1e-6])
        expect(problem.loss(w[step] + isW * h, b[step] + !isW * h)).toBeGreaterThanOrEqual(
          loss[step] - 1e-14,
        );
    }
  });

  test.each(optimizers)(
    'the default rate of %s works on the presets and landscapes',
    (optimizer) => {
      const lines = [houses, typo, sameSize, outlier, town, { ...town, scaling: 'standardize' }];
      const all = [
        ...lines.flatMap((data) => ['mse', 'mae', 'huber'].map((loss) => ({ ...data, loss }))),
        exam,
        ...landscapes.map((landscape) => ({ landscape })),
      ];
      for (const options of all) {
        if (
          optimizer === 'sgd' ? options.landscape : optimizer === 'newton' && options.loss === 'mae'
        )
          continue;
        const problem = engine.problem(options);
        const start = options.landscape ? { w: 1.5, b: 1.25 } : {};
        const run = problem.descend({ optimizer, ...start });
        const least = problem.best({ w: run.w.at(-1), b: run.b.at(-1) })?.loss;
        expect(run.outcome).not.toBe('diverged');
        if (least !== undefined && run.reason !== 'singular' && run.reason !== 'saddle') {
          expect(
            (run.loss.at(-1) - least) / (run.loss[0] - least),
            JSON.stringify(options),
          ).toBeLessThan(0.06);
        }
        problem.dispose();
      }
    },
  );
});
