import { html, type TemplateResult } from 'lit';
import { Figure } from '../element/figure.js';
import type { Line, Optimizer, Range } from '../engine/types.js';
import { moveLine } from '../scene/actions.js';
import { flag } from '../scene/attribute-types.js';
import { emit } from '../scene/events.js';
import { lineOf } from '../scene/parameters.js';
import type { Readout, Ready } from '../scene/snapshot.js';
import { taskText } from '../text/en/task.js';
import { fittedLine, hasStrayed, otherLine, questionOf, triedIn } from './authored.js';
import type { OtherTask } from './graders.js';
import { Grading } from './grading.js';
import { findsRate, taskError, type Grade, type Question } from './question.js';
import { Reply } from './reply.js';
import { readoutsHiddenBy, taskSchema, type Ask, type Goal } from './schema.js';
import { taskStyles } from './styles.js';
import { isPass, taskView, type Feedback, type View } from './view.js';

/** Feedback is on show only while the answer that it is `about` is. */
type Checked = Feedback & { about: string };

const isCorrect = (item: HTMLElement) => flag.parse(item.dataset.correct, undefined as never);

/**
 * A question that checks itself. Its children are the question's text.
 *
 * @tag descent-task
 * @slot - The question. With `goal="choice"`, also a list whose right `<li>` has `data-correct`; `data-feedback` on another says why it is wrong.
 * @slot solution - The author's own explanation, shown with the worked solution.
 * @fires {CustomEvent<{ passed: boolean, attempts: number, answer?: number | string }>} task-result - The task was tried.
 */
export class DescentTask extends Figure<typeof taskSchema, View> {
  /** @internal */
  static override schema = this.defineProperties(taskSchema);
  static override styles = [Figure.styles, taskStyles];

  /** What the reader must do. By default `answer` with an `ask` or `answer`, `choice` with a list, else `fit`. @attr goal */
  declare goal: Goal | undefined;
  /** The number to work out: `loss`, `best-w`, `best-b`, `best-loss`, `prediction`, `next-w` or `next-b`. @attr ask */
  declare ask: Ask | undefined;
  /** The author's own right answer. @attr answer */
  declare answer: number | undefined;
  /** For `answer`, the relative error allowed (0.01); for `fit`, how far the loss may stay above the best, as a share of the smaller of the starting loss's excess and the best flat line's loss (0.02). @attr tolerance */
  declare tolerance: number | undefined;
  /** The steps within which descent must converge or diverge. @attr max-steps */
  declare maxSteps: number | undefined;
  /** The x of `ask="prediction"`. Where x holds dates, a date such as `2030-01-31`, or a year. @attr predict */
  declare predict: number | string | undefined;
  /** The steps that `next-w` and `next-b` look ahead. @attr after-steps @default 1 */
  declare afterSteps: number;
  /** The update rule: by default `batch`, or for `converge` and `diverge` the first linked player's. @attr optimizer */
  declare optimizer: Optimizer | undefined;
  /** The learning rate of `next-w` and `next-b`; by default the first linked player's. @attr rate */
  declare rate: number | undefined;
  /** `solution` by default; `-solution` withholds it. @attr show */
  declare show: string | readonly 'solution'[];
  /** The author's own explanation as plain text, a paragraph for each line, shown with the worked solution. @attr explanation */
  declare explanation: string | undefined;
  /** Whether it has been passed. The property follows the reader; set it to restore saved progress. @attr passed */
  declare passed: boolean;
  /** Whether the solution is on show. The property follows the reader, with a `setting-change`. @attr revealed */
  declare revealed: boolean;

  protected override readonly readsTable = false;
  #reply = this.#newReply();
  #attempts = 0;
  #feedback?: Checked;
  /** The reader's own line, while the given one has taken its place. */
  #ownLine?: Line;
  readonly #grading = new Grading(this.pending, () => (this.#feedback = undefined));

