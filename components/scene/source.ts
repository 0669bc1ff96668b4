import { tableRows } from '../data/html-table.js';
import { presetNamed } from '../data/presets.js';
import type { Dataset, Points } from '../data/types.js';
import type { DescentError } from '../text/error.js';
import { Edits } from './edits.js';
import { asFailure } from './failure.js';
import { Memo } from './memo.js';
import type { ProblemSettings } from './problem-settings.js';

const unlabelled = (points: Points): Dataset => ({
  ...points,
  xLabel: '',
  yLabel: '',
  columns: [],
  xColumn: 1,
  yColumn: 2,
  xIsDate: false,
  yIsDate: false,
  skipped: 0,
  skippedRows: [],
});

/** Turns one owner's `data`, `src`, child table or `preset` into points. */
export class Source {
  readonly edits = new Edits();
  error?: DescentError;
  /** The fraction read, while a file or table is being read. */
  progress?: number;
  /** Which of the text table's axis titles the points come with. */
  axes?: 'houses' | 'town' | 'exam';
  #table?: HTMLTableElement;
  #rows?: string[][];
  #reading?: AbortController;
  /** Kept so that picking other columns does not fetch again. */
  #file?: { url: string; blob: Blob };
  readonly #loaded = new Memo<void>();

  constructor(
    private readonly settings: ProblemSettings,
    private readonly changed: () => void,
  ) {}

  set table(table: HTMLTableElement | undefined) {
    this.#table = table;
    this.#rows = undefined;
  }

  /** Whether there is a source that outranks `points-from`. */
  get isOwn(): boolean {
    return !!(this.settings.get('data') ?? this.settings.get('src') ?? this.#table);
  }

  /** While the page is parsed, a child table may be yet to come, or only partly there. */
  get awaitsParser(): boolean {
    const { settings } = this;
    if (document.readyState !== 'loading' || settings.get('data') || settings.get('src'))
      return false;
    return !!this.#table || !settings.get('preset');
  }

  /** Starts on the first source present, if it is not the one already loaded. */
  refresh(): void {
    const { settings } = this;
    const data = settings.get('data');
    const file = data
      ? undefined
      : (settings.get('src') ?? (this.#rows ??= this.#table && tableRows(this.#table)));
    const preset = settings.get('landscape') ? undefined : (settings.get('preset') ?? 'houses');
    const reading = (['xColumn', 'yColumn', 'decimal', 'dateOrder'] as const).map((name) =>
      settings.get(name),
    );
    this.#loaded.get(file ? [file, ...reading] : [data ?? preset], () => {
      this.#reading?.abort();
      this.error = this.progress = this.axes = undefined;
      if (file) return void this.#read(file);
      const { x, y, axes } = !data && preset ? presetNamed(preset) : { x: [], y: [] };
      this.axes = axes;
      this.edits.rebase(unlabelled(data ?? { x: new Float64Array(x), y: new Float64Array(y) }));
    });
  }

  async #read(file: string | string[][]): Promise<void> {
    const { settings } = this;
    const { signal } = (this.#reading = new AbortController());
    const report = (from: number) => (fraction: number) => {
      if (signal.aborted) return;
      this.progress = from + fraction / 2;
      this.changed();
    };
    this.progress = 0;
    try {
      const { fetchFile, readPoints } = await import('../data/index.js');
      if (typeof file === 'string' && this.#file?.url !== file) {
        const credentials = settings.get('credentials');
        const blob = await fetchFile(file, { signal, credentials, onProgress: report(0) });
        if (signal.aborted) return;
        this.#file = { url: file, blob };
      }
      const dataset = await readPoints(typeof file === 'string' ? this.#file!.blob : file, {
        x: settings.get('xColumn'),
        y: settings.get('yColumn'),
        decimal: settings.get('decimal'),
        dateOrder: settings.get('dateOrder'),
        onProgress: report(0.5),
        signal,
      });
      if (signal.aborted) return;
      this.edits.rebase(dataset);
    } catch (thrown) {
      if (signal.aborted) return;
      this.error = asFailure(thrown);
    }
    this.progress = undefined;
    this.changed();
  }
}
