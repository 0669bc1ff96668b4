import type { Backend } from '../../components/index.js';
import { loadEngines } from './cases.js';
import { programme, type Race, type Result } from './programme.js';
import { clockTick, race } from './race.js';

/** One visit's runs of the programme. */
export class Session {
  results: Result[] = [];
  state: 'idle' | 'running' | 'stopped' | 'finished' | 'failed' = 'idle';
  current?: Race;
  failure = '';
  /** Milliseconds: the clock's smallest step, and each build's first load. */
  tick = 0;
  loadTimes?: Record<Backend, number>;
  #controller = new AbortController();

  constructor(private readonly changed: () => void) {}

  async run(): Promise<void> {
    const { signal } = (this.#controller = new AbortController());
    this.results = [];
    this.current = undefined;
    this.state = 'running';
    this.changed();
    try {
      await this.#runAll(signal);
      this.state = 'finished';
    } catch (error) {
      this.state = signal.aborted ? 'stopped' : 'failed';
      this.failure = (error as Error).message;
    }
    this.changed();
  }

  stop(): void {
    this.#controller.abort();
  }

  async #runAll(signal: AbortSignal): Promise<void> {
    const [engines, loadTimes] = await loadEngines();
    this.loadTimes ??= loadTimes;
    this.tick = clockTick();
    const batchMs = Math.max(10 * this.tick, 2);
    const effort = { batchMs, warmUpMs: 12, rounds: 5, patienceMs: 250, signal };
    for (const next of programme) {
      this.current = next;
      this.changed();
      const { open, ...subject } = next;
      const { contenders, tolerance, dispose } = open(engines);
      const outcome = await race(contenders, effort).finally(dispose);
      const agrees = Object.values(outcome.gaps).every((gap) => gap <= tolerance);
      this.results.push({ ...subject, ...outcome, agrees });
    }
  }
}
