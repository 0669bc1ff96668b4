import { html, type TemplateResult } from 'lit';
import { Figure } from '../element/figure.js';
import type { Line, Optimizer } from '../engine/types.js';
import { button } from '../plot/controls.js';
import { emit } from '../scene/events.js';
import { flag } from '../scene/kinds.js';
import type { Secret } from '../scene/members.js';
import { equal } from '../scene/memo.js';
import { taskText } from '../text/en/task.js';
import { answer } from './answer.js';
import { hasStrayed, onAuthored, questionOf } from './authored.js';
import { fit } from './fit.js';
import { taskError, type Finding, type Marker, type Question } from './question.js';
import { rate } from './rate.js';
import { Reply } from './reply.js';
import { asks, taskSchema, type Ask, type Goal } from './schema.js';
import { taskStyles } from './styles.js';

const markers = { fit, answer, converge: rate, diverge: rate };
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
  /** For `answer`, the relative error allowed (0.01); for `fit`, the share of the way from the starting loss to the best that may remain (0.02). @attr tolerance */
  declare tolerance: number | undefined;
  /** The steps within which descent must converge or diverge. @attr max-steps */
  declare maxSteps: number | undefined;
  /** The x of `ask="prediction"`. @attr predict */
  declare predict: number | undefined;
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
  #finding?: Finding | string;
  #strayed = false;
  /** The line that was set by hand when a player was last seen past its start. */
  #playedFrom?: Line;
  /** Whether the line was picked up from where a player had taken it. */
  #carried = false;
  readonly #vetting = this.pending.work<unknown>();
  readonly #judging = this.pending.work<void>();
  readonly #solution = this.pending.work<string[]>();

  /** The lines of the worked solution, once it is `revealed` and `ready`. */
  get solution(): readonly string[] | undefined {
    if (!this.revealed) return;
    const answer = this.#items.find(isCorrect)?.textContent.trim().replace(/\.$/, '') ?? '';
    return this.#marker
      ? this.#solution.result
      : [this.locale.words(taskText)('task-is', { answer })];
  }

  /** @internal */
  get secrets(): Secret[] {
    const { ask } = this;
    const goal = this.#goal;
    if (this.passed || this.revealed) return [];
    if (goal === 'answer' || goal === 'choice') return ask ? asks[ask] : [];
    return [goal === 'fit' ? 'best' : 'rate'];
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

  get #marker(): Marker<unknown> | undefined {
    return markers[this.#goal as keyof typeof markers];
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
    super.assigned(name);
  }

  protected override resetOwn(): void {
    super.resetOwn();
    this.#judging.drop();
    this.#reply = this.#newReply();
    this.#attempts = 0;
    this.#carried = this.#strayed = false;
    this.#finding = this.#playedFrom = undefined;
  }

  protected override childrenChanged(): void {
    this.#reply.options = undefined;
    super.childrenChanged();
    this.scene.changed();
  }

  protected override checkProblem(): void {
    const marker = this.#marker;
    if (!marker) {
      this.#vetting.drop();
      if (this.#items.some(isCorrect) || document.readyState === 'loading') return;
      throw taskError('task-no-choice');
    }
    if (!this.scene.lender.source.edits.authored) throw taskError('task-no-answer');
    const inputs = this.#inputs;
    this.#vetting.on(inputs, () => onAuthored(this, this.#question, marker.vet));
    if (!this.revealed) return;
    this.#solution.on([...inputs, this.locale], () =>
      onAuthored(this, this.#question, marker.solve),
    );
  }

  protected override sceneChanged(): void {
    const { start, driver } = this.scene;
    if (this.#playedFrom && !equal(start, this.#playedFrom)) this.#carried = true;
    this.#playedFrom = driver?.step ? start : undefined;
  }

  protected override renderRecovery(): unknown {
    return this.#goal === 'choice' ? '' : html`<slot></slot>`;
  }

  protected override renderFigure(): TemplateResult {
    const say = this.locale.words(taskText);
    const goal = this.#goal;
    const finding = this.#finding ?? (this.passed ? (['task-passed'] as Finding) : '');
    const right = finding[0] === 'task-passed';
    const tried = this.scene.driver?.options.rate
      ?.toString()
      .replace('.', this.locale.numbers.mark);
    const reveal = () => this.choose('revealed', true);
    return html`<div
      class="task ${goal} ${right ? 'passed' : ''}"
      part="task"
      role="group"
      aria-labelledby="question"
    >
      <slot id="question"></slot>
      ${goal === 'choice' ? this.#reply.renderOptions(this.#items) : ''}
      <div class="row">
        ${goal === 'answer' ? this.#reply.renderField(say('task-answer')) : ''}
        ${this.#marker === rate ? this.#reply.renderField(say('task-rate'), tried) : ''}
        ${button({ name: 'check', label: say('task-check'), act: () => this.#check() })}
        ${this.show.length ? button({ name: 'reveal', label: say('task-reveal'), expanded: this.revealed, act: reveal }) : ''}
      </div>
      <p role="status" part="feedback">
        ${typeof finding === 'string' ? finding : say(...finding)}
        ${this.#strayed && finding && !right ? say('task-original') : ''}
      </p>
      ${this.revealed ? this.#renderSolution() : ''}
    </div>`;
  }

  #renderSolution(): TemplateResult {
    const lines = [...(this.solution ?? []), ...(this.explanation?.split('\n') ?? [])];
    return html`<div class="solution" part="solution">
      ${lines.map((line) => html`<p dir="auto">${line}</p>`)}<slot name="solution"></slot>
    </div>`;
  }

  #newReply(): Reply {
    const edited = () => {
      this.#finding = undefined;
      this.invalidate();
    };
    return new Reply(edited, () => this.#check());
  }

  #check(): void {
    const { scene } = this;
    const goal = this.#goal;
    const { picked } = this.#reply;
    const readings = this.#reply.readings(this.locale.numbers.mark);
    const item = this.#items[picked];
    this.#strayed = false;
    if (goal === 'choice') {
      const wrong = item?.dataset.feedback || (['task-wrong'] as Finding);
      if (item) this.#conclude(isCorrect(item) ? ['task-passed'] : wrong, item.textContent.trim());
      else this.#finding = ['task-pick'];
    } else if (goal === 'fit') {
      if (this.#carried) this.#sendBack();
      else this.#judge(scene.start);
    } else if (goal === 'answer') {
      if (readings.length) this.#judge(readings, readings[0]);
      else this.#finding = ['task-type'];
    } else if (readings[0] > 0) this.#judge(readings[0], readings[0]);
    else this.#finding = ['task-type-rate'];
    this.invalidate();
  }

  #judge(attempt: unknown, answer?: number): void {
    const question = this.#question;
    const conclude = (finding: Finding) => {
      if (question.goal === 'fit' && this.#playedFrom && finding[0] !== 'task-passed') {
        return this.#sendBack();
      }
      this.#strayed = hasStrayed(this, question);
      this.#conclude(finding, answer);
    };
    const job = onAuthored(this, question, (context) => this.#marker!.judge(context, attempt));
    this.#judging.on([job], function* () {
      // Listeners may change the task, so they hear of it once the job is over.
      queueMicrotask(conclude.bind(null, yield* job));
    });
  }

  /** A line that a player fitted is taken away, so that the next try starts clean. */
  #sendBack(): void {
    this.#playedFrom = undefined;
    this.#carried = false;
    this.scene.moveLine(this.scene.authoredLine, true);
    this.#conclude(['task-played']);
  }

  #conclude(finding: Finding | string, answer?: number | string): void {
    const passed = finding[0] === 'task-passed';
    this.#finding = finding;
    if (passed) this.settings.choose('passed', true);
    this.scene.changed();
    emit(this, 'task-result', { passed, attempts: ++this.#attempts, answer });
  }
}
