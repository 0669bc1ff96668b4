import { html, type TemplateResult } from 'lit';
import { Figure } from '../element/figure.js';
import { optimizers, scalings } from '../engine/names.js';
import type { Line, Optimizer, Range, Remedy, Run } from '../engine/types.js';
import { button, download, select, ValuesToggle } from '../plot/controls.js';
import { prefersStillness } from '../plot/frames.js';
import type { Pixel } from '../plot/plane.js';
import { Viewport } from '../plot/viewport.js';
import { activate, rescale } from '../scene/actions.js';
import { runClass } from '../scene/descent.js';
import { Memo } from '../scene/memo.js';
import type { ValuesOf } from '../scene/settings.js';
import { descentOf, type Ready } from '../scene/snapshot.js';
import { RunAnalysis } from './analysis.js';
import { Announcer } from './announcer.js';
import { apply, canScale, inWords } from './diagnosis.js';
import { LossCurve } from './loss-curve.js';
import { playerPlaceholder } from './placeholder.js';
import { Playback } from './playback.js';
import { rateControl } from './rate-control.js';
import { playerSchema, type PlayerLayer } from './schema.js';
import { runFile, stepTable, type StepDetails } from './step-table.js';
import { playerStyles } from './styles.js';
import { transport } from './transport.js';
import { stepValues, text, usesRate, type View } from './view.js';

type Schema = typeof playerSchema;

/** A part that is not on show is absent. */
interface Drawing {
  view: View;
  diagnosis: string;
  remedy?: Remedy;
  rateRange?: Range;
  details?: StepDetails;
}

/**
 * Time: plays a descent step by step, with its learning rate, loss curve and a diagnosis.
 *
 * @tag descent-player
 * @fires {CustomEvent<{ step: number, w: number, b: number, loss: number }>} step-change - The step on show changed.
 * @fires {CustomEvent<{ step: number, w: number, b: number, loss: number, outcome: string }>} descent-end - Playback reached the end.
 */
export class DescentPlayer extends Figure<Schema, Drawing> {
  /** @internal */
  static override schema = this.defineProperties(playerSchema);
  static override styles = [Figure.styles, playerStyles];

  /** The update rule. @attr optimizer @default batch */
  declare optimizer: Optimizer;
  /** The learning rate. By default it follows the problem, and `run.rate` tells it. @attr rate */
  declare rate: number | undefined;
  /** This player's own starting point, `"w,b"`; by default the problem's. @attr start */
  declare start: Line | undefined;
  /** Run exactly this many steps; by default, until the outcome is clear. @attr steps */
  declare steps: number | undefined;
  /** The share of its last move that `momentum` keeps. @attr momentum @default 0.9 */
  declare momentum: number;
  /** The points in each step of `sgd`. @attr batch-size @default 1 */
  declare batchSize: number;
  /** The seed of the order in which `sgd` takes points. @attr seed @default 1 */
  declare seed: number;
  /** The step on show. @attr step @default 0 */
  declare step: number;
  /** How many times faster than usual it plays. @attr speed @default 1 */
  declare speed: number;
  /** Controls: `controls rate curve diagnosis` by default; also `table`, `optimizer`, `scaling`, `download`. `+name` and `-name` adjust the default. @attr show */
  declare show: string | readonly PlayerLayer[];
  /** Plays once when it first comes into view; for a reader who asks for less motion, shows the end. @attr autoplay */
  declare autoplay: boolean;
  /** Names this run where several players share a problem. @attr label */
  declare label: string | undefined;
  /** The id of a player whose clock, controls and loss curve this one shares. @attr sync */
  declare sync: string | undefined;

  /** @internal */
  readonly player: Playback = new Playback(this);
  /** @internal */
  override readonly viewport: Viewport = new Viewport(this, {
    // A finger on the curve scrolls the page; a tap still seeks.
    grab: (_at, _reach, event) =>
      event.pointerType === 'touch' ? undefined : (at) => this.#seekTo(at),
    click: (at) => this.#seekTo(at),
  });

