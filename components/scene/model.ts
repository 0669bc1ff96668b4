import { lossTraits, modelTraits } from '../engine/names.js';
import type { Best, Problem, Run } from '../engine/types.js';
import { descend, type Descent, type DescentRequest, type Player } from './descent.js';
import { failure } from './failure.js';
import { Memo, reuse } from './memo.js';
import { notations } from './notation.js';
import { lineAt, lineOf, parameters, perParameter } from './parameters.js';
import { coarseFirst, ProblemBuilder, type Problems } from './problem-builder.js';
import { lossNameOf, problemOptions, type ProblemSettings } from './problem-settings.js';
import { loading, type Input, type Ready, type Snapshot } from './snapshot.js';
import { Work } from './work.js';

type Search = Pick<Ready, 'best' | 'obstacle'>;

/** Turns a problem's settings and input into a snapshot, and computes only what has changed. */
export class SceneModel {
  #last?: Ready;
  /** Counts the times that a map or a run came upon a loss below the best. */
  #undercuts = 0;
  /** The best fit before a point was picked up. */
  #bestAtRest?: Best;
  #runs = new Map<Player, Work<Run>>();
  readonly #builder: ProblemBuilder;
  readonly #search: Work<Search>;
  readonly #defaultStart = new Memo<void>();
  readonly #shown = new Memo<Ready['shown']>();

  /** `changed` hears of results that come later, which the next `update` takes in. */
  constructor(
    private readonly settings: ProblemSettings,
    private readonly changed: () => void,
  ) {
    this.#search = new Work(changed);
    this.#builder = new ProblemBuilder(changed, () => {
      this.#undercuts++;
      changed();
    });
  }

  /** Builds the problem and starts its jobs, where their inputs are new. */
  update(input: Input): Snapshot {
    try {
      const problems = this.#build(input);
      return problems ? (this.#last = reuse(this.#last, this.#solve(input, problems))) : loading;
    } catch (thrown) {
      return failure(thrown);
    }
  }

  /** Gives back the engine's memory. */
  release(): void {
    for (const work of [this.#search, ...this.#runs.values()]) work.drop();
    this.#builder.release();
    this.#last = undefined;
  }

  #build({ dataset, dragging, edition }: Input): Problems | undefined {
    const fixed = this.settings.get('fix');
    if (fixed) this.settings.setDefault(fixed, 0);
    const { values } = this.settings;
    // A dragged point moves a formula's minimum only a little, so the wide search waits for its release.
    const isNear = dragging === 'point' && modelTraits(values.model, values.landscape).formula;
    const near = isNear ? this.#bestAtRest : undefined;
    const problems = this.#builder.update({ ...problemOptions(values, dataset), near });
    if (problems) this.#chooseDefaultStart(problems.problem, edition);
    return problems;
  }

  /** It is chosen for the points as they came, so that editing one does not move the line. */
  #chooseDefaultStart(problem: Problem, edition: number): void {
    const { settings } = this;
    const { model, landscape, fix } = settings.values;
    const given = perParameter((name) =>
      settings.given.includes(name) ? settings.authored[name] : undefined,
    );
    this.#defaultStart.get([edition, model, landscape, fix, ...Object.values(given)], () => {
      const start = problem.start(given);
      for (const name of parameters)
        if (given[name] === undefined) settings.setDefault(name, start[name]);
    });
  }

  #solve(input: Input, problems: Problems): Ready {
    const { problem } = problems;
    const { values: settings, authored } = this.settings;
    const last = this.#last;
    const start = reuse(last?.start, lineOf(settings));

    const descents = this.#descend(input, problems);
    const active = descents.find(({ player }) => player === input.activePlayer) ?? descents.at(0);
    const line = active?.step ? lineAt(active.run!, active.step) : (active?.ownStart ?? start);
    const shown = this.#shown.get([problem, ...Object.values(line)], () => ({
      ...line,
      ...problem.measure(line),
    }));

    // Last, so that it takes in any lower point that the above came upon.
    const { result, progress } = this.#search.update([problem, this.#undercuts], (draft) =>
      coarseFirst(problems, draft, function* ({ jobs }) {
        const best = yield* jobs.best();
        return { best, obstacle: best ? undefined : (yield* jobs.obstacle())?.kind };
      }),
    );
    if (input.dragging !== 'point') this.#bestAtRest = result?.best;

    return {
      ...input,
      ...problems,
      status: 'ready',
      titles: reuse(last?.titles, input.titles),
      hidden: reuse(last?.hidden, input.hidden),
      settings,
      authored,
      model: modelTraits(settings.model, settings.landscape),
      loss: lossTraits(lossNameOf(settings)),
      symbols: notations[settings.notation],
      start,
      shown,
      ...result,
      progress,
      descents,
      active,
      busy: progress !== undefined || !!active?.busy,
    };
  }

  #descend({ descents: requests, hidden }: Input, problems: Problems): readonly Descent[] {
    const before = this.#runs;
    this.#runs = new Map(
      requests.map(({ player }) => [player, before.get(player) ?? new Work(this.changed)]),
    );
    for (const [player, work] of before) if (!this.#runs.has(player)) work.drop();

    const answer = (request: DescentRequest, index: number): Descent => {
      const previous = this.#last?.descents[index];
      const options = reuse(previous?.options, {
        ...(request.ownStart ?? lineOf(this.settings.values)),
        ...request.options,
        ...(hidden.steps && { steps: 0 }),
      });
      const work = this.#runs.get(request.player)!;
      const old = work.result;
      if (request.isValid)
        work.update([problems.problem, ...Object.values(options)], (draft) =>
          descend(problems, { ...request, options }, old, draft),
        );
      else work.drop();
      const { result: run, progress, busy, error } = work;
      const last = (run?.loss.length ?? 1) - 1;
      const place = { index, last, step: Math.min(request.step, last) };
      return reuse(previous, { ...request, ...place, options, run, progress, busy, error });
    };
    return reuse(this.#last?.descents, requests.map(answer));
  }
}
