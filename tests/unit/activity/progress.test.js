import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { limits } from '../../../demo/products/activity/format.js';
import { taskKeys } from '../../../demo/products/builder/exports/task-keys.js';
import {
  mergeProgress,
  readProgress,
  scoreOf,
  writeProgress,
} from '../../../demo/products/scorm/progress.js';
import stored from './stored-progress.json';

const keys = taskKeys(stored.blocks);

describe('SCORM progress', () => {
  it.each(['v1', 'v2'])('that was stored in %s opens whole', (version) => {
    const progress = readProgress(stored[version], keys);
    expect(keys.map(({ v2 }) => progress.get(v2)?.standing ?? null)).toEqual(stored.standings);
    expect(scoreOf(progress, keys.length)).toBe(38);
    expect(writeProgress(progress)).toBe(stored.v2);
  });

  it('keeps fields that it does not know', () => {
    const later = stored.v2.replace('"passed"', '"passed","attempts":3');
    expect(writeProgress(readProgress(later, keys))).toBe(later);
  });

  it('fits in suspend_data with the most tasks and the longest keys, and a field to spare', () => {
    const tasks = Array.from({ length: limits.elements }, (_, index) => [
      `1z141z3-${index}`,
      { standing: 'revealed', attempts: 1000 },
    ]);
    expect(writeProgress(new Map(tasks)).length).toBeLessThanOrEqual(4096);
  });

  it('gives a score from 0 to 100, whatever the LMS hands back', () => {
    const standing = fc.oneof(fc.constantFrom('passed', 'helped', 'toString'), fc.jsonValue());
    const tasks = fc.dictionary(
      fc.constantFrom('a', 'b', 'c'),
      fc.oneof(standing, fc.record({ standing })),
    );
    const shaped = fc
      .record({ v: fc.constantFrom(1, 2, 3), tasks })
      .map((value) => JSON.stringify(value));
    const two = ['a', 'b'].map((key) => ({ v1: key, v2: key }));
    const property = fc.property(fc.oneof(fc.string(), fc.json(), shaped), (text) => {
      expect([0, 25, 50, 75, 100]).toContain(scoreOf(readProgress(text, two), 2));
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });

  it('of two tabs merges alike either way round, and loses nothing', () => {
    const record = fc.record({ standing: fc.constantFrom('revealed', 'helped', 'passed') });
    const tab = fc.dictionary(fc.constantFrom('a', 'b', 'c'), record).map(Object.entries);
    const merged = (first, second) => {
      const progress = new Map(first);
      mergeProgress(progress, new Map(second));
      return progress;
    };
    const property = fc.property(tab, tab, (one, other) => {
      const both = merged(one, other);
      expect(both).toEqual(merged(other, one));
      expect(scoreOf(both, 3)).toBeGreaterThanOrEqual(scoreOf(new Map(one), 3));
      expect(mergeProgress(both, new Map(one))).toBe(false);
    });
    fc.assert(property, { seed: 7 });
  });
});

describe('a task’s key', () => {
  const keyWith = ({ lender, owner, player, task, id = 'p' }) => {
    const views = [
      { tag: 'fit-line', attributes: { id: 'l', data: '1,131 2,5', ...lender } },
      { tag: 'fit-line', attributes: { id, 'points-from': 'l', ...owner } },
      { tag: 'descent-player', attributes: { for: id, ...player } },
    ];
    const attributes = { for: id, ask: 'next-w', ...task };
    return taskKeys([
      { type: 'figure', cells: [views] },
      { type: 'task', attributes, text: '?' },
    ])[0].v2;
  };

  it.each([
    { lender: { data: '1,212 2,5' } },
    { owner: { w: '2' } },
    { owner: { scaling: 'center' } },
    { player: { rate: '0.1' } },
    { task: { 'after-steps': '2' } },
  ])('changes with the answer: %j', (change) => expect(keyWith(change)).not.toBe(keyWith({})));

  it.each([
    { id: 'renamed' },
    { owner: { 'x-label': 'Size', show: '+squares' } },
    { player: { label: 'Fast' } },
    { task: { show: '-solution' } },
  ])('stays through a change of looks: %j', (change) => expect(keyWith(change)).toBe(keyWith({})));
});
