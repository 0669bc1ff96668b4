import { attempt, type Api } from './api.js';
import { nearMisses, type Answer, type Interaction } from './interactions.js';

export interface Report {
  complete: boolean;
  score?: number;
  suspendData: string;
}

/** By name in the data model, without its `cmi.`. */
type Values = Record<string, string>;

const succeeded = (call: () => unknown): boolean => String(attempt(call)) === 'true';

function timespan(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, '0')).join(':');
}

/** A legal value that differs from the real one, and does the least harm if it should stay. */
function nearMiss(name: string, value: string): string {
  const other = nearMisses[name.replace(/^interactions\.\d+\./, '')];
  if (other) return other(value);
  if (name === 'suspend_data') return `${value} `;
  if (name === 'core.exit') return '';
  if (name === 'core.lesson_status') return value === 'incomplete' ? 'browsed' : 'incomplete';
  return Math.abs(+value - 0.01).toFixed(2);
}

/** One visit. Every report is committed at once, since a page that is closing may not be heard. */
export class Session {
  readonly studentId: string;
  /** False in a review or a preview, where nothing is written. */
  readonly isGraded: boolean;
  #bestScore = 0;
  /** What the server is known to hold. */
  #confirmed: Values = {};
  /** The values of the last save; before the first, those that the LMS gave. */
  #sent: Values;
  /** The interactions that are not known to have arrived. */
  #interactions: Values = {};

  /** `undefined` where the LMS refuses to start one. */
  static open(api: Api): Session | undefined {
    return succeeded(() => api.LMSInitialize('')) ? new Session(api) : undefined;
  }

  /** `api` is dropped on finishing, after which no call is allowed. */
  private constructor(private api?: Api) {
    this.studentId = this.#get('core.student_id');
    this.isGraded =
      !/^(review|browse)$/.test(this.#get('core.lesson_mode')) &&
      this.#get('core.credit') !== 'no-credit';
    const names = ['suspend_data', 'core.score.raw', 'core.lesson_status'];
    const given = names.map((name) => [name, this.#get(name)]);
    // These two are what an LMS says where it has nothing, and they cannot be written.
    this.#sent = Object.fromEntries(
      given.filter(([, value]) => value && value !== 'not attempted'),
    );
  }

  get suspendData(): string {
    return this.#get('suspend_data');
  }

  /** The best score from any visit. It is asked for each time, since another tab may raise it. */
  readScore(): number {
    return (this.#bestScore = Math.max(this.#bestScore, Number(this.#get('core.score.raw')) || 0));
  }

  /** How many interactions the LMS holds, or NaN where it keeps none, as SCORM allows. */
  get interactionCount(): number {
    return parseInt(this.#get('interactions._count'));
  }

  /** Adds one to the LMS's list, to go with the next save. */
  addInteraction(values: Interaction): Answer | undefined {
    const place = this.interactionCount;
    if (Number.isNaN(place)) return;
    for (const [field, value] of Object.entries(values)) {
      const name = `interactions.${place}.${field}`;
      // An LMS that refuses a field can still take the score.
      if (this.#set(name, value)) this.#interactions[name] = value;
    }
    return { place, values };
  }

  /** Never lowers a score or takes back a completion. Returns whether the LMS said that it took it all. */
  save(report: Report): boolean {
    const values = this.#valuesOf(report);
    this.#sent = { ...values, ...this.#interactions };
    return this.#write(Object.entries(values));
  }

  /**
   * Moodle sends only what changed since the last commit, even a failed one. This commits other
   * values for all that is unconfirmed and puts the real ones back, so the next commit carries them.
   */
  prepareResend(): void {
    const doubtful = Object.entries(this.#sent).filter(
      ([name, value]) => this.#confirmed[name] !== value,
    );
    this.#write(doubtful.map(([name, value]) => [name, nearMiss(name, value)]));
    for (const [name, value] of doubtful) this.#set(name, value);
  }

  commit(): boolean {
    this.#setTime();
    return succeeded(() => this.api?.LMSCommit(''));
  }

  /** What was last sent is known to have arrived. */
  confirm(): void {
    this.#confirmed = this.#sent;
    for (const name in this.#sent) delete this.#interactions[name];
  }

  finish(): void {
    if (this.isGraded) this.#setTime();
    attempt(() => this.api?.LMSFinish(''));
    this.api = undefined;
  }

  #valuesOf({ complete, score, suspendData }: Report): Values {
    const values: Values = { suspend_data: suspendData };
    if (score !== undefined) {
      this.#bestScore = Math.max(this.readScore(), score);
      values['core.score.min'] = '0';
      values['core.score.max'] = '100';
      values['core.score.raw'] = String(this.#bestScore);
    }
    // `completed` rather than `passed`, which Moodle's preset completion rule does not accept.
    const status = this.#get('core.lesson_status');
    if (status !== 'passed' && (complete || status !== 'completed'))
      values['core.lesson_status'] = complete ? 'completed' : 'incomplete';
    // Without `suspend`, an LMS may start the next visit afresh.
    values['core.exit'] = 'suspend';
    return values;
  }

  #write(values: [name: string, value: string][]): boolean {
    const answers = values.map(([name, value]) => this.#set(name, value));
    return this.commit() && answers.every(Boolean);
  }

  #get(name: string): string {
    return String(attempt(() => this.api?.LMSGetValue(`cmi.${name}`)) ?? '');
  }

  #set(name: string, value: string): boolean {
    return succeeded(() => this.api?.LMSSetValue(`cmi.${name}`, value));
  }

  #setTime(): void {
    this.#set('core.session_time', timespan(performance.now()));
  }
}
