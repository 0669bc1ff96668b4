/**
 * Turns the sums of products of `size` columns into the R factor and scales that assembly/triangle.ts
 * would give. That squares the rounding, so it gives up where the columns before one of the first
 * `checked` leave less than a share `least` of its sum of squares.
 */
export function factorProducts(
  cells: Float64Array,
  size: number,
  checked: number,
  least: number,
): boolean {
  const scales = cells.subarray(size * size);
  for (let column = 0; column < size; column++) {
    const squares = cells[column * size + column];
    // Beyond these, products may have overflowed or vanished.
    if (!(squares > 1e-250 && squares < 1e250)) return false;
    scales[column] = Math.sqrt(squares);
  }
  for (let row = 0; row < size; row++) {
    for (let column = row; column < size; column++) {
      let sum = cells[row * size + column] / scales[row] / scales[column];
      for (let above = 0; above < row; above++)
        sum -= cells[above * size + row] * cells[above * size + column];
      if (column === row && row < checked && !(sum > least)) return false;
      cells[row * size + column] =
        column === row ? Math.sqrt(Math.max(sum, 0)) : sum / cells[row * size + row];
    }
  }
  return true;
}
