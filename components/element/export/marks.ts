// Reads what a figure shows from its layout and computed styles, as a list of marks that any pen can draw.

/** What only makes sense on a live page. */
const leftOut =
  'button, .swatches, .unseen, .halo, .roving, .shift-line, .gauge, .timeline, progress, [type=range], option, [type=file]';

interface Placed {
  /** From its own coordinates to the picture's. */
  matrix: DOMMatrix;
  opacity: number;
}

/** A fill or, with a `stroke`, an outline. */
export interface Paint {
  color: string;
  stroke?: { width: number; cap: CanvasLineCap; dashes: number[] };
}

export interface Lettering {
  text: string;
  x: number;
  y: number;
  anchor: 'start' | 'middle' | 'end';
  direction: 'ltr' | 'rtl';
  font: Pick<CSSStyleDeclaration, 'fontStyle' | 'fontWeight' | 'fontSize' | 'fontFamily'>;
}

export type Mark = Placed &
  (
    | (Paint & ({ path: string } | Lettering))
    | { image: HTMLCanvasElement; box: DOMRect; isCrisp: boolean }
  );

export const fontOf = ({
  fontStyle,
  fontWeight,
  fontSize,
  fontFamily,
}: Lettering['font']): string => `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;

const rectangle = ({ x, y, width, height }: DOMRect): string =>
  `M${x} ${y}h${width}v${height}h${-width}z`;

function outline(shape: SVGGraphicsElement): string {
  if (shape.localName === 'path') return shape.getAttribute('d') ?? '';
  if (shape.localName === 'rect') return rectangle(shape.getBBox());
  const of = (name: string) => (Reflect.get(shape, name) as SVGAnimatedLength).baseVal.value;
  if (shape.localName === 'line') return `M${of('x1')} ${of('y1')}L${of('x2')} ${of('y2')}`;
  const r = of('r');
  return `M${of('cx') - r} ${of('cy')}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
}

const isClear = (color: string): boolean => color === 'none' || /^rgba\(.*, 0\)$/.test(color);

