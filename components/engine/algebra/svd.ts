type Vector = readonly number[];

export const dot = (a: Vector, b: Vector): number =>
  a.reduce((sum, value, i) => sum + value * b[i], 0);

/** A direction in which a matrix stretches by `value`, and the stretched direction. */
export interface SingularTriple {
  value: number;
  direction: number[];
  image: number[];
}

/**
 * The singular values of a small matrix, the largest first, by one-sided Jacobi rotations. Those
 * keep even the smallest to nearly full relative precision.
 */
export function svd(columns: readonly Vector[]): SingularTriple[] {
  const images = columns.map((column) => [...column]);
  const directions = columns.map((_, j) => columns.map((_, i) => +(i === j)));
  // It converges quadratically, in about ten sweeps.
  for (let sweep = 0, hasTurned = true; hasTurned && sweep < 40; sweep++) {
    hasTurned = false;
    for (let i = 0; i < images.length; i++) {
      for (let j = 0; j < i; j++) {
        const [a, b, shared] = [
          dot(images[i], images[i]),
          dot(images[j], images[j]),
          dot(images[i], images[j]),
        ];
        if (!(Math.abs(shared) > 1e-15 * Math.sqrt(a) * Math.sqrt(b))) continue;
        hasTurned = true;
        const ratio = (b - a) / (2 * shared);
        const tangent = (ratio < 0 ? -1 : 1) / (Math.abs(ratio) + Math.hypot(1, ratio));
        const cosine = 1 / Math.hypot(1, tangent);
        for (const vectors of [images, directions]) {
          const [one, other] = [vectors[i], vectors[j]];
          one.forEach((value, k) => {
            one[k] = cosine * (value - tangent * other[k]);
            other[k] = cosine * (other[k] + tangent * value);
          });
        }
      }
    }
  }
  return images
    .map((image, j) => ({ value: Math.sqrt(dot(image, image)), direction: directions[j], image }))
    .sort((one, other) => other.value - one.value);
}
