// The form: the activity's own settings, then a card for each block, in order.
import { html, type TemplateResult } from 'lit';
import { limits, type Activity, type Block } from '../../activity/format.js';
import { button, menu, errorText, textField } from './controls.js';
import type { Choices } from '../fields/field.js';
import { figureForm } from './figure-form.js';
import { renumber } from '../state/problems.js';
import type { Store } from '../state/store.js';
import { addTask } from '../state/tasks.js';
import { proseField } from './prose-field.js';
import type { MiddleOf } from './view-form.js';
import { taskForm } from './task-form.js';

const names = { figure: 'Figure', task: 'Question', heading: 'Heading', text: 'Text' };

const themes: Choices = [
  ['light', 'Light'],
  ['dark', 'Dark'],
  ['auto', 'As the student’s device'],
];

const languages: Choices = [
  ['en', 'English'],
  ['zh', 'Chinese (中文)'],
];

const keepWarnings: Record<Store['keptIn'], string> = {
  address: '',
  tab: 'Your data is too large for this page’s address, so a bookmark will not keep it. Reloading is safe; download a file before you close the tab.',
  nothing:
    'The browser would not store your latest changes. Download a file before you reload or close the tab.',
};

/** Such as "Question 2". */
export function blockName(blocks: Block[], block: Block): string {
  const alike = blocks.filter(({ type }) => type === block.type);
  return names[block.type] + (alike.length > 1 ? ` ${alike.indexOf(block) + 1}` : '');
}

const cards = () => [...document.querySelectorAll<HTMLElement>('#form .card')];

function addBlock(activity: Activity, type: Block['type']): void {
  if (type === 'task') return addTask(activity);
  const block: Block =
    type === 'figure'
      ? { type, cells: [[{ tag: 'fit-line', attributes: {} }]] }
      : { type, text: '' };
  renumber([block], activity);
  activity.blocks.push(block);
}

function blockForm(store: Store, block: Block, middleOf: MiddleOf): TemplateResult {
  if (block.type === 'figure') return figureForm(store, block, middleOf);
  if (block.type === 'task') return taskForm(store, block);
  if (block.type === 'text')
    return proseField(store, block, block, {
      label: 'Plain text, a paragraph on each line',
      rows: 4,
    });
  return textField({
    label: 'Words of the heading',
    value: block.text,
    set: (text) => store.edit(() => (block.text = text)),
  });
}

function card(store: Store, block: Block, index: number, middleOf: MiddleOf): TemplateResult {
  const { blocks } = store.activity;
  const name = blockName(blocks, block);
  const move = (text: string, way: string, to: number) => {
    const act = () => {
      store.edit(() => blocks.splice(to, 0, ...blocks.splice(index, 1)));
      cards()[to].querySelectorAll('button')[+(to > index)].focus();
    };
    return button(text, act, {
      look: 'plain',
      label: `Move ${name} ${way}`,
      disabled: !blocks[to],
    });
  };
  const remove = () => {
    store.edit(() => blocks.splice(index, 1));
    (cards()[index] ?? document.querySelector('.adding')).querySelector('button')!.focus();
  };
  return html`<div class="card ${block.type}" role="group" aria-label=${name}>
    <div class="row">
      <h2>${name}</h2>
      ${move('↑', 'up', index - 1)} ${move('↓', 'down', index + 1)}
      ${button('✕', remove, { look: 'plain', label: `Remove ${name}` })}
    </div>
    ${blockForm(store, block, middleOf)}
  </div>`;
}

export function outline(store: Store, middleOf: MiddleOf): TemplateResult {
  const { title, theme, lang, blocks } = store.activity;
  const set = (name: keyof Activity) => (value: string) =>
    store.edit((activity) => Object.assign(activity, { [name]: value }));
  const add = (type: Block['type']) => {
    store.edit((activity) => addBlock(activity, type));
    cards().at(-1)?.querySelector<HTMLElement>('select, input, textarea')?.focus();
  };
  return html`${errorText(store.notice)} ${errorText(keepWarnings[store.keptIn])}
    <div class="fields">
      <div class="whole">
        ${textField({ label: 'Title', value: title, most: limits.title, set: set('title') })}
      </div>
      ${menu('Colours', themes, theme, set('theme'))}
      ${menu('Language of the controls', languages, lang, set('lang'))}
    </div>
    ${blocks.map((block, index) => card(store, block, index, middleOf))}
    <div class="row adding">
      ${Object.entries(names).map(([type, name]) =>
        button(`Add ${type === 'text' ? '' : 'a '}${name.toLowerCase()}`, () =>
          add(type as Block['type']),
        ),
      )}
    </div>`;
}
