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

/** `reuse` may supply an element that already exists, for any part of the tree. */
export function toDom(node: Tree, reuse?: (node: Tree) => HTMLElement | undefined): HTMLElement {
  const existing = reuse?.(node);
  if (existing) return existing;
  const element = document.createElement(node.tag);
  for (const [name, value] of given(node)) {
    // A strict CSP refuses the attribute, but not the property.
    if (name === 'style') element.style.cssText = value;
    else element.setAttribute(name, value);
  }
  for (const child of node.children)
    element.append(typeof child === 'string' ? child : toDom(child, reuse));
  return element;
}

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML has no way to write control codes, so they are left out. */
const escapeSigns = (text: string, signs: RegExp): string =>
  text
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '')
    .replace(signs, (sign) => entities[sign] ?? `&#${sign.charCodeAt(0)};`);

/**
 * Text for HTML or XML. Braces, brackets and line breaks are escaped too, since blog engines read
 * them as templates, shortcodes and the end of the HTML.
 */
export const escape = (text: string): string => escapeSigns(text, /[&<>"{[\n]/g);

/**
 * Pandoc reads the text between tags as Markdown, where nearly any ASCII sign can mean something, and
 * so can an indent. Commas and question marks are safe, as is a point or a minus before a digit.
 */
const markdownSigns = /(?![,?]|[.-]\d)[!-/:-@[-`{-~\t\n]|^ /g;

/** On one line, with every tag closed: WordPress turns line breaks into tags of its own. */
export function toHtml(node: Tree): string {
  const attributes = given(node).map(([name, value]) => ` ${name}="${escape(value)}"`);
  const parts = node.children.map((child) =>
    typeof child === 'string' ? escapeSigns(child, markdownSigns) : toHtml(child),
  );
  const end = node.tag === 'img' ? '' : `</${node.tag}>`;
  return `<${node.tag}${attributes.join('')}>${parts.join('')}${end}`;
}
