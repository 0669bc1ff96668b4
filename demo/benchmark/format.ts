import type { Timing } from './race.js';

export const figure = (value: number, digits = 3): string =>
  value.toLocaleString('en', { maximumSignificantDigits: digits });

export const count = (value: number): string => value.toLocaleString('en');

export const times = (ratio: number): string => `${figure(ratio)}×`;

export function duration(ms: number): string {
  const [scale, unit] =
    ms >= 999.5
      ? [1e-3, 's']
      : ms >= 0.9995
        ? [1, 'ms']
        : ms >= 0.9995e-3
          ? [1e3, 'µs']
          : [1e6, 'ns'];
  return `${figure(ms * scale)}\u00a0${unit}`;
}

/** Half the distance between the quartiles, as a share of the median. */
export const spread = ({ low, median, high }: Timing): string =>
  `±${Math.round((50 * (high - low)) / median)}%`;
