import type { InlineData, InlineTable } from '../data/inline.js';
import type { PresetName } from '../data/presets.js';
import type { LossName, ParameterSet, Penalty, Range, Scaling } from '../engine/types.js';
import { flag, text, type Mark } from '../scene/attribute-types.js';
import { copyOf } from '../scene/dataset.js';
import { emit, type SettingChange } from '../scene/events.js';
import { failure, settingError } from '../scene/failure.js';
import { invalidateAll, linkEdition, ownerBefore, resolveLink } from '../scene/links.js';
import { equal, Memo } from '../scene/memo.js';
import type { Notation } from '../scene/notation.js';
import { isStartSetting, startSettings, valueIn } from '../scene/parameters.js';
import { lossNameOf, problemSchema } from '../scene/problem-settings.js';
import { Scene } from '../scene/scene.js';
import { attributeName, Settings, type Schema, type ValuesOf } from '../scene/settings.js';
import { loading, type Ready, type Snapshot } from '../scene/snapshot.js';
import { followsAwaited, isEarly } from './arrivals.js';
import { SchemaElement } from './schema-element.js';

const linkSchema = { for: text, quiet: flag };

/** An element's input: its children, its attributes, and those of the problem that it owns or follows. */
export abstract class ProblemElement<Own extends Schema> extends SchemaElement {
  static {
    this.defineProperties({ ...linkSchema, ...problemSchema });
  }

