import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { limits } from '../../../demo/activity/format.js';
import { readProgress, scoreOf, writeProgress } from '../../../demo/scorm/progress.js';

describe('SCORM progress', () => {
  it('that was stored in version 1 opens whole', () => {
    const stored = '{"v":1,"tasks":{"1kq3z9a":"passed","b7c0d2":"helped","b7c0d2-1":"revealed"}}';
    const progress = readProgress(stored);
    expect([...progress]).toEqual([
      ['1kq3z9a', 'passed'],
      ['b7c0d2', 'helped'],
      ['b7c0d2-1', 'revealed'],
    ]);
    expect(scoreOf(progress, [...progress.keys(), 'untried'])).toBe(38);
    expect(writeProgress(progress)).toBe(stored);
  });

  it('fits in suspend_data with the most tasks and the longest keys', () => {
    const tasks = Array.from({ length: limits.elements }, (_, index) => [
      `1z141z3-${index}`,
      'revealed',
    ]);
    expect(writeProgress(new Map(tasks)).length).toBeLessThanOrEqual(4096);
  });

  it('gives a score from 0 to 100, whatever the LMS hands back', () => {
    const standing = fc.oneof(fc.constantFrom('passed', 'helped', 'toString'), fc.jsonValue());
    const shaped = fc
      .dictionary(fc.constantFrom('a', 'b'), standing)
      .map((tasks) => JSON.stringify({ v: 1, tasks }));
    const property = fc.property(fc.oneof(fc.string(), fc.json(), shaped), (stored) => {
      expect([0, 25, 50, 75, 100]).toContain(scoreOf(readProgress(stored), ['a', 'b']));
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
});
