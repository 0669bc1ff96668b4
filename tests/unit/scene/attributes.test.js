import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readInline } from '../../../components/data/inline.ts';
import { playerSchema } from '../../../components/descent-player/schema.ts';
import { fitLineSchema } from '../../../components/fit-line/schema.ts';
import { copyOf } from '../../../components/scene/dataset.ts';
import { problemSchema } from '../../../components/scene/problem-settings.ts';
import { Settings } from '../../../components/scene/settings.ts';

const seeded = { seed: 1, numRuns: 300 };
const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value || 0);
const nearMiss = fc.string({ unit: fc.constantFrom(...'01.5e-+, :;[]{}"A\n') });

const numbersIn = (value) =>
  typeof value === 'object'
    ? Object.values(value).flatMap(numbersIn)
    : typeof value === 'number'
      ? [value]
      : [];

/** Rows are kept as they were given, for the file parser to judge. */
const parsed = (value) => (value?.rows ? value.points : value);

describe('inline data', () => {
  test('reads back exactly what was written, as pairs or as JSON', () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(finite, finite)),
        fc.constantFrom(' ', '\n', ', ', '; '),
        (pairs, gap) => {
          for (const text of [pairs.join(gap), JSON.stringify(pairs)]) {
            const {
              features: [x],
              y,
            } = readInline(text, 1000).points;
            expect([...x].map((value, i) => [value, y[i]])).toEqual(pairs);
          }
        },
      ),
      seeded,
    );
  });

  test.each([
    [[[1, null]]],
    [[[1, '']]],
    [[[1, NaN]]],
    [
      [
        [1, 2, 3],
        [4, 5],
      ],
    ],
    [[1, 2]],
    ['1,2 3'],
    ['1,2 3 4,5 6'],
    [{ x: [1] }],
    [7],
  ])('refuses %j', (data) => expect(() => readInline(data, 1000)).toThrow(/data cannot be read/));

  test('refuses uneven columns, and too many points before it reads any', () => {
    expect(() => readInline({ x: [1, 2], y: [1] }, 9)).toThrow(/2 values of x but 1/);
    expect(() => readInline(new Array(2001), 2000)).toThrow(/limit of 2,000/);
  });
});

describe.each(Object.entries({ problemSchema, fitLineSchema, playerSchema }))('%s', (_, schema) => {
  test('turns anything into a finite value or an error that names the attribute', () => {
    const names = fc.constantFrom(...Object.keys(schema));
    fc.assert(
      fc.property(names, fc.oneof(nearMiss, fc.anything()), (name, raw) => {
        const settings = new Settings(schema);
        settings.assign(name, raw);
        if (settings.error) {
          const called = name === 'testData' ? 'data' : name.toLowerCase();
          expect(settings.error.message.replaceAll('-', '')).toContain(called);
        } else
          expect(numbersIn(parsed(settings.get(name)) ?? '').every(Number.isFinite)).toBe(true);
      }),
      { ...seeded, numRuns: 3000 },
    );
  });

  test('takes back what it gave, as no change', () => {
    fc.assert(
      fc.property(fc.constantFrom(...Object.keys(schema)), nearMiss, (name, raw) => {
        const settings = new Settings(schema);
        settings.assign(name, raw);
        fc.pre(!settings.error && settings.given.length > 0);
        const value = settings.get(name);
        const handedOut = value?.points ? copyOf(value.points) : structuredClone(value);
        fc.pre(!value?.rows);
        expect(settings.assign(name, handedOut)).toBe(false);
      }),
      seeded,
    );
  });
});
