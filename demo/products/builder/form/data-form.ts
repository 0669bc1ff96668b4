// Where a figure's points come from: a built-in set, a formula, a file, or cells that are pasted or typed.
import { html, type TemplateResult } from 'lit';
import { limits, type View } from '../../activity/format.js';
import type { Field, Problem } from '../fields/field.js';
import { fileFields } from '../fields/file-fields.js';
import { labelOf } from '../fields/labels.js';
import { labelFields, recipeFields, sampleFields } from '../fields/problem-fields.js';
import { DataImport } from '../import/data-import.js';
import { importPanel } from '../import/import-panel.js';
import { problemOf } from '../state/parameters.js';
import { pickedPoints, pickPoints, pointsChoices } from '../state/pick-points.js';
import type { Store } from '../state/store.js';
import { attributeFields } from './attribute-fields.js';
import { button, fold, hint, menu, textField } from './controls.js';

const shortened = (value: string) => value.replace(/(?<=^.{40}).+/s, '…');

/** Names the values that went with the last points or parameters, and offers them back. */
function clearedNote(store: Store, owner: View): TemplateResult {
  const values = store.cleared?.owner === owner ? store.cleared.values : [];
  const list = new Set(values.map(({ name, value }) => `${labelOf(name)} (${shortened(value)})`));
  const bringBack = () => {
    // The button is about to go, and would take the focus with it.
    document.activeElement?.closest('.fields')?.querySelector('select')?.focus();
    store.edit(() => values.forEach(({ view, name, value }) => (view.attributes[name] = value)));
  };
  const cause = store.cleared?.cause;
  const text = `Cleared along with the last ${cause}: ${[...list].join(', ')}.`;
  // What named other parameters would be an error, and comes back with them.
  const offer = cause === 'points' ? button('Bring these back', bringBack) : '';
  return html`<div class="row whole cleared" aria-live="polite">
    ${list.size ? [hint(text), offer] : ''}
  </div>`;
}

const featureTitles = (store: Store, { features = [] }: View): unknown =>
  features.map((feature, j) =>
    textField({
      label: `Title of x${j + 1}`,
      value: feature.label,
      most: limits.title,
      set: (label) => store.edit(() => (feature.label = label)),
    }),
  );

export const sampleForm = (store: Store, { attributes, tag }: View, problem: Problem): unknown =>
  attributeFields(store, attributes, sampleFields, tag, problem);

export function dataForm(store: Store, owner: View): TemplateResult {
  const problem = problemOf(store.activity.blocks, owner);
  const fields = (list: Field[]) =>
    attributeFields(store, owner.attributes, list, owner.tag, problem);
  const dataImport = new DataImport(store, owner);
  const usePreset = (preset: string) => {
    dataImport.cancel();
    store.edit((activity) => pickPoints(activity, owner, preset));
  };
  const opened = ({ target }: Event) => {
    const picker = target as HTMLInputElement;
    if (picker.files![0]) void dataImport.open(picker.files![0]);
    picker.value = '';
  };
  const dropped = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void dataImport.open(file);
  };
  const typed = (event: SubmitEvent) => {
    event.preventDefault();
    void dataImport.open((event.target as HTMLElement).querySelector('textarea')!.value);
  };
  return html`<div
    class="fields"
    @dragover=${(event: Event) => event.preventDefault()}
    @drop=${dropped}
  >
    <div class="whole">${menu('Points', pointsChoices(owner), pickedPoints(owner), usePreset)}</div>
    ${fields(recipeFields)}
    <div class="row whole">
      <label class="button file">Open your own file<input type="file" @change=${opened} /></label>
      ${hint('CSV, text or Excel; or drop it here.')}
    </div>
    <div class="whole">
      ${fold(
        'Paste or type your points',
        html`<form class="whole" @submit=${typed}>
          <label class="field">
            <span>Cells from a spreadsheet, or one point on each line</span>
            <textarea rows="5" placeholder="hours, mark&#10;1, 52&#10;2, 61"></textarea>
          </label>
          <button>Use these points</button>
        </form>`,
      )}
    </div>
    ${clearedNote(store, owner)} ${importPanel(dataImport)} ${fields(fileFields)}
    ${featureTitles(store, owner)} ${fields(labelFields)}
  </div>`;
}
