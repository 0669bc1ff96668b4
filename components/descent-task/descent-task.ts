import { html, type TemplateResult } from 'lit';
import { Figure } from '../element/figure.js';
import type { Line, Optimizer } from '../engine/types.js';
import { emit } from '../scene/events.js';
import { flag } from '../scene/kinds.js';
import type { Secret } from '../scene/members.js';
import { Memo } from '../scene/memo.js';
import { taskText } from '../text/en/task.js';
import {
  fittedLine,
  hasStrayed,
  onAuthored,
  otherLine,
  playerOf,
  questionOf,
  showLine,
} from './authored.js';
import { givensOf } from './given.js';
import { markers, solutionOf, type OtherTask } from './marking.js';
import { findsRate, taskError, type Finding, type Flaw, type Question } from './question.js';
import { Reply } from './reply.js';
import { secretsOf, taskSchema, type Ask, type Goal } from './schema.js';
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
export class DescentTask extends Figure<typeof taskSchema> {
  /** @internal */
  static override schema = taskSchema;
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
  readonly #asked = new Memo<void>();
  readonly #givens = this.pending.work<string[]>();
  readonly #judging = this.pending.work<void>();
  readonly #solution = this.pending.work<string[]>();
  readonly #review = this.pending.work<Flaw | undefined>();

  /** The lines of the worked solution, once it is `revealed` and `ready`, less any that would answer another open task. */
  get solution(): readonly string[] | undefined {
    if (!this.revealed) return;
    const answer = this.#items.find(isCorrect)?.textContent.trim().replace(/\.$/, '') ?? '';
    return this.#marker
      ? this.#solution.result
      : [this.locale.words(taskText)('task-is', { answer })];
  }

  /** @internal */
  get secrets(): Secret[] {
    return this.passed || this.revealed ? [] : secretsOf(this.#goal, this.ask);
  }

  /** Solves the task for its author, and names its flaw if it has one: it is `solved` from the start, has `no-answer`, is `too-fine` to do by hand, or depends on points that are `unseen`. */
  async review(): Promise<'solved' | 'no-answer' | 'too-fine' | 'unseen' | undefined> {
    await this.ready;
    const { error } = this.state;
    if (error) return error.code === 'task-solved' ? 'solved' : 'no-answer';
    const marker = this.#marker;
    if (!marker) return this.#items.every(isCorrect) ? 'solved' : undefined;
    this.#review.on(this.#inputs, () => onAuthored(this, this.#question, marker.review));
    await this.ready;
    return this.#review.result;
  }

  get #items(): HTMLElement[] {
    return [...this.querySelectorAll<HTMLElement>(':scope>li,:scope>:is(ul,ol):not([slot])>li')];
  }

  get #goal(): Goal {
    const asked = this.ask || this.answer !== undefined;
    return this.goal ?? (asked ? 'answer' : this.#items.length ? 'choice' : 'fit');
  }

  get #question(): Question {
    return questionOf(this, this.#goal);
  }

  get #marker() {
    return markers[this.#goal];
  }

  get #others(): OtherTask[] {
    return this.scene.members.flatMap((task) =>
      task instanceof DescentTask && task !== this && !task.passed
        ? [{ question: task.#question, revealed: task.revealed }]
        : [],
    );
  }

  /** The answer as it stands, checked or not. */
  get #attempt(): string {
    return this.#goal === 'fit' ? JSON.stringify(fittedLine(this)) : this.#reply.content;
  }

