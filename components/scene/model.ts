import { lossTraits, modelTraits } from '../engine/names.js';
import type { Best, Job, ParameterSet, Problem, ProblemOptions } from '../engine/types.js';
import { Descents } from './descents.js';
import { failure, settingError } from './failure.js';
import { Memo, reuse } from './memo.js';
import { symbolsFor } from './notation.js';
import { hasAttribute, lineAt, perName, resolved, valueIn } from './parameters.js';
import { coarseFirst, ProblemBuilder, type Problems } from './problem-builder.js';
import {
  heldOf,
  lossNameOf,
  measuringOptions,
  namesOf,
  problemOptions,
  startOf,
  type ProblemSettings,
} from './problem-settings.js';
import { descentOf, loading, type Input, type Ready, type Snapshot } from './snapshot.js';
import { Splitter, type Split } from './split.js';
import { Work } from './work.js';

type Search = Pick<Ready, 'best' | 'obstacle'>;
type Built = Problems & Split & Pick<Ready, 'options' | 'testProblem' | 'names' | 'held'>;

function* search({ jobs }: Problem, isFormula?: boolean): Job<Search> {
  const best = yield* jobs.best();
  // A formula's twin minima are no fault of the data.
  const isSound = best && (isFormula || best.unique);
  return { best, obstacle: isSound ? undefined : yield* jobs.obstacle() };
}

/** Whether a snapshot is of the same points and players. */
const standsFor = (last: Ready, { edition, descents }: Input): boolean =>
  last.edition === edition && descents.every(({ player }) => descentOf(last, player));

/** Turns a problem's settings and input into a snapshot, and computes only what has changed. */
export class SceneModel {
  /** Where descent starts in the parameters that the page gives no value. */
  usualStart: ParameterSet = {};
  #last?: Ready;
  /** Counts the times that a map or a run came upon a loss below the best. */
  #undercuts = 0;
  /** The best fit before a point was picked up. */
  #bestAtRest?: Best;
  readonly #descents: Descents;
  readonly #builder: ProblemBuilder;
  readonly #testBuilder: ProblemBuilder;
  readonly #splitter = new Splitter();
  readonly #search: Work<Search>;
  readonly #defaultStart = new Memo<void>();
  readonly #symbols = new Memo<Ready['symbols']>();
  readonly #marks = new Memo<Ready['marks']>();
  readonly #options = new Memo<ProblemOptions>();
  readonly #shown = new Memo<Ready['shown']>();

