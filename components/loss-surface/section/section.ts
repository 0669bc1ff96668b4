import { dot } from '../../engine/algebra/svd.js';
import { finish } from '../../engine/objective/job.js';
import type { ParameterSet, Range, Run } from '../../engine/types.js';
import { along, clamp, span } from '../../plot/plane.js';
import { perName } from '../../scene/parameters.js';
import type { Problems } from '../../scene/problem-builder.js';

/** A number for each parameter, in their order and in scaled units. */
export type Vector = readonly number[];
export type Pair<Part> = readonly [across: Part, up: Part];
/** A place on a section, in the units of its axes. */
export type Spot = Pair<number>;
/** The part of a section that is in view. */
export type Domain = Pair<Range>;

export const perAxis = <Part>(part: (axis: 0 | 1) => Part): Pair<Part> => [part(0), part(1)];

/** The spot at shares of the way along a domain's sides. */
export const spotIn = (domain: Domain, shares: Pair<number>): Spot =>
  perAxis((axis) => along(domain[axis], shares[axis]));

export const sharesIn = (domain: Domain, spot: Spot): Pair<number> =>
  perAxis((axis) => (spot[axis] - domain[axis][0]) / span(domain[axis]));

/** The domain that is a share of the way from one to another. */
export const domainBetween = (from: Domain, to: Domain, share: number): Domain =>
  share === 1
    ? to
    : perAxis((axis) => perAxis((end) => along([from[axis][end], to[axis][end]], share)));

export const isWithin = (domain: Domain, spot: Spot): boolean =>
  spot.every((value, axis) => value === clamp(value, ...domain[axis]));

/** Where a section lies. A model of one parameter has no second direction, which is then all 0. */
export interface Basis {
  origin: Vector;
  directions: Pair<Vector>;
  /** The parameter along each axis. There are none on the plane of a run's main directions. */
  axes: readonly string[];
  /** The share of a run's variance that lies along each of its main directions. */
  shares?: Pair<number>;
  /** The parameters that are at their best in each place, and not as `origin` has them. */
  profiled: readonly string[];
  /** Whether every line that the reader can reach lies on it. */
  isWhole: boolean;
}

/** Scaled values closer than this share of their size differ only by rounding. */
const sameValue = 1e-9;

/**
 * A plane through the space of the parameters. It takes whole lines to spots and back, so that all
 * drawing is in two dimensions, however many parameters there are.
 */
export class Section {
  readonly names: readonly string[];
  /** For each axis, the parameters that count towards it and by how much, in the data's units. */
  readonly #weights: Pair<{ name: string; weight: number }[]>;
  readonly #duals: Pair<Vector>;
  readonly #offsets: Pair<number>;

  constructor(
    private readonly problems: Problems,
    readonly basis: Basis,
  ) {
    const names = (this.names = problems.problem.parameters);
    const { directions, origin } = basis;
    const shared = dot(...directions);
    const squares = directions.map((direction) => dot(direction, direction) || 1);
    const area = squares[0] * squares[1] - shared ** 2;
    this.#duals = perAxis((axis) =>
      directions[axis].map(
        (part, place) => (squares[1 - axis] * part - shared * directions[1 - axis][place]) / area,
      ),
    );
    const units = names.map((own) => this.scaled(perName(names, (name) => +(name === own))));
    this.#weights = perAxis((axis) =>
      names
        .map((name, place) => ({ name, weight: dot(this.#duals[axis], units[place]) }))
        .filter(({ weight }) => weight),
    );
    this.#offsets = this.shadowOf(origin);
  }

  named(values: Vector): ParameterSet {
    return perName(this.names, (_, place) => values[place]);
  }

  scaled(line: ParameterSet): number[] {
    const point = this.problems.problem.toScaled(line);
    return this.names.map((name) => point[name]);
  }

  /** How far a scaled move goes along each axis. */
  shadowOf(move: Vector): Spot {
    return perAxis((axis) =>
      this.#duals[axis].reduce((sum, part, place) => (part ? sum + part * move[place] : sum), 0),
    );
  }

  /** Where a line is or, if it is off the section, its projection. */
  spotOf(line: ParameterSet): Spot {
    return perAxis((axis) => {
      let sum = 0;
      for (const { name, weight } of this.#weights[axis]) sum += weight * line[name];
      return sum - this.#offsets[axis];
    });
  }

  /** The same for some steps of a run. */
  spotsOf(run: Run, steps: readonly number[]): Spot[] {
    const [across, up] = perAxis((axis) => this.#placesOf(run, steps, axis));
    const spots: Spot[] = [];
    for (let i = 0; i < steps.length; i++) spots.push([across[i], up[i]]);
    return spots;
  }

  #placesOf({ parameters }: Run, steps: readonly number[], axis: 0 | 1): number[] {
    const places = Array<number>(steps.length).fill(-this.#offsets[axis]);
    for (const { name, weight } of this.#weights[axis]) {
      const values = parameters[name];
      for (let i = 0; i < steps.length; i++) places[i] += weight * values[steps[i]];
    }
    return places;
  }

  /** The scaled point of the flat plane at a spot. */
  pointAt([x, y]: Spot): number[] {
    const [across, up] = this.basis.directions;
    return this.basis.origin.map((value, place) => value + x * across[place] + y * up[place]);
  }

  /** The line whose loss is drawn at a spot, in the data's units. */
  lineAt(spot: Spot): ParameterSet {
    const { problem, sample } = this.problems;
    const { profiled } = this.basis;
    const point = this.named(this.pointAt(spot));
    return problem.fromScaled(
      profiled.length ? finish((sample ?? problem).jobs.bestOver(point, profiled)).point : point,
    );
  }

  /** Whether the loss that is drawn at a line's spot is the line's own. */
  contains(line: ParameterSet): boolean {
    if (this.basis.isWhole) return true;
    const own = this.scaled(line);
    const drawn = this.scaled(this.lineAt(this.spotOf(line)));
    const size = Math.max(...own.map(Math.abs));
    return own.every((value, place) => Math.abs(value - drawn[place]) <= sameValue * size);
  }

  /** What the engine sweeps for a part of it. */
  grid(ranges: Domain, width: number, height: number) {
    const { origin, directions, profiled } = this.basis;
    const [across, up] = directions.map((direction) => this.named(direction));
    const others = profiled.length ? ('best' as const) : ('current' as const);
    return { origin: this.named(origin), across, up, ranges, others, width, height };
  }

  /** The same plane, with other directions for axes. */
  along(directions: Pair<Vector>): Section {
    return new Section(this.problems, { ...this.basis, directions });
  }
}
