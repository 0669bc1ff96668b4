/** Registers a tag once, so that a second copy of the script, or a server, does no harm. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (typeof window !== 'undefined' && !customElements.get(tag))
    customElements.define(tag, element);
}
