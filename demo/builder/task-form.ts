import { html, type TemplateResult } from 'lit';
import { limits, viewsOf, type Activity, type TaskBlock } from '../activity/format.js';
import { button, fold, hint, menu, problem, textField, tick } from './controls.js';
import { problemName } from './figure-form.js';
import { idOf, ownersOf } from './problems.js';
import { settingFields } from './settings.js';
import type { Store } from './store.js';
import { taskKinds } from './task-kinds.js';

function kindOf({ attributes: { goal, ask, answer }, options }: TaskBlock): string {
  const named = answer === undefined && (goal ?? 'answer') === 'answer' ? (ask ?? goal) : goal;
  const kind = named ?? (answer ? 'answer' : options ? 'choice' : 'fit');
  return Object.hasOwn(taskKinds, kind) ? kind : 'fit';
}

function setKind(activity: Activity, task: TaskBlock, name: string): void {
  const kind = taskKinds[name];
  const { for: about, show } = task.attributes;
  task.attributes = { ...kind.attributes, ...(show !== undefined && { show }) };
  task.options = name === 'choice' ? [{ text: '', correct: true }, { text: '' }] : undefined;
  const above = ownersOf(activity.blocks.slice(0, activity.blocks.indexOf(task)));
  const owner = above.at(-1) ?? ownersOf(activity.blocks)[0];
  if (!kind.alone && (about || owner)) task.attributes.for = about ?? idOf(owner, activity);
}

/** Adds a question about the last figure. */
export function addTask(activity: Activity): void {
  const task: TaskBlock = { type: 'task', attributes: {}, text: '' };
  const isFitting = activity.blocks.some(
    (block) => block.type === 'task' && kindOf(block) === 'fit',
  );
  const name = !ownersOf(activity.blocks).length ? 'choice' : isFitting ? 'best-w' : 'fit';
  activity.blocks.push(task);
  setKind(activity, task, name);
  task.text = taskKinds[name].question(task.attributes);
}

/** What would keep a student from answering, in words for the teacher. */
export function taskFault({ blocks }: Activity, task: TaskBlock): string | undefined {
  const kind = kindOf(task);
  const { for: about, answer } = task.attributes;
  const linked = viewsOf(blocks).filter(
    ({ attributes }) => about && [attributes.id, attributes.for].includes(about),
  );
  if (!task.text.trim()) return 'Write the question.';
  if (kind === 'answer' && !answer) return 'Give the right answer.';
  if (task.options?.some(({ text }) => !text.trim())) return 'Fill in or remove the empty answers.';
  if (kind === 'choice' && !task.options?.some(({ correct }) => correct))
    return 'Mark an answer as right.';
  if (!taskKinds[kind].alone && !linked.length)
    return 'Choose the figure that this question is about.';
  const movable = linked.some(
    ({ tag, attributes }) => tag !== 'descent-player' && !('locked' in attributes),
  );
  if (kind === 'fit' && !movable) return 'Students cannot move the line in this figure: unlock it.';
}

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
  const name = kindOf(task);
  const kind = taskKinds[name];
  // Until the teacher words the question, it follows the settings that it mentions.
  const isStock = !task.text || task.text === kind.question(task.attributes);
  const editor: Pick<Store, 'edit'> = {
    edit: (change) =>
      store.edit((activity) => {
        change(activity);
        if (isStock) task.text = taskKinds[kindOf(task)].question(task.attributes);
      }),
  };
  const owners = ownersOf(blocks);
  const about = owners.findIndex(({ attributes: { id } }) => id && id === task.attributes.for);
  const aboutMenu = menu(
    'About',
    owners.map((owner, index) => [`${index}`, problemName(blocks, owner)]),
    about < 0 ? '' : `${about}`,
    (index) => store.edit((activity) => (task.attributes.for = idOf(owners[+index], activity))),
  );
  const kinds = Object.entries(taskKinds).map(([value, { name }]) => [value, name] as const);
  return html`${menu('Students must', kinds, name, (next) => editor.edit((activity) => setKind(activity, task, next)))}
    ${kind.alone || (owners.length === 1 && about === 0) ? '' : aboutMenu}
    ${textField({ label: 'Wording', value: task.text, rows: 2, set: (text) => store.edit(() => (task.text = text)) })}
    ${optionFields(store, task)}
    ${kind.settings.length ? html`<div class="fields">${settingFields(editor, task.attributes, kind.settings)}</div>` : ''}
    ${hint(kind.hint)} ${problem(taskFault(store.activity, task))}
    <div class="folds">${fold('Feedback and solution', helpFields(store, task))}</div>`;
}
