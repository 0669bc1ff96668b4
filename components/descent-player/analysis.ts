import type { Pending } from '../element/pending.js';
import { need } from '../engine/on-demand.js';
import type { Diagnosis, Gradient, Job, Range, Run } from '../engine/types.js';
import type { Point } from '../plot/chart.js';
import { pageOf } from '../plot/table.js';
import { Memo } from '../scene/memo.js';
import { lineAt } from '../scene/parameters.js';
import type { Ready } from '../scene/snapshot.js';
import type { Assignment, UpdateArithmetic } from '../scene/update-arithmetic.js';
import type { Work } from '../scene/work.js';
import { PathComparison } from './comparison.js';
import { firstLook, noRun, verdictOf, type Verdict } from './diagnosis.js';
import type { StepDetails } from './step-table.js';
import type { View } from './view.js';

export const loadSteps = () => import('./steps.js');

/** Powers of ten that the slider reaches below and above the default rate: too slow, and diverging. */
const [decadesBelow, decadesAbove] = [2, 1.8];

/** A gradient may cost a pass over a million points, so a page of them is a job. */
function* gradientsAt({ snapshot, run }: View, steps: number[]): Job<Gradient[]> {
  const found: Gradient[] = [];
  for (const step of steps) {
    found.push(snapshot.problem.measure(lineAt(run, step)).scaledGradient);
    yield found.length / steps.length;
  }
  return found;
}

/** What a player works out about its run, for the parts that it shows. */
export class RunAnalysis {
  readonly testLosses: Work<Point[][]>;
  readonly #comparison: PathComparison;
  readonly #experiments: Work<Diagnosis>;
  readonly #gradients: Work<Gradient[]>;
  readonly #assignments: Work<Assignment[]>;
  readonly #problem = new Memo<void>();
  readonly #run = new Memo<void>();
  readonly #arithmetic = new Memo<UpdateArithmetic>();
  readonly #decades = new Memo<Range>();
  #slider?: Range;

  constructor(pending: Pending) {
    this.#comparison = new PathComparison(pending);
    this.#experiments = pending.work();
    this.testLosses = pending.work();
    this.#gradients = pending.work();
    this.#assignments = pending.work();
  }

  /** Work on a problem that has been replaced could only fail, and a failure belongs to the run that had it. */
  accept({ problem, testProblem }: Ready, run?: Run): void {
    const works = [
      this.#experiments,
      this.#comparison.work,
      this.#gradients,
      this.#assignments,
      this.testLosses,
    ];
    this.#problem.get([problem, testProblem], () => works.forEach((work) => work.drop()));
    this.#run.get([run], () => works.forEach((work) => work.error && work.drop()));
  }

  /** Whether the verdict is still being worked out. */
  get isBusy(): boolean {
    return this.#experiments.busy || this.#comparison.isBusy;
  }

  verdict(view: View): Verdict {
    const found = this.#diagnose(view);
    const compared = this.#comparison.update(view);
    return compared ?? verdictOf(view, found);
  }

  /** Experiments wait for the end of a drag, and for an open question about the rate. */
  #diagnose(view: View): Diagnosis {
    const { snapshot, descent, run } = view;
    const first = firstLook(view);
    const isIdle =
      noRun(view) || descent.path || descent.busy || snapshot.dragging || snapshot.hidden.rate;
    if (first.cause === 'converged' || isIdle || !view.shows('diagnosis')) this.#experiments.drop();
    else this.#experiments.update([run], () => snapshot.problem.jobs.diagnose(descent.options));
    return this.#experiments.result ?? first;
  }

  /** The ends of the rate's slider, in powers of ten. Neither it nor a drag moves them. */
  rateRange({ snapshot, descent: { options, authored } }: View): Range {
    if (snapshot.dragging && this.#slider) return this.#slider;
    const problem = snapshot.sample ?? snapshot.problem;
    return (this.#slider = this.#decades.get(
      [problem, options.optimizer, options.schedule, authored.rate],
      () => {
        const usual = Math.log10(problem.descend({ ...options, rate: undefined, steps: 0 }).rate);
        const given = authored.rate ? Math.log10(authored.rate) : usual;
        const low = Math.round(Math.min(usual - decadesBelow, given - 0.5));
        return [low, Math.ceil(Math.max(usual + decadesAbove, given))];
      },
    ));
  }

  stepDetails(view: View): StepDetails {
    const { snapshot, run, descent, numbers } = view;
    const { problem, symbols, held } = snapshot;
    const { step, last, options } = descent;
    const page = pageOf(last + 1, step);
    const gradients = this.#gradients.update([run, page[0]], () => gradientsAt(view, page)).result;
    // A path's steps need not follow any rule.
    if (step === last || descent.path || snapshot.hidden.gradient) return { gradients };
    const arithmetic = this.#arithmetic.get([run, problem, symbols, numbers], () => {
      const { isScaled, UpdateArithmetic } = need(loadSteps);
      const write = (value: number) => numbers.short(value, 6);
      const form = { symbols, write, scaled: isScaled(view), held };
      return new UpdateArithmetic({ problem, run, options, ...form });
    });
    const { result } = this.#assignments.update([arithmetic, step], () => arithmetic.at(step));
    return { gradients, assignments: result };
  }
}
