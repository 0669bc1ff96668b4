import type { ParameterSet, Range } from '../../engine/types.js';
import { span } from '../../plot/plane.js';
import { extras } from '../load.js';
import {
  domainBetween,
  perAxis,
  spotIn,
  type Domain,
  type Pair,
  type Section,
} from '../section/section.js';
import { viewNameOf } from '../section/sections.js';
import { AutoDomain, type Framing } from './auto-domain.js';
import type { AutoBowl, Bowl } from './bowl.js';
import { Orbit, type OrbitHost } from './orbit.js';
import { Tween } from './tween.js';

const mapEnds = (domain: Domain, change: (end: number, axis: 0 | 1) => number): Domain =>
  perAxis((axis) => perAxis((end) => change(domain[axis][end], axis)));

/** What is in view: a part of a section, whose axes are slanted while the scaling changes. */
interface Sight {
  section: Section;
  domain: Domain;
}

/** Where the reader looks: the fitted domain, their own zoom and pan on top, and the 3-D angles. */
export class PanZoom {
  readonly orbit: Orbit;
  /** How the 3-D view is framed, while there is one. */
  bowl?: Bowl;
  /** Whether a gesture of this element is under way. */
  held = false;
  /** The domain that the reader has zoomed or panned to. */
  chosen?: Domain;
  #edition = 0;
  /** `moves` are the directions of its axes, in the data's units. */
  #last?: Sight & { scaling: string; moves: Pair<ParameterSet> };
  /** Each `slant` is how far the old axis went along the other new one, for a unit along its own. */
  #transition?: { from: Domain; slants: Pair<number> };
  readonly #auto = new AutoDomain();
  #bowl?: AutoBowl;
  readonly #tween: Tween;

  constructor(private readonly host: OrbitHost) {
    this.orbit = new Orbit(host);
    this.#tween = new Tween(host);
  }

  get moved(): boolean {
    return !!this.chosen || this.orbit.isTurned;
  }

  get isTransitioning(): boolean {
    return !!this.#transition || this.orbit.isRising;
  }

  update(framing: Framing): Sight {
    const { snapshot, section } = framing;
    const still = !!snapshot.dragging || this.held;
    const auto = this.#auto;
    const map = auto.update(framing, still);
    const view = viewNameOf(snapshot, framing.settings);
    this.orbit.update(view);
    const { rise } = this.orbit;
    this.bowl =
      rise || this.orbit.isRising
        ? (this.#bowl ??= new (extras().AutoBowl)()).update(
            framing,
            map,
            auto.edition,
            auto.isAuthored,
            still || view !== '3d',
          )
        : undefined;
    if (this.bowl) this.orbit.suggest(this.bowl.camera);
    const fitted = this.bowl ? domainBetween(map, this.bowl.domain, rise) : map;
    if (this.#edition !== (this.#edition = this.#auto.edition)) this.chosen = undefined;
    const { scaling } = snapshot.settings;
    const last = this.#last;
    const isSamePlane =
      last?.section.names.join() === section.names.join() &&
      last.section.basis.axes.join() === section.basis.axes.join() &&
      !section.basis.shares;
    if (!isSamePlane) this.#transition = undefined;
    else if (last.scaling !== scaling) this.#startTransition(section);
    const sight = this.#interpolated(section, this.chosen ?? fitted);
    const { directions } = sight.section.basis;
    const moves = perAxis((axis) => snapshot.problem.fromScaled(section.named(directions[axis])));
    this.#last = { ...sight, scaling, moves };
    return sight;
  }

  /** Shows `factor` times as much around a spot. */
  zoom(from: Domain, factor: number, about = spotIn(from, [0.5, 0.5])): void {
    this.#show(mapEnds(from, (end, axis) => about[axis] + (end - about[axis]) * factor));
  }

  /** Moves the domain by shares of its own size. */
  pan(from: Domain, shares: Pair<number>): void {
    this.#show(mapEnds(from, (end, axis) => end + shares[axis] * span(from[axis])));
  }

  resetView(): void {
    this.chosen = undefined;
    this.orbit.reset();
    this.host.invalidate();
  }

  reset(): void {
    this.#auto.reset();
    this.chosen = undefined;
    this.host.invalidate();
  }

  #show(domain: Domain): void {
    // A double has 16 digits, of which a plot's pixels and ticks need about six.
    const isDrawable = (range: Range) =>
      span(range) > 1e-10 * Math.abs(range[0]) + 1e-100 && span(range) < 1e100;
    if (domain.every(isDrawable)) this.chosen = domain;
    this.host.invalidate();
  }

  /** The old domain is sheared in the new units. Straightening it turns the valley round. */
  #startTransition(section: Section): void {
    const { domain, moves } = this.#last!;
    const old = moves.map((move) => section.spotOf(move));
    const from = mapEnds(domain, (end, axis) => end * (old[axis][axis] || 1));
    const slants = perAxis((axis) => old[axis][1 - axis] / old[axis][axis] || 0);
    this.#transition = { from, slants };
    this.#tween.start();
  }

  #interpolated(section: Section, to: Domain): Sight {
    const time = this.#tween.share;
    if (time >= 1) this.#transition = undefined;
    if (!this.#transition) return { section, domain: to };
    const { from, slants } = this.#transition;
    // A domain that shrinks a thousandfold does so at an even pace, rather than all at the end.
    const leading = slants[1] ? 0 : 1;
    const growth = Math.log(span(to[leading]) / span(from[leading])) || 1e-9;
    const share = Math.expm1(growth * time) / Math.expm1(growth);
    const { directions } = section.basis;
    const slanted = perAxis((axis) =>
      directions[axis].map(
        (part, place) => part + slants[axis] * (1 - share) * directions[1 - axis][place],
      ),
    );
    return {
      section: section.along(slanted),
      domain: domainBetween(from, to, share),
    };
  }
}
