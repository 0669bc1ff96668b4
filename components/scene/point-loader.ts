import { tableRows } from '../data/html-table.js';
import { cellsOf } from '../data/inline.js';
import { presetNamed, type PresetName } from '../data/presets.js';
import type { ColumnKey, ReadOptions } from '../data/types.js';
import { fetched } from '../engine/on-demand.js';
import { modelTraits } from '../engine/names.js';
import type { DescentError } from '../text/error.js';
import { summaryOf } from './column-summary.js';
import { fromFile, fromColumns, type Columns, type ShownData } from './dataset.js';
import { Edits } from './edits.js';
import { asFailure, settingError } from './failure.js';
import { Memo } from './memo.js';
import { awaitedFor, engine } from './problem-builder.js';
import type { ProblemSettings } from './problem-settings.js';
import { generated, noisy, type Recipe } from './variants.js';

type FileOptions = ReadOptions<ColumnKey | readonly ColumnKey[]>;

/** What the points depend on, and how to get them. */
type Source = [inputs: unknown[], open: () => void];

const sentence = (name: Parameters<typeof settingError>[0]) => {
  const { code, values, message } = settingError(name);
  return { code, values, message };
};

const loadLabels = () => import('../data/labels.js');
const loadParser = () => import('../data/index.js');

function hasLabels({ y }: Columns): boolean {
  const [lo, hi] = summaryOf(y).extent;
  return lo < 0 || hi > 1;
}

