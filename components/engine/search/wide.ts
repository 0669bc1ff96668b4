// A formula's loss can have many minima, or none, so its best is the lowest that many starts lead to.
import type { Minimum, NoMinimum } from '../best/record.js';
import { landscapes } from '../names.js';
import type { Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import { cellAt, planeOver } from '../sweep/lattice.js';
import { sweep } from '../sweep/sweep.js';
import type { Job, Range } from '../types.js';
import { LevenbergMarquardt, type Candidate } from './levenberg-marquardt.js';
import { Linearizer } from './linearizer.js';
import { isLower, LocalSearch, type Bottom } from './local.js';
import { startsFor } from './starts.js';
import { isApart, plainestTwin } from './twins.js';

/** Starts are ranked on a sample of this many points. */
const samplePoints = 256;
/** Each round keeps at least this many starts, and this share of them, and takes this many steps from each. */
const rounds = [
  { least: 24, share: 0.02, iterations: 6 },
  { least: 6, share: 0.2, iterations: 40 },
];
/** A landscape is searched from the lowest cells of grids of this side, and of these half-widths. */
const gridSide = 41;
const gridReaches = [5, 50, 0.5, 500, 1e6];

/** The lowest, in their first order. Of those that tie, as mirror images do, only the first counts. */
function lowest(candidates: Candidate[], count: number): Candidate[] {
  const ranked = candidates
    .map((candidate, order) => ({ candidate, order }))
    .filter(({ candidate }) => candidate.loss < Infinity)
    .sort((one, other) => one.candidate.loss - other.candidate.loss);
  const kept: typeof ranked = [];
  for (const next of ranked) {
    const last = kept.at(-1);
    const isTie =
      last &&
      !isLower({ ...last.candidate, loss: last.candidate.loss * (1 + 1e-9) }, next.candidate);
    if (isTie && next.order < last.order) kept[kept.length - 1] = next;
    else if (!isTie && kept.push(next) > count) break;
  }
  return kept
    .slice(0, count)
    .sort((one, other) => one.order - other.order)
    .map(({ candidate }) => candidate);
}

/** Many starts, cut down in rounds to the few that are worth a full search. */
function* modelStarts(job: JobScope): Job<Vector[]> {
  const { free, definition } = job.objective;
  const points = new Linearizer(job, { most: samplePoints });
  const whole = new LevenbergMarquardt(points, free);
  const linearPart = new LevenbergMarquardt(points, whole.linear);
  const base = definition.held.map((value) => value ?? 0);
  let field: Candidate[] = [];
  for (const start of startsFor(points, base, whole.columns.slice(whole.linear.length)))
    field.push(yield* linearPart.rank(start));
  for (const { least, share, iterations } of rounds) {
    const next: Candidate[] = [];
    for (const { values } of lowest(field, Math.max(least, Math.floor(share * field.length))))
      next.push(yield* whole.minimize(values, iterations));
    field = next;
  }
  // On many points each search is costly, and one that is far behind will not catch up.
  const least = Math.min(...field.map(({ loss }) => loss));
  const isSample = points.count < job.objective.points.count;
  return lowest(field, 3)
    .filter(({ loss }) => !isSample || loss <= 1.5 * least)
    .map(({ values }) => values);
}

/** The cells of a coarse grid over two parameters that no neighbour is below, lowest first. */
function* gridMinima(job: JobScope, region: Range[]): Job<Vector[]> {
  const { held } = job.objective.definition;
  const ranges = region.map((range, place): Range =>
    held[place] === undefined ? range : [held[place], held[place]],
  );
  const [width, height] = held.map((value) => (value === undefined ? gridSide : 1));
  const plane = planeOver([0, 0], [0, 1], ranges, width, height);
  const cells = yield* sweep(job, plane);
  const found: { values: Vector; loss: number }[] = [];
  cells.forEach((loss, cell) => {
    const column = cell % width,
      row = (cell - column) / width;
    for (let near = 0; near < 9; near++) {
      const across = column + (near % 3) - 1,
        other = (row + Math.floor(near / 3) - 1) * width + across;
      // Of equal neighbours only the first counts.
      const isBelow = cells[other] < loss || (cells[other] === loss && other < cell);
      if (across >= 0 && across < width && isBelow) return;
    }
    if (loss < Infinity) found.push({ values: cellAt(plane, column, row), loss });
  });
  return found.sort((one, other) => one.loss - other.loss).map(({ values }) => values);
}

function* landscapeStarts(job: JobScope): Job<Vector[]> {
  const starts: Vector[] = [];
  for (const reach of gridReaches) {
    const found = yield* gridMinima(job, [
      [-reach, reach],
      [-reach, reach],
    ]);
    starts.push(...found.slice(0, starts.length ? 2 : 12)); // The first region is the likeliest.
  }
  return starts;
}

const hasMinimum = ({ shape }: Bottom): boolean => shape === 'minimum' || shape === 'flat';

function resultOf(job: JobScope, bottom: Bottom): Minimum | NoMinimum {
  const { values, loss, noise, shape } = bottom;
  if (!hasMinimum(bottom))
    return { values, loss, failure: shape === 'edge' ? 'out-of-range' : 'falls' };
  const { formula, definition, free } = job.objective;
  const { landscape } = definition;
  const isConvex = landscape
    ? landscapes.includes(landscape) || (!formula!.hasCorners && formula!.isQuadratic())
    : formula!.linearAmong(free).length === free.length;
  // Nothing is lower than a perfect fit.
  return {
    values,
    loss,
    unique: shape === 'minimum',
    certain: isConvex || (!landscape && loss <= noise),
  };
}

/** What the way down from a start leads to. Of mirror images, it is the one that is most like the start. */
export function* searchFrom(job: JobScope, start: Vector): Job<Minimum | NoMinimum> {
  const search = new LocalSearch(job);
  const found = yield* search.from(start, true);
  const hasFlipped =
    hasMinimum(found) && found.values.some((value, place) => value * start[place] < 0);
  if (!hasFlipped) return resultOf(job, found);
  return resultOf(job, { ...(yield* plainestTwin(job, search, found, start)), shape: found.shape });
}

/** As `searchFrom`, from starts all over. */
export function* searchWidely(job: JobScope): Job<Minimum | NoMinimum> {
  const { definition, scales } = job.objective;
  const search = new LocalSearch(job);
  const found: Bottom[] = [];
  for (const start of yield* (definition.landscape ? landscapeStarts : modelStarts)(job))
    found.push(yield* search.from(start));
  const ties = found.filter((one) => !found.some((other) => isLower(other, one)));
  const first = ties.find(hasMinimum);
  if (!first)
    return resultOf(job, ties[0] ?? { values: scales, loss: Infinity, noise: 0, shape: 'slope' });
  const best = yield* plainestTwin(job, search, first);
  const hasTwin = ties.some(
    (other) => hasMinimum(other) && isApart(other.values, first.values, scales),
  );
  return resultOf(job, hasTwin ? { ...best, shape: 'flat' } : best);
}

/** The distinct minima that a coarse grid over two parameters leads to, lowest first. */
export function* searchRegion(job: JobScope, region: Range[]): Job<Minimum[]> {
  const search = new LocalSearch(job);
  const found: Bottom[] = [];
  // More would crowd any map.
  for (const start of (yield* gridMinima(job, region)).slice(0, 64)) {
    const next = yield* search.from(start);
    const isSame = (other: Bottom) =>
      next.shape === 'flat' && other.shape === 'flat'
        ? !isLower(next, other) && !isLower(other, next)
        : !isApart(next.values, other.values, job.objective.scales);
    if (hasMinimum(next) && !found.some(isSame)) found.push(next);
  }
  return found
    .sort((one, other) => one.loss - other.loss)
    .map((bottom) => resultOf(job, bottom) as Minimum);
}
