import type { Figure } from '../element/figure.js';
import type { ParameterSet } from '../engine/types.js';
import { activate } from '../scene/actions.js';
import type { Descent, DescentRequest, Player } from '../scene/descent.js';
import { emit } from '../scene/events.js';
import { linkEdition, resolveLink } from '../scene/links.js';
import { Memo } from '../scene/memo.js';
import { lineAt, published } from '../scene/parameters.js';
import { members, type Member } from '../scene/scene.js';
import { descentOf } from '../scene/snapshot.js';
import { Clock } from './clock.js';
import type { playerSchema } from './schema.js';

const playbackOf = ({ player }: Member) => (player instanceof Playback ? player : undefined);

/** A player's input to the model: its options, and the step that its clock is at. */
export class Playback implements Player {
  /** Keeps time for this run and for those that `sync` with it. */
  readonly ownClock: Clock;
  /** Until it has autoplayed once, or the reader has stopped it. */
  mayAutoplay = true;
  #reportedStep = 0;
  /** The reader has moved the line, which a path cannot follow, and has not come back to the path. */
  #isOffPath = false;
  readonly #clock = new Memo<Clock>();
  readonly #race = new Memo<Playback[]>();

  constructor(readonly element: Figure<typeof playerSchema>) {
    this.ownClock = new Clock(element.settings, () => this.race);
  }

  get clock(): Clock {
    try {
      return this.#clock.get([linkEdition], () => this.findLeader().ownClock);
    } catch {
      return this.ownClock;
    }
  }

  /** The players that keep this one's time, itself first. */
  get race(): Playback[] {
    return this.#race.get([linkEdition], () => {
      const others = [...members].map(playbackOf).filter((other) => other?.clock === this.ownClock);
      return [...new Set([this, ...(others as Playback[])])];
    });
  }

  /** The player that this one is synced with, or itself. Throws if `sync` leads nowhere. */
  findLeader(): Playback {
    const idOf = (member: Member) => playbackOf(member)?.element.settings.get('sync');
    return playbackOf(resolveLink<Member>(this.element, 'sync', idOf, playbackOf))!;
  }

  request(): DescentRequest {
    const { values, authored, error } = this.element.settings;
    const { label, start, path, optimizer, rate, schedule } = values;
    const steps = path ? undefined : values.steps;
    const ownStart = !path
      ? start
      : this.#isOffPath
        ? undefined
        : path.columns.map(([first]) => first);
    const { momentum, batchSize, seed } = values;
    const options = { optimizer, rate, schedule, steps, momentum, batchSize, seed };
    const step = this.clock.wanted;
    return { player: this, label, ownStart, path, options, authored, isValid: !error, step };
  }

  /** Brings the scene up to date, and returns this player's part of it, unless its element shows an error. */
  flush(): Descent | undefined {
    return descentOf(this.element.flush(), this);
  }

  /** Fires `step-change` if the step on show is new, and then `descent-end` if playback has ended. */
  reportStep(ended = false): void {
    const { step = 0, run, busy } = this.flush() ?? {};
    if (!run || busy) return;
    const detail = { step, ...published(lineAt(run, step)), loss: run.loss[step] };
    const isNew = step !== this.#reportedStep;
    this.#reportedStep = step;
    if (isNew) emit(this.element, 'step-change', detail);
    if (ended) emit(this.element, 'descent-end', { ...detail, outcome: run.outcome });
  }

  /** Makes this the run on show. */
  activate(): void {
    this.#isOffPath = false;
    activate(this.element.scene, this);
  }

  /** The reader goes to a step. */
  seek(step: number, announce = true): void {
    this.activate();
    this.pause();
    this.clock.seek(step);
    if (announce) this.clock.rests++;
  }

  play(): void {
    this.activate();
    this.clock.play();
  }

  pause(): void {
    this.mayAutoplay = false;
    this.clock.pause();
  }

  rewind(step?: number): void {
    if (step !== undefined) this.clock.pause();
    this.clock.seek(step);
  }

  setRate(rate: number): void {
    if (rate !== this.element.settings.get('rate')) this.element.choose('rate', rate);
  }

  dropRate(): void {
    const { settings, scene } = this.element;
    const before = settings.get('rate');
    if (scene.settings.get('scaling') === scene.settings.authored.scaling) settings.forget('rate');
    else settings.choose('rate', undefined);
    scene.changed();
    const value = settings.get('rate');
    if (value !== before) emit(this.element, 'setting-change', { name: 'rate', value });
  }

  moveStart(line: ParameterSet): void {
    if (this.element.settings.get('path')) this.#isOffPath = true;
    else this.element.choose('start', line);
    this.rewind(0);
  }
}
