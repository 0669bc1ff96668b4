import type { Points } from '../data/types.js';
import { modelTraits } from '../engine/names.js';
import type { ModelRow } from '../engine/tables.js';
import type { Best, Line, LossName, Problem, ProblemOptions, Scaling } from '../engine/types.js';
import { withPoints, type ShownData } from './edits.js';
import { emit } from './events.js';
import {
  follow,
  inDocumentOrder,
  linkEdition,
  members,
  type Member,
  type Secret,
} from './members.js';
import { equal, Memo } from './memo.js';
import { notations, type Symbols } from './notation.js';
import { problemSchema } from './problem-settings.js';
import { Settings } from './settings.js';
import { Solver } from './solver.js';
import { Source } from './source.js';
import { lineAt, type Track } from './track.js';
import { Work } from './work.js';

/** The line on show, with its loss and gradient. */
export type Reading = Line & ReturnType<Problem['measure']>;

/**
 * One problem, shared by the elements linked to its owner. Inputs are written to it and results are
 * pulled from it: each is computed when first asked for, and kept until its inputs change.
 */
export class Scene {
  /** Tells every element that shows this problem, or shares its points, to draw again. */
  readonly changed = (): void => {
    for (const member of members) {
      if (member.scene === this || member.scene.lender === this) member.invalidate();
    }
    this.owner.invalidate();
  };

  /** Its own copy of w and b, since a formula may need other defaults than 0. */
  readonly settings = new Settings({
    ...problemSchema,
    w: { ...problemSchema.w },
    b: { ...problemSchema.b },
  });
  readonly source = new Source(this.settings, this.changed);
  readonly solver = new Solver(this.changed, () => {
    this.#undercuts++;
    this.changed();
  });
  /** The scene whose points this one uses: itself, or the end of its `points-from`. */
  lender: Scene = this;
  /** A line that the reader is pointing at, but has not chosen. */
  preview?: Line;
  /** Whether the reader is in the middle of moving the line. */
  #movingLine = false;
  #lastUsed?: Track;
  /** Counts the times that a map or a run came upon a loss below the best. */
  #undercuts = 0;
  /** The best fit before a point was picked up. */
  #bestAtRest?: Best;
  /** The line that the reader had set for each file, by its columns. */
  readonly #linesByFile = new WeakMap<object, Line>();
  readonly #defaultStart = new Memo<void>();
  readonly #best = new Work<Best | undefined>(this.changed);
  readonly #reading = new Memo<Reading>();
  readonly #members = new Memo<Member[]>();
  readonly #tracks = new Memo<Track[]>();

  constructor(readonly owner: Member) {}

  /** Brings the problem up to date. It is `undefined` while loading; a failure is thrown. */
  refresh(): Problem | undefined {
    this.lender = follow(this.owner, 'points-from', ({ scene }) =>
      scene.source.isOwn ? undefined : scene.settings.get('pointsFrom'),
    ).scene;
    const { source, settings } = this.lender;
    const invalid = this.settings.error ?? settings.error;
    if (invalid) throw invalid;
    if (source.awaitsParser) return;
    source.refresh();
    if (source.error) throw source.error;
    if (source.progress !== undefined) return;
    const { schema } = this.settings;
    const fixed = this.settings.get('fix');
    if (fixed) schema[fixed].fallback = 0;
    // A dragged point moves a formula's minimum only a little, so the wide search waits for its release.
    const near = this.isFormula && source.edits.dragging ? this.#bestAtRest : undefined;
    this.solver.build({ ...this.optionsFor(this.dataset, this.start), near });
    const { problem, error } = this.solver;
    if (error) throw error;
    if (problem) this.#chooseDefaultStart(problem);
    return problem;
  }