/** The page's own points, with two labels such as 1 and 2 turned into 0 and 1. */
async function recoded(points: Columns, { positiveLabel }: FileOptions): Promise<ShownData> {
  const { recode } = await fetched(loadLabels);
  const y = points.y.slice();
  const note = recode(y, undefined, positiveLabel);
  return { ...fromColumns({ ...points, y }), notes: note ? [note] : [] };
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

/** Turns one owner's `data`, `src`, child table, `generate` or `preset` into points. */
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
  /** The points as they came, before any noise, with their `recipe` if they were generated. */
  #source?: { dataset: ShownData; recipe?: Recipe };
  readonly #first = new Memo<Source>();
  readonly #firstSample = new Memo<ShownData>();
  readonly #noised = new Memo<void>();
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
  get hasOwnPoints(): boolean {
    const { data, src, generate } = this.settings.values;
    return !!(data ?? src ?? this.#table ?? generate);
  }

  /** While the page is parsed, a child table may be yet to come, or only partly there. */
  get #awaitsParser(): boolean {
    const { settings } = this;
    if (document.readyState !== 'loading' || settings.get('data') || settings.get('src'))
      return false;
    return !!this.#table || !(settings.get('preset') ?? settings.get('generate'));
  }

  /** Starts on the first source present, if it is a new one. Returns whether it has loaded, or throws. */
  update(): boolean {
    if (this.#awaitsParser) return false;
    const { values } = this.settings;
    this.#rows ??= values.data || values.src ? undefined : this.#table && tableRows(this.#table);
    const [inputs, open] = this.#first.get([values, this.#rows], () => this.#firstSource());
    this.#loaded.get(inputs, () => {
      this.#loading?.abort();
      this.error = this.progress = this.presetAxes = this.#source = undefined;
      open();
    });
    if (this.error) throw this.error;
    const { noise, variant } = values;
    this.#noised.get([this.#source, noise, noise && variant], () => this.#addNoise(noise, variant));
    return this.progress === undefined;
  }

  #firstSource(): Source {
    const { data, src, generate, landscape } = this.settings.values;
    const options = this.#options;
    const take = (points: Columns) => (this.#source = { dataset: fromColumns(points) });
    const reading = (source: unknown, read: (signal: AbortSignal) => Promise<ShownData>) =>
      [[source, ...Object.values(options)], () => void this.#load(read)] as Source;

    const { rows, points } = data ?? {};
    if (rows && (!points || options.x || options.y))
      return reading(rows, (signal) =>
        this.#read(cellsOf(rows), { ...options, decimal: options.decimal ?? '.' }, signal),
      );
    if (points) {
      return options.binary && (options.positiveLabel || hasLabels(points))
        ? reading(points, () => recoded(points, options))
        : [[points], () => take(points)];
    }
    const file = src ?? this.#rows;
    if (file) return reading(file, (signal) => this.#read(file, options, signal));
    if (landscape) {
      const none = new Float64Array();
      return [[], () => this.edits.setAside(fromColumns({ features: [none], y: none }))];
    }
    if (generate) {
      const { count, generateRange: range, variant } = this.settings.values;
      const recipe = { formula: generate, count, range, variant, binary: !!options.binary };
      return [Object.values(recipe), () => this.#generate(recipe)];
    }
    const open = () => {
      const { x, y, axes } = presetNamed(this.#preset);
      this.presetAxes = axes;
      take({ features: [new Float64Array(x)], y: new Float64Array(y) });
    };
    return [[this.#preset], open];
  }

  /** At once if the engine is there, so that another variant shows no loading note. */
  #generate(recipe: Recipe): void {
    const awaited = () => awaitedFor({ landscape: recipe.formula });
    const make = () => fromColumns(generated(engine!, recipe));
    if (!awaited()) return void (this.#source = { dataset: make(), recipe });
    void this.#load(async () => {
      while (awaited()) await awaited();
      return make();
    }, recipe);
  }

  #addNoise(noise: number, variant: string): void {
    if (!this.#source) return;
    const { dataset, recipe } = this.#source;
    // Points that an app hands back have their noise already.
    if (!noise || this.edits.isEcho(dataset)) return this.edits.rebase(dataset);
    if (this.#options.binary) throw settingError('noise-on-labels');
    const y = noisy(dataset.y, noise, variant, !!recipe);
    const isLost = y.length > 0 && y.every((value, i) => value === dataset.y[i]);
    const notes = isLost ? [{ ...sentence('noise-rounded-away'), choices: [] }] : [];
    this.edits.rebase({ ...dataset, y, notes: [...dataset.notes, ...notes] });
  }

  /** The page's own points, even while the reader has drawn another sample. */
  authoredPoints(): ShownData | undefined {
    const { noise, variant } = this.settings.authored;
    if (!this.#source || variant === this.settings.get('variant')) return this.edits.authored;
    const { dataset, recipe } = this.#source;
    return this.#firstSample.get(
      [recipe ? this.settings.authored : dataset, noise, variant],
      () => {
        const first = recipe ? fromColumns(generated(engine!, { ...recipe, variant })) : dataset;
        return noise ? { ...first, y: noisy(first.y, noise, variant, !!recipe) } : first;
      },
    );
  }

  /** How many points there will be. A file that is still to be read counts as endless. */
  get expectedCount(): number {
    const { data, src, generate, count } = this.settings.values;
    const known = (data?.points ?? this.edits.current)?.y.length ?? data?.rows?.length;
    if (known !== undefined || src || this.#table) return known ?? Infinity;
    return generate ? count : presetNamed(this.#preset).x.length;
  }

  /** How many features there will be, as far as that is known. */
  get expectedFeatures(): number {
    const { data, xColumns } = this.settings.values;
    const chosen = data && !data.rows ? undefined : xColumns?.length;
    const { current } = this.edits;
    if (current?.imported) return current.features.length;
    return chosen ?? data?.points?.features.length ?? 1;
  }

  get #preset(): PresetName {
    return this.settings.get('preset') ?? 'houses';
  }

  get #options(): FileOptions {
    const { settings } = this;
    const { xColumn, xColumns } = settings.values;
    if (xColumn && xColumns)
      throw settingError('two-sources', { first: 'x-column', second: 'x-columns' });
    return {
      x: xColumns ?? xColumn,
      y: settings.get('yColumn'),
      binary: !!modelTraits(settings.get('model')).logistic,
      ...Object.fromEntries(passedOn.map((name) => [name, settings.get(name)])),
    };
  }

  async #load(read: (signal: AbortSignal) => Promise<ShownData>, recipe?: Recipe): Promise<void> {
    const { signal } = (this.#loading = new AbortController());
    this.progress = 0;
    try {
      const dataset = await read(signal);
      if (signal.aborted) return;
      this.#source = { dataset, recipe };
    } catch (thrown) {
      if (signal.aborted) return;
      this.error = asFailure(thrown);
    }
    this.progress = undefined;
    this.changed();
  }

  async #read(file: string | string[][], options: FileOptions, signal: AbortSignal) {
    const report = (from: number) => (fraction: number) => {
      if (signal.aborted) return;
      this.progress = from + fraction / 2;
      this.changed();
    };
    const { fetchFile, readPoints } = await fetched(loadParser);
    if (typeof file === 'string' && this.#file?.url !== file) {
      const credentials = this.settings.get('credentials');
      const blob = await fetchFile(file, { signal, credentials, onProgress: report(0) });
      signal.throwIfAborted();
      this.#file = { url: file, blob };
    }
    const content = typeof file === 'string' ? this.#file!.blob : file;
    return fromFile(await readPoints(content, { ...options, onProgress: report(0.5), signal }));
  }
}
