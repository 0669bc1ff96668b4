import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Timeline } from '../../../components/plot/timeline.ts';
import { clipSegment } from '../../../components/plot/paths.ts';
import { Numbers } from '../../../components/text/numbers.ts';

const seeded = { seed: 1, numRuns: 500 };
const english = new Numbers('en', 'undefined');

const readBack = (text) =>
  Number(
    text
      .replace('×10', 'e')
      .replace(/[−⁻]/g, '-')
      .replaceAll(',', '')
      .replace(/[⁰¹²³⁴-⁹]/g, (sign) => '⁰¹²³⁴⁵⁶⁷⁸⁹'.indexOf(sign)),
  );

test.each([
  [41 / 30, '1.3667'],
  [-0.5, '−0.5'],
  [-0, '0'],
  [2020, '2020'],
  [123456.7, '123,457'],
  [1.5e-7, '1.5×10⁻⁷'],
  [-Infinity, '−∞'],
  [NaN, 'undefined'],
])('%d is written %s', (value, text) => expect(english.short(value)).toBe(text));

test('numbers follow the language, and a rounded zero has no sign', () => {
  expect(new Numbers('de', '').fixed(-12345.678, 0.01)).toBe('−12.345,68');
  expect(english.fixed(-0.0001, 0.01)).toBe('0.00');
});

test('a written number reads back to its digits', () => {
  fc.assert(
    fc.property(fc.double({ min: -1e300, max: 1e300, noNaN: true }), (value) => {
      expect(Math.abs(readBack(english.short(value)) - value)).toBeLessThanOrEqual(
        Math.abs(value) * 5.1e-5 + 1e-320,
      );
    }),
    seeded,
  );
});

test('every step has a place of its own on the timeline', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 1e6 }),
      fc.double({ min: 0, max: 1, noNaN: true }),
      (last, share) => {
        const timeline = new Timeline(last);
        const step = Math.round(share * last);
        expect(timeline.stepAt(timeline.place(step))).toBe(step);
      },
    ),
    seeded,
  );
});

test('a clipped segment stays in the box, however far its ends are', () => {
  const far = fc.double({ min: -1e100, max: 1e100, noNaN: true });
  const box = { left: 0, right: 600, top: 0, bottom: 400 };
  fc.assert(
    fc.property(fc.tuple(far, far), fc.tuple(far, far), (from, to) => {
      for (const [x, y] of clipSegment(from, to, box) ?? []) {
        expect(x >= -1 && x <= 601 && y >= -1 && y <= 401).toBe(true);
      }
    }),
    seeded,
  );
});