  #autoplayed = false;
  readonly #values = new ValuesToggle(this);
  readonly #curve = new LossCurve();
  readonly #analysis = new RunAnalysis(this.pending);
  readonly #announcer = new Announcer();
  readonly #copy = new Memo<Run | undefined>();

  /** The whole run, or `undefined` while it is being computed or there is an error. */
  get run(): Run | undefined {
    const descent = descentOf(this.flush(), this.player);
    const run = descent?.busy ? undefined : descent?.run;
    return this.#copy.get([run], () => structuredClone(run));
  }

  /** Whether it is playing. */
  get playing(): boolean {
    return this.player.clock.playing;
  }

  /** Plays from the step on show, or from the start if that is the last. It waits while off screen. */
  play(): void {
    activate(this.scene, this.player);
    this.player.clock.play();
  }

  /** Stops at the step on show. */
  pause(): void {
    this.#autoplayed = true;
    this.player.clock.pause();
  }

  /** @internal */
  override choose<Name extends keyof Schema>(name: Name, value: ValuesOf<Schema>[Name]): void {
    activate(this.scene, this.player);
    super.choose(name, value);
    this.player.clock.changed();
  }

  /** The leader of a race draws its curve, and may be on another problem. @internal */
  override invalidate(): void {
    super.invalidate();
    const { element } = this.player.clock.race()[0] as Playback;
    if (element !== this) element.invalidate();
  }

  /** Autoplay is not the reader's doing. @internal */
  override get isChanged(): boolean {
    return this.settings.changed.some((name) => name !== 'step' || !this.autoplay);
  }

  protected override renderPlaceholder(plot: unknown): unknown {
    return playerPlaceholder(this.player, plot);
  }

  protected override propertyValue(name: string): unknown {
    const descent = name === 'step' ? this.player.flush() : undefined;
    return descent?.run ? descent.step : super.propertyValue(name);
  }

  protected override assigned(name: string): void {
    if (name === 'step') activate(this.scene, this.player);
    super.assigned(name);
    this.player.clock.changed();
  }

  protected override resetOwn(): void {
    this.player.clock.pause();
    super.resetOwn();
    this.player.clock.changed();
  }

  protected override accept(snapshot: Ready): void {
    this.player.findLeader();
    this.#analysis.setProblem(snapshot.problem);
    const { error } = descentOf(snapshot, this.player)!;
    if (error) throw error;
  }

  protected override sceneChanged(): void {
    const { clock } = this.player;
    if (this.autoplay && !this.#autoplayed && this.onScreen) {
      this.#autoplayed = true;
      if (prefersStillness()) clock.seek(Infinity);
      else clock.play();
    }
    clock.resume();
    this.player.reportStep();
  }

