import { demand, oneOf, range, side, someValues, vector } from '../checks.js';
import { demandCount, type Definition } from '../objective/definition.js';
import type { Vector } from '../objective/frame.js';
import type { AnyGrid, Grid, NamedGrid, Range, TiltedGrid } from '../types.js';

/** Lines of cells, in scaled units: from `origin`, in steps of `cell` along each and of `line` between them. */
export interface Lattice {
  origin: Vector;
  cell: Vector;
  line: Vector;
  cells: number;
  lines: number;
  /** Whether a line is a column of the result, not a row. */
  upright?: boolean;
}

/** The change from one of `count` even steps to the next. */
export const stepOf = (from: number, to: number, count: number): number =>
  count > 1 ? (to - from) / (count - 1) : 0;

/** The same cells, taken the other way. */
export const turned = ({ origin, cell, line, cells, lines, upright }: Lattice): Lattice => ({
  origin,
  cell: line,
  line: cell,
  cells: lines,
  lines: cells,
  upright: !upright,
});

/** The parameters in one cell of a lattice's result. */
export function cellAt(
  { origin, cell, line, upright }: Lattice,
  column: number,
  row: number,
): number[] {
  const [along, between] = upright ? [row, column] : [column, row];
  return origin.map((value, place) => value + between * line[place] + along * cell[place]);
}

/** A lattice over two parameters, whose places are its `axes`; or, with none, in any two directions. */
export interface Plane extends Lattice {
  axes: number[];
  /** The parameters that it moves. */
  moving: number[];
  /** Whether each cell is the least loss over the other parameters. */
  isProfile?: boolean;
}

export function planeOver(
  base: Vector,
  axes: [number, number],
  ranges: Range[],
  width: number,
  height: number,
): Plane {
  const steps = (axis: number, count: number) =>
    base.map((_, place) => (place === axes[axis] ? stepOf(...ranges[axis], count) : 0));
  const origin = base.map((value, place) => ranges[axes.indexOf(place)]?.[0] ?? value);
  return {
    axes,
    moving: axes,
    origin,
    cell: steps(0, width),
    line: steps(1, height),
    cells: width,
    lines: height,
  };
}

function tilted(grid: TiltedGrid, names: readonly string[]): Plane {
  const [origin, across, up] = [grid.origin, grid.across, grid.up].map((set) => vector(set, names));
  const [u, v] = [0, 1].map((axis) => range('ranges', grid.ranges?.[axis]));
  const [cells, lines] = [side('width', grid.width), side('height', grid.height)];
  const [first, second] = [across, up].map((parts) => [...parts.keys()].filter((j) => parts[j]));
  const moving = [...new Set([...first, ...second])];
  return {
    axes: first.length === 1 && second.length === 1 && moving.length === 2 ? moving : [],
    moving,
    origin: origin.map((value, place) => value + u[0] * across[place] + v[0] * up[place]),
    cell: across.map((part) => part * stepOf(...u, cells)),
    line: up.map((part) => part * stepOf(...v, lines)),
    cells,
    lines,
  };
}

/** `held` has the scaled value of each parameter that `at` need not give. */
export function readGrid(grid: AnyGrid, { names }: Definition, held: Vector): Plane {
  const { others = 'current' } = Object(grid) as NamedGrid;
  const isProfile = oneOf('others', others, ['current', 'best']) === 'best';
  if (Object(grid).origin) return { ...tilted(grid as TiltedGrid, names), isProfile };
  const { ranges, at = {} } = Object(grid).ranges
    ? (grid as NamedGrid)
    : ({ ranges: { w: (grid as Grid)?.w, b: (grid as Grid)?.b } } as Partial<NamedGrid>);
  const given = Object.entries(ranges!);
  demandCount('ranges', given.length, 2);
  const axes = given.map(([name]) => names.indexOf(oneOf('ranges', name, names))) as [
    number,
    number,
  ];
  const base = someValues(
    'at',
    demand(typeof at === 'object', 'option-not-fix', 'at', at),
    names,
  ).map((value, place) => value ?? held[place]);
  const plane = planeOver(
    base,
    axes,
    given.map(([name, ends]) => range(name, ends)),
    side('width', grid.width),
    side('height', grid.height),
  );
  plane.isProfile = isProfile;
  return plane;
}
