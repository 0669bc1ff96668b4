// Sorts a figure's children into the places of its layout.
import type { Layout } from './schema.js';

const plots = 'fit-line, loss-surface, descent-curve';
const views = `${plots}, descent-player, descent-task`;

const holds = (node: Node, selector: string): boolean =>
  node.nodeType === node.ELEMENT_NODE &&
  ((node as Element).matches(selector) || !!(node as Element).querySelector(selector));

const isStep = (node: Node): boolean => (node as Element).localName === 'descent-step';

/** Editors scatter empty paragraphs and line breaks between tags. */
function isBlank(node: Node): boolean {
  if (node.nodeType !== node.ELEMENT_NODE)
    return node.nodeType !== node.TEXT_NODE || !node.textContent!.trim();
  const element = node as HTMLElement;
  if (element.matches('[hidden], br, script, style, template')) return true;
  const isWrapper = element.matches('p') || (element.matches('div') && !!element.firstElementChild);
  return isWrapper && [...element.childNodes].every(isBlank);
}

export interface Row {
  hasPlots: boolean;
  cells: Node[];
}

export interface Cells {
  rows: Row[];
  steps: Node[];
  caption: Node[];
}

/** By default, plots that follow each other share a row, and anything else has one to itself. */
export function cellsOf(figure: Element, layout: Layout): Cells {
  const cells: Cells = { rows: [], steps: [], caption: [] };
  for (const child of figure.childNodes) {
    if (isBlank(child)) continue;
    const isView = holds(child, views);
    if ((child as Element).localName === 'figcaption') cells.caption.push(child);
    else if (isStep(child) || (!isView && holds(child, 'descent-step'))) cells.steps.push(child);
    else {
      const hasPlots = layout === 'row' ? isView : holds(child, plots);
      const last = cells.rows.at(-1);
      if (hasPlots && last?.hasPlots && layout !== 'column') last.cells.push(child);
      else cells.rows.push({ hasPlots, cells: [child] });
    }
  }
  return cells;
}
