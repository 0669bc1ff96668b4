import { html, type TemplateResult } from 'lit';
import { Figure } from '../element/figure.js';
import { optimizers, scalings } from '../engine/names.js';
import type { Diagnosis, Line, Optimizer, Run } from '../engine/types.js';
import { button, download, select, tableIcon } from '../plot/controls.js';
import { prefersStillness } from '../plot/frames.js';
import type { Pixel } from '../plot/plane.js';
import { Viewport } from '../plot/viewport.js';

import { Memo } from '../scene/memo.js';
import type { ValueOf } from '../scene/settings.js';
import { runClass } from '../scene/track.js';
import { Descent } from './descent.js';
import { apply, canScale, firstLook, inWords, noRun } from './diagnosis.js';
import { LossCurve } from './loss-curve.js';
import { playerPlaceholder } from './placeholder.js';
import { RateControl } from './rate-control.js';
import { playerSchema, type PlayerLayer } from './schema.js';
import { runFile, StepTable } from './step-table.js';
import { playerStyles } from './styles.js';
import { transport } from './transport.js';
import { text, usesRate, type View } from './view.js';

type Schema = typeof playerSchema;

/**
 * Time: plays a descent step by step, with its learning rate, loss curve and a diagnosis.
 *
 * @tag descent-player
 * @fires {CustomEvent<{ step: number, w: number, b: number, loss: number }>} step-change - The step on show changed.
 * @fires {CustomEvent<{ step: number, w: number, b: number, loss: number, outcome: string }>} descent-end - Playback reached the end.
 */
export class DescentPlayer extends Figure<Schema> {
  /** @internal */
  static override schema = playerSchema;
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
  readonly track: Descent = new Descent(this);
  /** @internal */
  override readonly viewport: Viewport = new Viewport(this, {
    // A finger on the curve scrolls the page; a tap still seeks.
    grab: (_at, _reach, event) =>
      event.pointerType === 'touch' ? undefined : (at) => this.#seekTo(at),
    click: (at) => this.#seekTo(at),
  });

  #tableOpen = false;
  #autoplayed = false;

  readonly #curve = new LossCurve();
  readonly #rate = new RateControl();
  readonly #table = new StepTable(this.pending);
  readonly #experiments = this.pending.work<Diagnosis>();
  readonly #copy = new Memo<Run | undefined>();
  readonly #announcement = new Memo<string>();
  #announced = '';
  /** The run that was on show at the last announcement. */
  #heard?: Run;

  /** The whole run, or `undefined` while it is being computed or there is an error. */
  get run(): Run | undefined {
    const run = this.track.busy || this.state.error ? undefined : this.track.run;
    return this.#copy.get([run], () => structuredClone(run));
  }

  /** Whether it is playing. */
  get playing(): boolean {
    return this.track.clock.playing;
  }

  /** Plays from the step on show, or from the start if that is the last. It waits while off screen. */
  play(): void {
    this.scene.driver = this.track;
    this.track.clock.play();
  }

  /** Stops at the step on show. */
  pause(): void {
    this.#autoplayed = true;
    this.track.clock.pause();
  }

  /** @internal */
  override choose<Name extends keyof Schema>(name: Name, value: ValueOf<Schema, Name>): void {
    this.scene.driver = this.track;
    super.choose(name, value);
    this.track.changed();
  }

  /** Autoplay is not the reader's doing. @internal */
  override get isChanged(): boolean {
    return this.settings.changed.some((name) => name !== 'step' || !this.autoplay);
  }

  protected override renderPlaceholder(plot: unknown): unknown {
    return playerPlaceholder(this.track, plot);
  }

  protected override propertyValue(name: string): unknown {
    return name === 'step' && this.track.run ? this.track.step : super.propertyValue(name);
  }

  protected override assigned(name: string): void {
    if (name === 'step') this.scene.driver = this.track;
    super.assigned(name);
    this.track.changed();
  }

  protected override resetOwn(): void {
    this.track.clock.pause();
    super.resetOwn();
    this.track.changed();
  }

  protected override checkProblem(): void {
    this.track.findLeader();
    // Starts the run, whose failure is then this element's error.
    void this.track.run;
  }

  protected override sceneChanged(): void {
    const { track } = this;
    if (this.autoplay && !this.#autoplayed && this.onScreen) {
      this.#autoplayed = true;
      if (prefersStillness()) track.clock.seek(Infinity);
      else track.clock.play();
    }
    track.clock.resume();
    track.reportStep();
  }

