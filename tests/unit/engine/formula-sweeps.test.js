// Sweeps large enough to be interpolated, each cell against the plain reference.
import { expect, test } from 'vitest';
import * as reference from './reference.js';
import { engines, expectNear, finish, onEveryBackend, random } from './support.js';

const { abs, atan, cos, exp, log, max, sin, sqrt, tan, tanh } = Math;

const scores = {
  'sigmoid(w*x+b)': (w, b, x) => 1 / (1 + exp(-(w * x + b))),
  'sigmoid(w*(x-b))': (w, b, x) => 1 / (1 + exp(-w * (x - b))),
  'tanh(w*x)+atan(b*x)': (w, b, x) => tanh(w * x) + atan(b * x),
  'exp((w*x+b)/9)': (w, b, x) => exp((w * x + b) / 9),
  // Undefined in part.
  'log(w*x+b)': (w, b, x) => log(w * x + b),
  'sqrt(w*x+b)': (w, b, x) => sqrt(w * x + b),
  'relu(-2-tanh(sqrt(w+b)))': (w, b) => max(-2 - tanh(sqrt(w + b)), 0),
  // Corners, one of them too slight for samples to show.
  'abs(w*x+b)': (w, b, x) => abs(w * x + b),
  'relu(w*x+b)': (w, b, x) => max(w * x + b, 0),
  'sin(w)*min(b*x,w)+b': (w, b, x) => sin(w) * Math.min(b * x, w) + b,
  'abs(x-b)+abs(w*x-b)': (w, b, x) => abs(x - b) + abs(w * x - b),
  'abs(w*log(x-1)+b)': (w, b, x) => abs(w * log(x - 1) + b),
  'max(w*x,b*b)': (w, b, x) => max(w * x, b * b),
  'atan(w*x+b)+1e-6*relu(w-b)': (w, b, x) => atan(w * x + b) + 1e-6 * max(w - b, 0),
  // Poles, one between two level stretches.
  'relu(0.1/(w*x+b)-1)': (w, b, x) => max(0.1 / (w * x + b) - 1, 0),
  '1/(w*x+b)': (w, b, x) => 1 / (w * x + b),
  'tan(w*x+b)': (w, b, x) => tan(w * x + b),
  // Features narrower than the gaps between nodes.
  'exp(-3000*((w-x)^2+b^2))': (w, b, x) => exp(-3000 * ((w - x) ** 2 + b ** 2)),
  'x+exp(-4000*(w-b)^2-4000*b^2)': (w, b, x) => x + exp(-4000 * (w - b) ** 2 - 4000 * b ** 2),
  'x+(1/(1+w^2+b^2))^1000': (w, b, x) => x + (1 / (1 + w ** 2 + b ** 2)) ** 1000,
  'x+1e-13/(1e-9+w^2+b^2)': (w, b, x) => x + 1e-13 / (1e-9 + w ** 2 + b ** 2),
  // Oscillation.
  'sin(w*x+b)': (w, b, x) => sin(w * x + b),
  'cos(60*w*x)*sin(b)': (w, b, x) => cos(60 * w * x) * sin(b),
};

function caseOf(model, seed) {
  const next = random(seed);
  const score = scores[model];
  const x = Array.from({ length: 1 + Math.floor(6 * next()) }, () => 0.1 + 2 * next());
  const y = x.map(() => 2 * next() - 0.5);
  const side = () => 60 + Math.floor(70 * next());
  function range() {
    const [middle, reach] = [4 * next() - 1.5, 10 ** (4 * next() - 2)];
    // Either end may come first.
    return next() < 0.8 ? [middle - reach, middle + reach] : [middle + reach, middle - reach];
  }
  const loss = ['mse', 'rss', 'half-mse', 'mse', 'mae'][seed % 5];
  const grid = { w: range(), b: range(), width: side(), height: side() };
  return { options: { x, y, model, loss, score }, grid };
}

function expectSweep(options, grid, backends = engines, least = 0) {
  const expected = reference.sweep(options, grid);
  for (const engine of backends) {
    const problem = engine.problem(options);
    // Beside a pole, the rounding of the cell's own place changes the loss by more than this.
    const sound = (loss, cell) => (expected[cell] > 1e7 && loss > 1e7 ? 1e7 : loss);
    expectNear(problem.sweep(grid).map(sound), expected.map(sound), 1e-9, least);
    problem.dispose();
  }
}

test.each(Object.keys(scores))('each cell of a sweep of %s is the loss there', (model) => {
  const first = 7919 * Object.keys(scores).indexOf(model);
  for (let seed = 1; seed <= 6; seed++) {
    const { options, grid } = caseOf(model, first + 104_729 * seed);
    // Below this floor a lone point happens to be fitted, and rounding is most of its error.
    expectSweep(options, grid, engines, 1e-6);
  }
  // This window holds each narrow feature, on a cell.
  const { options } = caseOf(model, first);
  expectSweep(options, { w: [-2.5, 3.5], b: [-3.5, 4.5], width: 97, height: 129 });
});

