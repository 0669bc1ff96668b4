import type { Pending } from '../element/pending.js';
import type { Job } from '../engine/types.js';
import { Memo } from '../scene/memo.js';
import { problemOptions } from '../scene/problem-settings.js';
import type { Ready } from '../scene/snapshot.js';
import type { Work } from '../scene/work.js';
import { taskText } from '../text/en/task.js';
import type { Locale } from '../text/locale.js';
import { givensOf } from './given.js';
import { graders, solutionOf, type OtherTask } from './graders.js';
import { taskError, type Context, type Flaw, type Grade, type Question } from './question.js';

/** Runs a task's grader on the author's own problem, whatever the reader has done to it. */
export class Grading {
  /** What is asked for, which the next `update` starts on. Another question drops both. */
  attempt?: { value: unknown; graded(grade: Grade): void };
  wantsReview = false;
  readonly givens: Work<string[]>;
  readonly solution: Work<string[]>;
  readonly review: Work<Flaw | undefined>;
  readonly #grade: Work<void>;
  readonly #asked = new Memo<void>();

  constructor(
    pending: Pending,
    private readonly questionChanged: () => void,
  ) {
    this.givens = pending.work();
    this.solution = pending.work();
    this.review = pending.work();
    this.#grade = pending.work();
  }

  /** `others` is given once the solution is wanted. */
  update(snapshot: Ready, question: Question, locale: Locale, others?: OtherTask[]): void {
    const { engine, authored, authoredPoints: points, best } = snapshot;
    const grader = graders[question.goal];
    if (!grader) return [this.givens, this.#grade].forEach((work) => work.drop());
    if (!points) throw taskError('task-no-answer');
    /** The problem lives only as long as the job. */
    function* run<Result>(job: (context: Context) => Job<Result>): Job<Result> {
      const problem = engine.problem(problemOptions(authored, points!));
      const language = { numbers: locale.numbers, say: locale.words(taskText) };
      try {
        // The figure may have met a lower point than the search finds, and the two must agree.
        if (question.formula && best) problem.measure(best);
        return yield* job({
          ...points!,
          x: points!.features[0],
          ...question,
          ...language,
          problem,
        });
      } finally {
        problem.dispose();
      }
    }

    const inputs = [points, JSON.stringify(question), authored];
    this.#asked.get(inputs, () => {
      [this.attempt, this.wantsReview] = [undefined, false];
      this.review.drop();
      this.questionChanged();
    });
    this.givens.update([...inputs, locale], (draft) =>
      run(function* (context) {
        const givens = givensOf(context);
        draft(givens);
        yield* grader.key(context);
        return givens;
      }),
    );
    if (others)
      this.solution.update([...inputs, locale, JSON.stringify(others), best], () =>
        run((context) => solutionOf(context, others)),
      );
    if (this.wantsReview) this.review.update(inputs, () => run(grader.review));

    const { attempt } = this;
    if (!attempt) return this.#grade.drop();
    this.#grade.update([attempt], function* () {
      const grade = yield* run((context) => grader.grade(context, attempt.value));
      // Listeners may change the task, so they hear of it once the job is over.
      queueMicrotask(() => attempt.graded(grade));
    });
  }
}
