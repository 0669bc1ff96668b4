import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createPainter } from '../../../components/engine/painter.js';
import { engines } from '../engine/support.js';

/** With these, a pixel's red is its tone where there is no ink, and its green is the ink. */
const colors = { low: [0, 0, 0, 255], high: [255, 0, 0, 255], contour: [0, 255, 0, 255] };

/** A sweep of a function of the shares of the way along w and b. */
const gridOf = (loss, columns, rows = columns) => ({
  columns,
  losses: Float64Array.from({ length: columns * rows }, (_, cell) =>
    loss((cell % columns) / (columns - 1), Math.floor(cell / columns) / (rows - 1)),
  ),
});

function paint(engine, picture) {
  const whole = { low: 0, top: 1, levels: [], colors, width: 151, height: 103, ...picture };
  const pixels = createPainter(engine)(whole, (lent) => lent.slice());
  const at = (x, y) => {
    const [red, green, , alpha] = pixels.subarray(4 * (y * whole.width + x));
    return { tone: red / (255 - green), ink: green / 255, alpha };
  };
  const each = (visit) => {
    for (let y = 0; y < whole.height; y++)
      for (let x = 0; x < whole.width; x++) visit(x, y, at(x, y));
  };
  return { pixels, at, each };
}

const bowl = (w, b) => (w - 0.3) ** 2 + 0.6 * (b - 0.8) ** 2;
const camera = { turn: 0.4, elevation: 0.45, x: 75, y: 72, side: 100, tall: 55 };

