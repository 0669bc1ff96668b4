// Sweeps and descents in TensorFlow.js, on its SIMD WebAssembly backend. It computes in single
// precision, which is twice the lanes that the engine has.
import { setThreadsCount, setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';

export async function loadTensorFlow() {
  tf.enableProdMode();
  // One thread, as for every other contender: threads need headers that a blog or LMS does not send.
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  setThreadsCount(1);
  setWasmPaths('/node_modules/@tensorflow/tfjs-backend-wasm/dist/');
  if (!(await tf.setBackend('wasm'))) throw new Error('TensorFlow.js could not load its backend.');
}

const { abs, add, clipByValue, exp, log, mul, sigmoid, softplus, squaredDifference, sub } = tf;

/** Each takes x, y and the b of every row, and gives the loss of each row and point for one w. */
const columns = {
  mae: (x, y, b) => (w) => abs(add(sub(mul(x, w), y), b)),
  huber: (x, y, b) => (w) => {
    const error = add(sub(mul(x, w), y), b);
    const slope = clipByValue(error, -1, 1);
    return mul(slope, sub(error, mul(slope, 0.5)));
  },
  log(x, y, b) {
    // For labels of 0 and 1 the loss is softplus(±z).
    const sign = sub(1, mul(y, 2));
    const [signedX, signedB] = [mul(x, sign), mul(b, sign)];
    return (w) => softplus(add(mul(signedX, w), signedB));
  },
  formula(x, y, b) {
    const shape = sub(1, exp(mul(mul(b, -1), x)));
    return (w) => squaredDifference(mul(shape, w), y);
  },
  sigmoid: (x, y, b) => (w) => squaredDifference(sigmoid(add(mul(x, w), b)), y),
  logarithm: (x, y, b) => (w) => squaredDifference(log(add(mul(x, w), b)), y),
  corner: (x, y, b) => (w) => squaredDifference(abs(add(mul(x, w), b)), y),
  corners: (x, y, b) => (w) => squaredDifference(abs(sub(abs(add(mul(x, w), b)), 1)), y),
};

const row = (values) => tf.tensor2d(Float32Array.from(values), [1, values.length]);

/** A column at a time, which keeps its tensors in the cache. */
export function sweep(name, points, { w, b, width, height }) {
  const cells = new Float64Array(width * height);
  tf.tidy(() => {
    const rows = tf.reshape(tf.linspace(b[0], b[1], height), [height, 1]);
    const lossesAt = columns[name](row(points.x), row(points.y), rows);
    for (let column = 0; column < width; column++) {
      const at = w[0] + (column * (w[1] - w[0])) / (width - 1);
      const sums = tf.tidy(() => tf.sum(lossesAt(at), 1).dataSync());
      for (let i = 0; i < height; i++) cells[i * width + column] = sums[i] / points.x.length;
    }
  });
  return cells;
}

/** The loss and its slope at each score. Written out, this is faster than `tf.grad`. */
const slopes = {
  huber(score, y) {
    const error = sub(score, y);
    const slope = clipByValue(error, -1, 1);
    return [mul(slope, sub(error, mul(slope, 0.5))), slope];
  },
  log: (score, y) => [sub(softplus(score), mul(y, score)), sub(sigmoid(score), y)],
};

export function descend(name, points, { w, b, rate, steps }) {
  const [ws, bs, losses] = [0, 1, 2].map(() => new Float64Array(steps + 1));
  tf.tidy(() => {
    const [x, y] = [row(points.x), row(points.y)];
    const mean = (values) => tf.sum(values).dataSync()[0] / points.x.length;
    for (let step = 0; step <= steps; step++) {
      tf.tidy(() => {
        const [loss, slope] = slopes[name](add(mul(x, w), b), y);
        [ws[step], bs[step], losses[step]] = [w, b, mean(loss)];
        w -= rate * mean(mul(slope, x));
        b -= rate * mean(slope);
      });
    }
  });
  return { w: ws, b: bs, loss: losses };
}

/** The loss at each step of batch descent from zeros, on several columns. */
export function descendLogistic(columns, labels, { rate, steps }) {
  const losses = new Float64Array(steps + 1);
  tf.tidy(() => {
    const x = tf.concat([...columns, labels.map(() => 1)].map(row));
    const [across, y] = [tf.transpose(x), row(labels)];
    const weights = tf.variable(tf.zeros([1, columns.length + 1]));
    for (let step = 0; step <= steps; step++) {
      tf.tidy(() => {
        const [loss, slope] = slopes.log(tf.matMul(weights, x), y);
        losses[step] = tf.sum(loss).dataSync()[0] / labels.length;
        weights.assign(sub(weights, mul(tf.matMul(slope, across), rate / labels.length)));
      });
    }
    weights.dispose();
  });
  return losses;
}
