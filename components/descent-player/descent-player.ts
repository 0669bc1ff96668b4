import { html, type TemplateResult } from 'lit';
import { download } from '../data/download.js';
import { Figure } from '../element/figure.js';
import { startOverButton } from '../element/start-over.js';
import { need } from '../engine/on-demand.js';
import type { Optimizer, Range, Run } from '../engine/types.js';
import { chartStyles } from '../plot/chart.js';
import { button, ValuesToggle } from '../plot/controls.js';
import { prefersStillness } from '../plot/frames.js';
import type { Pixel } from '../plot/plane.js';
import type { ScaleKind } from '../plot/scales.js';
import { Viewport } from '../plot/viewport.js';
import { runClass } from '../scene/descent.js';
import type { GivenLine } from '../scene/parameters.js';
import { Memo } from '../scene/memo.js';
import { copyOfPath, type PathData } from '../scene/path.js';
import type { ValuesOf } from '../scene/settings.js';
import { descentOf, type Ready } from '../scene/snapshot.js';
import { loadSteps, RunAnalysis } from './analysis.js';
import { Announcer } from './announcer.js';
import type { Verdict } from './diagnosis.js';
import { LossCurve, type Losses } from './loss-curve.js';
import { diagnosisRow, menus, nameRow } from './panels.js';
import { playerPlaceholder } from './placeholder.js';
import { Playback } from './playback.js';
import { hasRate, rateControl } from './rate-control.js';
import { playerSchema, type PlayerLayer } from './schema.js';
import type { StepDetails } from './step-table.js';
import { playerStyles } from './styles.js';
import { transport } from './transport.js';
import { viewOf, type View } from './view.js';

type Schema = typeof playerSchema;

/** A part that is not on show is absent. */
interface Drawing {
  view: View;
  verdict: Verdict;
  losses?: Losses;
  rateRange?: Range;
  details?: StepDetails;
}

/**
 * Plays a descent step by step, with its learning rate, loss curve and a diagnosis.
 *
 * @tag descent-player
 * @fires {CustomEvent<{ step: number, w: number, b: number, parameters: ParameterSet, loss: number }>} step-change - The current step changed.
 * @fires {CustomEvent<{ step: number, w: number, b: number, parameters: ParameterSet, loss: number, outcome: string }>} descent-end - Playback reached the end.
 */
export class DescentPlayer extends Figure<Schema, Drawing> {
  /** @internal */
  static override schema = this.defineProperties(playerSchema);
  static override styles = [Figure.styles, chartStyles, playerStyles];

  /** The update rule. @attr optimizer @default batch */
  declare optimizer: Optimizer;
  /** The learning rate. By default it is chosen for the problem, and `run.rate` tells it. @attr rate */
  declare rate: number | undefined;
  /** A formula in `t`, which is 0 at the first step, that multiplies the rate: `"1/(1+t/10)"`. @attr schedule */
  declare schedule: string | undefined;
  /** This player's own starting point, in the parameters' order (`"1,0.5"`) or by name (`"a:2 k:0.1"`); by default the problem's. @attr start */
  declare start: GivenLine | string | undefined;
  /** A run of the page's own, played in place of a computed one and compared with the engine's: the start and each step, in the data's units. Text (`"0,0 0.6,0.05"`), rows, or columns by name. `optimizer`, `rate` and `schedule` then say what it was meant to be. @attr path */
  declare path: PathData | undefined;
  /** Run exactly this many steps; by default, until the outcome is clear. @attr steps */
  declare steps: number | undefined;
  /** The share of its last move that `momentum` and `nesterov` keep. @attr momentum @default 0.9 */
  declare momentum: number;
  /** The points in each step of `sgd`. @attr batch-size @default 1 */
  declare batchSize: number;
  /** The seed of the order in which `sgd` takes points. @attr seed @default 1 */
  declare seed: number;
  /** The current step; any number past the end is the end. Assigning it always takes effect, except that the same value again does not disturb playback. @attr step @default 0 */
  declare step: number;
  /** How many times faster than usual it plays. @attr speed @default 1 */
  declare speed: number;
  /** Controls: `controls rate curve diagnosis` by default; also `table`, `optimizer`, `scaling`, `download`. `+name` and `-name` adjust the default. @attr show */
  declare show: string | readonly PlayerLayer[];
  /** The curve's steps: `linear`, or `log` of the step plus 1. By default a long run's first steps get the most room. @attr x-scale */
  declare xScale: ScaleKind | undefined;
  /** The curve's loss: `linear` or `log`. By default it is `log` where the loss changes more than 300-fold. @attr y-scale */
  declare yScale: ScaleKind | undefined;
  /** Plays once when it first comes into view; for a reader who asks for reduced motion, shows the end. @attr autoplay */
  declare autoplay: boolean;
  /** Names this run where several players share a problem. @attr label */
  declare label: string | undefined;
  /** The id of a player whose clock, controls and loss curve this one shares. @attr sync */
  declare sync: string | undefined;

  /** @internal */
  override readonly player: Playback = new Playback(this);
  /** @internal */
  override readonly viewport: Viewport = new Viewport(this, {
    // A finger on the curve scrolls the page; a tap still seeks.
    grab: (_at, _reach, event) =>
      event.pointerType === 'touch' ? undefined : (at) => this.#seekTo(at),
    click: (at) => this.#seekTo(at),
  });

