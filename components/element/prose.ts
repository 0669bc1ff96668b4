/** An element's text as a reader sees it, with each live value in place of its fallback. */
export function proseOf(element: Element): string {
  const textOf = (node: Node): string => {
    if (node instanceof Text) return node.data;
    const { localName, text, hidden } = node as HTMLElement & { text?: string };
    if (hidden || localName === 'script' || localName === 'style') return '';
    if (localName === 'descent-value' && text !== undefined) return text;
    const inside = [...node.childNodes].map(textOf).join('');
    return /^(p|br|div|li|h\d)$/.test(localName) ? ` ${inside} ` : inside;
  };
  return textOf(element).replace(/\s+/g, ' ').trim();
}
