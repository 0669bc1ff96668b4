import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readings } from '../../../components/descent-curve/readings.ts';
import { createEngine } from '../../../components/engine/index.ts';
import { finish } from '../engine/support.js';

const engine = await createEngine();

it('reads each degree as the problem of that degree alone gives it, in any units', () => {
  const cases = fc.record({
    count: fc.constantFrom(4, 9, 40),
    unit: fc.constantFrom(1e-4, 1, 1e3),
    shift: fc.constantFrom(0, -3, 20),
    loss: fc.constantFrom('mse', 'half-mse', 'rss'),
    penalty: fc.constantFrom(undefined, 'l2', 'l2', 'l1'),
    lambda: fc.constantFrom(1e-4, 0.3),
    scaling: fc.constantFrom('none', 'center', 'standardize'),
  });
  const degrees = [0, 1, 2, 3, 4, 5];
  const property = fc.property(cases, ({ count, unit, shift, ...settings }) => {
    const [training, test] = [0, 0.4].map((offset) => {
      const at = Float64Array.from({ length: count }, (_, i) => (6 * (i + offset)) / count);
      const y = at.map((value, i) => Math.sin(value) + 0.3 * Math.sin(17 * i * i));
      return { features: [at.map((value) => unit * (value + shift))], y };
    });
    const options = { x: training.features, y: training.y, model: 'polynomial', ...settings };
    const before = engine.bytesInUse;
    const experiment = { engine, options, training, test, against: 'degree', of: 'loss' };
    const found = finish(readings(experiment, degrees));
    expect(engine.bytesInUse).toBe(before);
    for (const degree of degrees) {
      const problem = engine.problem({ ...options, degree });
      const best = problem.best();
      const lossOn = ({ features, y }) => {
        const errors = problem.predict(best, features).map((output, i) => output - y[i]);
        const divisor = { mse: count, 'half-mse': 2 * count, rss: 1 }[settings.loss];
        return errors.reduce((sum, error) => sum + error * error, 0) / divisor;
      };
      const expected = { loss: lossOn(training), testLoss: lossOn(test) };
      problem.dispose();
      for (const [name, loss] of Object.entries(expected))
        expect(Math.abs(found[degree][name] - loss)).toBeLessThan(1e-5 * loss + 1e-9);
    }
  });
  fc.assert(property, { seed: 16, numRuns: 120 });
});
