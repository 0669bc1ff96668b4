import { expect, test } from 'vitest';
import { contourLines } from '../../components/plot/contour-lines.ts';
import { Plane } from '../../components/plot/plane.ts';

test('every point of a contour that is in the plot is at its level', () => {
  const plane = new Plane({ left: 30, right: 330, top: 10, bottom: 210 }, [-1, 2], [-1, 1]);
  const bowl = (x, y) => x ** 2 + 3 * y ** 2 + x * y;
  const [columns, rows] = [151, 101];
  const losses = Float64Array.from({ length: columns * rows }, (_, cell) =>
    bowl(-1 + (cell % columns) / 50, -1 + Math.floor(cell / columns) / 50),
  );
  for (const level of [0.3, 2.5]) {
    const points = contourLines({ losses, columns }, [level], plane).flat();
    const seen = points.filter((at) => plane.contains(at));
    expect(seen.length).toBeGreaterThan(50);
    for (const at of seen) expect(bowl(...plane.value(at))).toBeCloseTo(level, 2);
  }
});
