import { dayInMs } from '../text/numbers.js';

/** The days since 1970-01-01 of a date written as 2024-01-31. */
export const isoDays = (text: unknown): number | undefined =>
  /^\d{4}-\d\d-\d\d$/.test(String(text)) ? Date.parse(String(text)) / dayInMs : undefined;

export const isoDate = (days: number): string =>
  new Date(Math.round(days * dayInMs)).toJSON()?.replace('T00:00:00.000Z', '') ?? String(days);

/** Among dates, 2030 is the year rather than a day in 1975. */
export const dayOfYear = (x: number): number =>
  x >= 1000 && x < 3000 ? Date.UTC(x, 0) / dayInMs + Math.round(365 * (x % 1)) : x;

/** A day in a form that cannot be taken for a year: its number where that is safe, or else its date. */
export const unmistakable = (days: number): number | string =>
  dayOfYear(days) === days ? days : isoDate(Math.floor(days));
