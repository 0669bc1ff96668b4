import { utcTicks } from 'd3-time';
import { dayInMs } from '../text/numbers.js';
import type { Ticker } from './axes.js';

/** Ticks on whole years, months, days or hours, for an axis of days since 1970-01-01. */
export const dateTicks: Ticker = ([lo, hi], count, numbers) => {
  const dates = utcTicks(new Date(lo * dayInMs), new Date(hi * dayInMs), count);
  const days = dates.map((date) => +date / dayInMs);
  const gap = days[1] - days[0];
  const parts: Intl.DateTimeFormatOptions =
    gap > 360
      ? { year: 'numeric' }
      : gap > 27
        ? { year: 'numeric', month: 'short' }
        : gap < 1
          ? { timeStyle: 'short' }
          : { dateStyle: 'medium' };
  return days.map((value) => ({ value, label: numbers.date(value, parts) }));
};
