import { extent, min, range, ticks } from 'd3-array';
import type { Range } from '../engine/types.js';
import { raised } from '../text/numbers.js';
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
      : powers.length < 2 || count > 2.2 * decades
        ? range(Math.floor(lo), hi + 1).flatMap(finer)
        : powers.map((power) => +`1e${power}`);
  const within = values.filter(
    (value) => Math.abs(Math.log10(value) - (lo + hi) / 2) <= decades / 2 + 1e-9,
  );
  const labels = within.map((value) => numbers.precise(value, 12));
  // If one needs a power of ten, all are written so.
  const hasPowers = decades >= 0.8 && labels.some((label) => label.includes('×'));
  const asPower = (value: number) => {
    const [first, power] = value.toExponential().split('e');
    return `${first === '1' ? '' : `${first}×`}10${raised(+power)}`;
  };
  return within.map((value, place) => ({
    value: Math.log10(value),
    label: hasPowers ? asPower(value) : labels[place],
  }));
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
  const padded: Range = [ends[0] ? lo - room : 0, hi + room];
  if (kind === 'linear') return { ...scale, range: padded };
  // What is too small for it, as a perfect fit's 0 is, lies on its floor.
  return { ...scale, range: padded, place: (value) => Math.max(Math.log10(value), padded[0]) };
}
