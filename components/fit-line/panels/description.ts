import { setsOf } from '../charts/columns.js';
import { describeBest } from '../layers/layers.js';
import type { Losses } from './losses.js';
import { countOf } from '../layers/point-layers.js';
import type { View } from '../view.js';

/** The plot, for a reader who cannot see it. The rows under it are text already. */
export function describePlot(view: View, equation: string, losses: Losses): string {
  const { snapshot, say, axes, feature } = view;
  const [, test] = setsOf(snapshot);
  const values = {
    x: view.titleOf(feature),
    z: view.titleOf(axes[1] ?? feature),
    y: view.yTitle,
    count: countOf(snapshot),
    equation,
  };
  const sentences = [
    say(view.name === 'data' ? 'plot-description' : `${view.name}-description`, values),
    test && say('test-description', { count: test.y.length }),
    view.shows('loss') &&
      !view.blank &&
      say('loss-description', { loss: view.numbers.short(losses.total) }),
    describeBest(view),
  ];
  return sentences.filter(Boolean).join(' ');
}
