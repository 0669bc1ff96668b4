import { html } from 'lit';
import { keyItems, keyRow, type KeyItem } from './legend-items.js';
import type { Losses } from './losses.js';
import { hasBestPoints } from '../layers/point-layers.js';
import type { FitStatistics } from './statistics.js';
import type { View } from '../view.js';

/** The key to the plot's marks, with the parts of the loss and R². */
export function renderKey(view: View, losses: Losses, statistics: FitStatistics): unknown {
  const { snapshot, say, shows, numbers } = view;
  const items = keyItems({
    shows: (layer) => shows(layer) && !(layer === 'band' && statistics.lacksBand && !snapshot.busy),
    hasTest: losses.test !== undefined,
    hasPenalty: losses.penalty !== undefined,
    hasBestPoints: hasBestPoints(view),
  });
  const entry = (name: string, value?: string) =>
    html`${name}${value ? html` <b dir="ltr">${value}</b>` : ''}`;
  const marked = (mark: string, content: unknown) =>
    html`<i aria-hidden="true">${mark}</i> ${content}`;
  const lossEntry = (name: 'training-loss' | 'test-loss-part' | 'penalty-part', loss?: number) =>
    entry(say(name), view.blank ?? numbers.short(loss!));
  const showsTestLoss = shows('loss') && !snapshot.hidden['test-loss'];
  const contents: Record<KeyItem, () => unknown> = {
    training: () =>
      marked(
        '●',
        shows('loss') ? lossEntry('training-loss', losses.training) : say('training-points'),
      ),
    test: () =>
      marked('○', showsTestLoss ? lossEntry('test-loss-part', losses.test) : say('test-points')),
    penalty: () => lossEntry('penalty-part', losses.penalty),
    r2: () =>
      entry(view.line === snapshot.best ? 'R² =' : `${say('best-r2')} =`, statistics.writeR2(view)),
    band: () => marked('■', say('band-key')),
    'best-points': () => marked('■', say('best-points-key')),
  };
  return keyRow(items, shows('loss'), (item) => contents[item]());
}