/** The marks of `root`, in its own pixels even where a slide enlarges it, from `margin` inside the picture. */
export function marksOf(root: HTMLElement, margin: number): Mark[] {
  const marks: Mark[] = [];
  const frame = root.getBoundingClientRect();
  const zoom = Math.abs(frame.width - root.offsetWidth) < 1 ? 1 : frame.width / root.offsetWidth;
  const ruler = document.createElement('canvas').getContext('2d')!;
  /** The last piece of HTML text, which the next may continue. */
  let run: { mark: Placed & Paint & Lettering; manner: string; right: number } | undefined;
  const boxOf = (node: Element | Range) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return new DOMRect((x - frame.x) / zoom, (y - frame.y) / zoom, width / zoom, height / zoom);
  };

  function addShape(shape: SVGGraphicsElement, style: CSSStyleDeclaration, at: Placed): void {
    // Unlike `getScreenCTM`, this is the same in every browser under a CSS transform.
    const { a, b, c, d, e, f } = shape.getCTM()!;
    const { x: left, y: top } = boxOf(shape.ownerSVGElement!);
    const matrix = at.matrix.translate(left, top).multiply(new DOMMatrix([a, b, c, d, e, f]));
    const isText = shape.localName === 'text';
    const [x, y] = ['x', 'y'].map((name) => Number(shape.getAttribute(name)));
    const anchor = style.textAnchor as Lettering['anchor'];
    const form = isText
      ? { text: shape.textContent.trim(), x, y, anchor, direction: 'ltr' as const, font: style }
      : { path: outline(shape) };
    const stroke = {
      width: parseFloat(style.strokeWidth.replace('calc(', '')),
      cap: style.strokeLinecap as CanvasLineCap,
      dashes: style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? [],
    };
    // A label's halo goes under its letters.
    for (const part of isText ? (['stroke', 'fill'] as const) : (['fill', 'stroke'] as const)) {
      const opacity = at.opacity * +style[`${part}Opacity`];
      if (!isClear(style[part]) && (form.path ?? form.text))
        marks.push({
          ...form,
          matrix,
          opacity,
          color: style[part],
          ...(part === 'stroke' && { stroke }),
        });
    }
  }

  function write(text: string, box: DOMRect, style: CSSStyleDeclaration, at: Placed): void {
    const manner = [fontOf(style), style.color, at.opacity, Math.round(box.y)].join();
    const gap = run?.manner === manner ? box.x - run.right : NaN;
    // Pieces of one phrase are joined, or they would run into each other in a wider font.
    if (run && gap > -1 && gap < parseFloat(style.fontSize) / 2 && style.direction === 'ltr') {
      run.mark.text += gap > 1 ? ` ${text}` : text;
      run.right = box.right;
      return;
    }
    ruler.font = fontOf(style);
    const { fontBoundingBoxAscent: up = 0, fontBoundingBoxDescent: down = 0 } =
      ruler.measureText(text);
    const direction = style.direction as Lettering['direction'];
    const place = {
      x: direction === 'rtl' ? box.right : box.x,
      y: box.y + (box.height + up - down) / 2,
    };
    const form = { ...place, text, direction, anchor: 'start' as const, font: style };
    run = { mark: { ...at, ...form, color: style.color }, manner, right: box.right };
    marks.push(run.mark);
  }

  /** Line by line, each where the browser put it. */
  function addText(node: Text, style: CSSStyleDeclaration, at: Placed): void {
    const lines: { from: number; to: number; bottom: number }[] = [];
    const range = new Range();
    const boxAt = (from: number, to: number) => {
      range.setStart(node, from);
      range.setEnd(node, to);
      return boxOf(range);
    };
    for (const { 0: letter, index } of node.data.matchAll(/\S\p{M}*/gu)) {
      const to = index + letter.length;
      const { y, height, bottom } = boxAt(index, to);
      const last = lines.at(-1);
      if (last && y + height / 2 < last.bottom) last.to = to;
      else if (height) lines.push({ from: index, to, bottom });
    }
    for (const { from, to } of lines)
      write(node.data.slice(from, to).replace(/\s+/g, ' '), boxAt(from, to), style, at);
  }

  /** With its slider or menu left out, a label is joined to its value, from where the label begins. */
  function addSetting(row: Element, style: CSSStyleDeclaration, at: Placed): void {
    const input = row.querySelector<HTMLSelectElement>('select, .field')!;
    const label = [...row.childNodes].find(
      (node) => node.nodeType !== 8 && node.textContent!.trim(),
    );
    const range = new Range();
    range.selectNodeContents(label ?? row);
    const value = input.selectedOptions?.[0]?.text ?? input.value;
    write(label ? `${label.textContent!.trim()}: ${value}` : value, boxOf(range), style, at);
  }

  function addBox(element: Element, style: CSSStyleDeclaration, at: Placed): void {
    const box = boxOf(element);
    const rule = new DOMRect(box.x, box.y, box.width, parseFloat(style.borderTopWidth));
    for (const [area, color] of [
      [box, style.backgroundColor],
      [rule, style.borderTopColor],
    ] as const)
      if (area.height && !isClear(color)) marks.push({ ...at, color, path: rectangle(area) });
    if (element.matches('.scroll')) {
      // A picture cannot scroll, so a table that is wider than its box is drawn smaller.
      const table = boxOf(element.firstElementChild!);
      const scale = Math.min(box.width / table.width, 1);
      at.matrix = at.matrix.translate(box.x - table.x * scale, box.y - box.y * scale).scale(scale);
    }
    const assigned = (element as Partial<HTMLSlotElement>).assignedNodes?.();
    for (const child of assigned ?? (element.shadowRoot ?? element).childNodes) {
      if (child.nodeType === Node.ELEMENT_NODE) add(child as Element, at);
      else if (child.nodeType === Node.TEXT_NODE) addText(child as Text, style, at);
    }
  }

  function add(element: Element, above: Placed): void {
    const style = getComputedStyle(element);
    const at = { matrix: above.matrix, opacity: above.opacity * +style.opacity };
    if (element.matches(leftOut) || !at.opacity) return;
    if (style.display === 'none' || style.visibility === 'hidden') return;
    if (element.localName === 'canvas') {
      const image = element as HTMLCanvasElement;
      const isCrisp = style.imageRendering === 'pixelated';
      if (image.width) marks.push({ ...at, image, isCrisp, box: boxOf(image) });
    } else if (element.matches('path, circle, rect, line, text')) {
      addShape(element as SVGGraphicsElement, style, at);
    } else if (
      element.matches('.dial, .row.rate, label') &&
      element.querySelector('select, .field')
    ) {
      addSetting(element, style, at);
    } else if (element.matches('.field')) {
      const box = boxOf(element);
      box.x += parseFloat(style.paddingLeft);
      write((element as HTMLInputElement).value, box, style, at);
    } else addBox(element, style, at);
  }

  add(root, { matrix: new DOMMatrix().translate(margin, margin), opacity: 1 });
  return marks;
}

export interface Picture {
  width: number;
  height: number;
  background: string;
  /** What a screen reader says of it. */
  description: string;
  marks: Mark[];
}
