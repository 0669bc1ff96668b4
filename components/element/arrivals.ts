// An element may be linked to one that is not there yet, which is then no error.
import { inDocumentOrder, invalidateAll } from '../scene/links.js';

/** Selects the elements whose code is being fetched, where a page does that. */
let onTheWay: string | undefined;

/** These tags will be defined soon after they come into the page, and some are about to be. */
export function expectTags(tags: string[]): void {
  onTheWay = `:is(${tags}):not(:defined)`;
  invalidateAll();
}

const awaitedIn = (root: Node | null) => onTheWay && (root as ParentNode)?.querySelector(onTheWay);

/** Whether what an element names may yet come: the page is still being parsed, or code fetched. */
export const isEarly = (element: Element): boolean =>
  element.ownerDocument.readyState === 'loading' || !!awaitedIn(element.getRootNode());

/** Whether an element before it in its `<descent-figure>`, which it may follow, still lacks its code. */
export function followsAwaited(element: Element): boolean {
  const first = onTheWay && awaitedIn(element.closest('descent-figure'));
  return !!first && inDocumentOrder(first, element) < 0;
}
