// One picture of the preview's figures as they stand, each view where it is on the page.
import { elementsIn } from '../preview/preview.js';

// In CSS pixels: the sheet's own spacing, and a title a little larger than the figures' text.
const margin = 12;
const gap = 24;
const titleSize = 20;
const titleLeading = 26;
/** Safari makes no larger canvas. */
const mostPixels = 16e6;
/** Sharp in print, at about 300 dots an inch. */
const printScale = 3;
/** The lowest at which small labels stay clean. */
const jpegQuality = 0.8;

/** Breaks at spaces, and between letters only in a word that is longer than a line, as Chinese is. */
function linesOf(text: string, fits: (line: string) => boolean): string[] {
  const words = text.match(/\S+\s*/g) ?? [];
  const lines: string[] = [];
  for (const piece of words.flatMap((word) => (fits(word) ? word : word.match(/.\p{M}*/gsu)!))) {
    if (lines.length && fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines;
}

function boundsOf(boxes: DOMRect[]): DOMRect {
  const [left, top] = (['left', 'top'] as const).map((side) =>
    Math.min(...boxes.map((box) => box[side])),
  );
  const [right, bottom] = (['right', 'bottom'] as const).map((side) =>
    Math.max(...boxes.map((box) => box[side])),
  );
  return new DOMRect(left, top, right - left, bottom - top);
}

export async function picture(
  title: string,
  sheet: HTMLElement,
  {
    figures = [...sheet.querySelectorAll('descent-figure')],
    scale: wanted = printScale,
    type = 'image/png',
  } = {},
): Promise<Blob> {
  const placed = [];
  let [width, height] = [0, 0];
  for (const figure of figures) {
    const views = elementsIn(figure);
    const boxes = views.map((view) => view.getBoundingClientRect());
    if (!views.length) continue;
    // The steps and the caption around them are text, and are left out.
    const frame = boundsOf(boxes);
    for (const [place, view] of views.entries()) {
      const box = boxes[place];
      placed.push({
        view,
        x: margin + box.x - frame.x,
        y: height + box.y - frame.y,
        width: box.width,
      });
    }
    width = Math.max(width, frame.width + 2 * margin);
    height += frame.height + gap;
  }
  if (!placed.length) throw new Error('There is no figure to make a picture of: add one first.');
  const { backgroundColor, color, fontFamily, direction } = getComputedStyle(sheet.parentElement!);
  const canvas = document.createElement('canvas');
  const pen = canvas.getContext('2d')!;
  const font = (pen.font = `bold ${titleSize}px ${fontFamily}`);
  const lines = linesOf(title, (line) => pen.measureText(line.trim()).width <= width - 2 * margin);
  const top = margin + (title ? lines.length * titleLeading + gap / 2 : 0);
  height += top + margin - gap;
  const scale = Math.min(wanted, Math.sqrt(mostPixels / (width * height)));
  Object.assign(canvas, { width: width * scale, height: height * scale });
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { fillStyle: color, font, direction });
  pen.scale(scale, scale);
  const start = direction === 'rtl' ? width - margin : margin;
  lines.forEach((line, row) => pen.fillText(line, start, margin + titleSize + row * titleLeading));
  pen.resetTransform();
  for (const { view, x, y, width } of placed) {
    const image = await createImageBitmap(await view.exportImage({ scale }));
    // Each image comes with a border of its own.
    const border = (image.width - width * scale) / 2;
    pen.drawImage(image, Math.round(x * scale - border), Math.round((top + y) * scale - border));
  }
  return new Promise((resolve, reject) =>
    canvas.toBlob(
      (image) =>
        image ? resolve(image) : reject(new Error('The picture is too large for this browser.')),
      type,
      jpegQuality,
    ),
  );
}