  readonly #values = new ValuesToggle(this);
  readonly #analysis = new RunAnalysis(this.pending);
  readonly #curve = new LossCurve(this.#analysis.testLosses);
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

  /** Plays from the current step, or from the start if that is the last. It waits while off screen. */
  play(): void {
    this.player.play();
  }

  /** Stops at the current step. */
  pause(): void {
    this.player.pause();
  }

  /** Where a place on its curve’s axes was last drawn, in CSS pixels from the element's top left corner, or `undefined` if it is out of view. */
  toPixel(x: number, y: number): { left: number; top: number } | undefined {
    return this.viewport.outward(this.#curve.chart?.pixelOf([x, y]));
  }

  /** The reverse of `toPixel`. */
  fromPixel(left: number, top: number): { x: number; y: number } | undefined {
    const at = this.viewport.inward(left, top);
    return at && this.#curve.chart?.valuesAt(at);
  }

  /** @internal */
  override choose<Name extends keyof Schema>(name: Name, value: ValuesOf<Schema>[Name]): void {
    this.player.activate();
    super.choose(name, value);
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

  /** `step` takes effect even when it is set to what it was. @internal */
  override attributeChangedCallback(name: string, old: string | null, raw: string | null): void {
    super.attributeChangedCallback(name, name === 'step' && old === raw ? null : old, raw);
  }

  protected override renderPlaceholder(plot: unknown): unknown {
    return playerPlaceholder(this.player, plot);
  }

  protected override propertyValue(name: string): unknown {
    const path = name === 'path' && this.settings.get('path');
    if (path) return copyOfPath(path);
    const descent = name === 'step' ? this.player.flush() : undefined;
    return descent?.run ? descent.step : super.propertyValue(name);
  }

  protected override assigned(name: string): void {
    if (name === 'step' || name === 'path') this.player.activate();
    if (name === 'step') this.player.ownClock.stepAssigned();
    super.assigned(name);
    this.player.clock.changed();
  }

  protected override resetOwn(): void {
    this.player.clock.pause();
    this.player.activate();
    super.resetOwn();
    this.player.clock.changed();
  }

  protected override accept(snapshot: Ready): void {
    this.player.findLeader();
    const { run, error } = descentOf(snapshot, this.player)!;
    this.#analysis.accept(snapshot, run);
    if (error) throw error;
  }

  protected override sceneChanged(): void {
    const { clock } = this.player;
    if (this.autoplay && this.player.mayAutoplay && this.onScreen) {
      this.player.mayAutoplay = false;
      if (prefersStillness()) clock.seek(Infinity);
      else clock.play();
    }
    clock.resume();
    this.player.reportStep();
  }

  protected override computeView(snapshot: Ready): Drawing {
    const view = viewOf(this.player, snapshot);
    const analysis = this.#analysis;
    const verdict = analysis.verdict(view);
    if (!analysis.isBusy) this.#announcer.update(view, verdict.text, this.isChanged);
    const isOpen = this.#values.open && !snapshot.hidden.loss;
    const hasCurve = view.shows('curve') && this.player.clock === this.player.ownClock;
    return {
      view,
      verdict,
      losses: hasCurve ? this.#curve.update(view) : undefined,
      rateRange: hasRate(view) && !view.isRacer ? analysis.rateRange(view) : undefined,
      details: isOpen || view.shows('table') ? analysis.stepDetails(view) : undefined,
    };
  }

  protected override renderFigure(drawing: Drawing): TemplateResult {
    const { view, verdict, losses, rateRange, details } = drawing;
    const { scene, descent, playback, say, shows } = view;
    const leads = playback.clock === playback.ownClock;
    const hasControls = leads && shows('controls');
    const hasFile = shows('download') || (this.#values.open && details);
    const steps = hasFile || details ? need(loadSteps) : undefined;
    const save = () => download(steps!.runFile(view), 'descent.csv');
    return html`<div class="player ${runClass(descent.index)} ${view.isRacer ? 'racer' : ''}">
      ${hasControls ? transport(view, [startOverButton(view), this.#values.render(say('show-steps'))]) : ''}
      ${losses && this.#curve.render(view, losses, this.viewport)} ${nameRow(view)}
      ${menus(playback)} ${rateRange && rateControl(view, rateRange)}
      ${shows('diagnosis') ? diagnosisRow(view, verdict) : ''}
      ${scene.owner === this && !hasControls ? html`<p>${startOverButton(view)}</p>` : ''}
      ${details && steps!.stepTable(view, details)}
      ${hasFile ? html`<p>${button({ name: 'download', label: say('download-csv'), act: save })}</p>` : ''}
      <p class="unseen" role="status">${this.#announcer.text}</p>
    </div>`;
  }

  /** A choice in one of the menus may be the error's cause. */
  protected override renderRecovery(): unknown {
    return menus(this.player);
  }

  #seekTo(at: Pixel): void {
    const step = this.#curve.chart?.xAt(at);
    if (step !== undefined) this.player.seek(step, false);
  }
}
