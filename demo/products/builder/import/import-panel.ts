// What became of a teacher's file, with the ways to read it otherwise.
import { html, type TemplateResult } from 'lit';
import type { Note, Preview, ReadOptions } from '../../../../components/data/index.js';
import { button, menu, errorText, fold, tick } from '../form/controls.js';
import type { Choices } from '../fields/field.js';
import { moreColumns, type DataImport, type ImportAttempt } from './data-import.js';

const numbered = (names: string[], from: number): Choices =>
  names.map((name, index) => [`${index + from}`, name]);

const titlesOf = ({ columns }: Preview): string[] =>
  columns.map((name, index) => (name === `${index + 1}` ? `Column ${name}` : name));

const sample = (preview: Preview): TemplateResult =>
  html`<div class="sample whole" tabindex="0" role="group" aria-label="The first rows">
    <table>
      <tr>
        ${titlesOf(preview).map((name) => html`<th>${name}</th>`)}
      </tr>
      ${preview.rows.slice(0, 3).map(
        (row) =>
          html`<tr>
            ${row.map((cell) => html`<td>${cell}</td>`)}
          </tr>`,
      )}
    </table>
  </div>`;

function summary({ source, dataset, error }: ImportAttempt): string {
  if (!dataset) return error ? '' : 'Reading…';
  const { length } = dataset.y;
  const name = typeof source === 'string' ? 'your text' : source.name;
  return [
    `Using ${length.toLocaleString('en')} ${length === 1 ? 'point' : 'points'} from ${name}.`,
    ...dataset.notes.map(({ message }) => message),
  ].join(' ');
}

/** A field that acts once it is complete, since each change reads the file again. */
const optionField = (
  label: string,
  value: unknown,
  placeholder: string,
  set: (text: string) => void,
) =>
  html`<label class="field whole">
    <span>${label}</span>
    <input
      type="text"
      autocomplete="off"
      placeholder=${placeholder}
      .value=${String(value ?? '')}
      @change=${({ target }: Event) => set((target as HTMLInputElement).value.trim())}
    />
  </label>`;

export function importPanel(data: DataImport): unknown {
  const { attempt } = data;
  const status = html`<p class="hint" role="status" tabindex="-1">
    ${attempt && summary(attempt)}
  </p>`;
  return html`${attempt && controls(data, attempt)} ${status} ${attempt && answers(data, attempt)}`;
}

/** Ticks for the columns that could be further features. */
function featureTicks(data: DataImport, preview: Preview, { options }: ImportAttempt): unknown {
  const taken = (['x', 'y'] as const).map((axis) => data.columnOf(axis)?.position);
  const more = moreColumns(options);
  const ticks = titlesOf(preview).flatMap((title, index) =>
    taken.includes(index + 1)
      ? []
      : tick(title, more.includes(index + 1), (on) => data.toggleColumn(index + 1, on)),
  );
  if (!ticks.length || taken.includes(undefined)) return '';
  return html`<div class="whole">
    ${fold('More columns for x', html`<div class="fields whole layers">${ticks}</div>`)}
  </div>`;
}

function controls(data: DataImport, attempt: ImportAttempt): TemplateResult {
  const { sheets, preview, options, question, error } = attempt;
  const read = (change: ReadOptions) => void data.read(change);
  const column = (axis: 'x' | 'y', choices: Choices) =>
    menu(`Column for ${axis}`, choices, `${data.columnOf(axis)?.position ?? ''}`, (position) =>
      data.pickColumn(axis, +position),
    );
  const sheetNames = numbered(
    sheets.map(({ name }) => name),
    0,
  );
  const encodings: Choices | undefined = preview?.encodings?.map(({ code, message }) => [
    code,
    message,
  ]);
  return html`${
    sheets.length > 1
      ? html`<div class="whole">
          ${menu('Sheet', sheetNames, `${attempt.sheet}`, (sheet) => data.pickSheet(+sheet))}
        </div>`
      : ''
  }
  ${
    encodings &&
    html`<div class="whole">
      ${menu('Encoding', encodings, options.encoding ?? encodings[0][0], (encoding) => read({ encoding }))}
    </div>`
  }
  ${
    preview &&
    html`${sample(preview)}
    ${(['x', 'y'] as const).map((axis) => column(axis, numbered(titlesOf(preview), 1)))}
    ${featureTicks(data, preview, attempt)}
    ${optionField('Values that mean “missing”', options.missing === '' ? 'none' : options.missing, 'such as -999', (text) => read({ missing: text === 'none' ? '' : text || undefined }))}`
  }
  ${question?.code === 'which-year' || options.year ? optionField('Year of the first date', options.year, '', (year) => read({ year })) : ''}
  ${errorText(error)}`;
}

function answers(data: DataImport, { dataset, question }: ImportAttempt): unknown {
  const notes: Note[] = question ? [question] : (dataset?.notes ?? []);
  const offers = notes.flatMap(
    ({ choices }): { message: string; options: ReadOptions }[] => choices,
  );
  if (data.isStale) offers.push({ message: 'Read it again for this model', options: {} });
  const answer = (options: ReadOptions) => {
    // The button is about to go, and would take the focus with it.
    document.activeElement
      ?.closest('.fields')
      ?.querySelector<HTMLElement>('[role=status]')
      ?.focus();
    return data.read(options);
  };
  if (!offers.length) return '';
  return html`<div class="row whole">
    ${offers.map(({ message, options }) => button(message, () => answer(options)))}
  </div>`;
}
