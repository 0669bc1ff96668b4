// One PNG of the preview's figures as they stand, each view where it is on the page.
import { elementsIn } from '../preview.js';

const margin = 12;
const gap = 24;
const titleSize = 20;
/** Safari makes no larger canvas. */
const mostPixels = 16e6;

export async function picture(title: string, sheet: HTMLElement): Promise<Blob> {
  const placed = [];
  let [width, height] = [0, margin + (title ? 2 * titleSize : 0)];
  for (const figure of sheet.querySelectorAll('.descent-figure')) {
    const frame = figure.getBoundingClientRect();
    for (const view of elementsIn(figure)) {
      const box = view.getBoundingClientRect();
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
  height += margin - gap;
  const scale = Math.min(3, Math.sqrt(mostPixels / (width * height)));
  const canvas = Object.assign(document.createElement('canvas'), {
    width: width * scale,
    height: height * scale,
  });
  const pen = canvas.getContext('2d')!;
  const { backgroundColor, color, fontFamily } = getComputedStyle(sheet.parentElement!);
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = color;
  pen.font = `bold ${titleSize * scale}px ${fontFamily}`;
  pen.fillText(title, margin * scale, (margin + titleSize) * scale, (width - 2 * margin) * scale);
  for (const { view, x, y, width } of placed) {
    const image = await createImageBitmap(await view.exportImage({ scale }));
    // Each image comes with a border of its own.
    const border = (image.width - width * scale) / 2;
    pen.drawImage(image, Math.round(x * scale - border), Math.round(y * scale - border));
  }
  return new Promise((resolve, reject) =>
    canvas.toBlob((image) =>
      image ? resolve(image) : reject(new Error('The picture is too large for this browser.')),
    ),
  );
}
