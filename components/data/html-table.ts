/** The cells of a table, with spans opened out so that columns line up. Footers hold totals, not data. */
export function tableRows(table: HTMLTableElement): string[][] {
  // Each look at `tFoot` searches the table's children, which may be all of its rows.
  const { tFoot } = table;
  const rows = [...table.rows].filter((row) => row.parentNode !== tFoot);
  const grid: string[][] = rows.map(() => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of row.cells) {
      while (left in grid[top]) left++;
      for (const covered of grid.slice(top, top + cell.rowSpan)) {
        covered[left] = cell.textContent.trim();
        for (let extra = 1; extra < cell.colSpan; extra++) covered[left + extra] = '';
      }
    }
  });
  return grid.map((cells) => Array.from(cells, (cell = '') => cell));
}