describe.each(engines)('painting on $backend', (engine) => {
  test.each([false, true])('shades each pixel by its own loss (swapped: %s)', (swapped) => {
    const losses = gridOf((w, b) => 1e9 + bowl(w, b), 5, 7);
    let worst = 0;
    paint(engine, { ...losses, low: 1e9, top: 1e9 + 1, swapped }).each((x, y, { tone }) => {
      const place = [(x + 0.5) / 151, 1 - (y + 0.5) / 103];
      const loss = bowl(...(swapped ? place.reverse() : place));
      if (loss > 1e-3) worst = Math.max(worst, Math.abs(tone - loss ** 0.25));
    });
    expect(worst).toBeLessThan(0.012);
  });

  test('draws contours on their levels and nowhere else', () => {
    const radii = [12, 30, 45];
    const { each } = paint(engine, {
      ...gridOf((w, b) => ((w - 0.5) * 151) ** 2 + ((b - 0.5) * 103) ** 2, 9),
      top: 1e4,
      levels: radii.map((radius) => radius ** 2),
    });
    const inks = new Set();
    each((x, y, { ink }) => {
      const gap = Math.min(...radii.map((radius) => Math.abs(Math.hypot(x - 75, y - 51) - radius)));
      if (gap > 1.1) expect(ink).toBe(0);
      if (gap < 0.2) expect(ink).toBeGreaterThan(0.4);
      inks.add(ink);
    });
    expect(inks.size, 'shades of anti-aliasing').toBeGreaterThan(20);
  });

  test('keeps a valley thinner than a pixel unbroken', () => {
    const floor = (w) => 0.2 + 0.53 * w;
    const { at } = paint(engine, {
      ...gridOf((w, b) => (b - floor(w)) ** 2, 41),
      levels: [1e-7, 1e-6],
    });
    const tones = [];
    for (let x = 0; x < 151; x++) {
      const { ink, tone } = at(x, Math.floor((1 - floor((x + 0.5) / 151)) * 103));
      expect(ink).toBeGreaterThan(0.4);
      tones.push(tone);
    }
    expect(Math.max(...tones) - Math.min(...tones)).toBeLessThan(0.04);
  });

  test('leaves undefined losses blank', () => {
    paint(
      engine,
      gridOf((w) => Math.sqrt(w - 0.5), 80),
    ).each((x, _, { alpha }) => {
      if (x < 70) expect(alpha).toBe(0);
      if (x > 82) expect(alpha).toBe(255);
    });
  });

  test.each([0, 0.4, Math.PI / 2, -2.5])(
    'shows the nearest surface in 3-D, turned by %f',
    (turn) => {
      const hills = (w, b) => 0.5 + 0.4 * Math.sin(7 * w) * Math.cos(5 * b);
      const { elevation, x: cx, y: cy, side, tall } = camera;
      /** The height at which a ray from the eye through a pixel first meets the hills. */
      const cast = (x, y) => {
        let before = NaN;
        for (let up = 1; up > 0; up -= 0.004) {
          const across = (x + 0.5 - cx) / side;
          const away =
            (cy - y - 0.5 - up * tall * Math.cos(elevation)) / side / Math.sin(elevation);
          const w = 0.5 + across * Math.cos(turn) + away * Math.sin(turn);
          const b = 0.5 - across * Math.sin(turn) + away * Math.cos(turn);
          const gap = w >= 0 && w <= 1 && b >= 0 && b <= 1 ? up - hills(w, b) : NaN;
          if (gap * before <= 0) return up;
          before = gap;
        }
      };
      let [covered, wrong] = [0, 0];
      paint(engine, { ...gridOf(hills, 60), camera: { ...camera, turn } }).each(
        (x, y, { tone, alpha }) => {
          const height = cast(x, y);
          if (height) covered++;
          if (height ? alpha < 255 || Math.abs(tone - height ** 0.25) > 0.02 : alpha === 255)
            wrong++;
        },
      );
      expect(covered).toBeGreaterThan(3000);
      // The two may differ on an outline.
      expect(wrong / covered).toBeLessThan(0.02);
    },
  );

  test('shows the bottom of a bowl only once its near wall is cut away', () => {
    const round = gridOf((w, b) => 4 * (w - 0.5) ** 2 + 4 * (b - 0.5) ** 2, 9);
    const toneAboveBottom = (cutaway) =>
      paint(engine, { ...round, camera: { ...camera, cutaway } }).at(camera.x, camera.y - 3).tone;
    expect(toneAboveBottom(true)).toBeLessThan(0.35);
    expect(toneAboveBottom(false)).toBeGreaterThan(0.6);
  });

  test('paints any numbers at any size, and keeps no memory', () => {
    const before = engine.bytesInUse;
    const size = fc.integer({ min: 1, max: 40 });
    const angle = fc.double({ min: -7, max: 7, noNaN: true });
    const picture = fc.record({
      losses: fc.float64Array({ minLength: 20, maxLength: 20 }),
      columns: fc.constantFrom(4, 5),
      low: fc.double(),
      top: fc.double(),
      levels: fc.array(fc.double()),
      width: size,
      height: size,
      camera: fc.option(
        angle.map((turn) => ({ ...camera, x: 20, y: 20, turn })),
        { nil: undefined },
      ),
    });
    const isWhole = (given) =>
      paint(engine, given).pixels.length === 4 * given.width * given.height;
    fc.assert(fc.property(picture, isWhole), { seed: 7, numRuns: 300 });
    expect(engine.bytesInUse).toBe(before);
  });
});

test.each([undefined, camera])('the backends paint the same picture (camera: %o)', (camera) => {
  const picture = { ...gridOf(bowl, 20), levels: [0.01, 0.1, 0.4], camera };
  const [simd, ...others] = engines.map((engine) => paint(engine, picture).pixels);
  for (const pixels of others) {
    expect(pixels.filter((value, index) => Math.abs(value - simd[index]) > 4).length).toBeLessThan(
      20,
    );
  }
});

test('a picture of the wrong shape is refused', () => {
  const [engine] = Object.values(engines);
  const flat = gridOf(() => 0, 4);
  expect(() => paint(engine, { ...flat, width: 10.5 })).toThrow(/width is “10.5”/);
  expect(() => paint(engine, { ...flat, columns: 5 })).toThrow(/losses.length/);
});
