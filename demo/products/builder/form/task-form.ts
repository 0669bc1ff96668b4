import { html, type TemplateResult } from 'lit';
import { limits, type TaskBlock } from '../../activity/format.js';
import { button, fold, hint, menu, errorText, textField, tick } from './controls.js';
import { kindOf, problemAsked, setKind, taskFault } from '../state/tasks.js';
import { problemName } from './names.js';
import { proseField } from './prose-field.js';
import { idOf, ownersOf } from '../state/problems.js';
import { adjustPredictions, pointsOwnerOf } from '../state/prediction-x.js';
import { attributeFields } from './attribute-fields.js';
import type { Store } from '../state/store.js';
import { kindsFor, markingFields, predictField, taskKindOf } from '../fields/task-kinds.js';
import { propertyOf } from '../fields/traits.js';
import { put } from '../state/parameters.js';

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
  const shown = propertyOf('descent-task', 'show', attributes.show) as string[];
  const [offered, hinted] = [shown.includes('solution'), !shown.includes('-hints')];
  const show = (solution: boolean, hints: boolean) => {
    const words = [...(solution ? [] : ['-solution']), ...(hints ? [] : ['-hints'])];
    store.edit(() => put(attributes, 'show', words.join(' ') || undefined));
  };
  const feedback = options.map((option, index) =>
    option.correct || !hinted
      ? ''
      : textField({
          label: `Said to a student who picks number ${index + 1}`,
          value: option.feedback,
          set: (text) => store.edit(() => (option.feedback = text)),
        }),
  );
  return html`<div class="stack whole">
    ${tick('A wrong answer gets a hint', hinted, (on) => show(offered, on))} ${feedback}
    ${tick('Students may ask for the worked solution', offered, (on) => show(on, hinted))}
    ${offered ? textField({ label: 'Your own explanation, shown with it', value: task.solution, rows: 2, set: (text) => store.edit(() => (task.solution = text)) }) : ''}
  </div>`;
}

/** With more parameters than a line has, the kinds are listed for one, which has a menu of its own. */
function kindMenus(store: Store, task: TaskBlock): TemplateResult {
  const problem = problemAsked(store.activity, task);
  const { parameters } = problem;
  const name = taskKindOf(task);
  const asked = kindOf(store.activity, task)?.parameter;
  const pick = (next: string) => store.edit((activity) => setKind(activity, task, next));
  const isMany = parameters.length > 2;
  const kinds = Object.entries(kindsFor(problem))
    .filter(([, { parameter }]) => !isMany || !parameter || parameter === (asked ?? parameters[0]))
    .map(([value, kind]) => [value, kind.name] as const);
  const pickParameter = (next: string) =>
    store.edit(() => (task.attributes.ask = task.attributes.ask.replace(/-.*/, `-${next}`)));
  return html`${menu('Students must', kinds, name, pick)}
  ${
    isMany && asked
      ? menu(
          'Parameter',
          parameters.map((one) => [one, one]),
          asked,
          pickParameter,
        )
      : ''
  }`;
}

export function taskForm(store: Store, task: TaskBlock): TemplateResult {
  const { blocks } = store.activity;
  const kind = kindOf(store.activity, task);
  const problem = problemAsked(store.activity, task);
  const predict = predictField(problem, pointsOwnerOf(store.activity, task)?.dates);
  const own = kind?.fields.map((field) => (field.name === predict?.name ? predict : field)) ?? [];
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
  return html`${kindMenus(store, task)}
    ${kind?.alone || (owners.length === 1 && about === 0) ? '' : aboutMenu}
    ${proseField(store, task, task, { label: 'Wording' })} ${optionFields(store, task)}
    ${own.length ? html`<div class="fields">${attributeFields(store, task.attributes, own)}</div>` : ''}
    <div class="fields">${attributeFields(store, task.attributes, markingFields)}</div>
    ${hint(kind?.hint)} ${errorText(taskFault(store.activity, task))}
    <div class="folds">${fold('Feedback and solution', helpFields(store, task))}</div>`;
}