  /** Changes whenever the author's question or problem does. */
  get #inputs(): unknown[] {
    const { scene } = this;
    const problem = Object.keys(scene.settings.schema).map((name) =>
      scene.settings.authored(name as 'w'),
    );
    return [scene.lender.source.edits.authored, JSON.stringify(this.#question), ...problem];
  }

  protected override assigned(name: string): void {
    // Another question has not been answered yet.
    if (name in taskSchema && !/passed|revealed|show|explanation/.test(name)) this.resetOwn();
    if (name === 'passed' && !this.passed) this.#feedback = undefined;
    super.assigned(name);
  }

  protected override resetOwn(): void {
    super.resetOwn();
    this.#judging.drop();
    this.#reply = this.#newReply();
    this.#attempts = 0;
    this.#feedback = this.#ownLine = undefined;
  }

  protected override childrenChanged(): void {
    this.#reply.options = undefined;
    super.childrenChanged();
    this.scene.changed();
  }

  protected override checkProblem(): void {
    const marker = this.#marker;
    if (!marker) {
      this.#givens.drop();
      if (this.#items.some(isCorrect) || document.readyState === 'loading') return;
      throw taskError('task-no-choice');
    }
    if (!this.scene.lender.source.edits.authored) throw taskError('task-no-answer');
    const inputs = this.#inputs;
    this.#asked.get(inputs, () => {
      this.#judging.drop();
      this.#review.drop();
      this.#feedback = undefined;
    });
    this.#givens.on([...inputs, this.locale], (draft) =>
      onAuthored(this, this.#question, function* (context) {
        const givens = givensOf(context);
        draft(givens);
        yield* marker.key(context);
        return givens;
      }),
    );
    if (!this.revealed) return;
    const others = this.#others;
    this.#solution.on([...inputs, this.locale, JSON.stringify(others), this.scene.best], () =>
      onAuthored(this, this.#question, (context) => solutionOf(context, others)),
    );
  }

  protected override renderRecovery(): unknown {
    return this.#goal === 'choice' ? '' : html`<slot></slot>`;
  }

  /** The task itself, with a line for its givens. It cannot be checked yet. */
  protected override renderPlaceholder(): TemplateResult {
    return taskView({
      ...this.#view,
      givens: this.#marker && this.answer === undefined ? ['…'] : [],
    });
  }

  protected override renderFigure(): TemplateResult {
    if (findsRate(this.#goal)) this.#followPlayer();
    const explanation = this.explanation?.split('\n') ?? [];
    return taskView({
      ...this.#view,
      givens: this.#givens.result ?? [],
      feedback: this.#feedbackOnShow,
      passed: this.passed,
      solution: this.revealed ? [...(this.solution ?? []), ...explanation] : undefined,
      check: () => this.#check(),
      reveal: () => this.choose('revealed', true),
      swapLine: this.#swapLine,
    });
  }

  get #view(): Omit<View, 'givens'> {
    const say = this.locale.words(taskText);
    const offersSolution = this.show.length > 0;
    return { goal: this.#goal, say, reply: this.#reply, items: this.#items, offersSolution };
  }

  /** Brings back the line that the task gives, and then the reader's own, so that no work is lost. */
  get #swapLine(): View['swapLine'] {
    const question = this.#question;
    const other = otherLine(this, question);
    if (!other && !this.#ownLine) return;
    const act = () => {
      const { w, b } = other ? question.descent : this.#ownLine!;
      this.#ownLine = other;
      showLine(this, question, { w, b });
    };
    const label = this.locale.words(taskText)(other ? 'task-restore' : 'task-own-line');
    return { label, act };
  }

  get #feedbackOnShow(): Feedback | undefined {
    const attempt = this.#attempt;
    if (this.#feedback?.about === attempt) return this.#feedback;
    // A pass that the page restored has no answer beside it.
    if (this.passed && !attempt && !this.#feedback) return { finding: ['task-passed'] };
  }

  #followPlayer(): void {
    const tried = this.scene.driver?.options.rate;
    const opening = playerOf(this, this.scene.driver)?.settings.authored('rate') as number;
    this.#reply.follow(tried, opening, this.locale.numbers.mark);
  }

  #newReply(): Reply {
    return new Reply(
      () => this.invalidate(),
      () => this.#check(),
    );
  }

  #check(): void {
    const { scene } = this;
    // Enter may be pressed while the points are still loading.
    if (!scene.tryRefresh()) return;
    const goal = this.#goal;
    const about = this.#attempt;
    const readings = this.#reply.readings(this.locale.numbers.mark);
    const prompt = (...finding: Finding) => (this.#feedback = { about, finding });
    if (goal === 'choice') {
      const item = this.#items[this.#reply.picked];
      const wrong = item?.dataset.feedback || (['task-wrong'] as Finding);
      if (!item) prompt('task-pick');
      else
        this.#conclude(
          { about, finding: isCorrect(item) ? ['task-passed'] : wrong },
          item.textContent.trim(),
        );
    } else if (goal === 'fit') {
      // The line that was set by hand is the one that is marked, so it is the one to see.
      for (const track of scene.tracks) if (track.step) track.rewind(0);
      this.#judge(fittedLine(this));
    } else if (goal === 'answer') {
      if (readings.length) this.#judge(readings, readings[0]);
      else prompt('task-type');
    } else if (readings[0] > 0) this.#judge(readings[0], readings[0]);
    else prompt('task-type-rate');
    this.invalidate();
  }

  #judge(attempt: unknown, answer?: number): void {
    const question = this.#question;
    const checked = { about: this.#attempt, strayed: hasStrayed(this, question) };
    const conclude = (finding: Finding) => this.#conclude({ ...checked, finding }, answer);
    const job = onAuthored(this, question, (context) => this.#marker!.judge(context, attempt));
    this.#judging.on([job], function* () {
      // Listeners may change the task, so they hear of it once the job is over.
      queueMicrotask(conclude.bind(null, yield* job));
    });
  }

  #conclude(feedback: Checked, answer?: number | string): void {
    const passed = isPass(feedback);
    this.#feedback = feedback;
    if (passed) this.settings.choose('passed', true);
    this.scene.changed();
    emit(this, 'task-result', { passed, attempts: ++this.#attempts, answer });
  }
}
