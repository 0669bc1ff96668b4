// What a figure needs only if it has steps. It is fetched with them.
import { followDeck, followScroll, type Driver } from './drivers.js';
import type { StepMode } from './schema.js';

export { parseChanges, resolveChanges } from './changes.js';
export { Glide } from './glide.js';
export { Staging } from './staging.js';

export const drivers: Partial<Record<StepMode, Driver>> = {
  scroll: followScroll,
  slides: followDeck,
};
