import type { CSSResult } from 'lit';

const sheetsByDocument = new WeakMap<Document, Map<CSSResult, CSSStyleSheet>>();

/** A constructed style sheet serves only the document that made it, so each one gets its own. */
export function adoptSheets(root: ShadowRoot, styles: CSSResult[]): void {
  const Sheet = root.ownerDocument.defaultView?.CSSStyleSheet;
  // A move to another document empties the list.
  if (!Sheet || root.adoptedStyleSheets.length) return;
  const sheets = sheetsByDocument.get(root.ownerDocument) ?? new Map<CSSResult, CSSStyleSheet>();
  sheetsByDocument.set(root.ownerDocument, sheets);
  root.adoptedStyleSheets = styles.map((style) => {
    if (!sheets.has(style)) sheets.set(style, new Sheet()).get(style)!.replaceSync(style.cssText);
    return sheets.get(style)!;
  });
}
