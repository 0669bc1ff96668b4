import { html, type TemplateResult } from 'lit';
import { Figure } from '../element/figure.js';
import { optimizers, scalings } from '../engine/names.js';
import type { Gradient, Line, Optimizer, Run } from '../engine/types.js';
import { button, download, select, tableIcon } from '../plot/controls.js';
import { prefersStillness } from '../plot/frames.js';
import type { Pixel } from '../plot/plane.js';
import { Viewport } from '../plot/viewport.js';

import { Memo } from '../scene/memo.js';
import type { ValueOf } from '../scene/settings.js';
import { runClass } from '../scene/track.js';
import { Descent } from './descent.js';
import { canScale, diagnosis, verdict } from './diagnosis.js';
import { LossCurve } from './loss-curve.js';
import { RateControl } from './rate-control.js';
import { playerSchema, type PlayerLayer } from './schema.js';
import { runFile, stepTable } from './step-table.js';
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
  readonly #gradients = this.pending.work<Gradient[]>();
  readonly #copy = new Memo<Run | undefined>();
  readonly #announcement = new Memo<string>();

  /** The whole run, or `undefined` while it is being computed or there is an error. */
  get run(): Run | undefined {
    const run = this.track.busy ? undefined : this.track.run;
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
    const seek = (step: number, announce = true) => this.#seek(step, announce);
    const actions = {
      seek,
      toggle: () => (this.playing ? this.pause() : this.play()),
      setSpeed: (speed: number) => this.choose('speed', speed),
    };
    return html`<div class="player ${runClass(scene.tracks.indexOf(descent))}">
      ${leads && this.#shows('controls') ? transport(view, actions, this.#renderTableToggle(view)) : ''}
      ${leads && hasLoss && this.#shows('curve') ? this.#renderCurve(view) : ''}
      ${this.#renderName(view)} ${this.renderRecovery()}
      ${this.#shows('rate') && usesRate(view) ? this.#rate.render(view, (rate) => this.choose('rate', rate)) : ''}
      ${this.#shows('diagnosis') ? this.#renderDiagnosis(view) : ''}
      ${hasLoss && (this.#shows('table') || this.#tableOpen) ? stepTable(view, this.#gradients, seek) : ''}
      ${
        hasLoss && (this.#shows('download') || this.#tableOpen)
          ? html`<p>
              ${button({ name: 'download', label: say('download-csv'), act: () => download(runFile(view), 'descent.csv') })}
            </p>`
          : ''
      }
      <p class="unseen" role="status">${this.#announce(view)}</p>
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

  #renderDiagnosis(view: View): TemplateResult {
    const offer = () => view.scene.rescale('standardize');
    return html`<div class="row diagnosis" part="diagnosis">
      <p>${view.descent.busy ? view.say('working') : diagnosis(view)}</p>
      ${verdict(view) === 'valley-scale' ? button({ name: 'offer-scaling', label: view.say('offer-scaling'), act: offer }) : ''}
    </div>`;
  }

  /** A screen reader hears where playback came to rest, and nothing while it runs. */
  #announce(view: View): string {
    const { step, last, clock } = view.descent;
    return this.#announcement.get([clock.rests], () => {
      if (!clock.rests) return '';
      const report = view.say('step-report', { step, values: this.#values(view).join(', ') });
      return step === last ? `${report} ${diagnosis(view)}` : report;
    });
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
