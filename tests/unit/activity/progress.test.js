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
import homework from './stored-homework.json';
import stored from './stored-progress.json';

const keys = taskKeys(stored.blocks);
const alike = (names) => names.map((v2) => ({ v1: v2, v2, points: 1 }));
const three = alike(['a', 'b', 'c']);

describe('SCORM progress', () => {
  it.each(['v1', 'v2'])('that was stored in %s opens whole', (version) => {
    const progress = readProgress(stored[version], keys);
    expect(keys.map(({ v2 }) => progress.get(v2)?.standing ?? null)).toEqual(stored.standings);
    expect(scoreOf(progress, alike(keys.map(({ v2 }) => v2)))).toBe(38);
    expect(writeProgress(progress)).toBe(stored.v2);
  });

  it('that was stored with used tries opens whole', () => {
    const { blocks, progress: text, records, score } = homework;
    const questions = taskKeys(blocks, true).map((key, index) => ({
      ...key,
      points: +(blocks[index + 1].attributes.points ?? 1),
    }));
    const progress = readProgress(text, questions);
    expect(questions.map(({ v2 }) => progress.get(v2) ?? null)).toEqual(records);
    expect([scoreOf(progress, questions), writeProgress(progress)]).toEqual([score, text]);
  });

  it('follows the points, and is 100 only when all are earned', () => {
    const score = (...points) =>
      scoreOf(
        new Map([['a', { standing: 'passed' }]]),
        three.map((one, at) => ({ ...one, points: points[at] })),
      );
    expect([score(3, 1, 0), score(0, 1, 1), score(1000, 1, 0), score(0, 0, 0)]).toEqual([
      75, 0, 99, 100,
    ]);
  });

  it('keeps fields that it does not know', () => {
    const later = stored.v2.replace('"passed"', '"passed","seconds":3');
    expect(writeProgress(readProgress(later, keys))).toBe(later);
  });

  it('fits in suspend_data with the most tasks and the longest keys, and a field to spare', () => {
    const tasks = Array.from({ length: limits.elements }, (_, index) => [
      `1z141z3-${index}`,
      { standing: 'revealed', attempts: 1000 },
    ]);
    expect(writeProgress(new Map(tasks)).length).toBeLessThanOrEqual(4096);
  });

  it('that was stored with last answers opens whole, less any that is none', () => {
    const text = String.raw`{"v":2,"tasks":{"a":{"standing":"open","attempts":2,"last":[2,"\u22123/4"]},"b":{"standing":"passed","last":"12"}}}`;
    expect([...readProgress(text, three).values()]).toEqual([
      { standing: 'open', attempts: 2, last: [2, '−3/4'] },
      { standing: 'passed' },
    ]);
  });

  it('leaves out the longest answers to fit, and never a pass or a try', () => {
    const answer = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 200, size: 'max' });
    const answers = fc.array(answer, { maxLength: limits.elements, size: 'max' });
    const property = fc.property(answers, (texts) => {
      const names = texts.map((_, index) => `1z141z3-${index}`);
      const kept = { standing: 'revealed', attempts: 1000 };
      const progress = new Map(names.map((name, at) => [name, { ...kept, last: [1, texts[at]] }]));
      const text = writeProgress(progress);
      expect(Buffer.byteLength(text)).toBeLessThan(4096);
      const read = readProgress(text, alike(names));
      for (const name of names) expect([kept, progress.get(name)]).toContainEqual(read.get(name));
      expect(mergeProgress(progress, read)).toBe(false);
    });
    fc.assert(property, { seed: 7, numRuns: 20 });
    const open = (text) => ({ standing: 'open', last: [1, text] });
    const text = writeProgress(
      new Map(Object.entries({ a: open('1'), b: open('x'.repeat(5000)) })),
    );
    expect([...readProgress(text, three).values()]).toEqual([open('1'), { standing: 'open' }]);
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
    const two = alike(['a', 'b']);
    const property = fc.property(fc.oneof(fc.string(), fc.json(), shaped), (text) => {
      expect([0, 25, 50, 75, 100]).toContain(scoreOf(readProgress(text, two), two));
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });

  it('of two tabs merges alike either way round, and loses nothing', () => {
    const record = fc.record(
      {
        standing: fc.constantFrom('open', 'revealed', 'helped', 'passed'),
        attempts: fc.integer({ min: 1, max: 3 }),
        last: fc.tuple(fc.integer({ min: 1, max: 2 }), fc.constantFrom('1', '2')),
      },
      { requiredKeys: ['standing'] },
    );
    const tab = fc.dictionary(fc.constantFrom('a', 'b', 'c'), record).map(Object.entries);
    const merged = (first, second) => {
      const progress = new Map(first);
      mergeProgress(progress, new Map(second));
      return progress;
    };
    const property = fc.property(tab, tab, (one, other) => {
      const both = merged(one, other);
      expect(both).toEqual(merged(other, one));
      expect(scoreOf(both, three)).toBeGreaterThanOrEqual(scoreOf(new Map(one), three));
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
    { lender: { noise: '0.3' } },
    { owner: { penalty: 'l2' } },
    { owner: { test: '20%' } },
    { player: { schedule: '1/(1+t)' } },
  ])('changes with the answer: %j', (change) => expect(keyWith(change)).not.toBe(keyWith({})));

  it.each([
    { id: 'renamed' },
    { owner: { 'x-label': 'Size', show: '+squares' } },
    { player: { label: 'Fast' } },
    { task: { show: '-solution', attempts: '3', points: '2' } },
  ])('stays through a change of looks: %j', (change) => expect(keyWith(change)).toBe(keyWith({})));
});