  protected override renderFigure(): TemplateResult {
    const { scene, track: descent, locale } = this;
    const run = descent.run!;
    const say = locale.words(text);

    const view: View = { scene, descent, run, say, numbers: locale.numbers };
    const leads = descent.clock === descent.ownClock;
    const hasLoss = !scene.hides('loss');
    const hasControls = leads && this.#shows('controls');
    const diagnosis = this.#diagnose(view);
    const seek = (step: number, announce = true) => this.#seek(step, announce);
    const actions = {
      seek,
      toggle: () => (this.playing ? this.pause() : this.play()),
      setSpeed: (speed: number) => this.choose('speed', speed),
    };
    return html`<div class="player ${runClass(scene.tracks.indexOf(descent))}">
      ${hasControls ? transport(view, actions, [this.renderStartOver(), this.#renderTableToggle(view)]) : ''}
      ${leads && hasLoss && this.#shows('curve') ? this.#renderCurve(view) : ''}
      ${this.#renderName(view)} ${this.renderRecovery()}
      ${this.#shows('rate') && usesRate(view) ? this.#rate.render(view, (rate) => this.choose('rate', rate)) : ''}
      ${this.#shows('diagnosis') ? this.#renderDiagnosis(view, diagnosis) : ''}
      ${scene.owner === this && !hasControls ? html`<p>${this.renderStartOver()}</p>` : ''}
      ${hasLoss && (this.#shows('table') || this.#tableOpen) ? this.#table.render(view, seek) : ''}
      ${
        hasLoss && (this.#shows('download') || this.#tableOpen)
          ? html`<p>
              ${button({ name: 'download', label: say('download-csv'), act: () => download(runFile(view), 'descent.csv') })}
            </p>`
          : ''
      }
      <p class="unseen" role="status">${this.#announce(view, diagnosis)}</p>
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
      canScale({ scene }) &&
      select(
        say('scaling'),
        scalings.map((name) => [name, say(`scaling-${name}`)]),
        this.scaling,
        (name) => scene.rescale(name),
      );
    return optimizer || scaling
      ? html`<div class="row">${optimizer || ''} ${scaling || ''}</div>`
      : '';
  }

  #shows(layer: PlayerLayer): boolean {
    return this.settings.get('show').includes(layer);
  }

  #renderTableToggle({ say }: View): TemplateResult {
    const act = () => {
      this.#tableOpen = !this.#tableOpen;
      this.invalidate();
    };
    return button({
      name: 'values',
      label: say('show-steps'),
      icon: tableIcon,
      expanded: this.#tableOpen,
      act,
    });
  }

  #renderCurve(view: View): TemplateResult {
    const { loss } = view.run;
    const { last } = view.descent;
    const description = view.say('curve-description', {
      first: loss[0],
      final: view.scene.tidyLoss(loss[last]),
      last,
    });
    return this.viewport.render(description, (size) => this.#curve.render(view, size), 'aim');
  }

  /** The line and loss at the step on show. */
  #values({ scene, run, descent: { step }, numbers }: View): string[] {
    const { symbols } = scene;
    const values = symbols.order.map((name): [string, number] => [symbols[name], run[name][step]]);
    if (!scene.hides('loss')) values.push([symbols.loss, scene.tidyLoss(run.loss[step])]);
    return values.map(([symbol, value]) => `${symbol} = ${numbers.short(value)}`);
  }

  /** A run's name and stroke in a race, and its line where no other figure shows that already. */
  #renderName(view: View): unknown {
    const { tracks, members } = view.scene;
    const named =
      this.label ??
      (tracks.length > 1 && view.say('run-number', { number: tracks.indexOf(view.descent) + 1 }));
    if (!named && members.some((member) => member.matches('fit-line, loss-surface'))) return '';
    return html`<p class="row" part="readout">
      ${named ? html`<svg class="key" aria-hidden="true"><path class="curve" d="M0 2h40" /></svg><span class="name">${named}</span>` : ''}
      <span class="line-values"
        >${this.#values(view).map((value) => html`<span class="readout" dir="ltr">${value}</span>`)}</span
      >
    </p>`;
  }

  /** Experiments wait for the end of a drag, and for an open question about the rate. */
  #diagnose(view: View): Diagnosis {
    const { scene, descent, run } = view;
    const first = firstLook(view);
    const isIdle = noRun(view) || descent.busy || scene.dragging || scene.hides('rate');
    if (first.cause === 'converged' || isIdle || !this.#shows('diagnosis')) {
      this.#experiments.drop();
      return first;
    }
    return (
      this.#experiments.on([run], () => scene.problem.jobs.diagnose(descent.options)).result ??
      first
    );
  }

  #sentence(view: View, diagnosis: Diagnosis): string {
    const key = view.descent.busy ? 'working' : noRun(view);
    return key ? view.say(key) : inWords(view, diagnosis);
  }

  #renderDiagnosis(view: View, diagnosis: Diagnosis): TemplateResult {
    const { remedy } = diagnosis;
    const name = remedy?.change.scaling ? 'offer-scaling' : 'offer-remedy';
    return html`<div class="row diagnosis diagnosis-lines" part="diagnosis">
      <p>${this.#sentence(view, diagnosis)}</p>
      ${remedy ? button({ name, label: view.say(name), act: () => apply(view, remedy) }) : ''}
    </div>`;
  }

  /** A screen reader hears where playback came to rest, and what becomes of a run that the reader changed. */
  #announce(view: View, diagnosis: Diagnosis): string {
    const { scene, descent, run } = view;
    const { step, last, clock } = descent;
    if (clock.playing || scene.dragging || descent.busy || this.#experiments.busy)
      return this.#announced;
    const isNewRun = !!this.#heard && run !== this.#heard;
    this.#heard = run;
    return (this.#announced = this.#announcement.get([clock.rests, run], () => {
      const report =
        clock.rests && view.say('step-report', { step, values: this.#values(view).join(', ') });
      const isTold = report
        ? isNewRun || step === last
        : isNewRun && scene.driver === descent && this.isChanged;
      return [report, isTold && this.#sentence(view, diagnosis)].filter(Boolean).join(' ');
    }));
  }

  #seek(step: number, announce: boolean): void {
    const { clock } = this.track;
    this.scene.driver = this.track;
    this.pause();
    clock.seek(step);
    if (announce) clock.rests++;
  }

  #seekTo(at: Pixel): void {
    const { plane } = this.#curve;
    if (plane) this.#seek(this.track.clock.timeline.stepAt(plane.value(plane.clamp(at))[0]), false);
  }
}
