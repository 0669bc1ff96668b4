// Reads a teacher's file or pasted cells into a figure. One that fails leaves the figure as it was.
import type { Dataset, Preview, ReadOptions } from '../../components/data/index.js';
import { limits, viewsOf, type View } from '../activity/format.js';
import { forgetPoints, holdPoints } from './problems.js';
import type { Store } from './store.js';
import type { Sheet } from './workbook.js';

/** Every edit copies the activity, and every export holds its points as text. */
const mostPoints = 200_000;

export class DataImport {
  name = '';
  sheets: Sheet[] = [];
  sheet = 0;
  options: ReadOptions = {};
  preview?: Preview;
  dataset?: Dataset;
  error?: Error & { code?: string };
  busy = false;
  #source: File | string = '';
  #latest?: symbol;

  constructor(
    private readonly store: Store,
    private readonly owner: View,
  ) {}

  open(source: File | string): Promise<void> {
    this.#source = source;
    this.name = typeof source === 'string' ? 'your text' : source.name;
    this.sheets = [];
    return this.pickSheet(0);
  }

  pickSheet(sheet: number): Promise<void> {
    this.sheet = sheet;
    this.options = {};
    this.preview = this.dataset = undefined;
    return this.read({});
  }

  async read(change: ReadOptions): Promise<void> {
    const turn = (this.#latest = Symbol());
    const last = this.dataset;
    const { xColumn, yColumn } = last ?? {};
    const options = (this.options = { x: xColumn, y: yColumn, ...this.options, ...change });
    const found: Pick<DataImport, 'preview' | 'dataset' | 'error'> = {};
    this.busy = true;
    this.store.redraw();
    try {
      const table = await this.#table(turn);
      found.preview = await DescentElements.previewTable(table);
      const dataset = await DescentElements.readPoints(table, options);
      const most = dataset.xIsDate ? limits.datedPoints : mostPoints;
      if (dataset.x.length > most) {
        throw new Error(
          `This has ${dataset.x.length.toLocaleString('en')} points, and the builder holds at most ${most.toLocaleString('en')}${dataset.xIsDate ? ' with dates' : ''}. Use a sample of the rows.`,
        );
      }
      found.dataset = dataset;
    } catch (thrown) {
      found.error = thrown as Error;
    }
    if (turn !== this.#latest) return;
    Object.assign(this, { error: undefined, dataset: undefined, busy: false }, found);
    if (found.dataset) this.#use(found.dataset, last);
    this.store.redraw();
  }

  async #table(turn: symbol): Promise<File | string | string[][]> {
    const source = this.#source;
    if (typeof source === 'string' || !/\.xls[xm]$/i.test(source.name)) return source;
    const sheets = this.sheets.length
      ? this.sheets
      : await (await import('./workbook.js')).readSheets(source);
    if (turn === this.#latest) this.sheets = sheets;
    return sheets[this.sheet].rows;
  }

  #use(dataset: Dataset, last?: Dataset): void {
    const { store, owner } = this;
    if (!viewsOf(store.activity.blocks).includes(owner)) return;
    store.edit((activity) => {
      const before = { ...owner.attributes };
      forgetPoints(activity, owner);
      // An axis whose column stays keeps the title that the teacher gave it.
      for (const axis of ['x', 'y'] as const) {
        const label = before[`${axis}-label`];
        if (label && last?.[`${axis}Column`] === dataset[`${axis}Column`])
          owner.attributes[`${axis}-label`] = label;
      }
      holdPoints(owner, dataset);
      if ((owner.attributes.model ?? 'line') !== 'line') return;
      // A level line through the points is in view, wherever they are, and leaves a fit to be found.
      const { y } = dataset;
      const mean = y.reduce((sum, value) => sum + value / y.length, 0);
      const spread = y.reduce((most, value) => Math.max(most, Math.abs(value - mean)), 0);
      const digits = Math.ceil(Math.log10(1 + Math.abs(mean) / (spread || 1))) + 1;
      owner.attributes.b ??= String(+mean.toPrecision(Math.min(Math.max(digits, 2), 15)));
    });
  }
}
