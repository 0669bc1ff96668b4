import type { Best } from '../../engine/types.js';
import { valuesOf, type Lowest } from '../sampling/lowest.js';
import type { View } from '../view.js';

/** What the figure shows, for a reader who cannot see it. */
export function describe(view: View, minima: Best[], lowest?: Lowest): string {
  const { snapshot, settings, say, shows, write, name, axes, fixed } = view;
  return [
    say(`describe-${settings.view}`, { x: name(axes[0]), y: name(axes[1]) }),
    say('describe-point', { point: write(snapshot.shown) }),
    lowest
      ? say(`describe-${lowest.name}`, {
          point: valuesOf(view, lowest).join(', '),
          name: fixed ? name(fixed) : '',
        })
      : '',
    shows('best') && minima.length > 1 ? say('describe-minima', { count: minima.length }) : '',
  ].join(' ');
}
