// The opponents: for each loss, the loops that a careful programmer would write by hand. Each is a
// function of its own over typed arrays, so that the compiler has nothing to guess.
import type { Grid } from '../../components/engine/index.js';

type Loop<Result> = (x: Float64Array, y: Float64Array, w: number, b: number) => Result;

export interface Loops {
  /** The sum of the points' losses. */
  loss: Loop<number>;
  /** That sum and its two derivatives, from one pass. */
  measure: Loop<[loss: number, dw: number, db: number]>;
}

export const squared: Loops = {
  loss(x, y, w, b) {
    let loss = 0;
    for (let i = 0; i < x.length; i++) {
      const error = w * x[i] + b - y[i];
      loss += error * error;
    }
    return loss;
  },
  measure(x, y, w, b) {
    let loss = 0,
      dw = 0,
      db = 0;
    for (let i = 0; i < x.length; i++) {
      const error = w * x[i] + b - y[i];
      loss += error * error;
      dw += error * x[i];
      db += error;
    }
    return [loss, 2 * dw, 2 * db];
  },
};

export const absolute: Loops = {
  loss(x, y, w, b) {
    let loss = 0;
    for (let i = 0; i < x.length; i++) loss += Math.abs(w * x[i] + b - y[i]);
    return loss;
  },
  measure(x, y, w, b) {
    let loss = 0,
      dw = 0,
      db = 0;
    for (let i = 0; i < x.length; i++) {
      const error = w * x[i] + b - y[i];
      // Unlike Math.sign, this has no branch to mispredict.
      const slope = +(error > 0) - +(error < 0);
      loss += Math.abs(error);
      dw += slope * x[i];
      db += slope;
    }
    return [loss, dw, db];
  },
};

/** With δ = 1. The errors are clamped by arithmetic, as a branch would often be mispredicted. */
export const huber: Loops = {
  loss(x, y, w, b) {
    let loss = 0;
    for (let i = 0; i < x.length; i++) {
      const size = Math.abs(w * x[i] + b - y[i]);
      const held = size - 0.5 * (size - 1 + Math.abs(size - 1));
      loss += held * (size - 0.5 * held);
    }
    return loss;
  },
  measure(x, y, w, b) {
    let loss = 0,
      dw = 0,
      db = 0;
    for (let i = 0; i < x.length; i++) {
      const error = w * x[i] + b - y[i];
      const side = +(error > 1) - +(error < -1);
      const slope = (1 - side * side) * error + side;
      loss += slope * (error - 0.5 * slope);
      dw += slope * x[i];
      db += slope;
    }
    return [loss, dw, db];
  },
};

export const crossEntropy: Loops = {
  loss(x, y, w, b) {
    let loss = 0;
    for (let i = 0; i < x.length; i++) {
      const z = w * x[i] + b;
      loss += (z > 0 ? z : 0) - y[i] * z + Math.log1p(Math.exp(-Math.abs(z)));
    }
    return loss;
  },
  measure(x, y, w, b) {
    let loss = 0,
      dw = 0,
      db = 0;
    for (let i = 0; i < x.length; i++) {
      const z = w * x[i] + b;
      const t = Math.exp(-Math.abs(z));
      const slope = (z < 0 ? t : 1) / (1 + t) - y[i];
      loss += (z > 0 ? z : 0) - y[i] * z + Math.log1p(t);
      dw += slope * x[i];
      db += slope;
    }
    return [loss, dw, db];
  },
};

/** The engine's own way with cross-entropy: one logarithm, of a product, for 1,000 points. */
export const crossEntropyByProduct: Loops['measure'] = (x, y, w, b) => {
  let loss = 0,
    dw = 0,
    db = 0;
  for (let i = 0; i < x.length;) {
    let product = 1;
    for (const end = Math.min(i + 1000, x.length); i < end; i++) {
      const z = w * x[i] + b;
      const t = Math.exp(-Math.abs(z));
      const slope = (z < 0 ? t : 1) / (1 + t) - y[i];
      product *= 1 + t;
      loss += (z > 0 ? z : 0) - y[i] * z;
      dw += slope * x[i];
      db += slope;
    }
    loss += Math.log(product);
  }
  return [loss, dw, db];
};

/** Squared error of the model w·(1 − e^(−bx)). */
export const saturating: Loops = {
  loss(x, y, w, b) {
    let loss = 0;
    for (let i = 0; i < x.length; i++) {
      const error = w * (1 - Math.exp(-b * x[i])) - y[i];
      loss += error * error;
    }
    return loss;
  },
  measure(x, y, w, b) {
    let loss = 0,
      dw = 0,
      db = 0;
    for (let i = 0; i < x.length; i++) {
      const left = Math.exp(-b * x[i]);
      const error = w * (1 - left) - y[i];
      loss += error * error;
      dw += error * (1 - left);
      db += error * x[i] * left;
    }
    return [loss, 2 * dw, 2 * w * db];
  },
};

/** A landscape has no points, so its whole sweep is one loop. */
export function himmelblau({ w: ws, b: bs, width, height }: Grid): Float64Array {
  const cells = new Float64Array(width * height);
  const across = (ws[1] - ws[0]) / (width - 1);
  const up = (bs[1] - bs[0]) / (height - 1);
  for (let row = 0; row < height; row++) {
    const b = bs[0] + row * up;
    for (let column = 0; column < width; column++) {
      const w = ws[0] + column * across;
      const one = w * w + b - 11;
      const other = w + b * b - 7;
      cells[row * width + column] = one * one + other * other;
    }
  }
  return cells;
}
