import { fileFields } from './file-fields.js';
import { problemFields } from './problem-fields.js';
import { markingFields, stepFields, taskKinds } from './task-kinds.js';
import { viewForms } from './view-fields.js';

/** What the form calls an attribute. */
export function labelOf(name: string): string {
  const forms = [...Object.values(viewForms), ...Object.values(taskKinds)];
  const fields = [
    ...problemFields,
    ...fileFields,
    ...markingFields,
    ...forms.flatMap((form) => form.fields),
    ...stepFields,
  ];
  return fields.find((field) => field.name === name)?.label ?? name;
}
