// Where a figure's points come from: a built-in set, a file, or cells that are pasted or typed.
import { html, type TemplateResult } from 'lit';
import type { ReadOptions } from '../../components/data/index.js';
import type { View } from '../activity/format.js';
import { button, fold, hint, menu, problem, type Choices } from './controls.js';
import { DataImport } from './data-import.js';
import { labelSettings, presets } from './figure-settings.js';
import { drop, forgetPoints } from './problems.js';
import { settingFields } from './settings.js';
import type { Store } from './store.js';

const imports = new WeakMap<View, DataImport>();

/** The ways to settle each ambiguity that the reader of files reports. */
const settlements: Partial<Record<string, [string, ReadOptions][]>> = {
  'ambiguous-number': [
    ['1.5 is one and a half', { decimal: '.' }],
    ['1,5 is one and a half', { decimal: ',' }],
  ],
  'ambiguous-date': [
    ['The day comes first', { dateOrder: 'dmy' }],
    ['The month comes first', { dateOrder: 'mdy' }],
  ],
};

const numbered = (names: string[], from: number): Choices =>
  names.map((name, index) => [`${index + from}`, name || `Column ${index + 1}`]);

function summary({ dataset, name }: DataImport): string {
  if (!dataset) return '';
  const { x, skipped, skippedRows, nextTable } = dataset;
  const lines = skippedRows.slice(0, 12).join(', ') + (skipped > 12 ? ', …' : '');
  return [
    `Using ${x.length.toLocaleString('en')} ${x.length === 1 ? 'point' : 'points'} from ${name}.`,
    skipped === 1 ? `1 row was left out because a value is missing: line ${lines}.` : '',
    skipped > 1 ? `${skipped} rows were left out because a value is missing: lines ${lines}.` : '',
    nextTable ? `A second table, from line ${nextTable}, was not read.` : '',
  ].join(' ');
}

function importPanel(reading: DataImport): TemplateResult {
  const { sheets, preview, dataset, options, error } = reading;
  const ways = settlements[error?.code ?? ''];
  const column = (axis: 'x' | 'y') =>
    preview &&
    menu(
      `Column for ${axis}`,
      numbered(preview.columns, 1),
      `${dataset?.[`${axis}Column`] ?? options[axis] ?? ''}`,
      (position) => reading.read({ [axis]: +position }),
    );
  // The reader's own advice names attributes, where here there are buttons.
  const message = ways
    ? error!.message.replace(/ Set (decimal|date-order) .*/, ' Which is it?')
    : error?.message;
  return html`${
      sheets.length > 1
        ? html`<div class="whole">
            ${menu(
              'Sheet',
              numbered(
                sheets.map(({ name }) => name),
                0,
              ),
              `${reading.sheet}`,
              (sheet) => reading.pickSheet(+sheet),
            )}
          </div>`
        : ''
    }
    ${
      preview &&
      html`<div class="sample whole" tabindex="0" role="group" aria-label="The first rows">
        <table>
          <tr>
            ${numbered(preview.columns, 1).map(([, name]) => html`<th>${name}</th>`)}
          </tr>
          ${preview.rows.slice(0, 3).map(
            (row) =>
              html`<tr>
                ${row.map((cell) => html`<td>${cell}</td>`)}
              </tr>`,
          )}
        </table>
      </div>`
    }
    ${column('x')} ${column('y')} ${problem(message)}
    ${ways && html`<div class="row whole">${ways.map(([text, way]) => button(text, () => reading.read(way)))}</div>`}
    <p class="hint" role="status">${reading.busy ? 'Reading…' : summary(reading)}</p>`;
}

function sourceOf({ attributes }: View): Choices[number] | undefined {
  const { data, src, landscape } = attributes;
  if (landscape) return ['own', 'None: a landscape'];
  if (data !== undefined) return ['own', 'This figure’s own points'];
  if (src) return ['own', `The file at ${src}`];
  if (attributes['points-from']) return ['own', 'Shared with another view'];
}

export function dataForm(store: Store, owner: View): TemplateResult {
  if (!imports.has(owner)) imports.set(owner, new DataImport(store, owner));
  const reading = imports.get(owner)!;
  const own = sourceOf(owner);
  const usePreset = (preset: string) =>
    store.edit((activity) => {
      imports.delete(owner);
      forgetPoints(activity, owner);
      owner.attributes.preset = preset;
      if (preset === 'exam') {
        owner.attributes.model = 'logistic';
        drop(owner, ['loss']);
      } else if (owner.attributes.model === 'logistic') drop(owner, ['model', 'loss']);
    });
  const opened = ({ target }: Event) => {
    const picker = target as HTMLInputElement;
    if (picker.files![0]) void reading.open(picker.files![0]);
    picker.value = '';
  };
  const dropped = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void reading.open(file);
  };
  const typed = (event: SubmitEvent) => {
    event.preventDefault();
    void reading.open((event.target as HTMLElement).querySelector('textarea')!.value);
  };
  return html`<div
    class="fields"
    @dragover=${(event: Event) => event.preventDefault()}
    @drop=${dropped}
  >
    <div class="whole">
      ${menu('Points', own ? [own, ...presets] : presets, own?.[0] ?? owner.attributes.preset ?? 'houses', usePreset)}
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
    ${importPanel(reading)} ${settingFields(store, owner.attributes, labelSettings)}
  </div>`;
}
