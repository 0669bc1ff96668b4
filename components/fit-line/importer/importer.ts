import { html, type TemplateResult } from 'lit';
import { previewTable, readPoints } from '../../data/index.js';
import type { Asking, Choice, Note, Preview, ReadOptions } from '../../data/types.js';
import type { Figure } from '../../element/figure.js';
import { modelTraits } from '../../engine/names.js';
import { button, select } from '../../plot/controls.js';
import { pagedTable } from '../../plot/table.js';
import { editPoints } from '../../scene/actions.js';
import { fromFile } from '../../scene/dataset.js';
import { asFailure } from '../../scene/failure.js';
import { engine } from '../../scene/problem-builder.js';
import { problemOptions } from '../../scene/problem-settings.js';
import { importText } from '../../text/en/import.js';
import type { DescentError } from '../../text/error.js';
import { columnMenus, featureBoxes, optionsFor, type Picked } from './columns.js';
import { importPreview, shortened, sketched, type Understood } from './preview.js';
import type { fitLineSchema } from '../schema.js';

/** Enough to recognise the columns by. */
const rawRows = 3;

/** A file on its way in. Nothing touches the reader's points until it is accepted. */
interface Attempt {
  file: Blob | string;
  options: ReadOptions;
  /** The options before each of the reader's choices. */
  history: ReadOptions[];
  /** The columns that the reader picked, if any. */
  picked?: Picked;
  /** Those that were last picked or read. */
  shown: Picked;
  preview?: Preview;
  progress?: number;
  understood?: Understood;
  error?: DescentError & Asking;
}

/** Opens, takes a drop of, or takes a paste of a table, and lets the reader settle how it is read. */
export class Importer {
  #attempt?: Attempt;
  /** The last one that was accepted, which can be opened again. */
  #accepted?: Attempt;
  #loading?: AbortController;

  constructor(private readonly host: Figure<typeof fitLineSchema>) {}

  /** Reads a dropped or pasted file, or text. */
  take(transfer: DataTransfer | null): void {
    const [file] = transfer?.files ?? [];
    const cells = transfer?.getData('text/plain');
    // A file comes with its name as text, and a spreadsheet's cells with a picture of them.
    const source = file?.type.startsWith('image/') ? cells || file : (file ?? cells);
    if (source) this.#open(source);
  }