  /** The lines of the worked solution, once it is `revealed` and `ready`, less any that would answer another open task. */
  get solution(): readonly string[] | undefined {
    if (!this.revealed) return;
    const answer = this.#items.find(isCorrect)?.textContent.trim().replace(/\.$/, '') ?? '';
    return this.#goal === 'choice'
      ? [this.locale.words(taskText)('task-is', { answer })]
      : this.#grading.solution.result;
  }

  /** @internal */
  get hiddenReadouts(): Readout[] {
    return this.passed || this.revealed ? [] : readoutsHiddenBy(this.#goal, this.ask);
  }

  /** Solves the task for its author, and names its flaw if it has one: it is `solved` from the start, has `no-answer`, is `too-fine` to do by hand, or depends on points that are `unseen`. */
  async review(): Promise<'solved' | 'no-answer' | 'too-fine' | 'unseen' | undefined> {
    await this.ready;
    const { error } = this.state;
    if (error) return error.code === 'task-solved' ? 'solved' : 'no-answer';
    if (this.#goal === 'choice') return this.#items.every(isCorrect) ? 'solved' : undefined;
    this.#grading.wantsReview = true;
    await this.ready;
    this.#grading.wantsReview = false;
    return this.#grading.review.result;
  }

  get #items(): HTMLElement[] {
    return [...this.querySelectorAll<HTMLElement>(':scope>li,:scope>:is(ul,ol):not([slot])>li')];
  }

  get #goal(): Goal {
    const asked = this.ask || this.answer !== undefined;
    return this.goal ?? (asked ? 'answer' : this.#items.length ? 'choice' : 'fit');
  }

  #question(snapshot: Ready): Question {
    const plot = this.scene.members.find((member) => member.matches('fit-line'));
    const yRange = (plot as { yRange?: Range } | undefined)?.yRange;
    const height = yRange && yRange[1] - yRange[0];
    return questionOf(snapshot, this.settings.values, this.#goal, plot && { height });
  }

  #others(snapshot: Ready): OtherTask[] {
    return this.scene.members.flatMap((task) =>
      task instanceof DescentTask && task !== this && !task.passed
        ? [{ question: task.#question(snapshot), revealed: task.revealed }]
        : [],
    );
  }

  /** The answer as it stands, checked or not. */
  #attempt(snapshot: Ready): string {
    return this.#goal === 'fit' ? JSON.stringify(fittedLine(snapshot)) : this.#reply.content;
  }

  protected override assigned(name: string): void {
    // Another question has not been answered yet.
    if (name in taskSchema && !/passed|revealed|show|explanation/.test(name)) this.resetOwn();
    if (name === 'passed' && !this.passed) this.#feedback = undefined;
    super.assigned(name);
  }

  protected override resetOwn(): void {
    super.resetOwn();
    this.#reply = this.#newReply();
    this.#attempts = 0;
    this.#feedback = this.#ownLine = this.#grading.attempt = undefined;
  }

  protected override childrenChanged(): void {
    this.#reply.options = undefined;
    super.childrenChanged();
    this.scene.changed();
  }

  protected override accept(snapshot: Ready): void {
    const others = this.revealed ? this.#others(snapshot) : undefined;
    this.#grading.update(snapshot, this.#question(snapshot), this.locale, others);
    if (
      this.#goal === 'choice' &&
      !this.#items.some(isCorrect) &&
      document.readyState !== 'loading'
    )
      throw taskError('task-no-choice');
  }

  protected override renderRecovery(): unknown {
    return this.#goal === 'choice' ? '' : html`<slot></slot>`;
  }

  /** The task itself, with a line for its givens. It cannot be checked yet. */
  protected override renderPlaceholder(): TemplateResult {
    const hasGivens = this.#goal !== 'choice' && this.answer === undefined;
    return taskView({ ...this.#view, givens: hasGivens ? ['…'] : [] });
  }

  protected override computeView(snapshot: Ready): View {
    const { active } = snapshot;
    if (findsRate(this.#goal))
      this.#reply.copyRate(active?.options.rate, active?.authored.rate, this.locale.numbers.mark);
    const explanation = this.explanation?.split('\n') ?? [];
    return {
      ...this.#view,
      givens: this.#grading.givens.result ?? [],
      feedback: this.#feedbackOn(this.#attempt(snapshot)),
      passed: this.passed,
      solution: this.revealed ? [...(this.solution ?? []), ...explanation] : undefined,
      check: () => this.#check(),
      reveal: () => this.choose('revealed', true),
      swapLine: this.#swapLine(snapshot),
    };
  }

  protected override renderFigure(view: View): TemplateResult {
    return taskView(view);
  }

  get #view(): Omit<View, 'givens'> {
    const say = this.locale.words(taskText);
    const offersSolution = this.show.length > 0;
    return { goal: this.#goal, say, reply: this.#reply, items: this.#items, offersSolution };
  }

  /** Brings back the line that the task gives, and then the reader's own, so that no work is lost. */
  #swapLine(snapshot: Ready): View['swapLine'] {
    const question = this.#question(snapshot);
    const other = otherLine(snapshot, question);
    if (!other && !this.#ownLine) return;
    const act = () => {
      const line = lineOf(other ? question.descent : this.#ownLine!);
      const tried = triedIn(snapshot, question);
      this.#ownLine = other;
      if (tried?.ownStart) tried.player.moveStart(line);
      else moveLine(this.scene, line, true);
      const plots = this.scene.members.filter((member) => member.matches('fit-line, loss-surface'));
      if (!plots.some((plot) => plot.onScreen)) plots[0]?.scrollIntoView({ block: 'nearest' });
    };
    const label = this.locale.words(taskText)(other ? 'task-restore' : 'task-own-line');
    return { label, act };
  }

  #feedbackOn(attempt: string): Feedback | undefined {
    if (this.#feedback?.about === attempt) return this.#feedback;
    // A pass that the page restored has no answer beside it.
    if (this.passed && !attempt && !this.#feedback) return { grade: ['task-passed'] };
  }

  #newReply(): Reply {
    return new Reply(
      () => this.invalidate(),
      () => this.#check(),
    );
  }

  #check(): void {
    const snapshot = this.flush();
    // Enter may be pressed while the points are still loading.
    if (snapshot.status !== 'ready') return;
    const goal = this.#goal;
    const about = this.#attempt(snapshot);
    const typed = this.#reply.numbersMeant(this.locale.numbers.mark);
    const prompt = (...grade: Grade) => (this.#feedback = { about, grade });
    const submit = (value: unknown, answer?: number) => {
      const strayed = hasStrayed(snapshot, this.#question(snapshot));
      const graded = (grade: Grade) => this.#conclude({ about, strayed, grade }, answer);
      this.#grading.attempt = { value, graded };
      this.flush();
    };
    if (goal === 'choice') {
      const item = this.#items[this.#reply.picked];
      const wrong = item?.dataset.feedback || (['task-wrong'] as Grade);
      if (!item) prompt('task-pick');
      else
        this.#conclude(
          { about, grade: isCorrect(item) ? ['task-passed'] : wrong },
          item.textContent.trim(),
        );
    } else if (goal === 'fit') {
      // The line that was set by hand is the one that is graded, so it is the one to see.
      for (const { step, player } of snapshot.descents) if (step) player.rewind(0);
      submit(fittedLine(snapshot));
    } else if (goal === 'answer') {
      if (typed.length) submit(typed, typed[0]);
      else prompt('task-type');
    } else if (typed[0] > 0) submit(typed[0], typed[0]);
    else prompt('task-type-rate');
    this.invalidate();
  }

  #conclude(feedback: Checked, answer?: number | string): void {
    const passed = isPass(feedback);
    this.#feedback = feedback;
    this.#grading.attempt = undefined;
    if (passed) this.settings.choose('passed', true);
    this.scene.changed();
    emit(this, 'task-result', { passed, attempts: ++this.#attempts, answer });
  }
}
