import { ticks } from 'd3-array';
import type { Scale, ScaleKind } from './scales.js';

/** Runs up to this long are laid out evenly. */
const shortRun = 40;
/** In a longer one, about this many first steps stay evenly spaced before time speeds up. */
const evenSteps = 5;
/** Slow enough to watch each of them. */
const firstStepsPerSecond = 3;

/**
 * Most of a descent happens in its first steps, so the scrubber, the loss curve and playback all
 * give those the most room: a run of 100,000 steps is as easy to handle as one of 10.
 */
export class Timeline {
  readonly even: boolean;
  /** A log scale is of the step plus 1, so that the start has a place on it. */
  readonly #offset: number;

  constructor(
    readonly last: number,
    private readonly kind?: ScaleKind,
  ) {
    this.even = !last || (kind ? kind === 'linear' : last <= shortRun);
    this.#offset = kind ? 1 : evenSteps;
  }

  /** Where a step lies, from 0 to `last`. */
  place(step: number): number {
    if (this.even) return step;
    return (this.last * Math.log1p(step / this.#offset)) / Math.log1p(this.last / this.#offset);
  }

  stepAt(place: number): number {
    if (this.even) return Math.round(place);
    const growth = (place / this.last) * Math.log1p(this.last / this.#offset);
    return Math.round(this.#offset * Math.expm1(growth));
  }

  /** Round steps to label, about `count` at most. */
  marks(count: number): number[] {
    if (this.even) return ticks(0, this.last, Math.min(count, this.last) || 1);
    const decades = [10, 100, 1e3, 1e4, 1e5, 1e6].filter((step) => step <= this.last);
    if (count > 2 * decades.length + 1) {
      return [0, 3, ...decades.flatMap((step) => [step, 3 * step])].filter((s) => s <= this.last);
    }
    return [0, ...decades.filter((_, index) => count > decades.length || index % 2)];
  }

  /** As a chart's x axis. */
  scale(say: (key: 'step' | 'log-axis', values?: { title: string }) => string): Scale {
    return {
      range: [0, this.last || 1],
      title: this.kind === 'log' ? say('log-axis', { title: say('step') }) : say('step'),
      ticker: (_, count, numbers) =>
        this.marks(count).map((step) => ({ value: this.place(step), label: numbers.short(step) })),
      place: (step) => this.place(step),
      valueAt: (place) => this.stepAt(place),
    };
  }

  /** How far playback gets from a (fractional) step in some seconds. */
  advance(step: number, seconds: number): number {
    const even = this.even ? 4 * evenSteps : evenSteps;
    return (step + even) * Math.exp((seconds * firstStepsPerSecond) / even) - even;
  }
}