  /** `changed` hears of results that come later, which the next `update` takes in. */
  constructor(
    private readonly settings: ProblemSettings,
    changed: () => void,
  ) {
    this.#search = new Work(changed);
    this.#descents = new Descents(changed);
    this.#testBuilder = new ProblemBuilder(changed, () => {});
    this.#builder = new ProblemBuilder(changed, () => {
      this.#undercuts++;
      changed();
    });
  }

  /** Builds the problem and starts its jobs, where their inputs are new. */
  update(input: Input): Snapshot {
    let snapshot: Snapshot = loading;
    try {
      const built = this.#build(input);
      const progress = this.#builder.progress ?? this.#testBuilder.progress;
      const last = this.#last;
      // While the same points are taken in afresh, the controls stay under the reader's hand.
      if (!built && progress !== undefined && last && standsFor(last, input))
        return { ...last, progress, busy: true };
      if (built) snapshot = reuse(last, this.#solve(input, built));
    } catch (thrown) {
      snapshot = failure(thrown);
    }
    this.#last = snapshot.status === 'ready' ? snapshot : undefined;
    this.#builder.releaseOld();
    this.#testBuilder.releaseOld();
    return snapshot;
  }

  /** Gives back the engine's memory. */
  release(): void {
    this.#search.drop();
    this.#descents.release();
    this.#builder.release();
    this.#testBuilder.release();
    this.#last = undefined;
  }

  #build({ dataset, holdout, dragging, edition }: Input): Built | undefined {
    const { settings } = this;
    const last = this.#last;
    const names = reuse(last?.names, namesOf(settings.values, dataset.features.length));
    const held = reuse(last?.held, heldOf(settings.values, names));
    for (const name of held.filter(hasAttribute)) settings.setDefault(name, 0);
    const { values } = settings;
    const { formula } = modelTraits(values.model, values.landscape);
    if (!formula) this.#refuseStrangers(names);
    const split = values.landscape ? { training: dataset } : this.#splitter.split(dataset, holdout);
    // A dragged point moves a formula's minimum only a little, so the wide search waits for its release.
    const near = dragging === 'point' && formula ? this.#bestAtRest : undefined;
    const asked = problemOptions(values, split.training);
    const problems = this.#builder.update({ ...asked, near });
    if (!problems) return;
    const options = this.#options.get([problems.problem], () => asked);
    let testProblem: Problem | undefined;
    if (split.test?.y.length) {
      testProblem = this.#testBuilder.update(measuringOptions(options, split.test))?.problem;
      if (!testProblem) return;
    } else this.#testBuilder.release();
    this.#chooseDefaultStart(problems.problem, edition);
    return { ...problems, ...split, options, testProblem, names, held };
  }

  /** Weights that another degree or other features would have are let be, since the reader may change those. */
  #refuseStrangers(names: readonly string[]): void {
    const parameter = Object.keys(this.settings.authored.parameters ?? {}).find(
      (name) => !/^(w\d*|b)$/.test(name),
    );
    if (parameter)
      throw settingError('no-parameter', {
        name: 'parameters',
        parameter,
        allowed: names.join(', '),
      });
  }

  /** It is chosen for the points as they came, so that editing one does not move the line. */
  #chooseDefaultStart(problem: Problem, edition: number): void {
    const { settings } = this;
    const { model, landscape, fix } = settings.values;
    const { authored } = settings;
    const given = perName(problem.parameters, (name) => {
      if (!hasAttribute(name)) return valueIn(authored.parameters, name);
      return settings.given.includes(name) ? authored[name] : undefined;
    });
    this.#defaultStart.get(
      [edition, model, landscape, fix, ...Object.entries(given).flat()],
      () => {
        this.usualStart = problem.start(given);
        for (const name of problem.parameters.filter(hasAttribute))
          if (given[name] === undefined) settings.setDefault(name, this.usualStart[name]);
      },
    );
  }

  #solve(input: Input, built: Built): Ready {
    const { problem, testProblem, names } = built;
    const { values: settings, authored } = this.settings;
    const last = this.#last;
    const model = modelTraits(settings.model, settings.landscape);
    const start = reuse(last?.start, startOf(settings, names, this.usualStart));
    const authoredStart = reuse(last?.authoredStart, startOf(authored, names, this.usualStart));
    const marks = this.#marks.get([settings.marks, authoredStart], () =>
      settings.marks.map(({ label, ...at }) => ({
        label,
        line: resolved('marks', 'parameters' in at ? at.parameters : at, authoredStart),
      })),
    );

    const descents = this.#descents.update(input, built, start);
    const active = descents.find(({ player }) => player === input.activePlayer) ?? descents.at(0);
    const line = active?.step ? lineAt(active.run!, active.step) : (active?.ownStart ?? start);
    const shown = this.#shown.get([problem, testProblem, ...Object.values(line)], () => ({
      parameters: line,
      ...problem.measure(line),
      testLoss: testProblem?.loss(line),
    }));

    // Last, so that it takes in any lower point that the above came upon.
    const { result, progress, error } = this.#search.update([problem, this.#undercuts], (draft) =>
      coarseFirst(built, draft, (on) => search(on, model.formula)),
    );
    if (error) throw error;
    if (input.dragging !== 'point') this.#bestAtRest = result?.best;

    return {
      ...input,
      ...built,
      status: 'ready',
      holdout: reuse(last?.holdout, input.holdout),
      titles: reuse(last?.titles, input.titles),
      hidden: reuse(last?.hidden, input.hidden),
      settings,
      authored,
      model,
      loss: lossTraits(lossNameOf(settings)),
      symbols: this.#symbols.get([names, settings.notation, settings.symbols], () =>
        symbolsFor(names, settings.notation, settings.symbols),
      ),
      start,
      authoredStart,
      marks,
      shown,
      ...result,
      progress,
      descents,
      active,
      busy: progress !== undefined || !!active?.busy,
    };
  }
}