onEveryBackend('an interpolated sweep', (engine) => {
  const model = 'sigmoid(w*x+b)';
  const score = scores[model];
  const x = Array.from({ length: 20 }, (_, i) => i / 5);
  const labels = { model, score, x, y: x.map((_, i) => +(i % 7 < i / 3)) };
  const grid = { w: [0, 2], b: [-3, 1], width: 150, height: 140 };

  test.each([1e-6, 1e-2])('keeps its digits beside a fit that misses by %d', (miss) => {
    const y = x.map((at, i) => score(1, -1, at) + miss * sin(i * i));
    expectSweep({ model, score, x, y }, { ...grid, width: 129, height: 129 }, [engine]);
  });

  test.each([
    [1e-30, 0],
    [1e30, 0],
    [1, 2000],
  ])('holds where x is in units of %d from %d', (unit, from) => {
    const w = grid.w.map((end) => end / (unit + from));
    expectSweep({ ...labels, x: x.map((at) => at * unit + from) }, { ...grid, w }, [engine]);
  });

  test.each(['mse', 'mae', 'huber'])('of %s holds where most points are level', (loss) => {
    const huge = { w: [-200, 300], b: [-500, 500], width: 70, height: 83 };
    expectSweep({ ...labels, loss }, huge, [engine]);
    // More than two blocks of points, the last of them odd.
    const many = Array.from({ length: 301 }, (_, i) => 2 + 2 * sin(i * i));
    const y = many.map((at, i) => +(at > 2 + sin(i)));
    expectSweep({ model, score, loss, x: many, y }, { ...huge, width: 5 }, [engine]);
  });

  test('holds on a tilted plane, with a penalty, and along a cut', () => {
    const options = { ...labels, model: 'c*sigmoid(w*x+b)', parameters: ['w', 'b', 'c'] };
    const [quick, plain] = [true, false].map((shortcuts) =>
      engine.problem({ ...options, penalty: 'l1', lambda: 0.1, shortcuts }),
    );
    const [origin, across, up] = [
      { w: 1, b: -1, c: 1 },
      { w: 1, b: 0.5, c: 0.2 },
      { w: -0.3, b: 1, c: 0 },
    ];
    const plane = { origin, across, up, ranges: [grid.b, grid.w], width: 90, height: 70 };
    expectNear(quick.sweep(plane), plain.sweep(plane), 1e-9, 0);
    const [cut, plainCut] = [quick, plain].map(({ jobs }) => finish(jobs.cut(origin, up, 301)));
    expectNear(cut, plainCut, 1e-9, 0);
  });

  test('takes a fraction of the slices, and frees its memory if it is dropped', () => {
    const large = { ...grid, width: 400, height: 400 };
    const [quick, plain] = [true, false].map((shortcuts) =>
      engine.problem({ ...labels, shortcuts }),
    );
    const [few, many] = [quick, plain].map(({ jobs }) => [...jobs.sweep(large)].length);
    expect(few).toBeLessThan(many / 4);
    const before = engine.bytesInUse;
    const job = quick.jobs.sweep(large);
    expect(job.next().done).toBe(false);
    job.return();
    expect(engine.bytesInUse).toBe(before);
  });
});

onEveryBackend('a sweep of a formula with one corner', (engine) => {
  const model = 'relu(w*x+b)';
  const score = scores[model];
  // More than two blocks of points, the last of them odd. Many have their corner on a cell.
  const x = Array.from({ length: 301 }, (_, i) => (i % 64) / 16);
  const grid = { w: [0, 2], b: [-3, 1], width: 33, height: 129 };

  test.each([0.3, 1e-2, 1e-5])('keeps its digits beside a fit that misses by %d', (miss) => {
    const y = x.map((at, i) => score(1, -1, at) + miss * sin(i * i));
    expectSweep({ model, score, x, y }, grid, [engine]);
  });

  test.each([1e-100, 1e100])('holds where y is in units of %d', (unit) => {
    const y = x.map((at, i) => unit * (score(1, -1, at) + sin(i * i)));
    const [w, b] = [grid.w, grid.b].map((range) => range.map((end) => end * unit));
    expectSweep({ model, score, x, y }, { ...grid, w, b }, [engine]);
  });

  test('holds where x is far from zero, and on a single row or column', () => {
    const options = { model, score, x: x.map((at) => at + 2000), y: x.map(sin) };
    expectSweep(options, { ...grid, w: [0.9, 1.1], b: [-2200, -1800] }, [engine]);
    expectSweep(options, { ...grid, width: 1 }, [engine]);
    expectSweep(options, { ...grid, height: 1 }, [engine]);
  });

  test('takes a fraction of the slices', () => {
    const [few, many] = [true, false].map((shortcuts) => {
      const { jobs } = engine.problem({ model, x, y: x, shortcuts });
      return [...jobs.sweep({ ...grid, width: 400, height: 400 })].length;
    });
    expect(few).toBeLessThan(many / 4);
  });
});
