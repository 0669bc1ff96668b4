type Vector = readonly number[];

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** A direction in which a matrix stretches by `value`, and the stretched direction. */
export interface SingularTriple {
  value: number;
  direction: number[];
  image: number[];
}

/** Rotates two columns until their first `rows` are at right angles. Returns whether they were not. */
function makeOrthogonal(one: Float64Array, other: Float64Array, rows: number): boolean {
  let [a, b, shared] = [0, 0, 0];
  for (let k = 0; k < rows; k++) {
    a += one[k] * one[k];
    b += other[k] * other[k];
    shared += one[k] * other[k];
  }
  if (!(Math.abs(shared) > 1e-15 * Math.sqrt(a) * Math.sqrt(b))) return false;
  const ratio = (b - a) / (2 * shared);
  const tangent = (ratio < 0 ? -1 : 1) / (Math.abs(ratio) + Math.hypot(1, ratio));
  const cosine = 1 / Math.hypot(1, tangent);
  for (let k = 0; k < one.length; k++) {
    const value = one[k];
    one[k] = cosine * (value - tangent * other[k]);
    other[k] = cosine * (other[k] + tangent * value);
  }
  return true;
}

/**
 * The singular values of a small matrix, the largest first, by one-sided Jacobi rotations. Those
 * keep even the smallest to nearly full relative precision.
 */
export function svd(columns: readonly Vector[]): SingularTriple[] {
  const rows = columns[0]?.length ?? 0;
  // Each column has its direction below it, so that the two turn together.
  const stacked = columns.map((column, j) => {
    const both = new Float64Array(rows + columns.length);
    both.set(column);
    both[rows + j] = 1;
    return both;
  });
  // It converges quadratically, in about ten sweeps.
  for (let sweep = 0, hasTurned = true; hasTurned && sweep < 40; sweep++) {
    hasTurned = false;
    for (let i = 0; i < stacked.length; i++)
      for (let j = 0; j < i; j++)
        if (makeOrthogonal(stacked[i], stacked[j], rows)) hasTurned = true;
  }
  return stacked
    .map((both) => {
      const image = Array.from(both.subarray(0, rows));
      const direction = Array.from(both.subarray(rows));
      return { value: Math.sqrt(dot(image, image)), direction, image };
    })
    .sort((one, other) => other.value - one.value);
}
