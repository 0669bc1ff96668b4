import { html, type TemplateResult } from 'lit';
import { previewTable, readPoints } from '../data/index.js';
import type { Dataset, Preview, ReadOptions } from '../data/types.js';
import { fileNotes } from '../element/file-notes.js';
import { button, select } from '../plot/controls.js';
import { pagedTable } from '../plot/table.js';
import { asFailure } from '../scene/failure.js';
import type { Scene } from '../scene/scene.js';
import { engine } from '../scene/solver.js';
import { commonText } from '../text/en/common.js';
import { importText } from '../text/en/import.js';
import type { DescentError } from '../text/error.js';
import type { Locale } from '../text/locale.js';

const text = { ...commonText, ...importText };

/** The ways to settle each ambiguity that the reader of files reports. */
const settlements: Partial<Record<string, [keyof typeof text, ReadOptions][]>> = {
  'ambiguous-number': [
    ['decimal-point', { decimal: '.' }],
    ['decimal-comma', { decimal: ',' }],
  ],
  'ambiguous-date': [
    ['day-first', { dateOrder: 'dmy' }],
    ['month-first', { dateOrder: 'mdy' }],
  ],
};

interface Host {
  scene: Scene;
  locale: Locale;
  renderRoot: ParentNode;
  invalidate(): void;
}

/** A file on its way in. Nothing touches the reader's points until it is accepted. */
interface Attempt {
  file: Blob | string;
  options: ReadOptions;
  reading: AbortController;
  progress: number;
  preview?: Preview;
  dataset?: Dataset;
  error?: DescentError;
}

/** Opens, takes a drop of, or takes a paste of a table, and lets the reader pick its columns. */
export class Importer {
  #attempt?: Attempt;

  constructor(private readonly host: Host) {}

  /** Reads a dropped or pasted file, or text. */
  take(transfer: DataTransfer | null): void {
    // A spreadsheet puts a picture of its cells beside their text.
    const file = transfer?.getData('text/plain') || transfer?.files[0];
    if (file) void this.#read(file, {});
  }

  render(): TemplateResult {
    const say = this.host.locale.words(text);
    const picker = () => this.host.renderRoot.querySelector<HTMLInputElement>('[type=file]')!;
    const opened = () => {
      const [file] = picker().files!;
      if (file) void this.#read(file, {});
      picker().value = '';
    };
    const pasted = (event: ClipboardEvent) => {
      event.preventDefault();
      this.take(event.clipboardData);
    };
    return html`<div class="import" part="import">
      <div class="row">
        <input type="file" hidden @change=${opened} />
        ${button({ name: 'open-file', label: say('open-file'), act: () => picker().click() })}
        <input
          class="field paste"
          aria-label=${say('paste-cells')}
          placeholder=${say('paste-cells')}
          @paste=${pasted}
        />
      </div>
      ${this.#attempt && this.#renderAttempt(this.#attempt)}
    </div>`;
  }

  #renderAttempt({ file, options, preview, dataset, error, progress }: Attempt): TemplateResult {
    const { locale, scene } = this.host;
    const say = locale.words(text);
    const retry = (changes: ReadOptions) =>
      void this.#read(file, { ...options, ...changes }, preview);
    const picker = (axis: 'x' | 'y', { columns }: Preview) => {
      // A name is matched before a position, so a position is only safe where the name is not.
      const keys = columns.map((name, index) =>
        columns.indexOf(name) === columns.lastIndexOf(name) ? name : `${index + 1}`,
      );
      const keyOf = (side: 'x' | 'y') =>
        dataset ? keys[dataset[`${side}Column`] - 1] : options[side];
      const choices = keys.map((key, index) => [key, columns[index]] as const);
      const chosen = String(keyOf(axis) ?? '');
      return select(
        say(`${axis}-column`),
        chosen ? choices : [['', ''], ...choices],
        chosen,
        (key) => retry({ x: keyOf('x'), y: keyOf('y'), [axis]: key }),
      );
    };
    const close = () => {
      this.#attempt?.reading.abort();
      this.#attempt = undefined;
      this.host.renderRoot.querySelector<HTMLElement>('.open-file')!.focus();
      this.host.invalidate();
    };
    const accept = () => {
      scene.editPoints({ nextTable: undefined, ...dataset!, imported: true });
      close();
    };
    return html`${
        preview &&
        html`${pagedTable(
            {
              name: 'preview-table',
              label: say('preview-table'),
              columns: preview.columns,
              count: preview.rows.length,
              row: (index) => preview.rows[index],
            },
            say,
          )}
          <div class="row">${picker('x', preview)} ${picker('y', preview)}</div>`
      }
      ${dataset && html`<p class="quiet">${fileNotes(dataset, locale)}</p>`}
      ${error && html`<p class="failure" role="alert">${locale.explain(error)}</p>`}
      <div class="row">
        ${settlements[error?.code ?? '']?.map(([name, settled]) => button({ name, label: say(name), act: () => retry(settled) }))}
        ${dataset && button({ name: 'use-points', label: say('use-points', { count: dataset.x.length }), act: accept })}
        ${dataset || error ? '' : html`<progress aria-label=${say('reading')} value=${progress}></progress>`}
        ${button({ name: 'cancel', label: say('cancel'), act: close })}
      </div>`;
  }

  async #read(file: Blob | string, options: ReadOptions, preview?: Preview): Promise<void> {
    const { host } = this;
    this.#attempt?.reading.abort();
    const attempt: Attempt = {
      file,
      options,
      preview,
      reading: new AbortController(),
      progress: 0,
    };
    this.#attempt = attempt;
    const onProgress = (fraction: number) => {
      attempt.progress = fraction;
      host.invalidate();
    };
    try {
      onProgress(0);
      attempt.preview ??= await previewTable(file);
      const dataset = await readPoints(file, {
        ...options,
        onProgress,
        signal: attempt.reading.signal,
      });
      // Points that the model cannot take, such as a logistic y of 2, are refused here.
      engine?.problem(host.scene.optionsFor(dataset, host.scene.start)).dispose();
      attempt.dataset = dataset;
    } catch (thrown) {
      attempt.error = asFailure(thrown);
    }
    host.invalidate();
  }
}
