/** `error` is the standard error of the mean; `lower` and `upper` are the quartiles. */
export type Statistic =
  | 'sum'
  | 'mean'
  | 'deviation'
  | 'variance'
  | 'error'
  | 'count'
  | 'least'
  | 'greatest'
  | 'range'
  | 'median'
  | 'lower'
  | 'upper';

/** No one types a longer table. In one, medians are not worked out, and only its end and its named rows may be summaries. */
export const TYPED_ROWS = 5000;

/** How many values show how finely a column is written. */
const PLACES_JUDGED = 100;

/** The place of a value's last digit that is not zero. */
export function placeOf(value: number): number {
  const [digits, power] = value.toExponential().split('e');
  return value ? 10 ** (+power - (digits.split('.')[1]?.length ?? 0)) : Infinity;
}

/** The running statistics of one column. */
export class Stats {
  count = 0;
  sum = 0;
  least = Infinity;
  greatest = -Infinity;
  /** The finest decimal place in the column. */
  place = Infinity;
  #origin = 0;
  /** Measured from the first value, so that the spread of values far from zero is not lost. */
  #squares = 0;
  readonly #values: number[] = [];

  /** Takes in the values from index `from` towards `to`, up or down, but not that at `to`. */
  add(values: Float64Array, from: number, to: number): void {
    const step = from < to ? 1 : -1;
    let { count, sum, least, greatest } = this;
    let origin = this.#origin;
    let squares = this.#squares;
    for (let i = from; i !== to; i += step) {
      const value = values[i];
      if (Number.isNaN(value)) continue;
      if (count < TYPED_ROWS) {
        if (!count) origin = this.#origin = value;
        if (count < PLACES_JUDGED) this.place = Math.min(this.place, placeOf(value));
        this.#values.push(value);
      }
      count++;
      sum += value;
      squares += (value - origin) * (value - origin);
      if (value < least) least = value;
      if (value > greatest) greatest = value;
    }
    this.count = count;
    this.sum = sum;
    this.least = least;
    this.greatest = greatest;
    this.#squares = squares;
  }

  get mean(): number {
    return this.sum / this.count;
  }

  /** Of a sample, and of a population. */
  get variances(): number[] {
    const { count } = this;
    const squares = Math.max(this.#squares - count * (this.mean - this.#origin) ** 2, 0);
    return [squares / (count - 1), squares / count];
  }

  includes(value: number): boolean {
    return this.#values.includes(value);
  }

  #quantile(share: number): number {
    if (this.count > TYPED_ROWS) return NaN;
    const sorted = this.#values.sort((a, b) => a - b);
    const at = share * (this.count - 1);
    return sorted[Math.floor(at)] * (1 - (at % 1)) + sorted[Math.ceil(at)] * (at % 1);
  }

  /** What a statistic could come to. */
  of(statistic: Statistic): number[] {
    if (statistic === 'variance') return this.variances;
    if (statistic === 'deviation') return this.variances.map(Math.sqrt);
    if (statistic === 'error') return [Math.sqrt(this.variances[0] / this.count)];
    if (statistic === 'range') return [this.greatest - this.least];
    if (statistic === 'median') return [this.#quantile(0.5)];
    if (statistic === 'lower') return [this.#quantile(0.25)];
    if (statistic === 'upper') return [this.#quantile(0.75)];
    return [this[statistic]];
  }
}
