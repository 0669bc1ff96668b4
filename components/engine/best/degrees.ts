// A polynomial's lower degrees are the leading columns of its R factor, so one factor fits them all.
import { dot } from '../algebra/svd.js';
import { Triangle } from '../algebra/triangle.js';
import { fuzzOf } from '../objective/design.js';
import { byName } from '../objective/frame.js';
import type { Objective } from '../objective/objective.js';
import type { ParameterSet } from '../types.js';

/** A power must have this share of its length to itself, which leaves its weight about nine digits. */
const clearance = 1e-7;

/**
 * The best fit and its loss without the penalty, for each degree from 0. The list stops where the
 * powers grow too alike, and is empty unless it is least squares or ridge with nothing held.
 */
export function fitsByDegree(objective: Objective): { parameters: ParameterSet; loss: number }[] {
  const { definition, design, frame, free, factor, points } = objective;
  const { names, penalty, lambdas, features } = definition;
  const isNested = objective.squared && features === 1 && penalty !== 1;
  if (!isNested || !points.count || free.length < names.length) return [];
  const { means, triangle } = design;
  const pulls = frame.spreads.map((spread, j) => spread * Math.sqrt(lambdas[j] / factor));
  const { rows } = Triangle.of(triangle).drawnTo(pulls);
  const fuzz = fuzzOf(design, free);
  const isClear = (j: number) =>
    Math.abs(rows[j][j]) >
    Math.max(clearance, 1e6 * fuzz[j]) * Math.hypot(...rows.map((row) => row[j]));
  const fits = [];
  for (let degree = 0; degree < names.length && (!degree || isClear(degree - 1)); degree++) {
    const weights = means.map(() => 0);
    for (let j = degree; j--;) weights[j] = (rows[j].at(-1)! - dot(weights, rows[j])) / rows[j][j];
    // A weight whose whole effect is rounding is 0, as the fit of that degree alone has it.
    weights.forEach((weight, j) => {
      if (Math.abs(weight) < 1e-13 * objective.shrunkScale(j)) weights[j] = 0;
    });
    const errors = triangle.map((row) => dot(weights, row) - row.at(-1)!);
    const values = [...weights, points.meanY - dot(weights, means)];
    const loss = objective.tidyLoss(factor * dot(errors, errors), values);
    fits.push({ parameters: byName(names, values), loss });
  }
  return fits;
}
