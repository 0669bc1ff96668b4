import type { ParameterSet, Run } from '../engine/types.js';
import type { DescentError } from '../text/error.js';
import { descend, type Descent, type DescentRequest, type Player } from './descent.js';
import { asFailure } from './failure.js';
import { reuse } from './memo.js';
import { perName, resolved } from './parameters.js';
import { play, startOfPath } from './path.js';
import { awaitedFor, type Problems } from './problem-builder.js';
import type { Input, Ready } from './snapshot.js';
import { Work } from './work.js';

type Built = Problems & Pick<Ready, 'held' | 'options'>;

/** Keeps a run for each of a scene's players, and computes one again only when its inputs change. */
export class Descents {
  #works = new Map<Player, Work<Run>>();
  #last?: readonly Descent[];
  #loadFailure?: DescentError;

  constructor(private readonly changed: () => void) {}

  update({ descents: requests, hidden }: Input, built: Built, start: ParameterSet) {
    const before = this.#works;
    this.#works = new Map(
      requests.map(({ player }) => [player, before.get(player) ?? new Work(this.changed)]),
    );
    for (const [player, work] of before) if (!this.#works.has(player)) work.drop();
    const staysPut = hidden.steps || built.options.y?.length === 0;
    const answers = requests.map((request, index) =>
      this.#answer(request, index, built, start, staysPut),
    );
    return (this.#last = reuse(this.#last, answers));
  }

  release(): void {
    for (const work of this.#works.values()) work.drop();
    this.#last = this.#loadFailure = undefined;
  }

  #answer(
    request: DescentRequest,
    index: number,
    built: Built,
    start: ParameterSet,
    staysPut: boolean,
  ): Descent {
    const previous = this.#last?.[index];
    const work = this.#works.get(request.player)!;
    let ownStart: Descent['ownStart'], refusal: DescentError | undefined;
    let isWaiting = false;
    const { path } = request;
    const held = perName(built.held, (name) => start[name]);
    try {
      const own = path
        ? startOfPath(path, Object.keys(start), held)
        : request.ownStart && { ...resolved('start', request.ownStart, start), ...held };
      ownStart = own && reuse(previous?.options.start, own);
      isWaiting = this.#awaitsFormulas(request.options.schedule);
    } catch (thrown) {
      refusal = asFailure(thrown);
    }
    const options = reuse(previous?.options, {
      start: ownStart ?? start,
      ...request.options,
      ...((staysPut || isWaiting) && { steps: 0, schedule: undefined }),
    });
    const old = work.result;
    if (request.isValid && !refusal)
      work.update([built.problem, path, ...Object.values(options)], (draft) =>
        path
          ? play(built.problem, path, held, options, draft)
          : descend(built, { ...request, options }, old, draft),
      );
    else work.drop();
    const { result: run, progress, error = refusal } = work;
    const last = (run?.loss.length ?? 1) - 1;
    return reuse(previous, {
      ...request,
      ...{ index, last, step: Math.min(request.step, last) },
      // The reader's hand may have taken the line on show away from a path.
      ownStart: request.ownStart && ownStart,
      ...{ options, run, progress, busy: work.busy || isWaiting, error },
    });
  }

  /** A schedule is a formula, and the code for those may be on its way. */
  #awaitsFormulas(schedule?: string): boolean {
    if (schedule && this.#loadFailure) throw this.#loadFailure;
    const awaited = schedule ? awaitedFor({ landscape: schedule }) : undefined;
    void awaited?.catch((thrown) => (this.#loadFailure = asFailure(thrown))).then(this.changed);
    return !!awaited;
  }
}
