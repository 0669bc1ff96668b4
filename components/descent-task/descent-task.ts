import { html, type TemplateResult } from 'lit';
import { Figure } from '../element/figure.js';
import type { Optimizer, Range } from '../engine/types.js';
import { moveLine } from '../scene/actions.js';
import { emit } from '../scene/events.js';
import { equal } from '../scene/memo.js';
import type { Readout, Ready } from '../scene/snapshot.js';
import { taskText } from '../text/en/task.js';
import { fittedLine, hasStrayed, questionOf } from './authored.js';
import { gradeChoice, isCorrect, itemsOf, textOf } from './choice.js';
import { lineIn, lineText } from './fit.js';
import type { OtherTask } from './graders.js';
import { Grading } from './grading.js';
import { LineSwap } from './line-swap.js';
import { findsRate, taskError, type Grade, type Question } from './question.js';
import { Reply } from './reply.js';
import { changesQuestion, readoutsHiddenBy, taskSchema, type Ask, type Goal } from './schema.js';
import { taskStyles } from './styles.js';
import { isPass, taskView, type Feedback, type View } from './view.js';

/** Feedback is on show only while the answer that it is `about` is. */
type Checked = Feedback & { about: string };
type Counted = Checked & { response: string };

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
  /** Whether the solution is on show. The property follows the reader, with a `setting-change`. @attr revealed */
  declare revealed: boolean;
  /** How many tries have been made. The property follows the reader; set it to restore saved progress. @attr used-attempts @default 0 */
  declare usedAttempts: number;

  protected override readonly readsTable = false;
  #reply = this.#newReply();
  #swap = new LineSwap();
  #feedback?: Checked;
  /** The last answer that counted, and what was said of it. */
  #counted?: Counted;
  /** An answer from an earlier visit, until another counts. It is shown once, in place of the one it `follows`. */
  #restored?: { about: string; follows?: string; isShown?: boolean };
  readonly #grading = new Grading(this.pending, () => (this.#feedback = this.#counted = undefined));

  /** The lines of the worked solution, once it is `revealed` and `ready`, less any that would answer another open task. */
  get solution(): readonly string[] | undefined {
    if (!this.revealed) return;
    if (this.#goal !== 'choice') return this.#grading.solution.result;
    const right = this.#items.filter(isCorrect).slice(0, this.multiple ? undefined : 1);
    return [this.locale.words(taskText)('task-is', { answer: textOf(right).replace(/\.$/, '') })];
  }

  /** The last answer that counted, as text: a number, a formula, a line as `w:1.2 b:0.5`, or the numbers of the picked items as `1,3`. */
  get response(): string | undefined {
    return this.#counted?.response;
  }

  /** The last answer that counted, just as the reader gave it. Set it to restore saved progress: it is shown and marked again, with no try used and no `task-result`. */
  get lastAnswer(): string | undefined {
    return this.#counted?.about ?? this.#restored?.about;
  }

  set lastAnswer(about: string | undefined) {
    const follows = this.lastAnswer;
    if (about === follows) return;
    this.#forgetAnswer();
    if (about) this.#restored = { about: `${about}`, follows };
    this.invalidate();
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

  get #hasLine(): boolean {
    return !!this.#grading.givens.result?.hasLine;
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

  /** The answer as it stands, checked or not. */
  #attempt(snapshot: Ready): string {
    return this.#goal === 'fit' ? lineText(fittedLine(snapshot)) : this.#reply.content;
  }

  protected override assigned(name: string): void {
    // Another question has not been answered yet.
    if (changesQuestion(name)) this.resetOwn();
    if (name === 'passed' && !this.passed) this.#forgetAnswer();
    super.assigned(name);
  }

  protected override resetOwn(): void {
    super.resetOwn();
    this.#reply = this.#newReply();
    this.#swap = new LineSwap();
    this.#forgetAnswer();
  }

  #forgetAnswer(): void {
    this.#feedback = this.#counted = this.#restored = this.#grading.attempt = undefined;
  }

  /** Shows and marks a restored answer, once there is a problem to mark it on. */
  protected override sceneChanged(): void {
    const restored = this.#restored;
    const snapshot = this.flush();
    if (!restored || this.#counted || this.#grading.attempt || snapshot.status !== 'ready') return;
    const { about, follows, isShown } = restored;
    const { goal, names, starts } = this.#question(snapshot);
    const line = goal === 'fit' ? lineIn(about, names) : undefined;
    // What the reader has since begun is never written over.
    const untouched = ['', follows, ...starts.map(lineText)];
    const shows = !isShown && untouched.includes(this.#attempt(snapshot));
    restored.isShown = true;
    const reply = this.#newReply().fill(about, goal === 'choice');
    if (goal === 'fit' && line) this.#grade(snapshot, about, true, line);
    else if (goal === 'fit' || this.#submit(snapshot, about, reply)) this.#restored = undefined;
    if (shows && line) moveLine(this.scene, line, true);
    else if (shows && goal !== 'fit') this.#reply.fill(about, goal === 'choice');
    // This comes after a drawing, so `ready` must wait for one more.
    this.pending.waitFor(Promise.resolve());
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
    const hasGivens = this.#goal !== 'choice' && typeof this.answer !== 'number';
    return taskView({ ...this.#view, givens: hasGivens ? ['…'] : [] });
  }

  protected override computeView(snapshot: Ready): View {
    const { active } = snapshot;
    if (findsRate(this.#goal))
      this.#reply.copyRate(active?.options.rate, active?.authored.rate, this.locale.numbers.mark);
    const explanation = this.explanation?.split('\n') ?? [];
    const swap = this.#hasLine
      ? this.#swap.offer(this.scene, snapshot, this.#question(snapshot))
      : undefined;
    return {
      ...this.#view,
      givens: this.#grading.givens.result?.phrases ?? [],
      feedback: this.#feedback?.about === this.#attempt(snapshot) ? this.#feedback : undefined,
      passed: this.passed,
      solution: this.revealed ? [...(this.solution ?? []), ...explanation] : undefined,
      check: this.#triesLeft === 0 ? undefined : () => this.#check(),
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
      reply: this.#reply,
      items: this.#items,
      offersSolution: this.show.includes('solution'),
      multiple: this.multiple,
      points: this.points,
      triesLeft: this.#triesLeft,
    };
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
    if (snapshot.status !== 'ready' || this.#triesLeft === 0) return;
    const about = this.#attempt(snapshot);
    // A second press on the same answer must not cost a second try.
    if (this.attempts && this.lastAnswer === about) this.#feedback = this.#counted;
    else {
      const prompt = this.#submit(snapshot, about);
      if (prompt) this.#feedback = { about, grade: prompt };
    }
    this.invalidate();
  }

  /** Starts to grade an answer, or says why it is none. A `reply` other than the reader's is a restored one. */
  #submit(snapshot: Ready, about: string, reply = this.#reply): Grade | undefined {
    const goal = this.#goal;
    const isRestored = reply !== this.#reply;
    const grade = (value: unknown, answer?: number | string) =>
      this.#grade(snapshot, about, isRestored, value, answer);
    if (goal === 'choice') {
      const items = this.#items;
      const picked = reply.picked.flatMap((place) => items[place] ?? []);
      if (!picked.length) return ['task-pick'];
      const grade = gradeChoice(items, picked, this.multiple);
      return void this.#conclude({ about, grade, response: about }, isRestored, textOf(picked));
    }
    if (goal === 'fit') {
      if (!equal(snapshot.names, this.#question(snapshot).names)) return ['task-other-model'];
      const line = fittedLine(snapshot);
      if (snapshot.active?.path && !equal(snapshot.shown.parameters, line)) {
        moveLine(this.scene, line, true);
        return ['task-replayed'];
      }
      // The line that was set by hand is the one that is graded, so it is the one to see.
      for (const { step, player } of snapshot.descents) if (step) player.rewind(0);
      return grade(line);
    }
    if (goal === 'formula') return about ? grade(about, about) : ['task-type-formula'];
    const typed = reply.numbersMeant(this.locale.numbers.mark);
    if (goal === 'answer') return typed.length ? grade(typed, typed[0]) : ['task-type'];
    return typed[0] > 0 ? grade(typed[0], typed[0]) : ['task-type-rate'];
  }

  #grade(
    snapshot: Ready,
    about: string,
    isRestored: boolean,
    value: unknown,
    answer?: number | string,
  ): undefined {
    const strayed = hasStrayed(snapshot, this.#question(snapshot), this.#hasLine);
    const response = `${answer ?? about}`;
    this.#grading.attempt = {
      value,
      graded: (grade) => this.#conclude({ about, strayed, grade, response }, isRestored, answer),
      refused: (reason) => {
        if (isRestored) this.#restored = undefined;
        else this.#feedback = { about, grade: this.locale.explain(reason) };
        this.#grading.attempt = undefined;
        this.invalidate();
      },
    };
    this.flush();
  }

  #conclude(marked: Counted, isRestored: boolean, answer?: number | string): void {
    const passed = isPass(marked);
    if (isRestored) {
      if (marked.about !== this.#restored?.about) return;
      // Only the reader's own check earns a pass, so that check must count.
      if (passed && !this.passed) this.#forgetAnswer();
      else this.#keep(marked);
      return this.invalidate();
    }
    if (this.#triesLeft === 0) return;
    const attempts = this.usedAttempts + 1;
    this.settings.choose('usedAttempts', attempts);
    if (passed) this.settings.choose('passed', true);
    this.#restored = undefined;
    this.#keep(marked);
    this.scene.changed();
    emit(this, 'task-result', { passed, attempts, answer });
  }

  #keep(marked: Counted): void {
    // The usual hints urge another try, and after the last there is none. An author's own words stay.
    const isLast = this.#triesLeft === 0 && typeof marked.grade !== 'string';
    const isPlain = !isPass(marked) && (isLast || this.show.includes('-hints'));
    this.#feedback = this.#counted = isPlain ? { ...marked, grade: ['task-not-right'] } : marked;
    this.#grading.attempt = undefined;
  }
}
