import type { Pending } from '../element/pending.js';
import type { Job } from '../engine/types.js';
import type { ShownData } from '../scene/dataset.js';
import { equal, Memo } from '../scene/memo.js';
import { awaitedFor } from '../scene/problem-builder.js';
import { problemOptions } from '../scene/problem-settings.js';
import { axisTitle, type Ready } from '../scene/snapshot.js';
import { Splitter } from '../scene/split.js';
import type { Work } from '../scene/work.js';
import { withProblem } from '../scene/with-problem.js';
import { commonText } from '../text/en/common.js';
import { taskText } from '../text/en/task.js';
import { DescentError } from '../text/error.js';
import type { Locale } from '../text/locale.js';
import { givensOf, hasGivenLine } from './given.js';
import { graders, solutionOf, type OtherTask } from './graders.js';
import { taskError, type Context, type Flaw, type Grade, type Question } from './question.js';

/** Every grader, with the engine's formula parser. */
async function loadFormulas(): Promise<Context['graders']> {
  const [{ formula }] = await Promise.all([import('./formula.js'), awaitedFor({ landscape: '0' })]);
  return { ...graders, formula };
}

const hasFormula = ({ goal, answer, descent }: Question): boolean =>
  goal === 'formula' || typeof answer === 'string' || !!descent.schedule;

/** Runs a task's grader on the author's own problem, whatever the reader has done to it. */
export class Grading {
  /** What is asked for, which the next `update` starts on. Another question drops the attempt. */
  attempt?: { value: unknown; graded(grade: Grade): void; refused(reason: DescentError): void };
  readonly wanted = { review: 0, key: 0 };
  /** The givens, and whether a line is among them. */
  readonly givens: Work<{ phrases: string[]; hasLine: boolean }>;
  readonly solution: Work<string[]>;
  readonly review: Work<Flaw | undefined>;
  readonly key: Work<number | string | undefined>;
  readonly #grade: Work<void>;
  readonly #asked = new Memo<void>();
  readonly #points = new Memo<ShownData>();
  #lastPoints?: ShownData;
  #hasAsked = false;
  readonly #splitter = new Splitter();

  constructor(
    private readonly pending: Pending,
    private readonly questionChanged: () => void,
  ) {
    this.givens = pending.work();
    this.solution = pending.work();
    this.review = pending.work();
    this.key = pending.work();
    this.#grade = pending.work();
  }

  /** `others` is given once the solution is wanted. */
  update(snapshot: Ready, question: Question, locale: Locale, others?: OtherTask[]): void {
    const { engine, authored, holdout, best } = snapshot;
    if (question.goal === 'choice')
      return [this.givens, this.#grade].forEach((work) => work.drop());
    const questions = [question, ...(others ?? []).map((other) => other.question)];
    const loaded = questions.some(hasFormula) ? this.#loadFormulas() : graders;
    if (!loaded) return;
    const grader = loaded[question.goal]!;
    const points = this.#pointsOf(snapshot);
    const split = question.landscape
      ? { training: points }
      : this.#splitter.split(points, {
          ...holdout,
          variant: holdout.authoredVariant ?? holdout.variant,
        });
    const run = <Result>(job: (context: Context) => Job<Result>): Job<Result> => {
      const options = problemOptions(authored, split.training);
      const { xAreDates, yIsDate } = points;
      const language = { numbers: locale.numbers, say: locale.words(taskText) };
      const titles = points.features.map((_, j) =>
        axisTitle('x', { ...snapshot, dataset: points }, locale.words(commonText), j),
      );
      const rest = { titles, engine, options, xAreDates, yIsDate, graders: loaded };
      return withProblem(engine, options, (problem) => {
        // The figure may have met a lower point than the search finds, and the two must agree.
        if (question.formula && best) problem.measure(best.parameters);
        return job({ ...question, ...split, ...language, ...rest, problem });
      });
    };

    const inputs = [points, split.test, JSON.stringify(question), authored];
    this.#asked.get(inputs, () => {
      // An attempt may have been waiting for the grader's code.
      if (this.#hasAsked) this.attempt = undefined;
      this.#hasAsked = true;
      for (const work of [this.review, this.key]) work.drop();
      this.questionChanged();
    });
    this.givens.update([...inputs, locale], (draft) =>
      run(function* (context) {
        const givens = { phrases: givensOf(context), hasLine: hasGivenLine(context) };
        draft(givens);
        yield* grader.key(context);
        return givens;
      }),
    );
    if (others)
      this.solution.update([...inputs, locale, JSON.stringify(others), best], () =>
        run((context) => solutionOf(context, others)),
      );
    if (this.wanted.review) this.review.update(inputs, () => run(grader.review));
    if (this.wanted.key) this.key.update([...inputs, locale], () => run(grader.answer));

    const { attempt } = this;
    if (!attempt) return this.#grade.drop();
    // Listeners may change the task, so they hear of it once the job is over.
    this.#grade.update([attempt], function* () {
      try {
        const grade = yield* run((context) => grader.grade(context, attempt.value));
        queueMicrotask(() => attempt.graded(grade));
      } catch (thrown) {
        if (!(thrown instanceof DescentError)) throw thrown;
        queueMicrotask(() => attempt.refused(thrown));
      }
    });
  }

  #loadFormulas(): Context['graders'] | undefined {
    // Asking again while it loads would add to what is waited for, without end.
    return this.pending.isWaiting ? undefined : this.pending.module(loadFormulas);
  }

  /** The same object for as long as the values stay, which they do when the reader draws another sample. */
  #pointsOf({ authoredPoints: points }: Ready): ShownData {
    if (!points) throw taskError('task-no-answer');
    const valuesOf = (data?: ShownData) =>
      data && [data.features, data.y, data.xAreDates, data.yIsDate];
    return (this.#lastPoints = this.#points.get([points], () =>
      equal(valuesOf(points), valuesOf(this.#lastPoints)) ? this.#lastPoints! : points,
    ));
  }
}