  /** The id of the element whose problem this one shares. Without it, the element has its own. @attr for */
  declare for: string | undefined;
  /** No toolbar or readout shows until the pointer or the focus is on the element. @attr quiet */
  declare quiet: boolean;
  /** The points, with y last: `"1,1.5 2,3.5"`, `"2104,3,400 1600,3,330"`, JSON, `[[x, y], …]`, `[{x, y}, …]`, `{x: [], y: []}`, or rows as objects with any keys. Reads back as columns. @attr data */
  declare data: InlineData | undefined;
  /** The URL of a CSV, TSV or space-aligned file. @attr src */
  declare src: string | undefined;
  /** `omit` keeps cookies out of the request for `src` even on the page's own origin. @attr credentials */
  declare credentials: 'same-origin' | 'omit' | undefined;
  /** The id of an element whose points, edits included, this problem shares. @attr points-from */
  declare pointsFrom: string | undefined;
  /** Built-in points. `houses` is used when no source is given. @attr preset */
  declare preset: PresetName | undefined;
  /** A source of points: a formula in x. For a logistic model it is the chance that y is 1. @attr generate */
  declare generate: string | undefined;
  /** How many points to generate, up to 100,000. @attr count @default 20 */
  declare count: number;
  /** The range of the generated x, `"lo hi"`. @attr generate-range @default 0 6 */
  declare generateRange: Range;
  /** The standard deviation of normal noise added to y, on any source. The source's decimals are kept. @attr noise @default 0 */
  declare noise: number;
  /** Any text. It seeds `generate`, `noise` and `test`, the same in every browser and release. @attr variant @default 1 */
  declare variant: string;
  /** The share of the points that is held out at random, `"30%"` or 0.3. They are never fitted or used for scaling. @attr test */
  declare test: string | number | undefined;
  /** Separate test points, in the form of `data`. @attr test-data */
  declare testData: InlineData | undefined;
  /** The column of x: a header name or key, else a 1-based position. @attr x-column */
  declare xColumn: string | number | undefined;
  /** Several features: names, keys or positions, with commas between. @attr x-columns */
  declare xColumns: string | readonly (string | number)[] | undefined;
  /** The column of y: a header name, else a 1-based position. @attr y-column */
  declare yColumn: string | number | undefined;
  /** The file's decimal mark, where `1,234` could be read two ways. @attr decimal */
  declare decimal: '.' | ',' | undefined;
  /** The order of day, month and year in the file's dates, where it could be several; `my` reads `Jan-23` as a month. @attr date-order */
  declare dateOrder: 'dmy' | 'mdy' | 'ymd' | 'my' | undefined;
  /** The year of the file's first date, where its dates name none. @attr year */
  declare year: number | undefined;
  /** The file's codes for a missing value, `"-999 -99.99"`, or `""` for none. By default, those that it declares, and outlying runs of nines. @attr missing */
  declare missing: string | readonly (number | string)[] | undefined;
  /** The file's encoding, as `TextDecoder` names it, where it is not Unicode and the server does not say. @attr encoding */
  declare encoding: string | undefined;
  /** What a first row of numbers such as `1990,2000` is. @attr first-row */
  declare firstRow: 'names' | 'data' | undefined;
  /** The line numbers of rows that are points, though they look like a summary or a second table. @attr keep-rows */
  declare keepRows: string | readonly number[] | undefined;
  /** Which of y's two labels a logistic model takes as 1. By default the greater number, or the later word. @attr positive-label */
  declare positiveLabel: string | undefined;
  /** The title of the x axis, or of each feature with commas between; by default the column's name. @attr x-label */
  declare xLabel: string | undefined;
  /** The title of the y axis; by default the column's name. @attr y-label */
  declare yLabel: string | undefined;
  /** The slope, and where descent starts. The property follows the reader's moves, but not playback. @attr w @default 0 */
  declare w: number;
  /** The intercept, likewise. @attr b @default 0 */
  declare b: number;
  /** A formula's parameters, or for any model their starts: `"a:2 k:0.1 c"` or an object. Reads back as every parameter's start, and changes as `w` does. @attr parameters */
  declare parameters: string | Partial<ParameterSet> | undefined;
  /** The parameters that stay at their values in dragging, descent and the best fit, with spaces between. @attr fix */
  declare fix: string | undefined;
  /** The loss: `mse` by default, or `log` for the logistic model. @attr loss */
  declare loss: LossName | undefined;
  /** The error at which the `huber` loss turns from squared to absolute. @attr huber-delta @default 1 */
  declare huberDelta: number;
  /** `line`, `logistic`, `polynomial`, or a formula in x (or x1, x2, …) and the parameters. @attr model @default line */
  declare model: string;
  /** A polynomial's highest power of x, from 0 to 20. @attr degree @default 2 */
  declare degree: number;
  /** `l2` adds λΣw² to the loss and `l1` adds λΣ|w|, over every parameter but `b`, in scaled units. @attr penalty @default none */
  declare penalty: Penalty | 'none' | undefined;
  /** The weight of the penalty. @attr lambda @default 1 */
  declare lambda: number;
  /** The loss itself, with no data: a formula in w and b, `two-valleys`, `rosenbrock`, `saddle` or `himmelblau`. @attr landscape */
  declare landscape: string | undefined;
  /** How each feature, or each power of a polynomial, is transformed for the surface and the descent. @attr scaling @default none */
  declare scaling: Scaling;
  /** The symbols: `wb` (ŷ, w, b, L, n), `theta` (h, θ₁, θ₀, J, m) or `beta` (ŷ, β₁, β₀, L, n). @attr notation @default wb */
  declare notation: Notation;
  /** Symbols of the page's own, `"w:φ₁ b:φ₀ loss:RSS"`, for any parameter, `loss`, `output`, `count` or `rate`. @attr symbols */
  declare symbols: string | Record<string, string> | undefined;
  /** The significant digits of readouts. @attr digits */
  declare digits: number | undefined;
  /** Labelled settings of the parameters in their order, `"A:1,0 B:1,1"`: points on the surface and lines on the data. @attr marks */
  declare marks: readonly Mark[];

  /** @internal */
  onScreen = false;
  /** Whether the page gave it any of a problem's attributes, or a table. @internal */
  hasProblem = false;
  /** @internal */
  readonly settings: Settings<Own & typeof linkSchema>;
  /** The problem that it has when it follows no other. */
  protected readonly ownScene: Scene = new Scene(this);
  /** Whether a child `<table>` is data. */
  protected readonly readsTable: boolean = true;
  readonly #children = new MutationObserver(() => this.childrenChanged());
  readonly #scene = new Memo<Scene>();
  readonly #link = new Memo<ProblemElement<Own>>();

