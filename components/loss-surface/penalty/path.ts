import { range } from 'd3-array';
import type { Job, ParameterSet } from '../../engine/types.js';
import type { Ready } from '../../scene/snapshot.js';
import { perAxis, sharesIn, type Domain, type Section } from '../section/section.js';

/** Powers of ten on each side of the λ in use: past where any weight still changes. */
const firstDecades = range(-16, 17, 4);
/** A piece this short, as a share of the view, looks like part of a curve. */
const shortPiece = 0.02;
/** A jump that is still there between two λ this many decades apart is a true one. */
const leastDecades = 0.002;

/** The best fits as λ grows from 0, at `count` values at most, which are closest where the fit moves most in view. */
export function* penaltyPath(
  { engine, options, settings, best }: Ready,
  section: Section,
  domain: Domain,
  count: number,
): Job<ParameterSet[]> {
  const stops: { decade: number; line: ParameterSet; shares: readonly number[] }[] = [];
  let tried = 0;
  function* add(decade: number, from = best?.parameters): Job<boolean> {
    const lambda = (settings.lambda || 1) * 10 ** decade;
    const problem = yield* engine.jobs.problem({ ...options, lambda });
    try {
      // A formula's fit is followed from its neighbour's, so that the path stays in one valley.
      const fit = yield* problem.jobs.best(from);
      yield ++tried / count;
      if (!fit) return false;
      const line = fit.parameters;
      const spot = section.spotOf(line);
      stops.push({
        decade,
        line,
        shares: sharesIn(domain, spot),
      });
      stops.sort((one, other) => one.decade - other.decade);
      return true;
    } finally {
      problem.dispose();
    }
  }

  /** How much of the piece after a stop could be seen. */
  function lengthAfter(index: number): number {
    const [from, to] = [stops[index], stops[index + 1]];
    const ends = perAxis((axis) => [from.shares[axis], to.shares[axis]]);
    const isOut = ends.some((both) => Math.max(...both) < 0 || Math.min(...both) > 1);
    if (isOut || to.decade - from.decade < leastDecades) return 0;
    return Math.min(Math.hypot(...ends.map(([one, other]) => one - other)), 1);
  }

  for (const decade of firstDecades) yield* add(decade);
  while (tried < count) {
    const lengths = range(stops.length - 1).map(lengthAfter);
    const longest = Math.max(...lengths);
    if (!(longest > shortPiece)) break;
    const [from, to] = stops.slice(lengths.indexOf(longest));
    if (!(yield* add((from.decade + to.decade) / 2, from.line))) break;
  }
  return stops.map(({ line }) => line);
}
