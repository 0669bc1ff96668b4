import { svg } from 'lit';
import { textWidth } from '../plot/axes.js';
import { clamp, type Box, type Pixel } from '../plot/plane.js';

/** Text that goes beside the first of its spots that has room. */
export type Label = [text: string, name: string, spots: Pixel[]];

/** Above, below, right, left, then the corners. */
const sides = [0, -1, 0, 1, 1, 0, -1, 0, 1, -1, -1, -1, 1, 1, -1, 1];

/** Collects a drawing's labels, then puts each where it covers the least. */
export class Labels {
  readonly wanted: Label[] = [];
  /** What they keep clear of: a place, how much covering it matters, and half of its width. */
  readonly #taken: [at: Pixel, weight: number, half: number][] = [];

  avoid(at: Pixel, weight = 30, half = 8): void {
    this.#taken.push([at, weight, half]);
  }

  render({ left, right, top, bottom }: Box, em: number): unknown {
    return this.wanted.map(([text, name, spots]) => {
      // The pointer's readout lies over the rest, and neither gives way to the other.
      const isReadout = name === 'probe-label';
      const taken = isReadout ? [] : this.#taken;
      const half = textWidth(text, em) / 2;
      let place: Pixel | undefined;
      let least = Infinity;
      for (const spot of spots) {
        // A level is written on its contour.
        for (let side = 0; least && side < (name === 'level' ? 1 : 16); side += 2) {
          const away = +(name !== 'level');
          const wish = [
            spot[0] + away * sides[side] * (half + 11),
            spot[1] + away * sides[side + 1] * (0.6 * em + 11),
          ];
          const x = clamp(wish[0], left + half + 2, right - half - 2);
          const y = clamp(wish[1], top + 0.7 * em, bottom - 0.7 * em);
          let cost = Math.abs(y - wish[1]);
          for (const [at, weight, reach] of taken) {
            if (
              Math.abs(at[0] - x) < half + reach &&
              Math.abs(at[1] - y) < 0.6 * em + Math.min(reach, 8)
            )
              cost += weight;
          }
          if (cost < least) [least, place] = [cost, [x, y]];
        }
      }
      if (!place || !text) return '';
      taken.push([place, 50, half]);
      const [x, y] = place;
      return svg`${isReadout ? svg`<rect class="readout" rx="4" x=${x - half} y=${y - 0.8 * em} width=${2 * half} height=${1.6 * em} />` : ''}<text class="label ${name}" part="label" text-anchor="middle" x=${x} y=${y + 0.34 * em}>${text}</text>`;
    });
  }
}
