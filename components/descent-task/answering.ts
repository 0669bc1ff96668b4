import type { Figure } from '../element/figure.js';
import { moveLine } from '../scene/actions.js';
import { emit } from '../scene/events.js';
import { equal } from '../scene/memo.js';
import type { Ready } from '../scene/snapshot.js';
import { fittedLine, hasStrayed } from './authored.js';
import { gradeChoice, itemsOf, textOf } from './choice.js';
import { lineIn, lineText } from './fit.js';
import { Grading } from './grading.js';
import type { Grade, Question } from './question.js';
import { Reply } from './reply.js';
import type { Goal, taskSchema } from './schema.js';
import { isPass, type Feedback } from './view.js';

/** Feedback is on show only while the answer that it is `about` is. */
type Checked = Feedback & { about: string };
type Counted = Checked & { response: string };

interface Task extends Figure<typeof taskSchema> {
  attempts: number | undefined;
  usedAttempts: number;
  multiple: boolean;
  passed: boolean;
  show: string | readonly string[];
}

/** What a task asks, as things stand. */
interface Asked {
  goal(): Goal;
  question(snapshot: Ready): Question;
  triesLeft(): number | undefined;
}

/** The reader's answer to one task: what is typed, its checks, which of them count, and what is said of it. */
export class Answering {
  reply = this.#newReply();
  #feedback?: Checked;
  /** The last answer that counted, and what was said of it. */
  #counted?: Counted;
  /** An answer from an earlier visit, until another counts. It is shown once, in place of the one it `follows`. */
  #restored?: { about: string; follows?: string; isShown?: boolean };
  readonly grading: Grading;

