/** Makes fields as wide as their text, so that no number is cut short. Those of a column stay alike. */
export function fitFields(root: ParentNode): void {
  const fields = [...root.querySelectorAll<HTMLInputElement>('.field')];
  const columns = fields.map((field) => field.closest('td')?.cellIndex ?? field);
  const longest = new Map<unknown, number>();
  columns.forEach((column, place) =>
    longest.set(column, Math.max(longest.get(column) ?? 0, fields[place].value.length)),
  );
  columns.forEach((column, place) =>
    fields[place].style.setProperty('--length', `${longest.get(column)}`),
  );
}
