// Reads a teacher's file or pasted cells into a figure. One that fails leaves the figure as it was.
import type {
  Asking,
  Dataset as DatasetOf,
  Note,
  Preview,
  ReadOptions,
} from '../../../../components/data/index.js';
import { limits, viewsOf, type Activity, type View } from '../../activity/format.js';
import { swapDraft } from '../state/drafts.js';
import { modelOf } from '../fields/traits.js';
import { explain } from '../errors.js';
import { drop, forgetPoints, holdPoints } from '../state/problems.js';
import { undoDepth, type Store } from '../state/store.js';
import type { Sheet } from './workbook.js';

type Dataset = DatasetOf<Float64Array | Float64Array[]>;

interface Options extends ReadOptions {
  /** The positions of the features after the first. */
  more?: number[];
  /** The column that an axis gave up to the other, and gets back if arrow keys were only passing. */
  lent?: Partial<Record<'x' | 'y', { position: number }>>;
}

/** Every edit copies the activity, and every export holds its points as text. A point counts once for each feature. */
const mostPoints = 200_000;

/** One way of reading a source, and what came of it. */
export interface ImportAttempt {
  source: File | string;
  sheets: Sheet[];
  sheet: number;
  options: Options;
  /** The attempt whose points this one is to replace, if that was of the same table. */
  last?: Pick<ImportAttempt, 'dataset' | 'level'>;
  preview?: Preview;
  dataset?: Dataset;
  /** The intercept of the level line that a figure starts with until the teacher sets another. */
  level?: string;
  question?: Note;
  error?: string;
}

/** Attempts by the `data` that each gave, so that Undo and Redo bring back the right one. */
const finished = new Map<string | undefined, ImportAttempt>();
/** Attempts that are under way, or have failed. */
const unfinished = new WeakMap<View, ImportAttempt>();

/** A level line through the points is in view, wherever they are, and leaves a fit to be found. */
function levelOf({ y }: Dataset): string {
  const mean = y.reduce((sum, value) => sum + value / y.length, 0);
  const spread = y.reduce((most, value) => Math.max(most, Math.abs(value - mean)), 0);
  const digits = Math.ceil(Math.log10(1 + Math.abs(mean) / (spread || 1))) + 1;
  return String(+mean.toPrecision(Math.min(Math.max(digits, 2), 15)));
}

async function tableOf(attempt: ImportAttempt): Promise<File | string | string[][]> {
  const { source } = attempt;
  if (typeof source === 'string' || !/\.xls[xm]$/i.test(source.name)) return source;
  if (!attempt.sheets.length)
    attempt.sheets = await (await import('./workbook.js')).readSheets(source);
  return attempt.sheets[attempt.sheet].rows;
}

const positionIn = (key: unknown) => (key as { position: number } | undefined)?.position;

/** The features after the first. A column that has become x or y is not among them meanwhile. */
export const moreColumns = ({ x, y, more = [] }: Options): number[] =>
  more.filter((position) => ![x, y].map(positionIn).includes(position));

function checkSize({ y, xAreDates, yIsDate }: Dataset): void {
  const dated = xAreDates.includes(true) || yIsDate;
  const { length: features } = xAreDates;
  const most = Math.floor((dated ? limits.datedPoints : mostPoints) / features);
  if (y.length <= most) return;
  throw new Error(
    `This has ${y.length.toLocaleString('en')} points, and the builder holds at most ${most.toLocaleString('en')}${dated ? ' with dates' : ''}${features > 1 ? ` in ${features} columns of x` : ''}. Use a sample of the rows.`,
  );
}

/** In the same table, the teacher's settings stay. Those that describe one column go and come back with it. */
function changeColumn(
  owner: View,
  axis: 'x' | 'y',
  { sheets, sheet }: ImportAttempt,
  from: Dataset,
  to: Dataset,
): void {
  const names = [`${axis}-label`, `${axis}-range`, ...(axis === 'x' ? ['predict'] : [])];
  if (owner.attributes[names[0]] === from[`${axis}Label`]) drop(owner, [names[0]]);
  const settings = Object.entries(owner.attributes).filter(([name]) => names.includes(name));
  const [leaving, entering] = [from, to].map((dataset) =>
    [sheet, axis, axis === 'x' ? dataset.xColumns : dataset.yColumn].join(),
  );
  // Noise is in the units of y.
  drop(owner, axis === 'y' && leaving !== entering ? [...names, 'noise'] : names);
  Object.assign(
    owner.attributes,
    Object.fromEntries(swapDraft(sheets, leaving, settings, entering) ?? []),
  );
}

/** Each sheet of one workbook keeps what was set for it. */
function changeTable(activity: Activity, owner: View, { sheets, sheet }: ImportAttempt): void {
  const shown = finished.get(owner.attributes.data);
  const restore = forgetPoints(activity, owner);
  const leaving = shown?.sheets === sheets ? `sheet ${shown.sheet}` : 'other points';
  swapDraft(sheets, leaving, restore, `sheet ${sheet}`)?.();
}

