import { html, type TemplateResult } from 'lit';
import { limits, type TaskBlock } from '../../activity/format.js';
import { button, fold, hint, menu, errorText, textField, tick } from './controls.js';
import { setKind, taskFault } from '../state/tasks.js';
import { problemName } from './names.js';
import { proseField } from './prose-field.js';
import { idOf, ownersOf } from '../state/problems.js';
import { adjustPredictions, pointsOwnerOf } from '../state/prediction-x.js';
import { attributeFields } from './attribute-fields.js';
import type { Store } from '../state/store.js';
import { dateField, taskKindOf, taskKinds } from '../fields/task-kinds.js';

function optionFields(store: Store, { options }: TaskBlock): unknown {
  if (!options) return '';
  const fields = options.map((option, index) => {
    const name = `Answer ${index + 1}`;
    const remove = () => store.edit(() => options.splice(index, 1));
    return html`<div class="option" role="group" aria-label="Choice ${index + 1}">
      ${textField({ label: name, value: option.text, set: (text) => store.edit(() => (option.text = text)) })}
      ${tick('Right', !!option.correct, (correct) => store.edit(() => (option.correct = correct)))}
      ${button('✕', remove, { look: 'plain', label: `Remove choice ${index + 1}`, disabled: options.length < 3 })}
    </div>`;
  });
  const add = () => store.edit(() => options.push({ text: '' }));
  return html`${fields}
    <div>${button('+ Another answer', add, { disabled: options.length >= limits.options })}</div>`;
}

function helpFields(store: Store, task: TaskBlock): TemplateResult {
  const { attributes, options = [] } = task;
  const offered = !['', '-solution'].includes(attributes.show);
  const offer = (on: boolean) =>
    store.edit(() => (on ? delete attributes.show : (attributes.show = '-solution')));
  const feedback = options.map((option, index) =>
    option.correct
      ? ''
      : textField({
          label: `Said to a student who picks number ${index + 1}`,
          value: option.feedback,
          set: (text) => store.edit(() => (option.feedback = text)),
        }),
  );
  return html`<div class="stack whole">
    ${feedback} ${tick('Students may ask for the worked solution', offered, offer)}
    ${offered ? textField({ label: 'Your own explanation, shown with it', value: task.solution, rows: 2, set: (text) => store.edit(() => (task.solution = text)) }) : ''}
  </div>`;
}

export function taskForm(store: Store, task: TaskBlock): TemplateResult {
  const { blocks } = store.activity;
  const name = taskKindOf(task);
  const kind = taskKinds[name];
  const pickKind = (next: string) =>
    store.edit((activity) => {
      setKind(activity, task, next);
      // Until the teacher words the question, it follows its kind.
      if (!task.text || task.text === kind.question) task.text = taskKinds[next].question;
    });
  const hasDates = pointsOwnerOf(store.activity, task)?.dates;
  const fields = kind.fields.map((field) =>
    hasDates && field.name === dateField.name ? dateField : field,
  );
  const owners = ownersOf(blocks);
  const about = owners.findIndex(({ attributes: { id } }) => id && id === task.attributes.for);
  const aboutMenu = menu(
    'About',
    owners.map((owner, index) => [`${index}`, problemName(blocks, owner)]),
    about < 0 ? '' : `${about}`,
    (index) =>
      store.edit((activity) => {
        task.attributes.for = idOf(owners[+index], activity);
        adjustPredictions(activity, [task]);
      }),
  );
  const kinds = Object.entries(taskKinds).map(([value, { name }]) => [value, name] as const);
  return html`${menu('Students must', kinds, name, pickKind)}
    ${kind.alone || (owners.length === 1 && about === 0) ? '' : aboutMenu}
    ${proseField(store, task, task, { label: 'Wording' })} ${optionFields(store, task)}
    ${fields.length ? html`<div class="fields">${attributeFields(store, task.attributes, fields)}</div>` : ''}
    ${hint(kind.hint)} ${errorText(taskFault(store.activity, task))}
    <div class="folds">${fold('Feedback and solution', helpFields(store, task))}</div>`;
}
