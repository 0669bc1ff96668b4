import { hash } from '../activity/checksum.js';
import { Backup } from './backup.js';
import { isConnected } from './connection.js';
import type { Answer, Interaction } from './interactions.js';
import {
  isFinished,
  isPassed,
  mergeProgress,
  readProgress,
  scoreOf,
  writeProgress,
  type Progress,
  type Question,
  type TaskRecord,
} from './progress.js';
import type { Session } from './session.js';

/** A server can come back with no event to say so. Each try is a request, so they are spaced out. */
const retryMs = 10_000;
/** More than anyone gives while offline, and little for the browser to keep. */
const answersKept = 200;

/** Holds a student's progress, and keeps sending it until the LMS has it. */
export class Recorder {
  readonly progress: Progress;
  /** Whether the last save is known to have failed. */
  failed = false;
  /** Whether an earlier commit may have been lost. */
  #inDoubt = false;
  #latest?: symbol;
  #retry?: number;
  #answers: Answer[] = [];
  readonly #backup?: Backup;

  constructor(
    private readonly session: Session | undefined,
    private readonly questions: Question[],
    private readonly changed: () => void,
  ) {
    const stored = session?.suspendData ?? '';
    this.progress = readProgress(stored, questions);
    if (!session?.isGraded) return;
    const backup = (this.#backup = new Backup(hash([session.studentId, location.pathname])));
    const copy = backup.read();
    // An empty record is a new attempt, which takes over only what never reached the last one.
    // With no id, the copy may be another student's.
    if (copy && session.studentId && (stored || !copy.saved)) {
      this.#merge(copy.suspendData);
      this.#inDoubt = !copy.saved;
      if (!copy.saved) this.#takeOver(copy.answers);
    } else backup.clear();
    if (!this.#inDoubt) session.confirm();
    backup.watch(({ suspendData, answers }) => {
      const hasAnswers = this.#takeOver(answers);
      if (this.#merge(suspendData) || hasAnswers) void this.save();
    });
  }

  get passes(): number {
    return [...this.progress.values()].filter(isPassed).length;
  }

  get score(): number {
    return scoreOf(this.progress, this.questions);
  }

  /** Whether every task is passed or out of tries. */
  get isComplete(): boolean {
    return this.questions.every((question) => isFinished(this.progress.get(question.v2), question));
  }

  /** Takes in how a task stands, and the answer that brought it there. */
  record(key: string, record?: TaskRecord, interaction?: Interaction): void {
    const isNew = !!record && mergeProgress(this.progress, new Map([[key, record]]));
    const isReported = !!interaction && this.#report(interaction);
    if (isNew || isReported) void this.save();
    else this.resend();
  }

  resend(): void {
    if (this.#inDoubt) void this.save();
  }

  /** A closing page's requests may arrive in any order, so it makes just the one that was prepared. */
  resendOnLeaving(): void {
    if (this.failed) this.session!.commit();
  }

  async save(): Promise<void> {
    const { session } = this;
    if (!session?.isGraded) return this.changed();
    // Some LMSs answer with what another device has stored since.
    this.#merge(session.suspendData);
    const turn = (this.#latest = Symbol());
    const suspendData = writeProgress(this.progress);
    const complete = this.isComplete;
    // A student who has only looked has no score yet, rather than a score of 0.
    const score = complete || this.passes ? this.score : undefined;
    this.#keep(suspendData, false);
    if (this.#inDoubt) session.prepareResend();
    const accepted = session.save({ complete, score, suspendData });
    this.changed();
    const arrived = accepted && (await isConnected());
    // A later save sends only what has changed, so it does not make up for this one.
    if (turn !== this.#latest) return void (arrived || this.#fail());
    if (!arrived) return this.#fail();
    session.confirm();
    this.#keep(suspendData, true);
    this.failed = this.#inDoubt = false;
    this.changed();
  }

  #fail(): void {
    this.#latest = undefined;
    this.failed = this.#inDoubt = true;
    this.session!.prepareResend();
    clearTimeout(this.#retry);
    this.#retry = window.setTimeout(() => this.resend(), retryMs);
    this.changed();
  }

  #report(interaction: Interaction): boolean {
    const answer = this.session?.isGraded && this.session.addInteraction(interaction);
    if (answer) this.#answers = [...this.#answers, answer].slice(-answersKept);
    return !!answer;
  }

  /** Adds the answers of another tab or visit that this one lacks, so that none is lost or written over. */
  #takeOver(answers: Answer[] = []): boolean {
    const count = this.session!.interactionCount;
    const missing = answers.filter(({ place }) => place >= count);
    return missing.map(({ values }) => this.#report(values)).includes(true);
  }

  #merge(suspendData: string): boolean {
    return mergeProgress(this.progress, readProgress(suspendData, this.questions));
  }

  #keep(suspendData: string, saved: boolean): void {
    const answers = this.#answers;
    if (this.progress.size || answers.length) this.#backup?.write({ suspendData, saved, answers });
  }
}
