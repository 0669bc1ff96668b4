import { expect, test } from 'vitest';
import { suitsPoints, xBeyond } from '../../../demo/products/builder/state/prediction-x.ts';

const view = (data, dates) => ({ attributes: { data }, dates });
// 2020-01-01 and 2024-06-30.
const dated = view('18262,1 19904,2', true);

test.each([
  [{ attributes: {} }, '5'],
  [view('2015,3.1 2020,4.4'), '2021'],
  [view('1e-7,1 3.5e-7,2'), '4e-7'],
  [view('-30,1 -12,2'), '-10'],
  [dated, '2025-01-01'],
])('a prediction is first asked for just past the points: case %#', (figure, x) => {
  expect(xBeyond(figure)).toBe(x);
  expect(suitsPoints(x, figure)).toBe(true);
});

test('an x that was meant for other points does not suit', () => {
  expect(suitsPoints('5', dated)).toBe(false);
  expect(suitsPoints('2030', dated)).toBe(true);
  expect(suitsPoints('2025-01-01', view('2015,3.1 2020,4.4'))).toBe(false);
});
