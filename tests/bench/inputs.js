// Inputs unlike the even one that the kernels were first tuned on.
import { even, pointsFor } from '../../demo/benchmark/models.ts';

const zoomed = ([lo, hi], factor) => {
  const [middle, reach] = [(lo + hi) / 2, (factor * (hi - lo)) / 2];
  return [middle - reach, middle + reach];
};

/** A formula is only defined on part of the plane, so its window grows away from the origin. */
const widened = ([lo, hi], factor) => (lo > 0 ? [lo, hi * factor] : zoomed([lo, hi], factor));

const clustered = {
  ...even,
  x: (random) => 0.5 + 1.5 * Math.floor(3 * random()) + 0.02 * random(),
};

/** Student's t with 2 degrees of freedom for the noise, and a log-normal-like x. */
const heavyTailed = {
  x: (random) => Math.exp(even.noise(random)),
  noise(random) {
    const u = random();
    return (2 * u - 1) / Math.sqrt(2 * u * (1 - u));
  },
};

/** Each gives points, a grid, and the rate and start of a descent, for a model and a size. */
export const usual = (model, count) => ({
  ...model,
  points: pointsFor(model, count),
  grid: { ...model.region, width: 256, height: 256 },
});

export const untuned = {
  'sorted, odd count, wide grid'(model, count) {
    let next = 0;
    const sorted = { ...even, x: () => (4 * ++next) / count };
    const grid = { ...model.region, width: 331, height: 197 };
    return { ...model, points: pointsFor(model, count + 13, sorted), grid };
  },
  'clustered, tiny window'(model, count) {
    const { w, b } = model.region;
    const grid = { w: zoomed(w, 1e-4), b: zoomed(b, 1e-4), width: 256, height: 256 };
    return { ...model, points: pointsFor(model, count, clustered), grid };
  },
  'heavy-tailed, huge window'(model, count) {
    const { w, b } = model.region;
    const grid = { w: widened(w, 100), b: widened(b, 100), width: 256, height: 256 };
    return { ...model, points: pointsFor(model, count, heavyTailed), grid };
  },
  'far from zero, odd count, tall grid'(model, count) {
    const { x, y } = pointsFor(model, count - 3);
    // Calendar years. The slopes shrink to suit, as they would in a window fitted to the data.
    const grid = {
      ...model.region,
      w: model.region.w.map((w) => w / 1e3),
      width: 199,
      height: 329,
    };
    const start = { ...model.start, w: model.start.w / 1e3 };
    return {
      ...model,
      points: { x: x.map((x) => x + 2000), y },
      grid,
      start,
      rate: model.rate / 1e6,
    };
  },
};
