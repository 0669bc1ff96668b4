import { extent, min, ticks } from 'd3-array';
import type { Range } from '../engine/types.js';
import { roundTicks, type Axis, type Ticker } from './axes.js';
import { span } from './plane.js';

export const scaleKinds = ['linear', 'log'] as const;
export type ScaleKind = (typeof scaleKinds)[number];

/** An axis whose `range` and ticks are places along it, which need not be the values themselves. */
export interface Scale extends Axis {
  place(value: number): number;
  valueAt(place: number): number;
}

/** Writes "(log scale)" after a title. */
type Say = (key: 'log-axis', values: { title: string }) => string;

/** Powers of ten; with their halves and fifths, or round values, where those would be too few. */
const logTicks: Ticker = ([lo, hi], count, numbers) => {
  const decades = hi - lo;
  const powers = ticks(lo, hi, Math.min(count, decades)).filter(Number.isInteger);
  const finer = (power: number) => [1, 2, 5].map((first) => +`${first}e${power}`);
  const values =
    decades < 0.8
      ? roundTicks([10 ** lo, 10 ** hi], count, numbers).map(({ value }) => value)
      : powers.length < 2
        ? [0, 1, 2].flatMap((offset) => finer(Math.floor(lo) + offset))
        : powers.map((power) => +`1e${power}`);
  return values
    .map((value) => ({
      value: Math.log10(value),
      label: numbers.precise(value, 12).replace(/^1×/, ''),
    }))
    .filter(({ value }) => value >= lo - 1e-9 && value <= hi + 1e-9);
};

/** A scale between two values. */
export const scaleOver = (ends: Range, kind: ScaleKind, title: string, say: Say): Scale =>
  kind === 'linear'
    ? { range: ends, title, place: Number, valueAt: Number }
    : {
        range: [Math.log10(ends[0]), Math.log10(ends[1])],
        title: say('log-axis', { title }),
        ticker: logTicks,
        place: (value) => (value > 0 ? Math.log10(value) : NaN),
        valueAt: (place) => 10 ** place,
      };

export interface Fitting {
  kind?: ScaleKind;
  /** Without a `kind`, values that differ by more than this factor get a log scale. */
  widestLinear?: number;
  /** A log scale goes no lower. */
  floor?: number;
}

/** The share of a scale that is left free beyond its values. */
const margin = 0.06;

/** A scale that holds some values, and 0 if it is linear. */
export function scaleAround(all: readonly number[], title: string, say: Say, how: Fitting): Scale {
  const { widestLinear = Infinity, floor = 0 } = how;
  const values = all.filter(Number.isFinite);
  const [least = 0, most = 1] = extent(values);
  const leastAbove = min(values.filter((value) => value > 0));
  const isWide = least >= 0 && most > widestLinear * leastAbove!;
  const kind = leastAbove ? (how.kind ?? (isWide ? 'log' : 'linear')) : 'linear';
  const ends: Range =
    kind === 'log'
      ? [Math.max(leastAbove!, Math.min(floor, most)), most]
      : [Math.min(least, 0), Math.max(most, 0)];
  const scale = scaleOver(ends, kind, title, say);
  const [lo, hi] = scale.range;
  const room = (span(scale.range) || 1) * margin;
  const range: Range = [ends[0] ? lo - room : 0, hi + room];
  if (kind === 'linear') return { ...scale, range };
  // What is too small for it, as a perfect fit's 0 is, lies on its floor.
  return { ...scale, range, place: (value) => Math.max(Math.log10(value), range[0]) };
}
