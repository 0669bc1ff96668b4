// Plain SVG 1.1, with no style sheet and no colour but #rrggbb, which is what every program reads.
import { toRgba } from '../../plot/theme.js';
import type { Mark, Paint, Picture } from './marks.js';

type Attributes = Record<string, string | number | false | undefined>;

/** XML has no way to write most control characters. */
const escaped = (text: string): string =>
  text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
    .replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const rounded = (value: number): number => +value.toFixed(4);

function tag(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value || value === 0)
    .map(
      ([key, value]) =>
        ` ${key}="${typeof value === 'number' ? rounded(value) : escaped(`${value}`)}"`,
    );
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}\n`;
}

function painted({ color, stroke }: Paint, opacity = 1): Attributes {
  const [red, green, blue, alpha] = toRgba(color);
  const hex = `#${[red, green, blue].map((part) => part.toString(16).padStart(2, '0')).join('')}`;
  const share = (opacity * alpha) / 255;
  const paint = { [stroke ? 'stroke' : 'fill']: hex, opacity: share < 1 && share };
  if (!stroke) return paint;
  const { width, cap, dashes } = stroke;
  return {
    ...paint,
    'stroke-width': width,
    'stroke-linecap': cap,
    'stroke-dasharray': dashes.join(' '),
  };
}

function element(mark: Mark): string {
  const { a, b, c, d, e, f } = mark.matrix;
  const transform = `matrix(${[a, b, c, d, e, f].map(rounded).join(' ')})`;
  if ('image' in mark) {
    const { x, y, width, height } = mark.box;
    return tag('image', {
      ...{ transform, x, y, width, height, opacity: mark.opacity, preserveAspectRatio: 'none' },
      'image-rendering': mark.isCrisp && 'optimizeSpeed',
      'xlink:href': mark.image.toDataURL(),
    });
  }
  const shared = { transform, ...painted(mark, mark.opacity) };
  if ('path' in mark) return tag('path', { ...shared, d: mark.path });
  const { x, y, direction, font } = mark;
  const lettering = {
    'text-anchor': mark.anchor,
    // Other programs may lack the page's fonts, and their own `sans-serif` may be far wider than a browser's.
    'font-family': font.fontFamily
      .replace(/(, )?sans-serif.*|$/, ', Arial, sans-serif')
      .replace(/^, /, ''),
    'font-size': parseFloat(font.fontSize),
    'font-style': font.fontStyle,
    'font-weight': font.fontWeight,
  };
  return tag('text', { ...shared, x, y, direction, ...lettering }, escaped(mark.text));
}

export function toSvg({ width, height, background, description, marks }: Picture): Blob {
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    'xmlns:xlink': 'http://www.w3.org/1999/xlink',
    ...{ width, height, viewBox: `0 0 ${width} ${height}`, role: 'img' },
    ...{ fill: 'none', 'stroke-linejoin': 'round' },
  };
  const content = [
    tag('desc', {}, escaped(description)),
    tag('rect', { width, height, ...painted({ color: background }) }),
    ...marks.map(element),
  ];
  const file = [
    '<?xml version="1.0" encoding="UTF-8"?>\n',
    tag('svg', root, `\n${content.join('')}`),
  ];
  return new Blob(file, { type: 'image/svg+xml' });
}
