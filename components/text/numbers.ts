export const superscripts = '⁰¹²³⁴⁵⁶⁷⁸⁹';
export const dayInMs = 86_400_000;

/** All that a double holds of a number that is written without an exponent. */
const mostDecimals = 19;

const magnitude = (value: number): number => Math.floor(Math.log10(Math.abs(value) || 1));
const needsExponent = (value: number): boolean => magnitude(value) < -4 || magnitude(value) > 8;

/** The significant digits that give a value to the nearest `step`. */
export const digitsTo = (value: number, step: number): number =>
  magnitude(value) - magnitude(step * 1.001) + 1;

/** The number that a reader sees where `precise` writes a value. */
export const asWritten = (value: number, digits: number): number =>
  +value.toPrecision(needsExponent(value) ? digits : Math.max(digits, magnitude(value) + 1));

/** A whole number as an exponent. */
export const raised = (power: number): string =>
  String(power).replace(/./g, (sign) => superscripts[+sign] ?? '⁻');

/** Rounding noise, such as an error sum of 2e-16 on values near 1, reads as the zero it stands for. */
export const denoise = (value: number, scale: number): number =>
  Math.abs(value) < 1e-12 * scale ? 0 : value;

/** Writes numbers and dates for one language, with a true minus sign and never as NaN. */
export class Numbers {
  readonly #formats = new Map<number, Intl.NumberFormat['format']>();
  readonly #rounding = new Map<number, Numbers>();

  constructor(
    private readonly lang: string,
    private readonly undefinedText: string,
    /** The significant digits that the page asks for, if it does. */
    readonly digits?: number,
  ) {}

  /** The same language under a problem's `digits`. It is the same object each time. */
  withDigits(digits: number | undefined): Numbers {
    if (digits === undefined) return this;
    if (!this.#rounding.has(digits))
      this.#rounding.set(digits, new Numbers(this.lang, this.undefinedText, digits));
    return this.#rounding.get(digits)!;
  }

  /** The decimal mark. */
  get mark(): string {
    return this.short(0.5).includes(',') ? ',' : '.';
  }

  /** A result, to the page's `digits`, or else to the `usual` number of them. */
  short(value: number, usual = 5): string {
    return this.precise(value, this.digits ?? usual);
  }

  /** A result that is known to the nearest `step`, such as one set by hand. It has no trailing zeros. */
  rounded(value: number, step: number): string {
    const digits = digitsTo(value, step);
    if (this.digits || !Number.isFinite(value) || digits > 14) return this.short(value);
    const near = digits > 0 || step >= 1 ? value : Math.round(value / step) * step;
    return this.precise(near, Math.max(digits, 1));
  }

  /** At most `digits` significant digits whatever the page asks, though a whole part is never rounded away. */
  precise(value: number, digits: number): string {
    if (Number.isNaN(value)) return this.undefinedText;
    if (!Number.isFinite(value)) return value < 0 ? '−∞' : '∞';
    if (!needsExponent(value)) return this.#write(value, 0, digits - 1 - magnitude(value));
    const [mantissa, exponent] = value.toExponential(digits - 1).split(/e\+?/);
    return `${this.#write(+mantissa, 0, digits)}×10${raised(+exponent)}`;
  }

  /**
   * As many decimals as `step` needs, so that a changing value keeps its width. The ticks of an axis
   * are all written as the `largest` of them is: with its exponent, or with its thousands grouped.
   */
  fixed(value: number, step: number, largest = value): string {
    if (!Number.isFinite(value)) return this.short(value);
    const exponent = needsExponent(largest) ? magnitude(largest) : 0;
    const needed = exponent - magnitude(step * 1.001);
    const decimals = Math.min(Math.max(needed, 0), mostDecimals);
    if (!exponent) return this.#write(+value.toFixed(decimals), decimals, decimals, largest);
    const mantissa = this.#write(value / +`1e${exponent}`, decimals, decimals);
    return value ? `${mantissa}×10${raised(exponent)}` : this.#write(0, 0, 0);
  }

  /** `days` counts from 1970-01-01, whatever the reader's time zone. */
  date(days: number, parts: Intl.DateTimeFormatOptions = { dateStyle: 'medium' }): string {
    const date = new Date(days * dayInMs);
    if (Number.isNaN(+date)) return this.short(days);
    return date.toLocaleString(this.lang, { ...parts, timeZone: 'UTC' });
  }

  #write(value: number, least: number, most: number, largest = value): string {
    // Four digits stay ungrouped, or years would read as 2,020.
    const useGrouping = Math.abs(largest) >= 1e4;
    most = Math.max(most, 0);
    const key = 1000 * least + 2 * most + +useGrouping;
    let format = this.#formats.get(key);
    if (!format) {
      const options = { minimumFractionDigits: least, maximumFractionDigits: most, useGrouping };
      this.#formats.set(key, (format = new Intl.NumberFormat(this.lang, options).format));
    }
    return format(value || 0).replace('-', '−');
  }
}
