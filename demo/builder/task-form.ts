import { html, type TemplateResult } from 'lit';
import { limits, tasksOf, viewsOf, type Activity, type TaskBlock } from '../activity/format.js';
import { button, fold, hint, menu, problem, textField, tick } from './controls.js';
import { swapDraft } from './drafts.js';
import { layersOf, problemName } from './figure-form.js';
import { idOf, ownersOf } from './problems.js';
import { pointsOwnerOf, suitsPoints, xBeyond } from './prediction-x.js';
import { settingFields } from './settings.js';
import type { Store } from './store.js';
import { dateSetting, taskKinds } from './task-kinds.js';

function kindOf({ attributes: { goal, ask, answer }, options }: TaskBlock): string {
  const named = answer === undefined && (goal ?? 'answer') === 'answer' ? (ask ?? goal) : goal;
  const kind = named ?? (answer ? 'answer' : options ? 'choice' : 'fit');
  return Object.hasOwn(taskKinds, kind) ? kind : 'fit';
}

function setKind(activity: Activity, task: TaskBlock, name: string): void {
  const kind = taskKinds[name];
  const { attributes, options } = task;
  const { for: about, show } = attributes;
  const draft = swapDraft(task, kindOf(task), { attributes, options }, name);
  const blank = name === 'choice' ? [{ text: '', correct: true }, { text: '' }] : undefined;
  task.attributes = { ...kind.attributes, ...draft?.attributes };
  task.options = draft?.options ?? blank;
  if (show === undefined) delete task.attributes.show;
  else task.attributes.show = show;
  const above = ownersOf(activity.blocks.slice(0, activity.blocks.indexOf(task)));
  const owner = above.at(-1) ?? ownersOf(activity.blocks)[0];
  // A kind that needs no figure has dropped the link, which the draft still holds.
  const kept = ownersOf(activity.blocks).find(
    ({ attributes: { id } }) => id && id === task.attributes.for,
  );
  if (!kind.alone && (about || owner)) task.attributes.for = about ?? idOf(kept ?? owner, activity);
  followPoints(activity, [task]);
}

/** Gives each prediction an x that suits its figure's points, unless it has one. */
export function followPoints(activity: Activity, tasks = tasksOf(activity.blocks)): void {
  for (const task of tasks) {
    const owner = pointsOwnerOf(activity, task);
    const { attributes } = task;
    if (owner && kindOf(task) === 'prediction' && !suitsPoints(attributes.predict, owner)) {
      attributes.predict = xBeyond(owner);
    }
  }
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
  task.text = taskKinds[name].question;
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
    (view) =>
      view.tag !== 'descent-player' &&
      (view.attributes.locked ?? 'false') === 'false' &&
      (view.tag !== 'fit-line' || layersOf(view).includes('line')),
  );
  if (kind === 'fit' && !movable)
    return 'Students cannot move the line in this figure: show it and unlock it.';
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
  const pickKind = (next: string) =>
    store.edit((activity) => {
      setKind(activity, task, next);
      // Until the teacher words the question, it follows its kind.
      if (!task.text || task.text === kind.question) task.text = taskKinds[next].question;
    });
  const hasDates = pointsOwnerOf(store.activity, task)?.dates;
  const settings = kind.settings.map((setting) =>
    hasDates && setting.name === dateSetting.name ? dateSetting : setting,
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
        followPoints(activity, [task]);
      }),
  );
  const kinds = Object.entries(taskKinds).map(([value, { name }]) => [value, name] as const);
  return html`${menu('Students must', kinds, name, pickKind)}
    ${kind.alone || (owners.length === 1 && about === 0) ? '' : aboutMenu}
    ${textField({ label: 'Wording', value: task.text, rows: 2, set: (text) => store.edit(() => (task.text = text)) })}
    ${optionFields(store, task)}
    ${settings.length ? html`<div class="fields">${settingFields(store, task.attributes, settings)}</div>` : ''}
    ${hint(kind.hint)} ${problem(taskFault(store.activity, task))}
    <div class="folds">${fold('Feedback and solution', helpFields(store, task))}</div>`;
}
