// The textbook, one point at a time. It shares nothing with the engine.

const sigmoid = (z) => 1 / (1 + Math.exp(-z));
const softplus = (z) => Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)));

/** Each gives one point's loss and its slope with respect to the score. */
const losses = {
  mse: (z, y) => [(z - y) ** 2, 2 * (z - y)],
  rss: (z, y) => [(z - y) ** 2, 2 * (z - y)],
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
  const count = loss === 'rss' ? 1 : x.length;
  const sums = { loss: 0, dw: 0, db: 0 };
  for (let i = 0; i < x.length; i++) {
    const [value, slope] = losses[loss](score ? score(w, b, x[i]) : w * x[i] + b, y[i], huberDelta);
    sums.loss += value / count;
    sums.dw += (slope * x[i]) / count;
    sums.db += slope / count;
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

/** The lowest point that Nelder and Mead's search reaches from any of some starts. */
export function simplexSearch(loss, starts) {
  const corner = (w, b) => ({ w, b, loss: loss({ w, b }) < Infinity ? loss({ w, b }) : Infinity });
  const byLoss = (one, other) => (one.loss < other.loss ? -1 : +(one.loss > other.loss));
  const ends = starts.flatMap(({ w, b }) =>
    [1e-2, 1e-6].map((size) => {
      let corners = [corner(w, b), corner(w * (1 + size), b), corner(w, b * (1 + size))];
      for (let step = 0; step < 250; step++) {
        const [low, middle, high] = corners.sort(byLoss);
        const past = (by) =>
          corner(
            ...['w', 'b'].map(
              (name) => ((low[name] + middle[name]) / 2) * (1 + by) - by * high[name],
            ),
          );
        const [mirrored, doubled, inside] = [past(1), past(2), past(-0.5)];
        if (mirrored.loss < middle.loss)
          corners[2] = doubled.loss < mirrored.loss ? doubled : mirrored;
        else if (inside.loss < high.loss) corners[2] = inside;
        else corners = corners.map((other) => corner((other.w + low.w) / 2, (other.b + low.b) / 2));
      }
      return corners.sort(byLoss)[0];
    }),
  );
  return ends.sort(byLoss)[0];
}

/**
 * The loss and gradient of a linear model on any features, with its penalty, in scaled units.
 * `values` are the scaled parameters, the intercept last.
 */
export function linearModel({
  x,
  y,
  model,
  degree,
  scaling = 'none',
  penalty,
  lambda = 1,
  huberDelta = 1,
  ...rest
}) {
  const loss = rest.loss ?? (model === 'logistic' ? 'log' : 'mse');
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const raw =
    model === 'polynomial'
      ? Array.from({ length: degree }, (_, j) => x.map((at) => at ** (j + 1)))
      : x;
  const columns = raw.map((column) => {
    const centre = scaling === 'none' ? 0 : mean(column);
    const spread =
      scaling === 'standardize' ? Math.sqrt(mean(column.map((at) => (at - centre) ** 2))) : 1;
    return column.map((at) => (at - centre) / spread);
  });
  columns.push(y.map(() => 1));
  return (values) => {
    const result = { loss: 0, gradient: values.map(() => 0) };
    const count = loss === 'rss' ? 1 : y.length;
    y.forEach((target, i) => {
      const score = values.reduce((sum, value, j) => sum + value * columns[j][i], 0);
      const [value, slope] = losses[loss](score, target, huberDelta);
      result.loss += value / count;
      columns.forEach((column, j) => (result.gradient[j] += (slope * column[i]) / count));
    });
    for (const [j, value] of penalty ? values.slice(0, -1).entries() : []) {
      result.loss += lambda * (penalty === 'l2' ? value * value : Math.abs(value));
      result.gradient[j] += lambda * (penalty === 'l2' ? 2 * value : Math.sign(value));
    }
    return result;
  };
}
