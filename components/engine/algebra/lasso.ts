import { dot } from './svd.js';
import { Triangle } from './triangle.js';

type Vector = readonly number[];

/**
 * The steps that minimize a triangle's sum of squares plus Σ weight·|value + step|, by the active-set
 * method: it solves for the values that are not 0, with their signs as they are, then lets one in or
 * out. Unlike coordinate descent it is exact, however alike the columns are.
 */
export function lassoSteps(triangle: Triangle, values: Vector, weights: Vector): number[] {
  // A trace of damping keeps it regular where columns repeat each other. Any more than their rounding
  // would hide a way down between columns that are only alike.
  const traces = values.map((_, column) => 1e-14 * triangle.length(column) || 1e-150);
  const rows = triangle.drawnTo(traces).rows;
  const steps = values.map(() => 0);
  const signs = values.map(Math.sign);
  const places = [...values.keys()];
  // Each weight enters and leaves a few times at most; the bound stops a cycle of rounding.
  for (let round = 0; round < 20 + 10 * values.length; round++) {
    const active = places.filter((j) => signs[j] || !weights[j]);
    const misses = () => rows.map((row) => row.at(-1)! - dot(steps, row));
    const left = misses();
    const part = Triangle.of(rows.map((row, i) => [...active.map((j) => row[j]), left[i]]));
    const moves = part.solve(active.map((j) => weights[j] * signs[j]));
    // It goes as far as the first value that would change its sign.
    const reaches = active.map((j, i) =>
      weights[j] && moves[i] * signs[j] < 0 ? -(values[j] + steps[j]) / moves[i] : Infinity,
    );
    const share = Math.min(1, ...reaches);
    active.forEach((j, i) => (steps[j] += share * moves[i]));
    const leaving = active[reaches.indexOf(share)];
    if (leaving !== undefined) {
      [steps[leaving], signs[leaving]] = [-values[leaving], 0];
      continue;
    }
    const now = misses();
    const pulls = places.map((j) =>
      active.includes(j)
        ? 0
        : (2 *
            dot(
              now,
              rows.map((row) => row[j]),
            )) /
          weights[j],
    );
    const strongest = Math.max(...pulls.map(Math.abs));
    if (!(strongest > 1 + 1e-10)) break;
    const entering = pulls.findIndex((pull) => Math.abs(pull) === strongest);
    signs[entering] = Math.sign(pulls[entering]);
  }
  return steps;
}
