// Decimal digits to the nearest double. `Number` needs a string, and is slow with 16 digits or more.

/** Those that a double holds exactly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Far more than the relative error of two roundings. */
const MARGIN = 2 ** -40;

/** The upper 26 bits of a double, by Veltkamp's split. */
function upperHalf(value: number): number {
  const scaled = 134_217_729 * value;
  return scaled - (scaled - value);
}

/** Exactly what rounding took from `a * b`, by Dekker's product. */
function productError(a: number, b: number): number {
  const a1 = upperHalf(a);
  const b1 = upperHalf(b);
  const a2 = a - a1;
  const b2 = b - b1;
  return a1 * b1 - a * b + a1 * b2 + a2 * b1 + a2 * b2;
}

/**
 * The double nearest to the digits of `head` and then the `tailDigits` digits of `tail`, of which the
 * last `decimals` are the fraction. It is -1 where that cannot be told for certain.
 */
export function nearestDouble(
  head: number,
  tail: number,
  tailDigits: number,
  decimals: number,
): number {
  if (decimals < 0 || decimals > 22) return -1;
  // Where both operands are exact, the one division rounds correctly.
  return tailDigits
    ? longQuotient(head, tail, tailDigits, decimals)
    : head / POWERS_OF_TEN[decimals];
}

function longQuotient(head: number, tail: number, tailDigits: number, decimals: number): number {
  if (tailDigits > 15) return -1; // Then `tail` is not exact.
  const divisor = POWERS_OF_TEN[decimals];
  // The digits are exactly `high + low`, and the remainder of a division is exact too.
  const shift = POWERS_OF_TEN[tailDigits];
  const high = head * shift;
  const low = productError(head, shift) + tail;
  const quotient = high / divisor;
  const remainder = high - quotient * divisor - productError(quotient, divisor);
  const correction = (remainder + low) / divisor;
  const value = quotient + correction * (1 + MARGIN);
  return value === quotient + correction * (1 - MARGIN) ? value : -1;
}
