import { expect, test } from 'vitest';
import { roundTicks } from '../../components/plot/axes.ts';
import { Labels } from '../../components/plot/labels.ts';
import { localeFor } from '../../components/text/locale.ts';

test('an axis that asks for two ticks gets two, in any units', () => {
  const { numbers } = localeFor('en');
  for (const unit of [1e-9, 1, 1e12])
    for (let from = -30; from < 30; from += 0.7)
      for (let width = 1; width < 10; width += 0.13) {
        const ticks = roundTicks([from * unit, (from + width) * unit], 2, numbers);
        expect(new Set(ticks.map(({ label }) => label)).size).toBeGreaterThan(1);
      }
});

test('a caption is left out where it would crowd a named point, or needs too many rows', () => {
  const isWritten = (height, rows) => {
    const labels = new Labels();
    labels.caption = { phrases: ['best: w = 697.64,', 'b = 4201.8, L = 154,546'], rows };
    labels.addPoint('best', '', [130, height / 2]);
    return !!labels.render({ left: 0, right: 260, top: 0, bottom: height }, 12, String)[0];
  };
  expect([isWritten(200), isWritten(105), isWritten(200, 1)]).toEqual([true, false, false]);
});
