// The points that a scene holds, and the edits that make new ones of them.
import type { Columns, InlineTable } from '../data/inline.js';
import type { Dataset, Points } from '../data/types.js';

export type { Columns };

/** Points in use, with what their source says about them. */
export interface ShownData extends Columns, Omit<Dataset, 'x' | 'y'> {
  /** The page's labels and ranges do not describe points that the reader imported. */
  imported?: boolean;
  /** After points were added or removed: each one's row of the source's `count`, or -1 if it is new. */
  origins?: { rows: Int32Array; count: number };
}

/** One point: a value for each feature, and y. */
export interface Point {
  x: readonly number[];
  y: number;
}

export const fromColumns = ({
  features,
  y,
  xLabels = features.map(() => ''),
  yLabel = '',
}: NonNullable<InlineTable['points']>): ShownData => ({
  features,
  y,
  xLabel: xLabels[0],
  xLabels,
  yLabel,
  columns: [],
  xColumn: 1,
  xColumns: features.map((_, j) => j + 1),
  yColumn: features.length + 1,
  xIsDate: false,
  xAreDates: features.map(() => false),
  yIsDate: false,
  skipped: 0,
  skippedRows: [],
  skippedReasons: [],
  notes: [],
});

/** What `readPoints` gave. */
export const fromFile = ({ x, ...rest }: Dataset<Float64Array | Float64Array[]>): ShownData => ({
  ...rest,
  features: Array.isArray(x) ? x : [x],
});

export const pointAt = ({ features, y }: Columns, index: number): Point => ({
  x: features.map((column) => column[index]),
  y: y[index],
});

/** The points at some indices, in that order. */
export function subset({ features, y }: Columns, indices: ArrayLike<number>): Columns {
  const pick = (column: Float64Array) => {
    const picked = new Float64Array(indices.length);
    for (let i = 0; i < picked.length; i++) picked[i] = column[indices[i]];
    return picked;
  };
  return { features: features.map(pick), y: pick(y) };
}

const originsOf = ({ origins, y }: ShownData) =>
  origins ?? { rows: Int32Array.from(y.keys()), count: y.length };

/** With one point moved or, at the index after the last, added. A column that stays is shared. */
export function withPoint(data: ShownData, index: number, point: Point): ShownData {
  const count = Math.max(data.y.length, index + 1);
  const put = (column: Float64Array, value: number) => {
    if (column[index] === value) return column;
    const copy = new Float64Array(count);
    copy.set(column);
    copy[index] = value;
    return copy;
  };
  const features = data.features.map((column, j) => put(column, point.x[j]));
  const moved = { ...data, features, y: put(data.y, point.y) };
  if (count === data.y.length) return moved;
  const origins = originsOf(data);
  const rows = new Int32Array(count).fill(-1);
  rows.set(origins.rows);
  return { ...moved, origins: { ...origins, rows } };
}

export function withoutPoint(data: ShownData, index: number): ShownData {
  const isKept = (_: number, other: number) => other !== index;
  const origins = originsOf(data);
  return {
    ...data,
    features: data.features.map((column) => column.filter(isKept)),
    y: data.y.filter(isKept),
    origins: { ...origins, rows: origins.rows.filter(isKept) },
  };
}

/** A copy as pages take points: `x` is one column, or a list of them where there are several. */
export function copyOf({ features, y }: Columns): Points {
  const x = features.map((column) => column.slice());
  return { x: x.length > 1 ? x : x[0], y: y.slice() } as Points;
}

/** Adds `points` for handing out: a copy, made only if it is asked for, since it may be large. */
export function withPoints<Rest extends object>(
  points: Columns,
  rest: Rest,
): Rest & { points: Points } {
  let copy: Points | undefined;
  return {
    ...rest,
    get points() {
      return (copy ??= copyOf(points));
    },
  };
}
