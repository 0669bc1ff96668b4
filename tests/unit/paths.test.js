import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simplified } from '../../components/plot/paths.ts';

/** The height of some straight pieces at an x, or NaN where they have a gap. */
function heightAt(corners, x) {
  const next = corners.findIndex(([at]) => at >= x);
  if (corners[next][0] === x) return corners[next][1];
  const [from, to] = corners.slice(next - 1, next + 1);
  return from[1] + ((to[1] - from[1]) * (x - from[0])) / (to[0] - from[0]);
}

test('a simplified curve is within a tenth of a pixel of every pixel, and has the same gaps', () => {
  const bend = fc.oneof(
    { weight: 30, arbitrary: fc.double({ min: -0.05, max: 0.05, noNaN: true }) },
    fc.double({ min: -300, max: 300, noNaN: true }),
    fc.constant(NaN),
  );
  const holds = (bends) => {
    let [y, slope] = [200, 0];
    const pixels = bends.map((by, i) => [3 * i, Number.isNaN(by) ? by : (y += slope += by)]);
    const corners = simplified(pixels);
    for (const [x, height] of pixels) {
      if (Number.isNaN(height)) expect(heightAt(corners, x)).toBeNaN();
      else expect(Math.abs(heightAt(corners, x) - height)).toBeLessThan(0.1 + 1e-6);
    }
  };
  fc.assert(fc.property(fc.array(bend, { size: 'medium' }), holds), { seed: 7, numRuns: 300 });
});

test('a straight line keeps only its ends', () => {
  const pixels = Array.from({ length: 50 }, (_, i) => [i, 7 - i / 3]);
  expect(simplified(pixels)).toEqual([pixels[0], pixels[49]]);
});
