import { settingError } from '../../scene/failure.js';
import type { ImageOptions, Output } from '../output.js';
import { marksOf } from './marks.js';
import { toPng } from './png.js';
import { toSvg } from './svg.js';

/** CSS pixels around the figure, so that no label touches the image's edge. */
const margin = 12;

const writers = { png: toPng, svg: toSvg };

interface Drawn extends HTMLElement {
  output?: Output;
  readonly ready: Promise<void>;
  invalidate(): void;
}

/** One export at a time, since a figure is drawn differently for each. */
let queue: Promise<unknown> = Promise.resolve();

/** A picture of a `part` of the host's shadow root, in which these figures are. */
export function exportImage(
  host: HTMLElement,
  part: string,
  figures: Drawn[],
  { type = 'png', scale = 3 }: ImageOptions = {},
): Promise<Blob> {
  const draw = async () => {
    if (!Object.hasOwn(writers, type))
      throw settingError('bad-choice', { name: 'type', value: String(type), allowed: 'png, svg' });
    if (!(scale > 0)) throw settingError('bad-positive', { name: 'scale', value: String(scale) });
    const setOutput = (output?: Output) => {
      for (const figure of figures) {
        figure.output = output;
        figure.invalidate();
      }
    };
    try {
      setOutput({ ratio: scale, isVector: type === 'svg' });
      for (const figure of figures) await figure.ready;
      if (!host.offsetWidth || !figures.length) throw settingError('image-not-laid-out');
      const root = host.shadowRoot!.querySelector<HTMLElement>(part)!;
      const inside = (selector: string) =>
        figures.flatMap((figure) => [...figure.shadowRoot!.querySelectorAll(selector)]);
      const picture = {
        width: root.offsetWidth + 2 * margin,
        height: root.offsetHeight + 2 * margin,
        background: getComputedStyle(inside('i.paper')[0]).color,
        description: inside('.plot > svg')
          .map((plot) => plot.getAttribute('aria-label'))
          .join(' '),
        marks: marksOf(root, margin),
      };
      return await writers[type](picture, scale);
    } finally {
      setOutput();
    }
  };
  return (queue = queue.then(draw, draw));
}
