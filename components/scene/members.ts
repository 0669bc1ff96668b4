import { settingError } from './failure.js';
import type { Scene } from './scene.js';
import type { Track } from './track.js';

/** A readout that would give away the answer to an open task. */
export type Secret = 'loss' | 'best' | 'prediction' | 'steps' | 'rate';

/** What a scene needs of the elements that share it. */
export interface Member extends HTMLElement {
  /** The scene that it shows: its owner's, or its own. */
  readonly scene: Scene;
  readonly onScreen: boolean;
  readonly track?: Track;
  readonly secrets?: readonly Secret[];
  invalidate(): void;
}

/** Every connected element. */
export const members = new Set<Member>();

/**
 * Counts changes to who is in the page and what they are called. Links are looked up afresh by id
 * after each, so order of arrival, moves and renames need no bookkeeping.
 */
export let linkEdition = 0;

/** An element came, went or was renamed, or the page's language changed. */
export function invalidateAll(): void {
  linkEdition++;
  for (const member of members) member.invalidate();
}

/** A snippet that is pasted twice repeats its ids, so the namesake under the closest ancestor is meant. */
function nearest(from: Member, id: string): Member | undefined {
  const named = [...members].filter((member) => member.id === id).sort(inDocumentOrder);
  for (let above: Node | null = from; above; above = above.parentNode) {
    const inside = named.filter((member) => above.contains(member));
    // Among siblings, the last one before it.
    if (inside.length) {
      return inside.filter((member) => inDocumentOrder(member, from) < 0).pop() ?? inside[0];
    }
  }
}

/** Follows an id attribute such as `for` from element to element, to the one that stands alone. */
export function follow<Found extends Member>(
  from: Found,
  name: string,
  idOf: (member: Found) => string | undefined,
  fits: (member: Found) => unknown = Boolean,
): Found {
  const seen = new Set<Found>();
  for (let at = from; ;) {
    const id = idOf(at);
    if (!id) return at;
    seen.add(at);
    at = nearest(at, id) as Found;
    if (!members.has(at) || !fits(at)) throw settingError('no-owner', { name, id });
    if (seen.has(at)) throw settingError('link-loop', { name, id });
  }
}

export const inDocumentOrder = (a: Node, b: Node): number =>
  a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