  render(): TemplateResult {
    const say = this.#say;
    const picker = () => this.#find<HTMLInputElement>('[type=file]')!;
    const opened = () => {
      const [file] = picker().files!;
      if (file) this.#open(file);
      picker().value = '';
    };
    const pasted = (event: ClipboardEvent) => {
      event.preventDefault();
      this.take(event.clipboardData);
    };
    const reopen = () => {
      this.#attempt = this.#accepted;
      void this.#focus('select');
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
        ${this.#accepted && !this.#attempt ? button({ name: 'change-import', label: say('change-import'), act: reopen }) : ''}
      </div>
      ${this.#attempt && this.#renderAttempt(this.#attempt)}
    </div>`;
  }

  get #say() {
    return this.host.locale.words(importText);
  }

  /** How many features the model must have, if it cannot take any number. */
  get #featuresNeeded(): number | undefined {
    const { settings, pointsScene } = this.host.scene;
    const { model, fix } = settings.values;
    const { powers, formula } = modelTraits(model);
    // The weights' names depend on their number.
    const holdsWeight = !!fix && fix.toLowerCase() !== 'b';
    return powers ? 1 : formula || holdsWeight ? pointsScene.loader.expectedFeatures : undefined;
  }

  #find<Found extends HTMLElement>(selector: string): Found | null {
    return this.host.renderRoot.querySelector(`.import ${selector}`);
  }

  /** Once the panel is drawn, moves the focus to the first of these controls that is there. */
  async #focus(...selectors: string[]): Promise<void> {
    this.host.invalidate();
    await this.host.ready;
    selectors
      .map((selector) => this.#find(selector))
      .find(Boolean)
      ?.focus();
  }

  #renderAttempt(attempt: Attempt): TemplateResult {
    const { locale, scene } = this.host;
    const say = this.#say;
    const { preview, understood, error, progress, history } = attempt;
    const dataset = understood?.dataset;
    const question = error?.question;
    const needed = this.#featuresNeeded;
    const misfits = dataset && needed && needed !== dataset.features.length;
    const count = misfits ? undefined : dataset?.y.length;
    const close = () => {
      this.#loading?.abort();
      this.#attempt = undefined;
      this.#find('.open-file')!.focus();
      this.host.invalidate();
    };
    const accept = () => {
      editPoints(scene, { ...dataset!, imported: true });
      this.#accepted = attempt;
      close();
    };
    const takeBack = () => this.#answer({ options: history.at(-1), history: history.slice(0, -1) });
    return html`${preview && this.#renderColumns(attempt, preview)}
      ${understood && importPreview(understood, say, locale.numbers)}
      <div class="import" aria-live="polite">
        ${(question ? [question] : dataset?.notes)?.map((note) => this.#renderNote(attempt, note))}
        ${misfits ? html`<p class="question">${say('columns-needed', { count: needed })}</p>` : ''}
      </div>
      ${error && !question ? html`<p class="failure" role="alert">${locale.explain(error)}</p>` : ''}
      <div class="row">
        ${count && button({ name: 'use-points', label: say(count > 1 ? 'use-points' : 'use-point', { count }), act: accept })}
        ${progress === undefined ? '' : html`<progress aria-label=${say('reading')} value=${progress}></progress>`}
        ${history.length ? button({ name: 'take-back', label: say('take-back'), act: takeBack }) : ''}
        ${button({ name: 'cancel', label: say('cancel'), act: close })}
      </div>`;
  }

  /** The top of the file as it is written, with the menus that say what to read from it. */
  #renderColumns({ options, history, shown }: Attempt, preview: Preview): TemplateResult {
    const { columns, rows, encodings } = preview;
    const { locale } = this.host;
    const say = this.#say;
    const pick = (next: Picked) => {
      // Which label counts as 1 belongs to y's column.
      const forColumns = (old: ReadOptions) =>
        next.y === shown.y ? old : { ...old, positiveLabel: undefined };
      void this.#read({
        picked: next,
        shown: next,
        options: forColumns(options),
        history: history.map(forColumns),
      });
    };
    const table = {
      name: 'preview-table',
      label: say('preview-table'),
      columns: columns.map(shortened),
      count: Math.min(rows.length, rawRows),
      row: (index: number) => rows[index].map(shortened),
    };
    return html`${pagedTable(say, table)}
      <div class="row">
        ${columnMenus(columns, shown, pick, say)}
        ${
          encodings &&
          select(
            say('encoding'),
            encodings.map((choice) => [choice.code, locale.explain(choice)]),
            options.encoding ?? encodings[0].code,
            (encoding) => void this.#read({ options: { ...options, encoding } }),
          )
        }
      </div>
      ${this.#featuresNeeded !== 1 || shown.more.length ? featureBoxes(preview, shown, pick, say) : ''}`;
  }

  /** A guess, rows that were left out, or a question, with a button for each way to go on. */
  #renderNote({ options, history, error }: Attempt, note: Note): TemplateResult {
    const { locale } = this.host;
    const choose = (changes: ReadOptions) =>
      this.#answer({ options: { ...options, ...changes }, history: [...history, options] });
    const label = (choice: Choice) => {
      const { days } = choice.values;
      const date = days !== undefined && locale.numbers.date(+days, { dateStyle: 'long' });
      return locale.explain(date ? { ...choice, values: { date } } : choice);
    };
    const typeYear = ({ target }: Event) =>
      choose({ year: (target as HTMLInputElement).value.trim() });
    return html`<div class="row">
      <p class=${error ? 'question' : 'quiet'}>${locale.explain(note)}</p>
      ${note.choices.map((choice) => button({ name: choice.code, label: label(choice), act: () => choose(choice.options) }))}
      ${
        note.code === 'which-year'
          ? html`<label
              >${this.#say('other-year')}
              <input class="field year" inputmode="numeric" @change=${typeYear}
            /></label>`
          : ''
      }
    </div>`;
  }

  #open(file: Blob | string): void {
    this.#attempt = { file, options: {}, history: [], shown: { more: [] } };
    void this.#read({});
  }

  /** Reads again after a choice whose control then goes, and so must hand on the focus. */
  async #answer(change: Partial<Attempt>): Promise<void> {
    const cancel = this.#find('.cancel')!;
    cancel.focus();
    await this.#read(change);
    if (cancel.matches(':focus'))
      await this.#focus('.question + button', '.use-points', '.take-back');
  }

  async #read(change: Partial<Attempt>): Promise<void> {
    const { host } = this;
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    const attempt: Attempt = {
      ...this.#attempt!,
      ...change,
      understood: undefined,
      error: undefined,
    };
    this.#attempt = attempt;
    const onProgress = (fraction: number) => {
      attempt.progress = fraction;
      host.invalidate();
    };
    const settings = host.scene.settings.values;
    const binary = !!modelTraits(settings.model).logistic;
    const options = {
      ...attempt.options,
      ...optionsFor(attempt.picked),
      binary,
      onProgress,
      signal,
    };
    try {
      onProgress(0);
      attempt.preview = await previewTable(attempt.file, options);
      const dataset = fromFile(await readPoints(attempt.file, options));
      const [x, ...more] = dataset.xColumns;
      attempt.shown = { x, more, y: dataset.yColumn };
      const count = dataset.features.length;
      // Points that the model cannot take, such as three labels for a logistic y, are refused here.
      if ((this.#featuresNeeded ?? count) === count)
        engine?.problem(problemOptions(settings, dataset)).dispose();
      attempt.understood = await sketched(dataset, signal);
    } catch (thrown) {
      attempt.error = asFailure(thrown);
    }
    attempt.progress = undefined;
    host.invalidate();
  }
}
