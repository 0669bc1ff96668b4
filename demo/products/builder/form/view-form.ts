import { html, type TemplateResult } from 'lit';
import { limits, viewsOf, type FigureBlock, type View } from '../../activity/format.js';
import type { Field, Problem } from '../fields/field.js';
import { layersOf, viewForms } from '../fields/view-fields.js';
import { hiddenField, noteFields } from '../fields/writing-fields.js';
import { problemOf } from '../state/parameters.js';
import { removeNote, removeView } from '../state/problems.js';
import type { Store } from '../state/store.js';
import { attributeFields } from './attribute-fields.js';
import { button, fold, textField, tick } from './controls.js';
import { viewName } from './names.js';

/** A tick for each layer that has a meaning, or is on. `write` takes the new `show`. */
export function layerTicks(view: View, problem: Problem, write: (show: string) => void): unknown {
  const layers = Object.entries(viewForms[view.tag].layers);
  if (!layers.length) return '';
  const shown = layersOf(view);
  const ticks = layers.map(([name, layer]) => {
    const [text, when] = typeof layer === 'string' ? [layer] : layer;
    const isOn = shown.includes(name);
    if (!isOn && when && !when(view.attributes, problem)) return '';
    const others = shown.filter((other) => other !== name);
    return tick(text, isOn, (on) => write((on ? [...others, name] : others).join(' ')));
  });
  return html`<fieldset class="fields whole layers">
    <legend>Show</legend>
    ${ticks}
  </fieldset>`;
}

/** The middle of a view's plot, as `x, y` in its own units. */
export type MiddleOf = (view: View) => string;

const hidingIn = ({ steps }: FigureBlock): Field => ({ ...hiddenField, when: () => steps?.length });

function notesForm(store: Store, figure: FigureBlock, view: View): unknown {
  const { notes = [] } = view;
  const fields = [...noteFields, hidingIn(figure)];
  return notes.map((note, index) => {
    const name = `Note ${index + 1}`;
    const remove = () => store.edit(() => removeNote(figure, view, index));
    return html`<div class="change whole" role="group" aria-label=${name}>
      <div class="stack">
        ${textField({ label: name, value: note.text, set: (text) => store.edit(() => (note.text = text)) })}
        ${attributeFields(store, note.attributes, fields, 'descent-note')}
      </div>
      ${button('✕', remove, { look: 'plain', label: `Remove ${name}` })}
    </div>`;
  });
}

function addNote(store: Store, view: View, at: string, pressed: Element): void {
  const form = pressed.closest('.fields')!;
  store.edit(() => (view.notes ??= []).push({ text: '', attributes: { at } }));
  [...form.querySelectorAll('.change')].at(-1)!.querySelector('input')!.focus();
}

export function viewForm(
  store: Store,
  figure: FigureBlock,
  view: View,
  middleOf: MiddleOf,
): TemplateResult {
  const problem = problemOf(store.activity.blocks, view);
  const remove = () => store.edit((activity) => removeView(activity, figure, view));
  const note = (pressed: Element) => addNote(store, view, middleOf(view), pressed);
  return fold(
    viewName(figure, view),
    html`${attributeFields(store, view.attributes, [...viewForms[view.tag].fields, hidingIn(figure)], view.tag, problem)}
      ${layerTicks(view, problem, (show) => store.edit(() => (view.attributes.show = show)))}
      ${notesForm(store, figure, view)}
      <div class="row whole">
        ${viewForms[view.tag].takesNotes ? button('+ A note on the plot', note, { disabled: view.notes?.length === limits.notes }) : ''}
        ${viewsOf([figure]).length > 1 ? button('Remove this view', remove) : ''}
      </div>`,
  );
}
