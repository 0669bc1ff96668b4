// A figure's steps: the words of each, and what it changes.
import { html, type TemplateResult } from 'lit';
import {
  limits,
  viewsOf,
  type FigureBlock,
  type Part,
  type Step,
  type View,
} from '../../activity/format.js';
import type { Field } from '../fields/field.js';
import { labelOf } from '../fields/labels.js';
import { marksField, modelFields, sampleFields, startField } from '../fields/problem-fields.js';
import { layersOf, viewForms } from '../fields/view-fields.js';
import { hiddenField, noteFields, steppingFields } from '../fields/writing-fields.js';
import { hasAttribute, problemOf } from '../state/parameters.js';
import { addStep, attributesAt, dropFromStep, removeStep, setInStep } from '../state/steps.js';
import { attaching, type Store } from '../state/store.js';
import { attributeControl, attributeFields, defaultOf } from './attribute-fields.js';
import { button, hint } from './controls.js';
import { viewName } from './names.js';
import { proseField } from './prose-field.js';
import { layerTicks } from './view-form.js';

const showField: Field = { name: 'show', label: 'What it shows' };

/** What a step can change of a view or a note. */
interface Target {
  part: Part;
  title: string;
  fields: Field[];
}

function problemFieldsOf(view: View, parameters: readonly string[]): Field[] {
  if (view.attributes.for) return [];
  const starts: Field = {
    name: 'parameters',
    label: 'Starting values',
    kind: 'long',
    placeholder: parameters.map((name) => `${name}:0`).join(' '),
  };
  return [
    ...parameters.filter(hasAttribute).map(startField),
    ...(parameters.every(hasAttribute) ? [] : [starts]),
    ...[...modelFields, ...sampleFields, marksField],
  ];
}

function targetsOf({ activity }: Store, figure: FigureBlock): Target[] {
  return viewsOf([figure]).flatMap((view) => {
    const title = viewName(figure, view);
    const { fields, layers } = viewForms[view.tag];
    const own = [
      ...problemFieldsOf(view, problemOf(activity.blocks, view).parameters),
      ...(Object.keys(layers).length ? [showField] : []),
      ...fields.filter(({ holds }) => !holds),
      hiddenField,
    ];
    const notes = (view.notes ?? []).map(({ attributes }, index) => ({
      part: { tag: 'descent-note', attributes },
      title: `${title}, note ${index + 1}`,
      fields: [...noteFields, hiddenField],
    }));
    return [{ part: view, title, fields: own }, ...notes];
  });
}

function stepForm(store: Store, figure: FigureBlock, step: Step, index: number): TemplateResult {
  const name = `Step ${index + 1}`;
  const steps = figure.steps!;
  const targets = targetsOf(store, figure);
  const at = (part: Part) => ({ ...part, attributes: attributesAt(figure, step, part) });
  const cells = figure.cells.map((cell) => cell.map((view) => at(view) as View));
  const blocks = store.activity.blocks.map((block) =>
    block === figure ? { ...figure, cells } : block,
  );
  const changed = ({ attributes }: Part) => Object.keys(step.set?.[attributes.id] ?? {});
  const set = (part: Part, name: string, value: string) =>
    store.edit((activity) => setInStep(activity, step, part, { [name]: value }));

  const change = ({ part, title, fields }: Target, name: string) => {
    const field = fields.find((field) => field.name === name) ?? { name, label: labelOf(name) };
    const now = at(part);
    const problem = problemOf(blocks, now);
    // With no value, the attribute would stay as the step before left it.
    const none = field.kind === 'flag' ? 'false' : '';
    const control =
      field === showField
        ? layerTicks(now as View, problem, (show) => set(part, name, show))
        : attributeControl(field, now.attributes, { tag: part.tag, problem }, (value) =>
            set(part, name, value ?? none),
          );
    const remove = () => store.edit(() => dropFromStep(step, part.attributes.id, name));
    return html`<div class="change" role="group" aria-label="${title}: ${field.label}">
      <div>${hint(title)}${control}</div>
      ${button('✕', remove, { look: 'plain', label: `Leave ${field.label} as it was` })}
    </div>`;
  };

  const offered = ({ part, fields }: Target, place: number) => {
    const now = at(part);
    const problem = problemOf(blocks, now);
    return fields
      .filter(
        (field) =>
          !changed(part).includes(field.name) &&
          (!field.when || field.when(now.attributes, problem)),
      )
      .map(
        (field) =>
          [
            `${place} ${field.name}`,
            field.relabel?.(now.attributes, problem) || field.label,
          ] as const,
      );
  };
  // It takes a press as well as a pick, since arrow keys pick every entry of a menu on their way.
  const add = (event: SubmitEvent) => {
    event.preventDefault();
    const [place, name] = (event.target as HTMLElement).querySelector('select')!.value.split(' ');
    const { part, fields } = targets[+place];
    const now = at(part);
    const isFlag = fields.find((field) => field.name === name)!.kind === 'flag';
    const value = now.attributes[name] as string | undefined;
    if (isFlag) set(part, name, (value ?? 'false') === 'false' ? '' : 'false');
    else if (name === showField.name) set(part, name, layersOf(now as View).join(' '));
    else set(part, name, value ?? defaultOf(part.tag, name) ?? '');
  };
  const move = (text: string, way: string, to: number) =>
    button(text, () => store.edit(() => steps.splice(to, 0, ...steps.splice(index, 1))), {
      look: 'plain',
      label: `Move ${name} ${way}`,
      disabled: !steps[to],
    });
  return html`<div class="step stack whole" role="group" aria-label=${name}>
    <div class="row">
      <h3>${name}</h3>
      ${move('↑', 'up', index - 1)} ${move('↓', 'down', index + 1)}
      ${button('✕', () => store.edit(() => removeStep(figure, step)), { look: 'plain', label: `Remove ${name}` })}
    </div>
    ${proseField(store, figure, step, { label: 'What it says' })}
    ${targets.map((target) => changed(target.part).map((name) => change(target, name)))}
    <form class="change" @submit=${add}>
      <label class="field">
        <span>Something for it to change</span>
        <select aria-label="Something for it to change">
          ${targets.map(
            (target, place) =>
              html`<optgroup label=${target.title}>
                ${offered(target, place).map(([value, text]) => html`<option value=${value}>${text}</option>`)}
              </optgroup>`,
          )}
        </select>
      </label>
      <button>Add</button>
    </form>
  </div>`;
}

export function figureFields(store: Store, figure: FigureBlock, fields: Field[]): unknown {
  const { attributes = {} } = figure;
  const editor = attaching(store, () => (figure.attributes = attributes));
  return attributeFields(editor, attributes, fields, 'descent-figure');
}

export function stepsForm(store: Store, figure: FigureBlock): TemplateResult {
  const { steps = [] } = figure;
  const add = (pressed: Element) => {
    const list = pressed.closest('.fields')!;
    store.edit(() => addStep(figure));
    [...list.querySelectorAll('.step')].at(-1)!.querySelector('textarea')!.focus();
  };
  return html`${hint('Steps lead students through the figure. Each keeps the changes of those before it. You can also move things in the preview, and make that a step.')}
    ${steps.map((step, index) => stepForm(store, figure, step, index))}
    <div class="whole">${button('+ A step', add, { disabled: steps.length >= limits.steps })}</div>
    ${steps.length > 1 ? figureFields(store, figure, steppingFields(steps.length)) : ''}
    ${hint((figure.attributes?.steps ?? 'buttons') !== 'buttons' && 'The preview and an iframe have buttons in its place.')}`;
}
