import { settingError } from '../../scene/failure.js';
import { fontOf, type Mark, type Picture } from './marks.js';

function draw(pen: CanvasRenderingContext2D, mark: Mark): void {
  pen.globalAlpha = mark.opacity;
  if ('image' in mark) {
    const { x, y, width, height } = mark.box;
    pen.imageSmoothingEnabled = !mark.isCrisp;
    return pen.drawImage(mark.image, x, y, width, height);
  }
  const { stroke } = mark;
  const part = stroke ? 'stroke' : 'fill';
  pen[`${part}Style`] = mark.color;
  if (stroke) {
    Object.assign(pen, { lineWidth: stroke.width, lineCap: stroke.cap, lineJoin: 'round' });
    pen.setLineDash(stroke.dashes);
  }
  if ('path' in mark) return pen[part](new Path2D(mark.path));
  pen.font = fontOf(mark.font);
  pen.direction = mark.direction;
  pen.textAlign = mark.anchor === 'middle' ? 'center' : mark.anchor;
  pen[`${part}Text`](mark.text, mark.x, mark.y);
}

/** It is drawn afresh: an image of the SVG would lose the page's web fonts, and a strict CSP would refuse it. */
export function toPng({ width, height, background, marks }: Picture, scale: number): Promise<Blob> {
  const canvas = document.createElement('canvas');
  canvas.width = width * scale;
  canvas.height = height * scale;
  const pen = canvas.getContext('2d')!;
  pen.fillStyle = background;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const mark of marks) {
    pen.setTransform(new DOMMatrix().scale(scale).multiply(mark.matrix));
    draw(pen, mark);
  }
  return new Promise((resolve, reject) =>
    canvas.toBlob((image) => (image ? resolve(image) : reject(settingError('image-too-large')))),
  );
}
