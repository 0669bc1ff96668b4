import { tableRows } from '../data/html-table.js';
import { presetNamed, type PresetName } from '../data/presets.js';
import type { Dataset, Points, ReadOptions } from '../data/types.js';
import { modelTraits } from '../engine/names.js';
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
  skippedReasons: [],
  notes: [],
});

const isProbability = (value: number): boolean => value >= 0 && value <= 1;

/** The page's own points, with two labels such as 1 and 2 turned into 0 and 1. */
async function recoded({ x, y: labels }: Points, { positiveLabel }: ReadOptions): Promise<Dataset> {
  const { recode } = await import('../data/labels.js');
  const y = labels.slice();
  const note = recode(y, undefined, positiveLabel);
  return { ...unlabelled({ x, y }), notes: note ? [note] : [] };
}

/** The settings that are options of `readPoints` under the same name. */
const passedOn = [
  'decimal',
  'dateOrder',
  'year',
  'missing',
  'encoding',
  'firstRow',
  'keepRows',
  'positiveLabel',
] as const;

/** Turns one owner's `data`, `src`, child table or `preset` into points. */
export class PointLoader {
  readonly edits = new Edits();
  error?: DescentError;
  /** The fraction read, while a file or table is being read. */
  progress?: number;
  /** Which of the text table's axis titles the points come with. */
  presetAxes?: 'houses' | 'town' | 'exam';
  #table?: HTMLTableElement;
  #rows?: string[][];
  #loading?: AbortController;
  /** Kept so that picking other columns does not fetch again. */
  #file?: { url: string; blob: Blob };
  readonly #loaded = new Memo<void>();
  readonly #hasLabels = new Memo<boolean>();

  constructor(
    private readonly settings: ProblemSettings,
    private readonly changed: () => void,
  ) {}

  set table(table: HTMLTableElement | undefined) {
    this.#table = table;
    this.#rows = undefined;
  }

  /** Whether there is a source that outranks `points-from`. */
  get hasOwnPoints(): boolean {
    return !!(this.settings.get('data') ?? this.settings.get('src') ?? this.#table);
  }

  /** While the page is parsed, a child table may be yet to come, or only partly there. */
  get #awaitsParser(): boolean {
    const { settings } = this;
    if (document.readyState !== 'loading' || settings.get('data') || settings.get('src'))
      return false;
    return !!this.#table || !settings.get('preset');
  }

  /** Starts on the first source present, if it is a new one. Returns whether it has loaded, or throws. */
  update(): boolean {
    if (this.#awaitsParser) return false;
    const { settings } = this;
    const data = settings.get('data');
    const file = data
      ? undefined
      : (settings.get('src') ?? (this.#rows ??= this.#table && tableRows(this.#table)));
    const preset = settings.get('landscape') ? undefined : this.#preset;
    const options = this.#options;
    const hasLabels =
      !!data &&
      options.binary &&
      (!!options.positiveLabel || this.#hasLabels.get([data], () => !data.y.every(isProbability)));
    const inputs = file || hasLabels ? [file ?? data, ...Object.values(options)] : [data ?? preset];
    this.#loaded.get(inputs, () => {
      this.#loading?.abort();
      this.error = this.progress = this.presetAxes = undefined;
      if (file) return void this.#load((signal) => this.#read(file, options, signal));
      if (hasLabels) return void this.#load(() => recoded(data, options));
      const { x, y, axes } = !data && preset ? presetNamed(preset) : { x: [], y: [] };
      this.presetAxes = axes;
      const dataset = unlabelled(data ?? { x: new Float64Array(x), y: new Float64Array(y) });
      if (data || preset) this.edits.rebase(dataset);
      else this.edits.setAside(dataset);
    });
    if (this.error) throw this.error;
    return this.progress === undefined;
  }

  /** How many points there will be. A file that is still to be read counts as endless. */
  get expectedCount(): number {
    const known = this.settings.get('data') ?? this.edits.current;
    return known?.x.length ?? (this.hasOwnPoints ? Infinity : presetNamed(this.#preset).x.length);
  }

  get #preset(): PresetName {
    return this.settings.get('preset') ?? 'houses';
  }

  get #options(): ReadOptions {
    const { settings } = this;
    return {
      x: settings.get('xColumn'),
      y: settings.get('yColumn'),
      binary: !!modelTraits(settings.get('model')).logistic,
      ...Object.fromEntries(passedOn.map((name) => [name, settings.get(name)])),
    };
  }

  async #load(read: (signal: AbortSignal) => Promise<Dataset>): Promise<void> {
    const { signal } = (this.#loading = new AbortController());
    this.progress = 0;
    try {
      const dataset = await read(signal);
      if (signal.aborted) return;
      this.edits.rebase(dataset);
    } catch (thrown) {
      if (signal.aborted) return;
      this.error = asFailure(thrown);
    }
    this.progress = undefined;
    this.changed();
  }

  async #read(file: string | string[][], options: ReadOptions, signal: AbortSignal) {
    const report = (from: number) => (fraction: number) => {
      if (signal.aborted) return;
      this.progress = from + fraction / 2;
      this.changed();
    };
    const { fetchFile, readPoints } = await import('../data/index.js');
    if (typeof file === 'string' && this.#file?.url !== file) {
      const credentials = this.settings.get('credentials');
      const blob = await fetchFile(file, { signal, credentials, onProgress: report(0) });
      signal.throwIfAborted();
      this.#file = { url: file, blob };
    }
    const content = typeof file === 'string' ? this.#file!.blob : file;
    return readPoints(content, { ...options, onProgress: report(0.5), signal });
  }
}
