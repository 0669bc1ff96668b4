// Where a figure's points come from: a built-in set, a file, or cells that are pasted or typed.
import { html, type TemplateResult } from 'lit';
import { viewsOf, type Activity, type View } from '../../activity/format.js';
import { fold, hint, menu } from './controls.js';
import type { Choices } from '../fields/field.js';
import { DataImport } from '../import/data-import.js';
import { labelFields, presets } from '../fields/figure-fields.js';
import { importPanel } from '../import/import-panel.js';
import { drop, forgetPoints } from '../state/problems.js';
import { fileFields } from '../fields/file-fields.js';
import { attributeFields } from './attribute-fields.js';
import type { Store } from '../state/store.js';

/** A figure's own source while a built-in set is picked. Arrow keys pick every entry on their way. */
const setAside = new WeakMap<View, { entry: Choices[number]; restore(): void }>();

function sourceOf({ attributes }: View): Choices[number] | undefined {
  const { data, src, landscape } = attributes;
  if (landscape) return ['own', 'None: a landscape'];
  if (data !== undefined) return ['own', 'This figure’s own points'];
  if (src) return ['own', `The file at ${src}`];
  if (attributes['points-from']) return ['own', 'Shared with another view'];
}

/** Returns a function that gives every view back the settings which `change` takes from it. */
function restorable(activity: Activity, change: () => void): () => void {
  const before = viewsOf(activity.blocks).map((view) => [view, structuredClone(view)] as const);
  change();
  const lost = before.map(([view, { attributes, ...rest }]) => {
    const taken = Object.entries(attributes).filter(
      ([name, value]) => view.attributes[name] !== value,
    );
    return [view, Object.fromEntries(taken), rest] as const;
  });
  return () => {
    for (const [view, attributes, rest] of lost)
      if (Object.keys(attributes).length)
        Object.assign(Object.assign(view, rest).attributes, attributes);
  };
}

function pickSource(activity: Activity, owner: View, preset: string): void {
  const entry = sourceOf(owner);
  const restore = restorable(activity, () => {
    forgetPoints(activity, owner);
    if (preset !== 'own') owner.attributes.preset = preset;
    if (preset === 'exam' || owner.attributes.model === 'logistic') drop(owner, ['model', 'loss']);
    if (preset === 'exam') owner.attributes.model = 'logistic';
  });
  if (entry) setAside.set(owner, { entry, restore });
  else if (preset === 'own') setAside.get(owner)?.restore();
}

export function dataForm(store: Store, owner: View): TemplateResult {
  const dataImport = new DataImport(store, owner);
  const source = sourceOf(owner);
  const own = source ?? setAside.get(owner)?.entry;
  const usePreset = (preset: string) => {
    dataImport.cancel();
    store.edit((activity) => pickSource(activity, owner, preset));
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
    <div class="whole">
      ${menu('Points', own ? [own, ...presets] : presets, source?.[0] ?? owner.attributes.preset ?? 'houses', usePreset)}
    </div>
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
    ${importPanel(dataImport)}
    ${attributeFields(store, owner.attributes, [...fileFields, ...labelFields])}
  </div>`;
}