export class DataImport {
  constructor(
    private readonly store: Store,
    private readonly owner: View,
  ) {}

  get attempt(): ImportAttempt | undefined {
    return unfinished.get(this.owner) ?? finished.get(this.owner.attributes.data);
  }

  /** Whether the figure's model has changed to or from one that takes labels since the table was read. */
  get isStale(): boolean {
    return this.attempt?.options.binary !== this.#binary;
  }

  get #binary(): boolean {
    return !!modelOf(this.owner.attributes).logistic;
  }

  open(source: File | string): Promise<void> {
    return this.#start({ source, sheets: [], sheet: 0, options: {} });
  }

  pickSheet(sheet: number): Promise<void> {
    const { source, sheets, sheet: leaving, options } = this.attempt!;
    const kept = swapDraft(sheets, `options ${leaving}`, options, `options ${sheet}`);
    return this.#start({ source, sheets, sheet, options: { ...kept } });
  }

  /** The column that an axis is read from, or is about to be. */
  columnOf(axis: 'x' | 'y'): { position: number } | undefined {
    const { options, dataset, last } = this.attempt!;
    const position = (dataset ?? last?.dataset)?.[`${axis}Column`];
    return (options[axis] as { position: number }) ?? (position && { position });
  }

  pickColumn(axis: 'x' | 'y', position: number): Promise<void> {
    const { sheets, sheet, options } = this.attempt!;
    const old = { x: this.columnOf('x'), y: this.columnOf('y') };
    const other = axis === 'x' ? 'y' : 'x';
    const wanted = options.lent?.[other] ?? old[other];
    const isTaken = wanted?.position === position;
    const columns = { ...old, [axis]: { position }, [other]: isTaken ? old[axis] : wanted };
    // Which label counts as 1 belongs to y's column.
    const [leaving, entering] = [old, columns].map(({ y }) => `label ${sheet} ${y?.position}`);
    const positiveLabel = swapDraft(sheets, leaving, options.positiveLabel, entering);
    return this.read({
      ...columns,
      positiveLabel,
      lent: isTaken ? { [other]: wanted } : undefined,
    });
  }

  /** Adds a feature after the first, or takes it away. */
  toggleColumn(position: number, on: boolean): Promise<void> {
    const others = (this.attempt!.options.more ?? []).filter((other) => other !== position);
    const more = on ? [...others, position].sort((a, b) => a - b) : others;
    return this.read({ x: this.columnOf('x'), y: this.columnOf('y'), more });
  }

  /** Reads the same table again, with some options changed. */
  read(change: Options): Promise<void> {
    const { source, sheets, sheet, options, preview, dataset, level, last } = this.attempt!;
    return this.#start({
      source,
      sheets,
      sheet,
      preview,
      options: { ...options, ...change },
      last: dataset ? { dataset, level } : last,
    });
  }

  cancel(): void {
    unfinished.delete(this.owner);
  }

  async #start(attempt: ImportAttempt): Promise<void> {
    const { store, owner } = this;
    const { options } = attempt;
    options.binary = this.#binary;
    unfinished.set(owner, attempt);
    store.redraw();
    try {
      const table = await tableOf(attempt);
      attempt.preview = await DescentElements.previewTable(table, options);
      const more = moreColumns(options).map((position) => ({ position }));
      const x = more.length ? [options.x!, ...more] : options.x;
      const dataset: Dataset = await DescentElements.readPoints(table, { ...options, x });
      checkSize(dataset);
      attempt.dataset = dataset;
    } catch (thrown) {
      attempt.question = (thrown as Asking).question;
      attempt.error = attempt.question?.message ?? explain(thrown);
    }
    if (unfinished.get(owner) !== attempt) return;
    if (attempt.dataset) this.#use(attempt, attempt.dataset);
    store.redraw();
  }

  #use(attempt: ImportAttempt, dataset: Dataset): void {
    const { store, owner } = this;
    this.cancel();
    if (!viewsOf(store.activity.blocks).includes(owner)) return;
    const { attributes } = owner;
    const { dataset: last, level } = attempt.last ?? {};
    store.edit((activity) => {
      if (!last) changeTable(activity, owner, attempt);
      else
        for (const axis of ['x', 'y'] as const) changeColumn(owner, axis, attempt, last, dataset);
      // A column that stays keeps the title that the teacher gave it.
      const xLabels = dataset.xColumns.map(
        (position, j) =>
          owner.features?.[last?.xColumns.indexOf(position) ?? -1]?.label ?? dataset.xLabels[j],
      );
      holdPoints(owner, { ...dataset, xLabels });
      const untouched = last
        ? attributes.b === level && attributes.w === undefined
        : [undefined, levelOf(dataset)].includes(attributes.b);
      if (untouched && modelOf(attributes).straight)
        attributes.b = attempt.level = levelOf(dataset);
      finished.delete(attributes.data);
      finished.set(attributes.data, attempt);
      if (finished.size > undoDepth) finished.delete(finished.keys().next().value);
    });
  }
}
