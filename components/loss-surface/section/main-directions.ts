import { range } from 'd3-array';
import { dot, svd } from '../../engine/algebra/svd.js';
import type { Run } from '../../engine/types.js';
import { lineAt } from '../../scene/parameters.js';
import type { Ready } from '../../scene/snapshot.js';
import { perAxis, type Basis } from './section.js';

/** An even sample of so many steps gives the directions to within a degree or so. */
const mostSteps = 1000;
/** A run that diverges is followed until its loss has grown so many times, which shows its zigzag. */
const mostGrowth = 1e4;

function stepsOf({ loss, outcome }: Run): number[] {
  const isLost = (value: number, step: number) =>
    !Number.isFinite(value) ||
    (outcome === 'diverged' && step > 2 && Math.abs(value) > mostGrowth * Math.abs(loss[0]));
  const lost = loss.findIndex(isLost);
  const last = Math.max((lost < 0 ? loss.length : lost) - 1, 0);
  // An odd stride takes both sides of a zigzag.
  return [...range(0, last, Math.ceil(last / mostSteps) | 1), last];
}

/** The plane of a run's first two principal components, through its end or, if it diverges, its start. */
export function mainDirections({ problem, names, held }: Ready, run: Run): Basis {
  const free = names.filter((name) => !held.includes(name));
  const points = stepsOf(run).map((step) => problem.toScaled(lineAt(run, step)));
  const origin = points.at(run.outcome === 'diverged' ? 0 : -1)!;
  const moves = free.map((name) => points.map((point) => point[name] - origin[name]));
  // In units of the longest move, so that no square overflows or vanishes.
  const size = Math.max(...moves.map((column) => Math.max(...column.map(Math.abs)))) || 1;
  const columns = moves.map((column) => {
    const mean = column.reduce((sum, move) => sum + move) / column.length;
    return column.map((move) => (move - mean) / size);
  });
  const components = svd(columns.map((one) => columns.map((other) => dot(one, other))));
  const total = components.reduce((sum, { value }) => sum + value, 0);
  const start = columns.map((column) => column[0]);
  return {
    origin: names.map((name) => origin[name]),
    directions: perAxis((axis) => {
      const { direction } = components[axis];
      // The run sets off from the lower left.
      const sign = dot(direction, start) > 0 ? -1 : 1;
      return names.map((name) => sign * (direction[free.indexOf(name)] ?? 0));
    }),
    shares: perAxis((axis) => components[axis].value / total || 0),
    axes: [],
    profiled: [],
    isWhole: free.length <= 2,
  };
}
