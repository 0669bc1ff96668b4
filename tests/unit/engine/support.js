import { describe, expect } from 'vitest';
import { createEngine } from '../../../components/engine/index.js';

export const engines = await Promise.all(
  ['simd', 'wasm', 'js'].map((backend) => createEngine({ backend })),
);

/** Runs the same tests on each of the three builds. */
export function onEveryBackend(title, tests) {
  for (const engine of engines) describe(`${title} (${engine.backend})`, () => tests(engine));
}

/** Each number is within `tolerance` of the expected one, relative to that or to `scale`. */
export function expectNear(actual, expected, tolerance = 1e-11, scale = 1) {
  const [found, wanted] = [actual, expected].map((value) =>
    typeof value === 'number' ? [value] : [...value],
  );
  expect(found.length).toBe(wanted.length);
  const isNear = (value, i) =>
    Object.is(value, found[i]) ||
    Math.abs(found[i] - value) <= tolerance * Math.max(Math.abs(value), scale);
  const miss = wanted.findIndex((value, i) => !isNear(value, i));
  if (miss >= 0) expect.fail(`at ${miss}: expected ${wanted[miss]}, found ${found[miss]}`);
}

export function expectError(action, code, ...words) {
  let error;
  try {
    action();
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(Error);
  expect(error.code).toBe(code);
  expect(error.message).not.toMatch(/\{\w+\}/);
  for (const word of words) expect(error.message).toContain(word);
}

export function finish(job) {
  for (;;) {
    const { done, value } = job.next();
    if (done) return value;
  }
}

export const end = (run) => [run.w.at(-1), run.b.at(-1)];

export function random(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Points about y = 2x + 1, or pass/fail labels that turn at x = 5. */
export function cloud(count, { labels = false, seed = 1 } = {}) {
  const next = random(seed);
  const x = Float64Array.from({ length: count }, () => 10 * next());
  const y = x.map((value) =>
    labels ? +(next() < 1 / (1 + Math.exp(5 - value))) : 2 * value + 1 + 6 * (next() - next()),
  );
  return { x, y };
}

export const houses = { x: [1, 2, 3, 4], y: [1.5, 3.5, 3.5, 5.5] };
export const typo = { x: houses.x, y: [1.5, 3.5, 3.5, 9.5] };
export const sameSize = { x: [2, 2, 2], y: [3, 4, 5] };
export const outlier = {
  x: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
  y: [1.5, 3.1, 3.9, 5.6, 6.3, 7.9, 8.7, 10.3, 25, 12.6],
};
const sizes = Array.from({ length: 47 }, (_, i) => 850 + 3650 * ((i * 0.618) % 1) ** 2);
export const town = {
  x: sizes,
  y: sizes.map((size, i) => 70 + 0.135 * size + 60 * Math.sin(i * i)),
};
const hours = Array.from({ length: 21 }, (_, i) => 0.5 + i / 4);
export const exam = { x: hours, y: [...'000000100101011011111'].map(Number), model: 'logistic' };

/** Points from text such as "1,2 3,4". */
export function pointsIn(text) {
  const pairs = text.split(' ').map((pair) => pair.split(',').map(Number));
  return { x: pairs.map(([x]) => x), y: pairs.map(([, y]) => y) };
}
