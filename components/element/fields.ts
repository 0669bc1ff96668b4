/** Makes fields as wide as their text, so that no number is cut short. Those of a column stay alike. */
export function fitFields(root: ParentNode): void {
  const fields = [...root.querySelectorAll<HTMLInputElement>('.field')];
  const columnOf = (field: Element) => field.closest('td')?.cellIndex ?? field;
  for (const field of fields) {
    const alike = fields.filter((other) => columnOf(other) === columnOf(field));
    field.style.setProperty('--length', `${Math.max(...alike.map(({ value }) => value.length))}`);
  }
}
