import { problemFields, viewForms } from './figure-fields.js';
import { taskKinds } from './task-kinds.js';

/** What the form calls an attribute. */
export function labelOf(name: string): string {
  const forms = [...Object.values(viewForms), ...Object.values(taskKinds)];
  const fields = [...problemFields, ...forms.flatMap((form) => form.fields)];
  return fields.find((field) => field.name === name)?.label ?? name;
}