  /** It is chosen for the points as they came, so that editing one does not move the line. */
  #chooseDefaultStart(problem: Problem): void {
    const { settings, lender } = this;
    const given = (name: keyof Line) =>
      settings.given.includes(name) ? settings.authored(name) : undefined;
    const [w, b] = [given('w'), given('b')];
    const form = (['model', 'landscape', 'fix'] as const).map((name) => settings.get(name));
    this.#defaultStart.get([lender, lender.source.edits.edition, w, b, ...form], () => {
      const start = problem.start({ w, b });
      if (w === undefined) settings.schema.w.fallback = start.w;
      if (b === undefined) settings.schema.b.fallback = start.b;
    });
  }

  /** `refresh`, for those who only need to know whether there is a problem yet. */
  tryRefresh(): Problem | undefined {
    try {
      return this.refresh();
    } catch {
      return undefined;
    }
  }

  /** This scene's problem, on other points or with the held parameter elsewhere. */
  optionsFor({ x, y }: Points, line: Line): ProblemOptions {
    const { settings } = this;
    const fixed = settings.get('fix');
    const landscape = settings.get('landscape');
    return {
      ...(landscape ? { landscape } : { x, y, model: settings.get('model') }),
      loss: settings.get('loss'),
      huberDelta: settings.get('huberDelta'),
      scaling: settings.get('scaling'),
      fix: fixed && { [fixed]: line[fixed] },
    };
  }

  // The getters from here to `reading` are for use once `refresh` has returned a problem.

  get problem(): Problem {
    return this.solver.problem!;
  }

  get dataset(): ShownData {
    return this.lender.source.edits.current!;
  }

  get best(): Best | undefined {
    const { result } = this.#best.on([this.problem, this.#undercuts], (draft) =>
      this.solver.coarseFirst((part) => part.jobs.best(), draft),
    );
    if (!this.lender.source.edits.dragging) this.#bestAtRest = result;
    return result;
  }

  /** Whether `best` or the line on show is still a draft. */
  get busy(): boolean {
    void this.best;
    return this.#best.busy || !!this.driver?.busy;
  }

  /** The fraction of the search for `best` that is done, while it lasts. */
  get progress(): number | undefined {
    return this.#best.busy ? this.#best.progress : undefined;
  }

  get reading(): Reading {
    const { problem } = this;
    const { w, b } = this.shown;
    return this.#reading.get([problem, w, b], () => ({ w, b, ...problem.measure(w, b) }));
  }

  /** A loss as a reader should see it: a perfect fit is 0, not 1e-31. */
  tidyLoss(loss: number): number {
    return this.problem.tidyLoss(loss);
  }

  get lossName(): LossName {
    return this.settings.get('loss') ?? modelTraits(this.settings.get('model')).loss;
  }

  get model(): ModelRow {
    return modelTraits(this.settings.get('model'), this.settings.get('landscape'));
  }

  get isFormula(): boolean {
    return !!this.model.formula;
  }

  get symbols(): Symbols {
    return notations[this.settings.get('notation')];
  }

  get authoredLine(): Line {
    return { w: this.settings.authored('w'), b: this.settings.authored('b') };
  }

  /** The line that the page or the reader's hand set, from which descent starts. */
  get start(): Line {
    return { w: this.settings.get('w'), b: this.settings.get('b') };
  }

  /** The start, or the step on show of the player last used. */
  get shown(): Line {
    const { driver } = this;
    const step = driver?.step;
    return step ? lineAt(driver.run!, step) : (driver?.ownStart ?? this.start);
  }

  get members(): Member[] {
    return this.#members.get([linkEdition], () =>
      [...members].filter((member) => member.scene === this),
    );
  }

  /** Every player's descent, in the page's order, which picks its colour and dash. */
  get tracks(): Track[] {
    return this.#tracks.get([linkEdition], () => {
      const players = new Set([this.owner, ...this.members].filter((member) => member.track));
      return [...players].sort(inDocumentOrder).map((member) => member.track!);
    });
  }

  get driver(): Track | undefined {
    const { tracks } = this;
    return tracks.find((track) => track === this.#lastUsed) ?? tracks[0];
  }

  set driver(track: Track | undefined) {
    this.#lastUsed = track;
  }

  /** Axes hold still while this is true. */
  get dragging(): boolean {
    return this.#movingLine || this.lender.source.edits.dragging;
  }

  hides(secret: Secret): boolean {
    return this.members.some((member) => member.secrets?.includes(secret));
  }

  /** The reader moves the line. A held parameter stays where it is. */
  moveLine(to: Line, committed: boolean): void {
    const fixed = this.settings.get('fix');
    const { w } = fixed === 'w' ? this.start : to;
    const { b } = fixed === 'b' ? this.start : to;
    if (!Number.isFinite(w + b)) return;
    this.settings.choose('w', w);
    this.settings.choose('b', b);
    this.#movingLine = !committed;
    this.preview = undefined;
    // What the reader holds must be what moves, even where every player has a start of its own.
    if (this.driver?.ownStart) this.driver = this.tracks.find((t) => !t.ownStart) ?? this.driver;
    if (this.driver?.ownStart) this.driver.moveStart({ w, b });
    for (const track of this.tracks) track.rewind(0);
    this.changed();
    emit(this.owner, 'line-change', { w, b, committed });
  }

  /** The reader edits the points, imports others, or steps through the history. */
  editPoints(change: (Points & Partial<ShownData>) | 'undo' | 'redo', committed = true): void {
    const { source } = this.lender;
    const { edits } = source;
    const file = edits.current?.columns;
    if (typeof change !== 'string') edits.apply(change, committed);
    else if (edits.can(change) && !edits.dragging) edits.travel(change);
    else return;
    if (file && file !== edits.current!.columns) this.#switchFile(file, edits.current!.columns);
    // An import takes the place of a source that failed.
    source.error = undefined;
    this.lender.changed();
    emit(this.lender.owner, 'data-change', withPoints(edits.current!, { committed }));
  }

  /** A line that was set for one file means nothing for another, but comes back with its own. */
  #switchFile(from: object, to: object): void {
    for (const scene of new Set([...members].map((member) => member.scene))) {
      if (scene.lender !== this.lender) continue;
      const { start, settings } = scene;
      const kept = scene.#linesByFile.get(to);
      if (settings.changed.some((name) => name === 'w' || name === 'b'))
        scene.#linesByFile.set(from, start);
      else scene.#linesByFile.delete(from);
      settings.restore(['w', 'b']);
      if (kept) for (const name of ['w', 'b'] as const) settings.choose(name, kept[name]);
      for (const track of scene.tracks) track.rewind(0);
      if (!equal(start, scene.start))
        emit(scene.owner, 'line-change', { ...scene.start, committed: true });
    }
  }

  /** The reader picks another scaling. */
  rescale(scaling: Scaling): void {
    this.settings.choose('scaling', scaling);
    for (const track of this.tracks) track.dropRate();
    this.changed();
    emit(this.owner, 'setting-change', { name: 'scaling', value: scaling });
  }

  showPreview(line: Line | undefined): void {
    if (line === this.preview) return;
    this.preview = line;
    this.changed();
  }

  reset(): void {
    this.settings.reset();
    this.lender.source.edits.reset();
    this.#lastUsed = this.preview = undefined;
    this.#movingLine = false;
    this.lender.changed();
  }

  /** Gives back the engine's memory. The settings and the reader's edits stay. */
  release(): void {
    this.#best.drop();
    this.solver.release();
  }
}
