// A formula's loss can have many minima, or none, so its best is the lowest that many starts lead to.
import { isQuadratic, linearAmong } from '../formula/structure.js';
import { landscapes } from '../names.js';
import type { JobScope } from '../objective/job.js';
import { stepOf, sweep } from '../objective/sweep.js';
import type { Best, Job, Line, Region } from '../types.js';
import { LevenbergMarquardt, type Candidate } from './levenberg-marquardt.js';
import { Linearizer, type Vector } from './linearizer.js';
import { isLower, LocalSearch, type Bottom } from './local.js';
import { startsFor } from './starts.js';

/** Starts are ranked on a sample of this many points. */
const samplePoints = 256;
/** Each round keeps this many starts, and takes this many steps from each. */
const rounds = [
  { kept: 24, iterations: 6 },
  { kept: 6, iterations: 40 },
];
/** A landscape is searched from the lowest cells of grids of this side, and of these half-widths. */
const gridSide = 41;
const gridReaches = [5, 50, 0.5, 500];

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
  const { free, held } = job.objective;
  const points = new Linearizer(job, samplePoints);
  const whole = new LevenbergMarquardt(points, free);
  const linearPart = new LevenbergMarquardt(points, whole.linear);
  let field: Candidate[] = [];
  for (const start of startsFor(points, held, whole.columns.slice(whole.linear.length)))
    field.push(yield* linearPart.rank(start));
  for (const { kept, iterations } of rounds) {
    const next: Candidate[] = [];
    for (const { values } of lowest(field, kept))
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

/** The cells of a coarse grid that no neighbour is below, lowest first. */
function* gridMinima(job: JobScope, region: Region): Job<Vector[]> {
  const { fix } = job.objective.definition;
  const w = fix.w === undefined ? region.w : ([fix.w, fix.w] as const);
  const b = fix.b === undefined ? region.b : ([fix.b, fix.b] as const);
  const width = 'w' in fix ? 1 : gridSide,
    height = 'b' in fix ? 1 : gridSide;
  const cells = yield* sweep(job, { w, b, width, height });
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
    const values = [w[0] + column * stepOf(...w, width), b[0] + row * stepOf(...b, height)];
    if (loss < Infinity) found.push({ values, loss });
  });
  return found.sort((one, other) => one.loss - other.loss).map(({ values }) => values);
}

function* landscapeStarts(job: JobScope): Job<Vector[]> {
  const starts: Vector[] = [];
  for (const reach of gridReaches) {
    const found = yield* gridMinima(job, { w: [-reach, reach], b: [-reach, reach] });
    starts.push(...found.slice(0, starts.length ? 2 : 12));
  }
  return starts;
}

const isApart = (one: Vector, other: Vector, scales: Vector): boolean =>
  one.some(
    (value, place) =>
      Math.abs(value - other[place]) >
      1e-5 * Math.min(Math.abs(value) + scales[place], 1e3 * scales[place]),
  );

function asBest(job: JobScope, { values: [w, b], loss, noise, shape }: Bottom): Best {
  const { formula, definition, free } = job.objective;
  const { landscape } = definition;
  const isConvex = landscape
    ? landscapes.includes(landscape) || (!formula!.hasCorners && isQuadratic(formula!.value))
    : linearAmong(formula!.value, free).length === free.length;
  // Nothing is lower than a perfect fit.
  return {
    w,
    b,
    loss,
    unique: shape === 'minimum',
    certain: isConvex || (!landscape && loss <= noise),
  };
}

/** What the way down from a start leads to: a minimum, or the loss that it fell to without one. */
export function* searchFrom(job: JobScope, { w, b }: Line): Job<Best | number> {
  const found = yield* new LocalSearch(job).from([w, b]);
  return found.shape === 'slope' ? found.loss : asBest(job, found);
}

/** As `searchFrom`, from starts all over. */
export function* searchWidely(job: JobScope): Job<Best | number> {
  const { definition, formula } = job.objective;
  const search = new LocalSearch(job);
  const found: Bottom[] = [];
  for (const start of yield* (definition.landscape ? landscapeStarts : modelStarts)(job))
    found.push(yield* search.from(start));
  const ties = found.filter((one) => !found.some((other) => isLower(other, one)));
  const best = ties.find(({ shape }) => shape !== 'slope');
  if (!best) return ties[0]?.loss ?? Infinity;

  // Mirror images and whole turns of a phase are as good, though no start need have led to them.
  const bending = definition.landscape
    ? []
    : search.free.filter((place) => !formula!.isLinearIn[place]);
  const linear = linearAmong(formula!.value, search.free);
  const change = (places: number[], by: (value: number, place: number) => number) =>
    best.values.map((value, place) => (places.includes(place) ? by(value, place) : value));
  const images = [
    ...[bending, ...bending.map((place) => [place])].map((places) =>
      change(places, (value) => -value),
    ),
    ...bending
      .filter((place) => formula!.periodic.has(place))
      .map((place) => change([place], (value) => value + 2 * Math.PI * search.scales[place])),
  ];
  const twins: Candidate[] = ties.filter(({ shape }) => shape !== 'slope');
  for (const image of bending.length ? images : []) twins.push(yield* search.lower(image, linear));
  const hasTwin = twins.some(
    (twin) => !isLower(best, twin) && isApart(twin.values, best.values, search.scales),
  );
  return asBest(job, hasTwin ? { ...best, shape: 'flat' } : best);
}

/** The distinct minima that a coarse grid over a region leads to, lowest first. */
export function* searchRegion(job: JobScope, region: Region): Job<Best[]> {
  const search = new LocalSearch(job);
  const found: Bottom[] = [];
  for (const start of (yield* gridMinima(job, region)).slice(0, 64)) {
    const next = yield* search.from(start);
    const isSame = (other: Bottom) =>
      next.shape === 'flat' && other.shape === 'flat'
        ? !isLower(next, other) && !isLower(other, next)
        : !isApart(next.values, other.values, search.scales);
    if (next.shape !== 'slope' && !found.some(isSame)) found.push(next);
  }
  return found.sort((one, other) => one.loss - other.loss).map((bottom) => asBest(job, bottom));
}
