// How finely a path's numbers are written, which is all that is known of how they were rounded.

/** This many rows show how a column is written. */
const sampleRows = 1000;

/** The powers of ten of a value's first and last digits. Fifteen leave out the dust of 0.1 + 0.2. */
function placesOf(value: number): [first: number, last: number] {
  const [digits, power] = (+value.toPrecision(15)).toExponential().split('e');
  return [+power, +power - (digits.split('.')[1]?.length ?? 0)];
}

/** For each column, a function from a row to one unit in the last place of its value. */
export function lastPlaces(columns: readonly Float64Array[]): ((row: number) => number)[] {
  const formats = columns.map((column) => {
    const sample = column.subarray(0, sampleRows);
    const places = [...sample].filter(Boolean).map(placesOf);
    return {
      isConstant: sample.every((value) => value === sample[0]),
      decimal: Math.min(0, ...places.map(([, last]) => last)),
      digits: Math.max(2, ...places.map(([first, last]) => first - last + 1)),
    };
  });
  // A column that never changes shows nothing of its format, and is taken to have the others'.
  const finest = Math.min(...formats.map(({ decimal }) => decimal));
  const most = Math.max(...formats.map(({ digits }) => digits));
  return formats.map((own, place) => (row) => {
    const { decimal, digits } = own.isConstant ? { decimal: finest, digits: most } : own;
    const value = columns[place][row];
    if (!value) return 10 ** decimal;
    const [first, last] = placesOf(value);
    // By hand, each step may be written to other digits. A start is short because it is round.
    return 10 ** Math.max(decimal, row ? Math.min(last, first - 1) : first - digits + 1);
  });
}
