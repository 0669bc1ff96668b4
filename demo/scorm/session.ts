/** The SCORM 1.2 run-time interface. Calls answer with the strings "true" and "false". */
export interface Api {
  LMSInitialize(empty: ''): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(empty: ''): string;
  LMSFinish(empty: ''): string;
}

export interface Report {
  status: 'incomplete' | 'completed' | 'passed';
  score?: number;
  suspendData?: string;
}

/** Runs a look at another window, which throws where that window is of another origin. */
function peek<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

function apiAbove(frame?: Window | null): Api | undefined {
  if (!frame) return;
  const api = peek(() => (frame as { API?: Api }).API);
  if (peek(() => api?.LMSInitialize)) return api;
  return frame.parent === frame ? undefined : apiAbove(frame.parent);
}

export const findApi = (): Api | undefined =>
  apiAbove(window) ?? apiAbove(window.opener) ?? apiAbove(peek(() => top?.opener));

const succeeded = (answer: unknown): boolean => String(answer) === 'true';

function timespan(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, '0')).join(':');
}

/** One visit. Every report is committed at once, since a page that is closing may not be heard. */
export class Session {
  readonly suspendData: string;
  /** The best score so far, from any visit. */
  score: number;
  #settled: boolean;
  #finished = false;
  readonly #reviewing: boolean;

  /** `undefined` where the LMS refuses to start one. */
  static open(api: Api): Session | undefined {
    return succeeded(api.LMSInitialize('')) ? new Session(api) : undefined;
  }

  private constructor(private readonly api: Api) {
    this.suspendData = api.LMSGetValue('cmi.suspend_data');
    this.score = Number(api.LMSGetValue('cmi.core.score.raw')) || 0;
    this.#settled = /^(passed|completed)$/.test(api.LMSGetValue('cmi.core.lesson_status'));
    this.#reviewing = api.LMSGetValue('cmi.core.lesson_mode') === 'review';
  }

  /** Never lowers a score or takes back a pass. Returns whether the LMS took it all. */
  save({ status, score, suspendData }: Report): boolean {
    if (this.#finished) return false;
    if (this.#reviewing) return true;
    const values: Record<string, string> = {};
    if (suspendData !== undefined) values['cmi.suspend_data'] = suspendData;
    if (score !== undefined) {
      this.score = Math.max(this.score, score);
      values['cmi.core.score.min'] = '0';
      values['cmi.core.score.max'] = '100';
      values['cmi.core.score.raw'] = String(this.score);
    }
    if (!this.#settled || status === 'passed') values['cmi.core.lesson_status'] = status;
    // Without `suspend`, an LMS may start the next visit afresh.
    values['cmi.core.exit'] = 'suspend';
    values['cmi.core.session_time'] = timespan(performance.now());
    const answers = Object.entries(values).map(([name, value]) =>
      this.api.LMSSetValue(name, value),
    );
    return [...answers, this.api.LMSCommit('')].every(succeeded);
  }

  finish(): void {
    if (this.#finished) return;
    this.#finished = true;
    if (!this.#reviewing)
      this.api.LMSSetValue('cmi.core.session_time', timespan(performance.now()));
    this.api.LMSFinish('');
  }
}