  /** @internal */
  static override get names(): string[] {
    return Object.keys({ ...linkSchema, ...problemSchema, ...this.schema });
  }

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'id'];
  }

  constructor() {
    super();
    this.settings = new Settings({ ...linkSchema, ...(new.target.schema as Own) });
  }

  /** @internal */
  abstract invalidate(): void;

  /** The scene on show: the owner's, or its own while the owner is missing. @internal */
  get scene(): Scene {
    return this.#scene.get([linkEdition], () => {
      try {
        return this.#owner.ownScene;
      } catch {
        return this.ownScene;
      }
    });
  }

  get #owner(): ProblemElement<Own> {
    const linkOf = (member: ProblemElement<Own>) =>
      member.ownerId ?? (member.hasProblem ? undefined : ownerBefore<typeof member>(member));
    return this.#link.get([linkEdition], () => resolveLink(this, 'for', linkOf));
  }

  /** The id in `for`. The property itself can only be read once the link is resolved. @internal */
  get ownerId(): string | undefined {
    return this.settings.get('for');
  }

  /** An element in a `<descent-figure>` stops following once it has a problem of its own. */
  #relink(): void {
    const has = this.ownScene.settings.given.length > 0 || !!this.#table;
    if (has === this.hasProblem) return;
    this.hasProblem = has;
    if (this.closest('descent-figure')) invalidateAll();
  }

  get #table(): HTMLTableElement | undefined {
    return (this.readsTable && this.querySelector('table')) || undefined;
  }

  /**
   * Takes in every change now, and returns the scene's snapshot or this element's own error. A frame
   * starts with it, and so does whatever must be up to date before the next one.
   * @internal
   */
  flush(): Snapshot {
    if (this.#children.takeRecords().length) this.childrenChanged();
    if (!this.hasProblem && followsAwaited(this)) return loading;
    try {
      if (this.settings.error) throw this.settings.error;
      const [owner, [name]] = [this.#owner, this.ownScene.settings.given];
      if (owner !== this && name)
        throw settingError('follower-setting', { id: owner.id, name: attributeName(name) });
      const snapshot = this.scene.flush();
      if (snapshot.status === 'error') throw snapshot.error;
      if (snapshot.status === 'ready') this.accept?.(snapshot);
      return snapshot;
    } catch (thrown) {
      const failed = failure(thrown);
      return failed.error.code === 'no-owner' && isEarly(this) ? loading : failed;
    }
  }

  /** Takes in a snapshot at each flush, even off screen. Throws if the element cannot show it. */
  protected accept?(snapshot: Ready): void;

  /** The reader changes one of the element's own settings. @internal */
  choose<Name extends keyof Own & string>(name: Name, value: ValuesOf<Own>[Name]): void {
    this.settings.choose(name, value);
    this.scene.changed();
    emit(this, 'setting-change', { name, value } as SettingChange);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#children.observe(this, { childList: true, subtree: true, characterData: true });
    this.childrenChanged();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#children.disconnect();
  }

  protected childrenChanged(): void {
    this.ownScene.loader.table = this.#table;
    this.#relink();
    this.ownScene.changed();
  }

  override attributeChangedCallback(name: string, old: string | null, raw: string | null): void {
    if (name === 'id') invalidateAll();
    else if (isStartSetting(name)) this.assign(name, raw);
    else super.attributeChangedCallback(name, old, raw);
  }

  protected propertyValue(name: string): unknown {
    if (name === 'loss') return lossNameOf(this.scene.settings.values);
    if (name === 'parameters') return this.scene.start;
    const value = this.#holderOf(name, this.scene).get(name);
    const { points, rows } = Object(value) as InlineTable;
    const { xColumn, xColumns, yColumn } = this.scene.settings.values;
    if (rows && (!points || (xColumn ?? xColumns ?? yColumn))) return structuredClone(rows);
    if (points) return copyOf(points);
    // A copy, or changing it in place would leave the figure and its numbers apart.
    return typeof value === 'object' ? structuredClone(value) : value;
  }

  /** The page changed an attribute or property. */
  protected assigned(name: string): void {
    if (['for', 'pointsFrom', 'sync'].includes(name)) invalidateAll();
    this.#relink();
    this.scene.changed();
    this.ownScene.changed();
  }

  #holderOf(name: string, scene: Scene): Settings<Schema> {
    return (name in problemSchema ? scene.settings : this.settings) as unknown as Settings<Schema>;
  }

  protected assign(name: string, raw: unknown): void {
    const scene = this.ownScene;
    const { settings } = scene;
    const startNow = () => startSettings.map((name) => settings.get(name));
    const [start, named] = [startNow(), settings.assigned('parameters')];
    let isNew = this.#holderOf(name, scene).assign(name, raw);
    // `w` and `b` are kept in one place, whichever attribute gave them last.
    for (const own of name === 'parameters' ? (['w', 'b'] as const) : []) {
      const value = valueIn(settings.assigned('parameters'), own);
      if (value !== undefined || valueIn(named, own) !== undefined)
        isNew = settings.assign(own, value ?? this.getAttribute(own)) || isNew;
    }
    if (!isNew) return;
    if (!equal(start, startNow())) for (const player of scene.players) player.rewind();
    this.assigned(name);
  }
}
