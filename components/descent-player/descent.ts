import type { Figure } from '../element/figure.js';
import type { DescentOptions, Job, Line, Run } from '../engine/types.js';
import { emit } from '../scene/events.js';
import { follow, linkEdition, members, type Member } from '../scene/members.js';
import { Memo } from '../scene/memo.js';
import { lineAt, type Track } from '../scene/track.js';
import type { Work } from '../scene/work.js';
import { Clock } from './clock.js';
import type { playerSchema } from './schema.js';

type Player = Figure<typeof playerSchema>;

const draftSteps = 20;

const descentOf = ({ track }: Member) => (track instanceof Descent ? track : undefined);

/** One player's run: computed when first needed, and again whenever its problem or settings change. */
export class Descent implements Track {
  /** Keeps time for this run and for those that `sync` with it. */
  readonly ownClock: Clock = new Clock(this);
  #reportedStep = 0;
  readonly #work: Work<Run>;
  readonly #field = new Memo<Descent[]>();

  constructor(readonly player: Player) {
    this.#work = player.pending.work(() => this.changed());
  }

  get label(): string | undefined {
    return this.player.settings.get('label');
  }

  get ownStart(): Line | undefined {
    return this.player.settings.get('start');
  }

  get options(): DescentOptions {
    const { settings, scene } = this.player;
    return {
      ...(this.ownStart ?? scene.start),
      optimizer: settings.get('optimizer'),
      rate: settings.get('rate'),
      steps: scene.hides('steps') ? 0 : settings.get('steps'),
      momentum: settings.get('momentum'),
      batchSize: settings.get('batchSize'),
      seed: settings.get('seed'),
    };
  }

  get run(): Run | undefined {
    return this.#started?.result;
  }

  get busy(): boolean {
    return !!this.#started?.busy;
  }

  get last(): number {
    return (this.run?.w.length ?? 1) - 1;
  }

  get step(): number {
    const { wanted } = this.clock;
    return wanted && Math.min(wanted, this.last);
  }

  /** The run that this one is synced with, or itself. Throws if `sync` leads nowhere. */
  findLeader(): Descent {
    const idOf = (member: Member) => descentOf(member)?.player.settings.get('sync');
    return descentOf(follow<Member>(this.player, 'sync', idOf, descentOf))!;
  }

  get clock(): Clock {
    try {
      return this.findLeader().ownClock;
    } catch {
      return this.ownClock;
    }
  }

  /** The runs that keep this one's time, itself first. */
  get field(): Descent[] {
    return this.#field.get([linkEdition], () => {
      const others = [...members].map(descentOf).filter((other) => other?.clock === this.ownClock);
      return [...new Set([this, ...(others as Descent[])])];
    });
  }

  /** Redraws whatever shows a run of the same clock. */
  changed(): void {
    for (const { player } of this.clock.leader.field) player.scene.changed();
  }

  /** Fires `step-change` if the step on show is new, and then `descent-end` if playback has ended. */
  reportStep(ended = false): void {
    const { step, run } = this;
    if (!run || this.busy) return;
    const detail = { step, ...lineAt(run, step), loss: run.loss[step] };
    const isNew = step !== this.#reportedStep;
    this.#reportedStep = step;
    if (isNew) emit(this.player, 'step-change', detail);
    if (ended) emit(this.player, 'descent-end', { ...detail, outcome: run.outcome });
  }

  rewind(step?: number): void {
    if (step !== undefined) this.clock.pause();
    this.clock.seek(step);
  }

  dropRate(): void {
    const { settings, scene } = this.player;
    const asAuthored = scene.settings.get('scaling') === scene.settings.authored('scaling');
    const before = settings.get('rate');
    if (asAuthored) settings.forget('rate');
    else settings.choose('rate', undefined);
    const value = settings.get('rate');
    if (value !== before) emit(this.player, 'setting-change', { name: 'rate', value });
  }

  moveStart(line: Line): void {
    this.player.choose('start', line);
    this.rewind(0);
  }

  get #started(): Work<Run> | undefined {
    const { scene, settings } = this.player;
    const problem = scene.tryRefresh();
    if (!problem || settings.error) return;
    const { options } = this;
    const previous = this.#work.result;
    return this.#work.on([problem, ...Object.values(options)], (draft) =>
      this.#descend(options, previous, draft),
    );
  }

  /** There is always a draft, so that the controls never vanish from under the reader's hand. */
  *#descend(
    options: DescentOptions,
    previous: Run | undefined,
    draft: (run: Run) => void,
  ): Job<Run> {
    const { solver, problem } = this.player.scene;
    const steps = Math.min(options.steps ?? draftSteps, draftSteps);
    // The first steps alone would take the line away from a later step that is on show.
    if (previous && this.clock.wanted > steps) draft(previous);
    else {
      const quick = solver.sample ?? problem;
      draft(quick.descend({ ...options, steps: 0 }));
      draft(yield* quick.jobs.descend({ ...options, steps }));
    }
    return yield* solver.coarseFirst((part) => part.jobs.descend(options), draft);
  }
}