  constructor(
    private readonly task: Task,
    private readonly asked: Asked,
  ) {
    this.grading = new Grading(task.pending, () => (this.#feedback = this.#counted = undefined));
  }

  get response(): string | undefined {
    return this.#counted?.response;
  }

  get lastAnswer(): string | undefined {
    return this.#counted?.about ?? this.#restored?.about;
  }

  set lastAnswer(about: string | undefined) {
    const follows = this.lastAnswer;
    if (about === follows) return;
    this.forget();
    if (about) this.#restored = { about: `${about}`, follows };
    this.task.invalidate();
  }

  /** Whether a line is among the givens. */
  get hasLine(): boolean {
    return !!this.grading.givens.result?.hasLine;
  }

  feedback(snapshot: Ready): Feedback | undefined {
    return this.#feedback?.about === this.#attempt(snapshot) ? this.#feedback : undefined;
  }

  reset(): void {
    this.reply = this.#newReply();
    this.forget();
  }

  /** The answer as it stands, checked or not. */
  #attempt(snapshot: Ready): string {
    return this.asked.goal() === 'fit' ? lineText(fittedLine(snapshot)) : this.reply.content;
  }

  forget(): void {
    this.#feedback = this.#counted = this.#restored = this.grading.attempt = undefined;
  }

  /** Shows and marks a restored answer, once there is a problem to mark it on. */
  restore(): void {
    const restored = this.#restored;
    const snapshot = this.task.flush();
    if (!restored || this.#counted || this.grading.attempt || snapshot.status !== 'ready') return;
    const { about, follows, isShown } = restored;
    const { goal, names, starts } = this.asked.question(snapshot);
    const line = goal === 'fit' ? lineIn(about, names) : undefined;
    // What the reader has since begun is never written over.
    const untouched = ['', follows, ...starts.map(lineText)];
    const shows = !isShown && untouched.includes(this.#attempt(snapshot));
    restored.isShown = true;
    const reply = this.#newReply().fill(about, goal === 'choice');
    if (goal === 'fit' && line) this.#grade(snapshot, about, true, line);
    else if (goal === 'fit' || this.#submit(snapshot, about, reply)) this.#restored = undefined;
    if (shows && line) moveLine(this.task.scene, line, true);
    else if (shows && goal !== 'fit') this.reply.fill(about, goal === 'choice');
    // This comes after a drawing, so `ready` must wait for one more.
    this.task.pending.waitFor(Promise.resolve());
  }

  #newReply(): Reply {
    return new Reply(
      () => this.task.invalidate(),
      () => this.check(),
    );
  }

  check(): void {
    const snapshot = this.task.flush();
    // Enter may be pressed while the points are still loading.
    if (snapshot.status !== 'ready' || this.asked.triesLeft() === 0) return;
    const about = this.#attempt(snapshot);
    // A second press on the same answer must not cost a second try.
    if (this.task.attempts && this.lastAnswer === about) this.#feedback = this.#counted;
    else {
      const prompt = this.#submit(snapshot, about);
      if (prompt) this.#feedback = { about, grade: prompt };
    }
    this.task.invalidate();
  }

  /** Starts to grade an answer, or says why it is none. A `reply` other than the reader's is a restored one. */
  #submit(snapshot: Ready, about: string, reply = this.reply): Grade | undefined {
    const goal = this.asked.goal();
    const isRestored = reply !== this.reply;
    const grade = (value: unknown, answer?: number | string) =>
      this.#grade(snapshot, about, isRestored, value, answer);
    if (goal === 'choice') {
      const items = itemsOf(this.task);
      const picked = reply.picked.flatMap((place) => items[place] ?? []);
      if (!picked.length) return ['task-pick'];
      const grade = gradeChoice(items, picked, this.task.multiple);
      return void this.#conclude({ about, grade, response: about }, isRestored, textOf(picked));
    }
    if (goal === 'fit') {
      if (!equal(snapshot.names, this.asked.question(snapshot).names)) return ['task-other-model'];
      const line = fittedLine(snapshot);
      if (snapshot.active?.path && !equal(snapshot.shown.parameters, line)) {
        moveLine(this.task.scene, line, true);
        return ['task-replayed'];
      }
      // The line that was set by hand is the one that is graded, so it is the one to see.
      for (const { step, player } of snapshot.descents) if (step) player.rewind(0);
      return grade(line);
    }
    if (goal === 'formula') return about ? grade(about, about) : ['task-type-formula'];
    const typed = reply.numbersMeant(this.task.locale.numbers.mark);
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
    const strayed = hasStrayed(snapshot, this.asked.question(snapshot), this.hasLine);
    const response = `${answer ?? about}`;
    this.grading.attempt = {
      value,
      graded: (grade) => this.#conclude({ about, strayed, grade, response }, isRestored, answer),
      refused: (reason) => {
        if (isRestored) this.#restored = undefined;
        else this.#feedback = { about, grade: this.task.locale.explain(reason) };
        this.grading.attempt = undefined;
        this.task.invalidate();
      },
    };
    this.task.flush();
  }

  #conclude(marked: Counted, isRestored: boolean, answer?: number | string): void {
    const passed = isPass(marked);
    if (isRestored) {
      if (marked.about !== this.#restored?.about) return;
      // Only the reader's own check earns a pass, so that check must count.
      if (passed && !this.task.passed) this.forget();
      else this.#keep(marked);
      return this.task.invalidate();
    }
    if (this.asked.triesLeft() === 0) return;
    const attempts = this.task.usedAttempts + 1;
    this.task.settings.choose('usedAttempts', attempts);
    if (passed) this.task.settings.choose('passed', true);
    this.#restored = undefined;
    this.#keep(marked);
    this.task.scene.changed();
    emit(this.task, 'task-result', { passed, attempts, answer });
  }

  #keep(marked: Counted): void {
    // The usual hints urge another try, and after the last there is none. An author's own words stay.
    const isLast = this.asked.triesLeft() === 0 && typeof marked.grade !== 'string';
    const isPlain = !isPass(marked) && (isLast || this.task.show.includes('-hints'));
    this.#feedback = this.#counted = isPlain ? { ...marked, grade: ['task-not-right'] } : marked;
    this.grading.attempt = undefined;
  }
}
