// One picture of the preview's figures as they stand, one under another.
import { elementsIn } from '../preview/preview.js';

// In CSS pixels: the border that a figure's picture has, and a title a little larger than the figures' text.
const margin = 12;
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

export async function picture(
  title: string,
  sheet: HTMLElement,
  {
    figures = [...sheet.querySelectorAll('descent-figure')],
    scale: wanted = printScale,
    type = 'image/png',
  } = {},
): Promise<Blob> {
  const shown = figures.filter((figure) => elementsIn(figure).length);
  if (!shown.length) throw new Error('There is no figure to make a picture of: add one first.');
  const width = Math.max(...shown.map((figure) => figure.offsetWidth)) + 2 * margin;
  const { backgroundColor, color, fontFamily, direction } = getComputedStyle(sheet.parentElement!);
  const canvas = document.createElement('canvas');
  const pen = canvas.getContext('2d')!;
  const font = (pen.font = `bold ${titleSize}px ${fontFamily}`);
  const lines = linesOf(title, (line) => pen.measureText(line.trim()).width <= width - 2 * margin);
  const top = title ? margin + lines.length * titleLeading : 0;
  // A figure's picture is no taller than the figure, which has its steps and caption too.
  const mostHeight = shown.reduce((sum, figure) => sum + figure.offsetHeight + 2 * margin, top);
  const scale = Math.min(wanted, Math.sqrt(mostPixels / (width * mostHeight)));
  const images = [];
  for (const figure of shown)
    images.push(await createImageBitmap(await figure.exportImage({ scale })));
  const height = images.reduce((sum, image) => sum + image.height, Math.round(top * scale));
  Object.assign(canvas, { width: width * scale, height });
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { fillStyle: color, font, direction });
  pen.scale(scale, scale);
  const start = direction === 'rtl' ? width - margin : margin;
  lines.forEach((line, row) => pen.fillText(line, start, margin + titleSize + row * titleLeading));
  pen.resetTransform();
  let y = Math.round(top * scale);
  for (const image of images) {
    pen.drawImage(image, 0, y);
    y += image.height;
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