  protected override computeView(snapshot: Ready): Drawing {
    const { scene, player: playback, locale } = this;
    const descent = descentOf(snapshot, playback)!;
    const view: View = {
      scene,
      snapshot,
      playback,
      descent,
      run: descent.run!,
      timeline: playback.clock.flush(),
      race: playback.race.flatMap((player) => player.flush() ?? []).filter(({ run }) => run),
      say: locale.words(text),
      numbers: locale.numbers,
    };
    const analysis = this.#analysis;
    const found = analysis.diagnose(view, this.#shows('diagnosis'));
    const diagnosis = inWords(view, found);
    if (!analysis.experiments.busy) this.#announcer.update(view, diagnosis, this.isChanged);
    const hasTable = !snapshot.hidden.loss && (this.#shows('table') || this.#values.open);
    return {
      view,
      diagnosis,
      remedy: found.remedy,
      rateRange: this.#shows('rate') && usesRate(view) ? analysis.rateRange(view) : undefined,
      details: hasTable ? analysis.stepDetails(view) : undefined,
    };
  }

  protected override renderFigure(drawing: Drawing): TemplateResult {
    const { view, rateRange, details } = drawing;
    const { scene, snapshot, descent, playback, say } = view;
    const leads = playback.clock === playback.ownClock;
    const hasLoss = !snapshot.hidden.loss;
    const hasControls = leads && this.#shows('controls');
    const seek = (step: number, announce = true) => this.#seek(step, announce);
    const actions = {
      seek,
      toggle: () => (this.playing ? this.pause() : this.play()),
      setSpeed: (speed: number) => this.choose('speed', speed),
    };
    const save = () => download(runFile(view), 'descent.csv');
    const hasFile = hasLoss && (this.#shows('download') || this.#values.open);
    return html`<div class="player ${runClass(descent.index)}">
      ${hasControls ? transport(view, actions, [this.renderStartOver(), this.#values.render(say('show-steps'))]) : ''}
      ${leads && hasLoss && this.#shows('curve') ? this.#renderCurve(view) : ''}
      ${this.#renderName(view)} ${this.renderRecovery()}
      ${rateRange && rateControl(view, rateRange, (rate) => this.choose('rate', rate))}
      ${this.#shows('diagnosis') ? this.#renderDiagnosis(drawing) : ''}
      ${scene.owner === this && !hasControls ? html`<p>${this.renderStartOver()}</p>` : ''}
      ${details && stepTable(view, details, seek)}
      ${hasFile ? html`<p>${button({ name: 'download', label: say('download-csv'), act: save })}</p>` : ''}
      <p class="unseen" role="status">${this.#announcer.text}</p>
    </div>`;
  }

  /** The two menus stay under an error, since a choice in them may be its cause. */
  protected override renderRecovery(): unknown {
    const { scene } = this;
    const say = this.locale.words(text);
    const optimizer =
      this.#shows('optimizer') &&
      select(
        say('optimizer'),
        optimizers.map((name) => [name, name]),
        this.optimizer,
        (name) => this.choose('optimizer', name),
      );
    const scaling =
      this.#shows('scaling') &&
      canScale(scene.settings.values) &&
      select(
        say('scaling'),
        scalings.map((name) => [name, say(`scaling-${name}`)]),
        this.scaling,
        (name) => rescale(scene, name),
      );
    return optimizer || scaling
      ? html`<div class="row">${optimizer || ''} ${scaling || ''}</div>`
      : '';
  }

  #shows(layer: PlayerLayer): boolean {
    return this.settings.get('show').includes(layer);
  }

  #renderCurve(view: View): TemplateResult {
    const { loss } = view.run;
    const { last } = view.descent;
    const description = view.say('curve-description', {
      first: loss[0],
      final: view.snapshot.problem.tidyLoss(loss[last]),
      last,
    });
    const size = this.viewport.room;
    return this.viewport.render(description, size && this.#curve.render(view, size), 'aim');
  }

  /** A run's name and stroke in a race, and its line where no other figure shows that already. */
  #renderName(view: View): unknown {
    const { snapshot, scene, descent, say } = view;
    const named =
      this.label ??
      (snapshot.descents.length > 1 && say('run-number', { number: descent.index + 1 }));
    if (!named && scene.members.some((member) => member.matches('fit-line, loss-surface')))
      return '';
    return html`<p class="row" part="readout">
      ${named ? html`<svg class="key" aria-hidden="true"><path class="curve" d="M0 2h40" /></svg><span class="name">${named}</span>` : ''}
      <span class="line-values"
        >${stepValues(view).map((value) => html`<span class="readout" dir="ltr">${value}</span>`)}</span
      >
    </p>`;
  }

  #renderDiagnosis({ view, diagnosis, remedy }: Drawing): TemplateResult {
    const name = remedy?.change.scaling ? 'offer-scaling' : 'offer-remedy';
    return html`<div class="row diagnosis diagnosis-lines" part="diagnosis">
      <p>${diagnosis}</p>
      ${remedy ? button({ name, label: view.say(name), act: () => apply(view, remedy) }) : ''}
    </div>`;
  }

  #seek(step: number, announce: boolean): void {
    const { clock } = this.player;
    activate(this.scene, this.player);
    this.pause();
    clock.seek(step);
    if (announce) clock.rests++;
  }

  #seekTo(at: Pixel): void {
    const { plane } = this.#curve;
    if (plane) this.#seek(this.player.clock.flush().stepAt(plane.value(plane.clamp(at))[0]), false);
  }
}
