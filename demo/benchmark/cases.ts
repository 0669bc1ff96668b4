// The races between a plain loop and the engine's three builds, all through its public interface.
import type { Backend, Engine, Grid, Picture, Problem } from '../../components/engine/index.js';
import type { Points } from '../../components/index.js';
import * as loops from './loops.js';
import { models, pointsFor, type Model } from './models.js';
import * as plain from './plain.js';
import type { Contender } from './race.js';

export type Name = 'plain' | Backend;
export type Engines = Record<Backend, Engine>;
export const backends = ['js', 'wasm', 'simd'] as const;

/** Contenders that are ready to run. */
export interface Heat {
  contenders: Partial<Record<Name, Contender>>;
  /** The largest gap between two answers that still counts as agreement. */
  tolerance: number;
  dispose(): void;
}

/** One piece of work on some points, as a plain loop does it and as the engine does. */
export interface Work {
  plain(points: Points): unknown;
  ours(problem: Problem): unknown;
}

export const lossWork = ({ loops, start: { w, b } }: Model): Work => ({
  plain: ({ x, y }) => loops.loss(x, y, w, b) / x.length,
  ours: (problem) => problem.loss(w, b),
});

export const gradientWork = ({ loops, start: { w, b } }: Model, measure = loops.measure): Work => ({
  plain({ x, y }) {
    const sums = measure(x, y, w, b);
    return [sums[1] / x.length, sums[2] / x.length];
  },
  ours: (problem) => problem.gradient(w, b),
});

export const sweepWork = (loss: loops.Loops['loss'], grid: Grid): Work => ({
  plain: (points) => plain.sweep(loss, points, grid),
  ours: (problem) => problem.jobs.sweep(grid),
});

export function descentWork({ loops, start, rate }: Model, steps: number): Work {
  const options = { ...start, rate, steps };
  return {
    plain: (points) => plain.descend(loops.measure, points, options),
    ours: (problem) => problem.jobs.descend(options),
  };
}

/** The work on problems that are already made, so that copying the points is not in the time. */
export function heat(
  engines: Engines,
  options: Model['options'],
  points: Points,
  work: Work,
): Heat {
  const problems = backends.map((name) => engines[name].problem({ ...options, ...points }));
  const ours = backends.map((name, index) => [name, () => work.ours(problems[index])]);
  return {
    contenders: { plain: () => work.plain(points), ...Object.fromEntries(ours) },
    tolerance: 1e-9,
    dispose: () => problems.forEach((problem) => problem.dispose()),
  };
}

/** The JavaScript build against a hand-written loop that does the very same sums. */
export function fairnessHeat(engines: Engines, model: Model, points: Points): Heat {
  const work = gradientWork(model, model === models.log ? loops.crossEntropyByProduct : undefined);
  const all = heat(engines, { ...model.options, shortcuts: false }, points, work);
  return { ...all, contenders: { plain: all.contenders.plain, js: all.contenders.js } };
}

export function landscapeHeat(engines: Engines, side: number): Heat {
  const grid: Grid = { w: [-5, 5], b: [-5, 5], width: side, height: side };
  return heat(engines, { landscape: 'himmelblau' }, pointsFor(models.mse, 0), {
    plain: () => loops.himmelblau(grid),
    ours: (problem) => problem.jobs.sweep(grid),
  });
}

/** Making a problem copies and checks the points. A plain loop needs no copy; one is for scale. */
export function copyHeat(engines: Engines, { x, y }: Points): Heat {
  const { w, b } = models.mse.start;
  const ours = backends.map((name) => [
    name,
    () => {
      const problem = engines[name].problem({ x, y });
      const loss = problem.loss(w, b);
      problem.dispose();
      return loss;
    },
  ]);
  const loop = () => loops.squared.loss(x, y, w, b) / x.length;
  return {
    contenders: { plain: loop, ...Object.fromEntries(ours) },
    tolerance: 1e-9,
    dispose() {},
  };
}

/** From a sweep to RGBA pixels in memory. No plain loop paints, so the three builds race alone. */
export function paintHeat(engines: Engines, view: 'map' | '3d', side: number, ratio = 1): Heat {
  const problem = engines.js.problem(pointsFor(models.mse, 100));
  const losses = problem.sweep({ ...models.mse.region, width: 64, height: 64 });
  const low = problem.best()!.loss;
  const top = Math.max(...losses);
  problem.dispose();
  const tall = 0.75 * side;
  const camera = { turn: 0.6, elevation: 0.5, x: side / 2, y: 0.7 * tall };
  const picture: Picture = {
    ...{ losses, columns: 64, low, top, ratio },
    ...{ width: Math.round(side * ratio), height: Math.round(tall * ratio) },
    levels: Array.from({ length: 16 }, (_, level) => low + (top - low) * ((level + 2) / 18) ** 4),
    colors: { low: [120, 170, 200, 255], high: [245, 248, 250, 255], contour: [30, 60, 90, 120] },
    camera: view === '3d' ? { ...camera, side: 0.65 * side, tall: 0.45 * tall } : undefined,
  };
  const ours = backends.map((name) => {
    const paint = DescentElements.createPainter(engines[name]);
    return [name, () => paint(picture, bandsOf)];
  });
  // Painting is in single precision, which the builds round differently.
  return { contenders: Object.fromEntries(ours), tolerance: 0.01, dispose() {} };
}

/** Eight sums over a sample of the pixels, which take next to no time beside painting them. */
function bandsOf(pixels: Uint8ClampedArray): number[] {
  const bands = Array<number>(8).fill(0);
  const stride = Math.floor(pixels.length / 1024);
  for (let i = 0; i < 1024; i++) bands[i >> 7] += pixels[((i * stride) & ~3) + (i & 3)];
  return bands;
}

/** Loads the three builds, and gives the milliseconds that each took. Only a first load compiles. */
export async function loadEngines(): Promise<[Engines, Record<Backend, number>]> {
  // The build without SIMD is a module, which no page loads from disk.
  if (location.protocol === 'file:')
    throw new Error('The benchmark needs a web server, and this page was opened from disk.');
  const engines = {} as Engines;
  const times = {} as Record<Backend, number>;
  for (const backend of backends) {
    const from = performance.now();
    engines[backend] = await DescentElements.createEngine({ backend });
    // Browsers compile each function when it is first called, so a first answer is part of it.
    const problem = engines[backend].problem({ x: [1, 2, 3], y: [1, 3, 2], loss: 'huber' });
    problem.loss(1, 0);
    problem.dispose();
    times[backend] = performance.now() - from;
  }
  return [engines, times];
}
