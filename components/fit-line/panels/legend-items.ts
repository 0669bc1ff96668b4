import { html } from 'lit';
import type { FitLineLayer } from '../schema.js';

/** What the row under the plot may explain or read out. */
export type KeyItem = 'training' | 'test' | 'penalty' | 'r2' | 'band' | 'best-points';

export interface KeyFacts {
  shows(layer: FitLineLayer): boolean;
  hasTest: boolean;
  hasPenalty: boolean;
  hasBestPoints: boolean;
}

/** They follow from the settings, so that a figure that is still loading can keep room for them. */
export function keyItems({ shows, hasTest, hasPenalty, hasBestPoints }: KeyFacts): KeyItem[] {
  const hasParts = hasPenalty && shows('loss');
  const items: (KeyItem | false)[] = [
    (hasTest || hasParts) && 'training',
    hasParts && 'penalty',
    hasTest && 'test',
    shows('r2') && 'r2',
    shows('band') && 'band',
    hasBestPoints && 'best-points',
  ];
  return items.filter((item) => !!item);
}

/** With no `content` it is blank, and as tall as it will be. */
export const keyRow = (
  items: KeyItem[],
  hasLosses: boolean,
  content: (item: KeyItem) => unknown = () => html`<br />`,
) =>
  items.length
    ? html`<div class="key ${hasLosses ? 'with-losses' : ''}" part="key">
        ${items.map((item) => html`<span class="key-${item}" part="key-${item}">${content(item)}</span> `)}
      </div>`
    : '';
