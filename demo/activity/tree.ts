// Markup as plain data. Text can only ever become text, whether in the page or in an export.

export interface Tree {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: (Tree | string)[];
}

export const tree = (
  tag: string,
  attributes: Tree['attributes'] = {},
  children: Tree['children'] = [],
): Tree => ({ tag, attributes, children });

const given = ({ attributes }: Tree) =>
  Object.entries(attributes).filter((entry): entry is [string, string] => entry[1] !== undefined);

export function toDom(node: Tree): HTMLElement {
  const element = document.createElement(node.tag);
  for (const [name, value] of given(node)) {
    // A strict CSP refuses the attribute, but not the property.
    if (name === 'style') element.style.cssText = value;
    else element.setAttribute(name, value);
  }
  for (const child of node.children)
    element.append(typeof child === 'string' ? child : toDom(child));
  return element;
}

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/**
 * Text for HTML or XML. Braces, brackets and line breaks are escaped too, since blog engines read
 * them as templates, shortcodes and the end of the HTML. XML has no way to write control codes.
 */
export const escape = (text: string): string =>
  text
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '')
    .replace(/[&<>"{[\n]/g, (sign) => entities[sign] ?? `&#${sign.charCodeAt(0)};`);

/** One tag a line, all closed. Markdown would stop at a blank line, and take an indent for code. */
export function toHtml(node: Tree): string {
  const attributes = given(node).map(([name, value]) => ` ${name}="${escape(value)}"`);
  const inline = node.tag === 'tr' || node.children.some((child) => typeof child === 'string');
  const parts = node.children.map((child) =>
    typeof child === 'string' ? escape(child) : toHtml(child),
  );
  return [`<${node.tag}${attributes.join('')}>`, ...parts, `</${node.tag}>`].join(
    inline || !parts.length ? '' : '\n',
  );
}
