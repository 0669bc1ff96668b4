import { dayInMs } from '../text/numbers.js';

/** The days since 1970-01-01 of a date written as 2024-01-31. */
export const isoDays = (text: unknown): number | undefined =>
  /^\d{4}-\d\d-\d\d$/.test(String(text)) ? Date.parse(String(text)) / dayInMs : undefined;

export const isoDate = (days: number): string =>
  new Date(Math.round(days * dayInMs)).toJSON()?.replace('T00:00:00.000Z', '') ?? String(days);
