// Arrays as they travel: doubles, with no JSON around them. The other end is _arrays.py.
import type { Points } from '../../components/index.js';

/** The columns one after another, with y last. */
export interface PackedPoints {
  labels: string[];
  bytes: DataView;
}

/** A row of parameters for each step. */
export interface PackedPath {
  width: number;
  bytes: DataView;
}

/** A copy, since the bytes may start at any offset in their message. */
const doubles = ({ buffer, byteOffset, byteLength }: DataView) =>
  new Float64Array(buffer.slice(byteOffset, byteOffset + byteLength));

const parts = (values: Float64Array, count: number): Float64Array[] => {
  const size = values.length / count;
  return Array.from({ length: count }, (_, i) => values.subarray(i * size, (i + 1) * size));
};

export function unpackPoints({ labels, bytes }: PackedPoints) {
  const x = parts(doubles(bytes), labels.length);
  return { x, y: x.pop()!, xLabels: labels.slice(0, -1), yLabel: labels.at(-1) };
}

export function packPoints({ x, y }: Points<Float64Array | Float64Array[]>): ArrayBuffer {
  const columns = [x, y].flat();
  const values = new Float64Array(columns.length * y.length);
  columns.forEach((column, place) => values.set(column, place * y.length));
  return values.buffer;
}

export const rowCount = ({ width, bytes }: PackedPath): number =>
  bytes.byteLength / Float64Array.BYTES_PER_ELEMENT / width;

export const unpackPath = (path: PackedPath): number[][] =>
  parts(doubles(path.bytes), rowCount(path)).map((row) => [...row]);
