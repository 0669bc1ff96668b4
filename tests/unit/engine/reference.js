// The textbook, one point at a time. It shares nothing with the engine.

const sigmoid = (z) => 1 / (1 + Math.exp(-z));
const softplus = (z) => Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)));

/** Each gives one point's loss and its slope with respect to the score. */
const losses = {
  mse: (z, y) => [(z - y) ** 2, 2 * (z - y)],
  'half-mse': (z, y) => [(z - y) ** 2 / 2, z - y],
  mae: (z, y) => [Math.abs(z - y), Math.sign(z - y)],
  huber: (z, y, delta) =>
    Math.abs(z - y) <= delta
      ? [(z - y) ** 2 / 2, z - y]
      : [delta * (Math.abs(z - y) - delta / 2), delta * Math.sign(z - y)],
  log: (z, y) => [y * softplus(-z) + (1 - y) * softplus(z), sigmoid(z) - y],
};

/** `score` replaces the line, for the loss only. */
export function measure(
  { x, y, model, loss = model === 'logistic' ? 'log' : 'mse', huberDelta = 1, score },
  w,
  b,
) {
  const sums = { loss: 0, dw: 0, db: 0 };
  for (let i = 0; i < x.length; i++) {
    const [value, slope] = losses[loss](score ? score(w, b, x[i]) : w * x[i] + b, y[i], huberDelta);
    sums.loss += value / x.length;
    sums.dw += (slope * x[i]) / x.length;
    sums.db += slope / x.length;
  }
  return sums;
}

const along = ([lo, hi], index, count) => (count > 1 ? lo + (index * (hi - lo)) / (count - 1) : lo);

export const cellsOf = ({ w, b, width, height }) =>
  Array.from({ length: width * height }, (_, cell) => [
    along(w, cell % width, width),
    along(b, Math.floor(cell / width), height),
  ]);

export const sweep = (options, grid) => cellsOf(grid).map(([w, b]) => measure(options, w, b).loss);

export function descend(options, { w = 0, b = 0, rate, steps }) {
  const run = { w: [], b: [], loss: [] };
  for (let step = 0; step <= steps; step++) {
    const { loss, dw, db } = measure(options, w, b);
    run.w.push(w);
    run.b.push(b);
    run.loss.push(loss);
    if (options.fix?.w === undefined) w -= rate * dw;
    if (options.fix?.b === undefined) b -= rate * db;
  }
  return run;
}

/** Some best line for absolute error goes through two of the points, so try every pair. */
export function leastAbsolute({ x, y }) {
  let least = Infinity;
  for (let i = 0; i < x.length; i++) {
    for (let j = 0; j <= i; j++) {
      const w = x[i] === x[j] ? 0 : (y[i] - y[j]) / (x[i] - x[j]);
      least = Math.min(least, measure({ x, y, loss: 'mae' }, w, y[i] - w * x[i]).loss);
    }
  }
  return least;
}
