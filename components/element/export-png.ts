import { settingError } from '../scene/failure.js';

/** CSS pixels around the figure, so that no label touches the image's edge. */
const padding = 12;

/** What only makes sense on a live page. */
const leftOut =
  'button, .swatches, .unseen, .halo, .shift-line, .gauge, progress, [type=range], option, [type=file]';

type Pen = CanvasRenderingContext2D;

const fontOf = (style: CSSStyleDeclaration): string =>
  `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;

function outline(shape: Element): Path2D {
  const number = (name: string) => Number(shape.getAttribute(name));
  const path = new Path2D(shape.getAttribute('d') ?? '');
  if (shape.localName === 'circle') path.arc(number('cx'), number('cy'), number('r'), 0, 7);
  if (shape.localName === 'rect')
    path.rect(number('x'), number('y'), number('width'), number('height'));
  return path;
}

function drawShape(pen: Pen, shape: SVGGraphicsElement, style: CSSStyleDeclaration): void {
  const { a, b, c, d, e, f } = shape.getScreenCTM()!;
  pen.transform(a, b, c, d, e, f);
  pen.lineWidth = parseFloat(style.strokeWidth);
  pen.lineCap = style.strokeLinecap as CanvasLineCap;
  pen.lineJoin = 'round';
  pen.setLineDash(style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
  pen.font = fontOf(style);
  pen.textAlign = style.textAnchor === 'middle' ? 'center' : (style.textAnchor as CanvasTextAlign);
  const alpha = pen.globalAlpha;
  const isText = shape.localName === 'text';
  // A label's halo goes under its letters.
  for (const part of isText ? (['stroke', 'fill'] as const) : (['fill', 'stroke'] as const)) {
    if (style[part] === 'none') continue;
    pen[`${part}Style`] = style[part];
    pen.globalAlpha = alpha * +style[`${part}Opacity`];
    const [x, y] = ['x', 'y'].map((name) => Number(shape.getAttribute(name)));
    if (isText) pen[`${part}Text`](shape.textContent.trim(), x, y);
    else pen[part](outline(shape));
  }
}

function write(pen: Pen, text: string, box: DOMRect, style: CSSStyleDeclaration): void {
  pen.font = fontOf(style);
  pen.fillStyle = style.color;
  pen.textAlign = 'center';
  const { fontBoundingBoxAscent: up = 0, fontBoundingBoxDescent: down = 0 } = pen.measureText(text);
  pen.fillText(text, box.x + box.width / 2, box.y + (box.height + up - down) / 2);
}

/** Letter by letter, each where the browser put it, which keeps line breaks and tabular figures. */
function drawText(pen: Pen, node: Text, style: CSSStyleDeclaration): void {
  const range = new Range();
  for (const { 0: letter, index } of node.data.matchAll(/\S\p{M}*/gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    write(pen, letter, range.getBoundingClientRect(), style);
  }
}

/** With its slider or menu left out, a label is joined to its value, from where the label begins. */
function writeSetting(pen: Pen, row: Element, style: CSSStyleDeclaration): void {
  const input = row.querySelector<HTMLSelectElement>('select, .field')!;
  const label = [...row.childNodes].find(
    (node) => node.nodeType !== 8 && node.textContent!.trim(),
  )!;
  const text = `${label.textContent!.trim()}: ${input.selectedOptions?.[0]?.text ?? input.value}`;
  const range = new Range();
  range.selectNodeContents(label);
  const box = range.getBoundingClientRect();
  pen.font = fontOf(style);
  const { width } = pen.measureText(text);
  const x = style.direction === 'rtl' ? box.right - width : box.x;
  write(pen, text, new DOMRect(x, box.y, width, box.height), style);
}

/** A picture cannot scroll, so a table that is wider than its box is drawn smaller. */
function shrinkToFit(pen: Pen, scroller: Element, box: DOMRect): void {
  const table = scroller.firstElementChild!.getBoundingClientRect();
  const scale = Math.min(box.width / table.width, 1);
  pen.transform(scale, 0, 0, scale, box.x - table.x * scale, box.y - box.y * scale);
}

function draw(pen: Pen, element: Element): void {
  const style = getComputedStyle(element);
  if (element.matches(leftOut) || style.display === 'none') return;
  const box = element.getBoundingClientRect();
  pen.save();
  pen.globalAlpha *= +style.opacity;
  if (element instanceof HTMLCanvasElement) {
    if (element.width) pen.drawImage(element, box.x, box.y, box.width, box.height);
  } else if (element.matches('path, circle, rect, text')) {
    drawShape(pen, element as SVGGraphicsElement, style);
  } else if (
    element.matches('.dial, .row.rate, label') &&
    element.querySelector('select, .field')
  ) {
    writeSetting(pen, element, style);
  } else if (element.matches('.field')) {
    write(pen, (element as HTMLInputElement).value, box, style);
  } else {
    pen.fillStyle = style.backgroundColor;
    pen.fillRect(box.x, box.y, box.width, box.height);
    pen.fillStyle = style.borderTopColor;
    pen.fillRect(box.x, box.y, box.width, parseFloat(style.borderTopWidth));
    if (element.matches('.scroll')) shrinkToFit(pen, element, box);
    const children =
      element instanceof HTMLSlotElement ? element.assignedNodes() : element.childNodes;
    for (const child of children) {
      if (child instanceof Element) draw(pen, child);
      else if (child instanceof Text) drawText(pen, child, style);
    }
  }
  pen.restore();
}

/**
 * Redraws a figure on a canvas from its layout and computed styles. An SVG image of it would lose
 * the page's web fonts, and a strict CSP would refuse to load it.
 */
export function exportPng(figure: Element, scale: number): Promise<Blob> {
  const { x, y, width, height } = figure.getBoundingClientRect();
  const canvas = document.createElement('canvas');
  canvas.width = (width + 2 * padding) * scale;
  canvas.height = (height + 2 * padding) * scale;
  const pen = canvas.getContext('2d')!;
  pen.fillStyle = getComputedStyle(figure.querySelector('i.paper')!).color;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  pen.translate(padding - x, padding - y);
  draw(pen, figure);
  return new Promise((resolve, reject) =>
    canvas.toBlob((image) => (image ? resolve(image) : reject(settingError('image-too-large')))),
  );
}
