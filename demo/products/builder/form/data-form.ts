// Where a figure's points come from: a built-in set, a file, or cells that are pasted or typed.
import { html, type TemplateResult } from 'lit';
import type { View } from '../../activity/format.js';
import { labelFields } from '../fields/figure-fields.js';
import { fileFields } from '../fields/file-fields.js';
import { labelOf } from '../fields/labels.js';
import { DataImport } from '../import/data-import.js';
import { importPanel } from '../import/import-panel.js';
import { pickedPoints, pickPoints, pointsChoices } from '../state/pick-points.js';
import type { Store } from '../state/store.js';
import { attributeFields } from './attribute-fields.js';
import { button, fold, hint, menu } from './controls.js';

/** Names the values that went with the last points, and offers them back. */
function clearedNote(store: Store, owner: View): TemplateResult {
  const values = store.cleared?.owner === owner ? store.cleared.values : [];
  const list = new Set(values.map(({ name, value }) => `${labelOf(name)} (${value})`));
  const bringBack = () => {
    // The button is about to go, and would take the focus with it.
    document.activeElement?.closest('.fields')?.querySelector('select')?.focus();
    store.edit(() => values.forEach(({ view, name, value }) => (view.attributes[name] = value)));
  };
  const text = `Cleared along with the last points: ${[...list].join(', ')}.`;
  return html`<div class="row whole cleared" aria-live="polite">
    ${list.size ? [hint(text), button('Bring these back', bringBack)] : ''}
  </div>`;
}

export function dataForm(store: Store, owner: View): TemplateResult {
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
    ${clearedNote(store, owner)} ${importPanel(dataImport)}
    ${attributeFields(store, owner.attributes, [...fileFields, ...labelFields])}
  </div>`;
}
