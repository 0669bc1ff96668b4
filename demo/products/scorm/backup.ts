import { attempt } from './api.js';
import type { Answer } from './interactions.js';

export interface Copy {
  suspendData: string;
  /** Whether the LMS is known to have it. */
  saved: boolean;
  /** The latest answers, for the LMS's report. */
  answers?: Answer[];
}

/**
 * A copy of one student's progress in the browser. It outlives a visit that ends offline, and it is
 * how tabs hear of each other: Moodle tells each only what was stored when it opened. Where storage
 * is refused there is no copy.
 */
export class Backup {
  readonly #name: string;

  /** `owner` is a hash of the student and the activity. */
  constructor(owner: string) {
    this.#name = `descent-progress-${owner}`;
  }

  read(): Copy | undefined {
    return attempt(() => JSON.parse(localStorage[this.#name]) as Copy);
  }

  write(copy: Copy): void {
    attempt(() => localStorage.setItem(this.#name, JSON.stringify(copy)));
  }

  clear(): void {
    attempt(() => localStorage.removeItem(this.#name));
  }

  /** Calls back when another tab writes. */
  watch(changed: (copy: Copy) => void): void {
    addEventListener('storage', ({ key, newValue }) => {
      if (key === this.#name && newValue) changed(JSON.parse(newValue) as Copy);
    });
  }
}
