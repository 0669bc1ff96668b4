// A formula often draws one curve from several settings: mirror images, whole turns of a phase, and
// like terms in another order.
import { X } from '../formula/graph.js';
import type { Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import type { Job } from '../types.js';
import type { Candidate } from './levenberg-marquardt.js';
import { isLower, withValue, type Bottom, type LocalSearch } from './local.js';

export const isApart = (one: Vector, other: Vector, scales: Vector): boolean =>
  one.some((value, place) => {
    const size = Math.min(Math.abs(value) + scales[place], 1e3 * scales[place]);
    // Two searches for one minimum agree to about eight digits.
    return Math.abs(value - other[place]) > 1e-5 * size;
  });

/** The changes of sign and of phase that might leave the curve as it is, with the linear parameters refitted. */
function imagesOf(search: LocalSearch, values: Vector, bending: number[]): Vector[] {
  const { points } = search;
  const { periodic, offsets } = points!.job.objective.formula!;
  const flipped = (places: number[]) =>
    values.map((value, place) => (places.includes(place) ? -value : value));
  const images: Vector[] = [
    flipped(bending),
    ...(bending.length > 1 ? bending.map((place) => flipped([place])) : []),
  ];
  for (const image of [values, ...images]) {
    for (const place of bending.filter(
      (place) => periodic.has(place) && (offsets.has(place) || !periodic.get(place)!.uses.has(X)),
    )) {
      const [value, step] = [image[place], points!.job.objective.scales[place]];
      const [here, there] = [value, value + step].map((at) =>
        points!.termAt(periodic.get(place)!, withValue(image, place, at), 0),
      );
      const halfTurn = Math.abs((Math.PI * step) / (there - here));
      const least = value - halfTurn * Math.floor(value / halfTurn + 1e-9);
      images.push(...[0, 1, 2].map((turns) => withValue(image, place, least + turns * halfTurn)));
    }
  }
  return images;
}

/** With more than this many, there are too many pairs to try. */
const mostExchanged = 4;

/** Each two of some parameters exchanged, as the rates of a sum of exponentials may be. */
const exchangesOf = (values: Vector, places: number[]): Vector[] =>
  places.flatMap((one, index) =>
    places
      .slice(0, index)
      .map((other) => withValue(withValue(values, one, values[other]), other, values[one])),
  );

/**
 * Of the settings that are as good as `found`, the one nearest in sign and size to `like`; by
 * default, with positive values and the least phase. If there are others, its shape is flat.
 */
export function* plainestTwin(
  job: JobScope,
  search: LocalSearch,
  found: Bottom,
  like?: Vector,
): Job<Bottom> {
  const { free, formula, scales } = job.objective;
  const linear = formula!.linearAmong(free);
  const bending = free.filter((place) => !linear.includes(place));
  if (!search.points || !bending.length) return found;
  const twins: Candidate[] = [found];
  const exchanges =
    like && bending.length <= mostExchanged ? exchangesOf(found.values, bending) : [];
  for (const image of [...imagesOf(search, found.values, bending), ...exchanges]) {
    if (!isApart(image, found.values, scales)) continue;
    // A rough look rules out most of them.
    const rough = yield* search.lower(image, linear, linear.length && 2);
    const twin =
      rough.loss <= 3 * found.loss + found.noise
        ? yield* search.lower(rough.values, linear)
        : rough;
    if (!isLower(found, { ...twin, loss: twin.loss * (1 - 1e-9) })) twins.push(twin);
  }
  const oddness = ({ values }: Candidate) =>
    values.reduce((sum, value, place) => {
      const [usual, weight] = [like?.[place] ?? 0, linear.includes(place) ? 1 : 2];
      const away = Math.abs(value - usual) / scales[place];
      return (
        sum +
        weight * +(value * (usual || 1) < 0) +
        (linear.includes(place) ? 0 : (0.1 * away) / (1 + away))
      );
    }, 0);
  const plainest = twins.reduce((chosen, twin) =>
    oddness(twin) < oddness(chosen) - 1e-9 ? twin : chosen,
  );
  return { ...plainest, shape: twins.length > 1 ? 'flat' : found.shape };
}
