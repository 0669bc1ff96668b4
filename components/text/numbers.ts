export const superscripts = '⁰¹²³⁴⁵⁶⁷⁸⁹';
export const dayInMs = 86_400_000;

const magnitude = (value: number): number => Math.floor(Math.log10(Math.abs(value) || 1));
const needsExponent = (value: number): boolean => magnitude(value) < -4 || magnitude(value) > 8;

/** Rounding noise, such as an error sum of 2e-16 on values near 1, reads as the zero it stands for. */
export const denoise = (value: number, scale: number): number =>
  Math.abs(value) < 1e-12 * scale ? 0 : value;

/** Writes numbers and dates for one language, with a true minus sign and never as NaN. */
export class Numbers {
  readonly #formats = new Map<string, Intl.NumberFormat>();

  constructor(
    private readonly lang: string,
    private readonly undefinedText: string,
  ) {}

  /** The decimal mark. */
  get mark(): string {
    return this.short(0.5).includes(',') ? ',' : '.';
  }

  /** At most `digits` significant digits, though a whole part is never rounded away. */
  short(value: number, digits = 5): string {
    if (Number.isNaN(value)) return this.undefinedText;
    if (!Number.isFinite(value)) return value < 0 ? '−∞' : '∞';
    if (!needsExponent(value)) return this.#write(value, 0, digits - 1 - magnitude(value));
    const [mantissa, exponent] = value.toExponential(digits - 1).split(/e\+?/);
    const power = exponent.replace(/./g, (sign) => superscripts[+sign] ?? '⁻');
    return `${this.#write(+mantissa, 0, digits)}×10${power}`;
  }

  /** As many decimals as `step` needs, so that a changing value keeps its width. */
  fixed(value: number, step: number): string {
    const decimals = -magnitude(step * 1.001);
    if (!Number.isFinite(value) || decimals > 6 || magnitude(value) > 8) {
      const digits = magnitude(value) + decimals + 1;
      return this.short(value, digits > 14 ? 5 : Math.max(digits, 3) || 5);
    }
    return this.#write(+value.toFixed(Math.max(decimals, 0)), decimals, decimals);
  }

  /** `days` counts from 1970-01-01, whatever the reader's time zone. */
  date(days: number, parts: Intl.DateTimeFormatOptions = { dateStyle: 'medium' }): string {
    const date = new Date(days * dayInMs);
    if (Number.isNaN(+date)) return this.short(days);
    return date.toLocaleString(this.lang, { ...parts, timeZone: 'UTC' });
  }

  #write(value: number, least: number, most: number): string {
    // Four digits stay ungrouped, or years would read as 2,020.
    const useGrouping = Math.abs(value) >= 1e4;
    const key = [least, most, useGrouping].join();
    let format = this.#formats.get(key);
    if (!format) {
      format = new Intl.NumberFormat(this.lang, {
        minimumFractionDigits: Math.max(least, 0),
        maximumFractionDigits: Math.max(most, 0),
        useGrouping,
      });
      this.#formats.set(key, format);
    }
    return format.format(value || 0).replace('-', '−');
  }
}
