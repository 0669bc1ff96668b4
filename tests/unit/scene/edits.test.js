import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Edits } from '../../../components/scene/edits.ts';

const columns = [];
const pointAt = (y) => ({ features: [Float64Array.of(1)], y: Float64Array.of(y), columns });
const heightIn = (edits) => edits.current.y[0];

function editsFrom(y) {
  const edits = new Edits();
  edits.rebase(pointAt(y));
  return edits;
}

test('undo and redo walk through the committed edits, as a list with a cursor does', () => {
  const moves = fc.array(fc.oneof(fc.integer(), fc.constantFrom('undo', 'redo')));
  const property = fc.property(moves, (list) => {
    const edits = editsFrom(0.5);
    let [history, at] = [[0.5], 0];
    for (const move of list) {
      if (typeof move === 'number') {
        edits.apply(pointAt(move + 0.25), false);
        edits.apply(pointAt(move), true);
        history = [...history.slice(0, ++at), move];
      } else {
        const to = at + (move === 'undo' ? -1 : 1);
        expect(edits.can(move)).toBe(to in history);
        if (!edits.can(move)) continue;
        edits.travel(move);
        at = to;
      }
      expect([heightIn(edits), edits.isChanged]).toEqual([history[at], at > 0]);
    }
  });
  fc.assert(property, { seed: 1 });
});

test('a page’s late echo of a drag changes neither the drag nor the page’s own points', () => {
  const edits = editsFrom(0);
  const { edition } = edits;
  for (const y of [1, 2, 3]) edits.apply(pointAt(y), false);
  edits.rebase(pointAt(1));
  expect([heightIn(edits), edits.authored.y[0], edits.edition]).toEqual([3, 0, edition]);
  edits.apply(pointAt(4), true);
  edits.travel('undo');
  expect(edits.can('undo')).toBe(false);
});

test('the same points again keep the edits, and other points drop them', () => {
  const edits = editsFrom(0);
  const { edition } = edits;
  edits.apply(pointAt(1), true);
  edits.rebase(pointAt(0));
  expect([heightIn(edits), edits.edition]).toEqual([1, edition]);
  edits.rebase(pointAt(7));
  expect([heightIn(edits), edits.can('undo')]).toEqual([7, false]);
  expect(edits.edition).not.toBe(edition);
});

test('starting over is one more step that can be undone', () => {
  const edits = editsFrom(0);
  edits.apply(pointAt(1), true);
  edits.restore();
  expect([heightIn(edits), edits.isChanged]).toEqual([0, false]);
  edits.travel('undo');
  expect(heightIn(edits)).toBe(1);
});

test('edits that are set aside come back with their points', () => {
  const edits = editsFrom(0);
  edits.apply(pointAt(1), true);
  edits.setAside(pointAt(9));
  expect([heightIn(edits), edits.can('undo')]).toEqual([9, false]);
  edits.rebase(pointAt(0));
  expect([heightIn(edits), edits.can('undo')]).toEqual([1, true]);
});
