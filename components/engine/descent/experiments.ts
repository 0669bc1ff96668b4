import type { Compile } from '../formula/index.js';
import { defaults, optimizerTraits } from '../names.js';
import { runJob, type JobScope } from '../objective/job.js';
import { standardized } from '../objective/load.js';
import type { Objective } from '../objective/objective.js';
import type { DescentOptions, Job, Remedy, Run } from '../types.js';
import { descend } from './descend.js';
import { finalLoss } from './path.js';
import { readPlan } from './plan.js';

export type Change = Remedy['change'];

/** What a change has to beat: the steps in which the run converges, or else its losses above the best. */
export interface Benchmark {
  steps: number;
  lately: number;
  last: number;
}

/** A change helps if it leaves this share of the loss to go, or needs this share of the steps. */
const closer = 1 / 4;
const quicker = 1 / 1.8;

/** Runs changed copies of one descent. */
export class Experiments {
  #standardized?: Objective;

  constructor(
    private readonly job: JobScope,
    private readonly compile: Compile,
    private readonly options: DescentOptions,
    private readonly least: number,
  ) {}

  *run({ scaling, ...change }: Change, onlyBest = false): Job<Run> {
    const { job } = this;
    const objective = scaling
      ? (this.#standardized ??= yield* standardized(job.objective, job))
      : job.objective;
    const plan = { ...readPlan(objective, this.compile, { ...this.options, ...change }), onlyBest };
    const run = yield* job.include(runJob(objective, descend, plan));
    yield* job.spend(run.loss.length * plan.stepCost + 1e5);
    return run;
  }

  /** A run that ends above its start has to be brought below that. */
  benchmarkOf(run: Run): Benchmark {
    const { lately, last } = this.#ending(run);
    const start = this.#above(run.loss[0]);
    return { steps: Infinity, lately: Math.min(lately, start), last: Math.min(last, start) };
  }

  #ending({ outcome, loss }: Run): Benchmark {
    const [lately, last] = [finalLoss(loss), loss.at(-1)!].map((end) =>
      outcome === 'diverged' ? Infinity : this.#above(end),
    );
    return { steps: Infinity, lately, last };
  }

  #above(loss: number): number {
    return Number.isFinite(loss) ? loss - this.least : Infinity;
  }

  /** The first of some changes that converges, or else the one that ends closest, if that is a help. */
  *best(changes: Change[], toBeat: Benchmark): Job<Remedy | undefined> {
    const { steps, optimizer = defaults.optimizer } = this.options;
    let closest: Remedy | undefined,
      least = closer * toBeat.lately;
    for (const asked of changes) {
      const isCut = steps !== undefined && !asked.steps;
      // A lone change is likely to help, so its run may as well be the reader's.
      const isReal = !isCut && changes.length === 1;
      const open = yield* this.run({ steps: undefined, ...asked }, !isReal);
      // A default rate is named, so that the reader gets the one that was tried. Scaling brings its own.
      const namesRate =
        'rate' in asked &&
        !asked.scaling &&
        !optimizerTraits(asked.optimizer ?? optimizer).rateless;
      const change = { ...asked, ...(namesRate && { rate: open.rate }) };
      if (open.outcome === 'converged' && !open.reason) {
        const convergesAt = open.loss.length - 1;
        // A start that is the answer teaches nothing.
        if (!convergesAt || convergesAt > quicker * toBeat.steps) continue;
        // The promise is checked on the very run that the reader would get.
        const longer = isCut ? [{ ...change, steps: convergesAt }] : [];
        for (const offered of isCut && convergesAt > steps ? longer : [change, ...longer]) {
          const { outcome, loss } = isReal ? open : yield* this.run(offered);
          if (outcome === 'converged')
            return { change: offered, convergesAt: isCut ? convergesAt : loss.length - 1 };
        }
      }
      if (toBeat.steps < Infinity || open.outcome === 'diverged') continue;
      const helps = ({ lately, last }: Benchmark) => lately < least && last < toBeat.last / 2;
      if (!isCut && !helps(this.#ending(open))) continue;
      // The reader's run may stop sooner than that one did.
      const real = this.#ending(isReal ? open : yield* this.run(change));
      if (helps(real)) [closest, least] = [{ change }, real.lately];
    }
    return closest;
  }
}
