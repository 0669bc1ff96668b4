import { settingError } from './failure.js';

/** An element that others may name by its id. */
export interface Linkable extends HTMLElement {
  invalidate(): void;
}

export const connected = new Set<Linkable>();

/**
 * Counts changes to who is in the page and what they are called. Links are looked up afresh by id
 * after each, so order of arrival, moves and renames need no bookkeeping.
 */
export let linkEdition = 0;

/** An element came, went or was renamed, or the page's language changed. */
export function invalidateAll(): void {
  linkEdition++;
  for (const element of connected) element.invalidate();
}

/** A snippet that is pasted twice repeats its ids, so the namesake under the closest ancestor is meant. */
function nearest(from: Linkable, id: string): Linkable | undefined {
  const named = [...connected].filter((element) => element.id === id).sort(inDocumentOrder);
  for (let above: Node | null = from; above; above = above.parentNode) {
    const inside = named.filter((element) => above.contains(element));
    // Among siblings, the last one before it.
    if (inside.length) {
      return inside.filter((element) => inDocumentOrder(element, from) < 0).pop() ?? inside[0];
    }
  }
}

/** Goes by an id attribute such as `for` from element to element, to the one that stands alone. */
export function resolveLink<Found extends Linkable>(
  from: Found,
  name: string,
  idOf: (element: Found) => string | undefined,
  fits: (element: Found) => unknown = Boolean,
): Found {
  const seen = new Set<Found>();
  for (let at = from; ;) {
    const id = idOf(at);
    if (!id) return at;
    seen.add(at);
    at = nearest(at, id) as Found;
    if (!connected.has(at) || !fits(at)) throw settingError('no-owner', { name, id });
    if (seen.has(at)) throw settingError('link-loop', { name, id });
  }
}

export const inDocumentOrder = (a: Node, b: Node): number =>
  a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
