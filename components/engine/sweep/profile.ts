import type { Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import { Stepper } from '../objective/stepper.js';
import { searches } from '../search/load.js';
import type { Job } from '../types.js';
import { cellAt, type Plane } from './lattice.js';
import { sweep } from './sweep.js';

/** A search in scaled units that moves only some parameters. */
function searchOver(job: JobScope, places: number[]) {
  const { LevenbergMarquardt, Linearizer } = searches();
  return new LevenbergMarquardt(new Linearizer(job, { units: job.objective.frame }), places);
}

/** From a scaled point, the way down in some of the parameters. */
export function* bestOver(
  job: JobScope,
  start: Vector,
  places: number[],
): Job<{ values: Vector; loss: number }> {
  const { objective } = job;
  const free = places.filter((place) => objective.free.includes(place));
  if (objective.formula && (objective.points.count || objective.definition.landscape))
    return yield* new (searches().LocalSearch)(job).lower(start, free);
  if (free.length && objective.points.count) return yield* searchOver(job, free).minimize(start);
  return yield* new Stepper(objective, job).measure(job, start);
}

/** The loss over a plane, with the other parameters as they are or, for a profile, at their best in each cell. */
export function* sweepPlane(job: JobScope, plane: Plane, into?: Float64Array): Job<Float64Array> {
  const { objective } = job;
  const { cells, lines, moving } = plane;
  const others = plane.isProfile ? objective.free.filter((place) => !moving.includes(place)) : [];
  if (!others.length || !objective.points.count) return yield* sweep(job, plane, into);
  if (objective.constantTime && objective.definition.penalty !== 1)
    return yield* sweep(job, plane, into, others);

  const search = searchOver(job, others);
  const result = into ?? new Float64Array(cells * lines);
  job.expected = result.length * 20 * (objective.passCost + 5000);
  let last = plane.origin;
  for (let line = 0; line < lines; line++) {
    for (let step = 0; step < cells; step++) {
      // Back and forth, so that each search starts from its neighbour's answer.
      const cell = line % 2 ? cells - 1 - step : step;
      const start = cellAt(plane, cell, line).map((value, place) =>
        others.includes(place) ? last[place] : value,
      );
      const { values, loss } = yield* search.minimize(start);
      result[line * cells + cell] = loss < Infinity ? loss : NaN;
      if (loss < Infinity) last = values;
    }
  }
  return result;
}
