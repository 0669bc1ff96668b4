import { settingError } from './failure.js';

/** An element that others may name by its id. */
export interface Linkable extends HTMLElement {
  readonly ownerId?: string;
  /** Whether the page gave it a problem of its own. */
  readonly hasProblem?: boolean;
  invalidate(): void;
}

export const connected = new Set<Linkable>();

/** Elements that depend on the links, but that none leads to. */
export const linkWatchers = new Set<{ invalidate(): void; isLinked: boolean }>();

/**
 * Counts changes to who is in the page and what they are called. Links are looked up afresh by id
 * after each, so order of arrival, moves and renames need no bookkeeping.
 */
export let linkEdition = 0;

/** An element came, went or was renamed, or the page's language changed. */
export function invalidateAll(): void {
  linkEdition++;
  for (const element of [...connected]) element.invalidate();
  // Each tag of a long page would be news to all before it, so those that are content wait for the last.
  const isParsing = globalThis.document?.readyState === 'loading';
  for (const watcher of [...linkWatchers])
    if (!(isParsing && watcher.isLinked)) watcher.invalidate();
}

/** A snippet that is pasted twice repeats its ids, so the namesake under the closest ancestor is meant. */
export function nearest(from: Node, id: string): Linkable | undefined {
  const named = [...connected].filter((element) => element.id === id).sort(inDocumentOrder);
  for (let above: Node | null = from; above; above = above.parentNode) {
    const inside = named.filter((element) => above.contains(element));
    // Among siblings, the last one before it.
    if (inside.length) {
      return inside.filter((element) => inDocumentOrder(element, from) < 0).pop() ?? inside[0];
    }
  }
}

/** The elements of a `<descent-figure>`, in order. */
export const membersOf = (figure: Element): Linkable[] =>
  [...connected].filter((one) => one.closest('descent-figure') === figure).sort(inDocumentOrder);

/** Whom an element with no `for` follows in a `<descent-figure>`: the nearest owner before it. */
export function ownerBefore<Found extends Linkable>(from: Element): Found | undefined {
  const figure = from.closest('descent-figure');
  if (!figure) return;
  const all = membersOf(figure) as Found[];
  // One that follows an element outside the figure stands for that owner.
  const free = all.filter(
    (one) =>
      one !== from && inDocumentOrder(one, from) < 0 && !all.some(({ id }) => id === one.ownerId),
  );
  return free.filter((one) => one.hasProblem || one.ownerId).pop() ?? free[0];
}

/** Goes by an id attribute such as `for` from element to element, to the one that stands alone. */
export function resolveLink<Found extends Linkable>(
  from: Found,
  name: string,
  idOf: (element: Found) => string | Found | undefined,
  fits: (element: Found) => unknown = Boolean,
): Found {
  const seen = new Set<Found>();
  for (let at = from; ;) {
    const link = idOf(at);
    if (!link) return at;
    const id = typeof link === 'string' ? link : link.id;
    seen.add(at);
    at = typeof link === 'string' ? (nearest(at, id) as Found) : link;
    if (!connected.has(at) || !fits(at)) throw settingError('no-owner', { name, id });
    if (seen.has(at)) throw settingError('link-loop', { name, id });
  }
}

export const inDocumentOrder = (a: Node, b: Node): number =>
  a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
