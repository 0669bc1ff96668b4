import { html, type TemplateResult } from 'lit';
import { Figure } from '../element/figure.js';
import type { Optimizer, Range } from '../engine/types.js';
import type { Readout, Ready } from '../scene/snapshot.js';
import { taskText } from '../text/en/task.js';
import { Answering } from './answering.js';
import { questionOf } from './authored.js';
import { isCorrect, itemsOf, textOf } from './choice.js';
import type { OtherTask } from './graders.js';
import { LineSwap } from './line-swap.js';
import { findsRate, taskError, type Question } from './question.js';
import { changesQuestion, readoutsHiddenBy, taskSchema, type Ask, type Goal } from './schema.js';
import { taskStyles } from './styles.js';
import { taskView, type View } from './view.js';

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
  /** What to work out: `loss`, `test-loss`, `prediction` or `gradient-w` at the starting line; `next-w`; `best-w`, `best-loss` or `r2`. Any parameter may stand for `w`. With `goal="formula"`, `loss` or `gradient-w`. @attr ask */
  declare ask: Ask | undefined;
  /** The author's own right answer: a number, or a quantity such as `2*best.w`. @attr answer */
  declare answer: number | string | undefined;
  /** For `answer`, the relative error allowed (0.01), and so for `formula` (0.000001); for `fit`, how far the loss may stay above the best, as a share of the smaller of the starting loss's excess and the best flat line's loss (0.02). @attr tolerance */
  declare tolerance: number | undefined;
  /** The steps within which descent must converge or diverge. @attr max-steps */
  declare maxSteps: number | undefined;
  /** The x of `ask="prediction"`. With several features, a value for each: `"1650, 3"`. Where x holds dates, a date such as `2030-01-31`, or a year. @attr predict */
  declare predict: number | string | readonly (number | string)[] | undefined;
  /** The steps that `next-w` looks ahead. @attr after-steps @default 1 */
  declare afterSteps: number;
  /** The update rule: by default `batch`, or for `converge` and `diverge` the first linked player's. @attr optimizer */
  declare optimizer: Optimizer | undefined;
  /** The learning rate of `next-w`; by default the first linked player's, with its `schedule`. @attr rate */
  declare rate: number | undefined;
  /** With `goal="choice"`, every right item must be picked, and no other. @attr multiple */
  declare multiple: boolean;
  /** How many tries count; by default any number. What cannot be read is no try, nor is the same answer twice in a row. @attr attempts */
  declare attempts: number | undefined;
  /** Its weight in a score, which is shown if it is set. A score takes it to be 1 otherwise. @attr points */
  declare points: number | undefined;
  /** `-solution` withholds the worked solution; `-hints` says only right or wrong. @attr show */
  declare show: string | readonly string[];
  /** The author's own explanation as plain text, a paragraph for each line, shown with the worked solution. @attr explanation */
  declare explanation: string | undefined;
  /** Whether it has been passed. The property follows the reader; set it to restore saved progress. @attr passed */
  declare passed: boolean;
  /** Whether the solution is shown. The property follows the reader, with a `setting-change`. @attr revealed */
  declare revealed: boolean;
  /** How many tries have been made. The property follows the reader; set it to restore saved progress. @attr used-attempts @default 0 */
  declare usedAttempts: number;

  protected override readonly readsTable = false;
  #swap = new LineSwap();
  readonly #answering: Answering = new Answering(this, {
    goal: () => this.#goal,
    question: (snapshot) => this.#question(snapshot),
    triesLeft: () => this.#triesLeft,
  });
  readonly #grading = this.#answering.grading;

  /** The lines of the worked solution, once it is `revealed` and `ready`, less any that would answer another open task. */
  get solution(): readonly string[] | undefined {
    if (!this.revealed) return;
    if (this.#goal !== 'choice') return this.#grading.solution.result;
    const right = this.#items.filter(isCorrect).slice(0, this.multiple ? undefined : 1);
    return [this.locale.words(taskText)('task-is', { answer: textOf(right).replace(/\.$/, '') })];
  }

  /** The last answer that counted, as text: a number, a formula, a line as `w:1.2 b:0.5`, or the numbers of the picked items as `1,3`. */
  get response(): string | undefined {
    return this.#answering.response;
  }

  /** The last answer that counted, just as the reader gave it. Set it to restore saved progress: it is shown and marked again, with no try used and no `task-result`. */
  get lastAnswer(): string | undefined {
    return this.#answering.lastAnswer;
  }

  set lastAnswer(about: string | undefined) {
    this.#answering.lastAnswer = about;
  }

  /** @internal */
  get hiddenReadouts(): Readout[] {
    const isOpen = this.#canBePassed && !this.revealed;
    return isOpen ? readoutsHiddenBy(this.#goal, this.settings.values) : [];
  }

  /** Solves the task for its author, and names its flaw if it has one: it is `solved` from the start, has `no-answer`, is `too-fine` to do by hand, or depends on points that are `unseen`. */
  async review(): Promise<'solved' | 'no-answer' | 'too-fine' | 'unseen' | undefined> {
    await this.#work('review');
    const { error } = this.state;
    if (error) return error.code === 'task-solved' ? 'solved' : 'no-answer';
    if (this.#goal !== 'choice') return this.#grading.review.result;
    return !this.multiple && this.#items.every(isCorrect) ? 'solved' : undefined;
  }

  /** An answer that passes, for an answer key: a number or rate, a formula, a line as in `response`, or the right items' text. `undefined` where there is none. */
  async key(): Promise<number | string | undefined> {
    await this.#work('key');
    if (this.state.error) return;
    return this.#goal === 'choice'
      ? textOf(this.#items.filter(isCorrect))
      : this.#grading.key.result;
  }

  async #work(name: 'review' | 'key'): Promise<void> {
    this.#grading.wanted[name]++;
    this.flush();
    await this.ready;
    this.#grading.wanted[name]--;
  }

  get #items(): HTMLElement[] {
    return itemsOf(this);
  }

  get #goal(): Goal {
    const asked = this.ask || this.answer !== undefined;
    return this.goal ?? (asked ? 'answer' : this.#items.length ? 'choice' : 'fit');
  }

  get #triesLeft(): number | undefined {
    if (this.attempts && !this.passed) return Math.max(this.attempts - this.usedAttempts, 0);
  }

  get #canBePassed(): boolean {
    return !this.passed && this.#triesLeft !== 0;
  }

  #question(snapshot: Ready): Question {
    const { members, pointsScene } = this.scene;
    const plot = members.find((member) => member.matches('fit-line'));
    const yRange = (plot as { yRange?: Range } | undefined)?.yRange;
    const height = yRange && yRange[1] - yRange[0];
    // Random values cannot be read off the axes, and a plot has one feature along them.
    const { noise, generate } = pointsScene.settings.authored;
    const legible = !noise && !generate && snapshot.authoredPoints?.features.length === 1;
    return questionOf(snapshot, this.settings.values, this.#goal, plot && { height, legible });
  }

  #others(snapshot: Ready): OtherTask[] {
    return this.scene.members.flatMap((task) =>
      task instanceof DescentTask &&
      task !== this &&
      (task.#canBePassed || (task.revealed && !task.passed))
        ? [{ question: task.#question(snapshot), revealed: task.revealed }]
        : [],
    );
  }

  protected override assigned(name: string): void {
    // Another question has not been answered yet.
    if (changesQuestion(name)) this.resetOwn();
    if (name === 'passed' && !this.passed) this.#answering.forget();
    super.assigned(name);
  }

  protected override resetOwn(): void {
    super.resetOwn();
    this.#swap = new LineSwap();
    this.#answering.reset();
  }

  protected override sceneChanged(): void {
    this.#answering.restore();
  }

  protected override childrenChanged(): void {
    this.#answering.reply.options = undefined;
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
    const hasGivens = this.#goal !== 'choice' && typeof this.answer !== 'number';
    return taskView({ ...this.#view, givens: hasGivens ? ['…'] : [] });
  }

  protected override computeView(snapshot: Ready): View {
    const { active } = snapshot;
    if (findsRate(this.#goal))
      this.#answering.reply.copyRate(
        active?.options.rate,
        active?.authored.rate,
        this.locale.numbers.mark,
      );
    const explanation = this.explanation?.split('\n') ?? [];
    const swap = this.#answering.hasLine
      ? this.#swap.offer(this.scene, snapshot, this.#question(snapshot))
      : undefined;
    return {
      ...this.#view,
      givens: this.#grading.givens.result?.phrases ?? [],
      feedback: this.#answering.feedback(snapshot),
      passed: this.passed,
      solution: this.revealed ? [...(this.solution ?? []), ...explanation] : undefined,
      check: this.#triesLeft === 0 ? undefined : () => this.#answering.check(),
      reveal: () => this.choose('revealed', true),
      swapLine: swap && { label: this.#view.say(swap.sentence), act: swap.act },
    };
  }

  protected override renderFigure(view: View): TemplateResult {
    return taskView(view);
  }

  get #view(): Omit<View, 'givens'> {
    return {
      goal: this.#goal,
      say: this.locale.words(taskText),
      reply: this.#answering.reply,
      items: this.#items,
      offersSolution: this.show.includes('solution'),
      multiple: this.multiple,
      points: this.points,
      triesLeft: this.#triesLeft,
    };
  }
}
