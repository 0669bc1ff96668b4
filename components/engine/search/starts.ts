// Where a wide search starts. Every size comes from the data, so a change of units changes nothing.
import type { Vector } from '../objective/frame.js';
import type { Lengths } from '../objective/objective.js';
import { columnOf } from '../objective/points.js';
import { extremesOf, type Linearizer } from './linearizer.js';

/** The usual gap between neighbouring x, which bounds the frequencies that the data can show. */
function usualGap(points: Linearizer): number {
  const { count, job } = points;
  const sorted = columnOf(points, 0).slice().sort();
  const gaps = sorted.map((value, i) => value - sorted[i - 1]).filter((gap) => gap > 0);
  return (gaps.sort()[gaps.length >> 1] * count) / job.objective.points.count;
}

/** Past this many frequencies, a search would take seconds. It is about 1,000 cycles. */
const mostFrequencies = 8000;
/** Scattered starts for one parameter that is not linear, and the most for any number. */
const scatteredStarts = 120;
const mostScattered = 2000;

/** From the whole of x outwards and inwards in turn, so that the smoothest curves come first. */
function ladder({ range, reach }: Lengths, gap: number): number[] {
  const lengths = [range];
  // Beyond these a feature of the curve is a straight line, or falls between two points.
  for (let factor = 2; factor < 1e15; factor *= factor < 100 ? 2 : 10) {
    if (range * factor < 1000 * reach) lengths.push(range * factor);
    if (range / factor > gap / 300) lengths.push(range / factor);
  }
  return lengths;
}

/** The `index`th of a sequence that fills a cube of many dimensions evenly. */
function scatter(index: number): () => number {
  let dimension = 0;
  return () => (0.5 + index * Math.cbrt(2 + 3.1 * dimension++)) % 1;
}

/** Starts for the `moving` parameters, regular ones before scattered. The others are as in `base`. */
export function* startsFor(
  points: Linearizer,
  base: Vector,
  moving: number[],
  onlyScattered = false,
): Generator<Vector> {
  const { objective } = points.job;
  const { offsets, periodic } = objective.formula!;
  const { lengths } = objective;
  const gap = usualGap(points) || lengths.range;
  // Each scale is a power of the length.
  const [whole, half] = [objective.scales, objective.scalesAt(lengths.range / 2)];
  const powers = whole.map((scale, place) => Math.log2(scale / half[place]));
  const scale = (place: number, length: number) =>
    whole[place] * (length / lengths.range) ** powers[place];
  const isFrequency = (place: number) =>
    periodic.has(place) && !offsets.has(place) && !!powers[place];
  const sliding = moving.filter((place) => offsets.has(place));
  const extremes = extremesOf(points.y.view, objective.points.meanY);

  /** Slides each term in x, so that what it would do at 0 it does at some point. */
  function centred(values: number[], point: () => number): Vector {
    for (const place of sliding) {
      const [at, far] = [point(), 2 ** 30 * whole[place]];
      const [first, second] = [0, far].map((value) =>
        points.termAt(
          offsets.get(place)!,
          values.map((other, index) => (index === place ? value : other)),
          at,
        ),
      );
      values[place] -= (first * far) / (second - first);
    }
    return values;
  }

  const start = (value: (place: number) => number) =>
    base.map((held, place) => (moving.includes(place) ? value(place) : held));
  const shifted = (values: Vector, share: number) =>
    values.map((value, place) => (sliding.includes(place) ? share * value : value));
  if (!moving.length) return yield base;

  const rungs = ladder(lengths, gap);
  const waves: number[] = [];
  if (moving.some(isFrequency)) {
    // Neighbours differ by an eighth of a cycle across the data, up to two points a cycle.
    const step =
      Math.PI / 4 / (sliding.length ? lengths.range : Math.max(lengths.range, lengths.reach));
    for (let k = 1; k * step < Math.PI / gap && k < mostFrequencies; k++)
      waves.push(1 / (k * step));
  }
  const usable = waves.length ? [...waves, ...rungs.filter((length) => length > waves[0])] : rungs;
  for (const length of onlyScattered ? [] : usable) {
    for (const sign of [1, -1]) {
      const values = start((place) => sign * scale(place, length));
      yield values;
      if (!sliding.length) continue;
      // For a wave, these are two phases a quarter of a cycle apart.
      for (const share of [0, Math.PI / 2])
        yield centred(shifted(values, share), () => points.count >> 1);
      if (!waves.length && sign > 0)
        for (const point of extremes) yield centred(shifted(values, 0), () => point);
    }
  }
  yield start(() => 0);

  for (
    let index = 0;
    index < Math.min(scatteredStarts * moving.length ** 1.5, mostScattered);
    index++
  ) {
    const next = scatter(index);
    const shared = next();
    const values = start((place) => {
      const share = isFrequency(place) || moving.length > 2 ? next() : shared;
      // The earlier lengths are the likelier.
      const length = usable[Math.floor(share ** 2 * usable.length)];
      // Mostly near the scale and positive, as models are written; now and then 10⁴ off.
      const spread = isFrequency(place) ? 1 : 10 ** (4 * (2 * next() - 1) ** 3 + next() - 0.5);
      return (next() < 0.6 ? 1 : -1) * spread * scale(place, length);
    });
    yield index % 3 ? centred(values, () => Math.floor(next() * points.count)) : values;
  }
}
