/** Tells the styles how long each field's text is, so that no number is cut short. */
export function fitFields(root: ParentNode): void {
  for (const field of root.querySelectorAll<HTMLInputElement>('.field'))
    field.style.setProperty('--length', `${field.value.length}`);
}
