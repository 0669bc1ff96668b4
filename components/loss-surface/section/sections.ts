// Which plane a surface shows.
import type { Pending } from '../../element/pending.js';
import { settingError } from '../../scene/failure.js';
import { equal, Memo } from '../../scene/memo.js';
import { perName, resolved } from '../../scene/parameters.js';
import type { Ready } from '../../scene/snapshot.js';
import type { SurfaceValues, ViewName } from '../schema.js';
import { perAxis, Section, type Basis } from './section.js';

const loadMainDirections = () => import('./main-directions.js');

/** A lone parameter has a curve, and no surface. */
export const viewNameOf = ({ names }: Ready, { view }: SurfaceValues): ViewName =>
  names.length > 1 ? view : 'slice';

/** The reader may have chosen another degree or file, whose parameters the page could not foresee. */
const isReshaped = ({ settings, authored, dataset }: Ready): boolean =>
  settings.degree !== authored.degree || !!dataset.imported;

/** Refuses an attribute that names a parameter which the page's own model lacks. */
export function checkNames(snapshot: Ready, { axes, slice }: SurfaceValues): void {
  if (isReshaped(snapshot)) return;
  const { names, start } = snapshot;
  const parameter = (axes === 'path' ? [] : axes?.split(' '))?.find((one) => !names.includes(one));
  const allowed = names.join(', ');
  if (parameter) throw settingError('no-parameter', { name: 'axes', parameter, allowed });
  if (typeof slice === 'object') resolved('slice', slice, start);
  else if (slice && slice !== 'gradient' && !sliceName(snapshot, slice))
    throw settingError('bad-slice', { name: 'slice', value: slice });
}

/** Two parameters: those of `wanted` that the model has, and then its first. */
export function axesAmong({ names }: Ready, wanted: readonly string[]): string[] {
  const spare = names.filter((name) => !wanted.includes(name));
  return perAxis((axis) => (names.includes(wanted[axis]) ? wanted[axis] : spare.shift())).filter(
    (name) => name !== undefined,
  );
}

const sliceName = ({ names }: Ready, slice: string): string | undefined =>
  [slice, slice.toLowerCase()].find((name) => names.includes(name));

/** The direction that `slice` gives, unless it is the gradient's or the default. */
export function sliceDirection(snapshot: Ready, { slice }: SurfaceValues): number[] | undefined {
  const { names } = snapshot;
  if (typeof slice === 'string') {
    const own = sliceName(snapshot, slice);
    return own ? names.map((name) => +(name === own)) : undefined;
  }
  const zeros = perName(names, () => 0);
  try {
    return slice && Object.values(resolved('slice', slice, zeros));
  } catch {
    // It was for the model that the reader has since changed.
  }
}

function axesOf(snapshot: Ready, settings: SurfaceValues): string[] {
  const { names, symbols, held } = snapshot;
  const given = settings.axes === 'path' ? undefined : settings.axes?.split(' ');
  const axes = given
    ? axesAmong(snapshot, given)
    : symbols.order.filter((name) => names.indexOf(name) < 2);
  if (viewNameOf(snapshot, settings) !== 'slice') return axes;
  // A cut is plotted against a parameter that it moves.
  const direction = sliceDirection(snapshot, settings);
  const moved = names.filter((name, place) =>
    direction ? direction[place] : !held.includes(name),
  );
  return !moved.length || moved.some((name) => axes.includes(name)) ? axes : [moved[0], axes[1]];
}

function overParameters(snapshot: Ready, settings: SurfaceValues): Basis {
  const { names, held, problem, shown, hidden } = snapshot;
  const axes = axesOf(snapshot, settings);
  const others = names.filter((name) => !axes.includes(name) && !held.includes(name));
  // The others at their best would give away the best fit.
  const profiled = settings.others === 'best' && !hidden.best ? others : [];
  const through = problem.toScaled(shown.parameters);
  // A convex profile is the same from anywhere, so it need not follow the point.
  const seed = snapshot.model.formula ? problem.toScaled(snapshot.best ?? snapshot.start) : {};
  return {
    origin: names.map((name) => {
      if (axes.includes(name)) return 0;
      return profiled.includes(name) ? ((seed as typeof through)[name] ?? 0) : through[name];
    }),
    directions: perAxis((axis) => names.map((name) => +(name === axes[axis]))),
    axes,
    profiled,
    isWhole: !others.length,
  };
}

/** Keeps a section for as long as it is the same plane of the same problem. */
export class Sections {
  #basis?: Basis;
  readonly #ofRun = new Memo<Basis>();
  readonly #section = new Memo<Section>();

  constructor(private readonly pending: Pending) {}

  /** While the surface's own point is `held`, it moves on the plane, which stays where it is. */
  update(snapshot: Ready, settings: SurfaceValues, held: boolean): Section {
    const last = this.#basis;
    const isStill = held || (snapshot.dragging && last?.shares);
    if (!isStill || last?.origin.length !== snapshot.names.length) {
      const basis = this.#alongRun(snapshot, settings) ?? overParameters(snapshot, settings);
      if (!equal(basis, last)) this.#basis = basis;
    }
    return this.#section.get(
      [snapshot.problem, this.#basis],
      () => new Section(snapshot, this.#basis!),
    );
  }

  #alongRun(snapshot: Ready, settings: SurfaceValues): Basis | undefined {
    const { names, held, descents, problem } = snapshot;
    if (settings.axes !== 'path' || names.length - held.length < 2) return;
    const module = this.pending.module(loadMainDirections);
    const run = descents.find(({ run }) => run && run.loss.length > 1)?.run;
    if (module && run)
      return this.#ofRun.get([problem, run], () => module.mainDirections(snapshot, run));
  }
}
