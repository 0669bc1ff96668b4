import { range } from 'd3-array';
import type { Pending } from '../../element/pending.js';
import { usualRamps } from '../../element/styles/colors.js';
import type { Picture } from '../../engine/painter.js';
import { along } from '../../plot/plane.js';
import { toRgba, type Rgba, type Theme } from '../../plot/theme.js';
import { equal, Memo } from '../../scene/memo.js';
import type { SurfaceValues } from '../schema.js';

export type Shading = Picture['colors'];

const loadColormaps = () => import('../colormaps.js');

/** Between so many colours of a named map, a straight blend is as good as the map. */
const stops = 17;
/** Contours on a colormap, which is the same on a light page and a dark one. */
const [darkInk, lightInk]: Rgba[] = [
  [16, 20, 28, 210],
  [255, 255, 255, 170],
];

const brightness = ([red, green, blue]: Rgba) => 0.3 * red + 0.59 * green + 0.11 * blue;

function shadingOf(ramp: readonly string[], contour?: Rgba): Shading {
  const colors = ramp.map(toRgba);
  const isDark = colors.reduce((sum, color) => sum + brightness(color), 0) < 70 * colors.length;
  const ink = contour ?? (isDark ? lightInk : darkInk);
  return { low: colors[0], between: colors.slice(1, -1), high: colors.at(-1)!, contour: ink };
}

/** Under the basins' tints, shares of the ramp's range of lightness. More would turn them muddy. */
const greyDepths = [0.75, 0.25, 0];

/** Depth with no hue, which is left to the basins. */
function greyed({ low, high, contour }: Theme): Shading {
  const [deep, middle, top] = greyDepths.map((depth): Rgba => {
    const level = along([brightness(high), brightness(low)], depth);
    return [level, level, level, high[3]];
  });
  return { low: deep, between: [middle], high: top, contour };
}

/** The surface's colours, which keep their identity while they stay the same. */
export function cachedShading(pending: Pending) {
  const memo = new Memo<Shading>();
  return (theme: Theme | undefined, { colormap, show }: SurfaceValues): Shading | undefined => {
    const module = typeof colormap === 'string' ? pending.module(loadColormaps) : undefined;
    if (!theme || (typeof colormap === 'string' && !module)) return;
    return memo.get([theme, colormap, show], () => {
      if (show.includes('basins')) return greyed(theme);
      if (colormap && !matchMedia('(forced-colors: active)').matches) {
        if (typeof colormap !== 'string') return shadingOf(colormap);
        return shadingOf(
          range(stops).map((stop) => module!.colormaps[colormap](stop / (stops - 1))),
        );
      }
      // A page that sets either end gets a straight blend of the two.
      const usual = usualRamps.find((ramp) =>
        equal([ramp[0], ramp.at(-1)!].map(toRgba), [theme.low, theme.high]),
      );
      return usual ? shadingOf(usual, theme.contour) : theme;
    });
  };
}
