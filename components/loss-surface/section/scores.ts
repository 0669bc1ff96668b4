// What a linear model makes of single points as its line moves over a section.
import { range } from 'd3-array';
import { dot } from '../../engine/algebra/svd.js';
import type { ParameterSet } from '../../engine/types.js';
import type { Ready } from '../../scene/snapshot.js';
import { perAxis, type Pair, type Section } from './section.js';

/** An even sample of at most so many of the training points. */
export function somePoints({ training }: Ready, most: number): number[] {
  const { length } = training.y;
  const count = Math.min(length, most);
  return range(count).map((index) => Math.floor((index * length) / count));
}

/** Its output at a training point or, if it is logistic, its score. */
export function scoreOf(
  { names, training, model }: Ready,
  line: ParameterSet,
  point: number,
): number {
  const { features } = training;
  const term = (place: number) =>
    model.powers ? features[0][point] ** (place + 1) : features[place][point];
  return names.reduce((sum, name, place) => sum + line[name] * (name === 'b' ? 1 : term(place)), 0);
}

/** Enough points to tell the size of a feature, or that two are in proportion. */
const mostPoints = 500;

/** How much the scores of some points change for one unit along each axis. */
export function scoreSlopes(snapshot: Ready, section: Section): Pair<number[]> {
  const points = somePoints(snapshot, mostPoints);
  return perAxis((axis) => {
    const move = snapshot.problem.fromScaled(section.named(section.basis.directions[axis]));
    return points.map((point) => scoreOf(snapshot, move, point));
  });
}

/** Two features whose squared cosine is this close to 1 are in proportion, but for rounding. */
const inProportion = 1e-12;

/** The way over a section along which no score changes, if there is just one. */
export function levelDirection(snapshot: Ready, section: Section): Pair<number> | undefined {
  const [across, up] = scoreSlopes(snapshot, section);
  const [xx, xy, yy] = [dot(across, across), dot(across, up), dot(up, up)];
  if (xx + yy && xy * xy >= (1 - inProportion) * xx * yy)
    return xx > yy ? [-xy / xx, 1] : [1, -xy / yy];
}
