import { baseView, type ViewHost } from '../element/view.js';
import type { ParameterSet, Range } from '../engine/types.js';
import { Labels } from '../plot/labels.js';
import { parameterText } from '../plot/parameter-text.js';
import { roundStep, span } from '../plot/plane.js';
import { nameOfRun } from '../plot/run-names.js';
import { Memo } from '../scene/memo.js';
import type { Ready } from '../scene/snapshot.js';
import { surfaceText } from '../text/en/surface.js';
import { denoise, digitsTo } from '../text/numbers.js';
import type { SurfaceValues } from './schema.js';
import { perAxis, type Domain, type Section } from './section/section.js';
import { viewNameOf } from './section/sections.js';

export type View = ReturnType<typeof viewOf>;

export const runName = (view: View, index: number): string =>
  nameOfRun(view.snapshot.descents[index], view.snapshot, view);

export const around = (centre: number, half: number): Range => [centre - half, centre + half];

/** A readout has enough decimals to change with every few pixels of a plot this wide. */
const readoutPixels = 700;

/** What one drawing of the element works from. */
export function viewOf(
  host: ViewHost<SurfaceValues> & { output?: { isVector?: boolean } },
  snapshot: Ready,
  section: Section,
  domain: Domain,
  hasRisen: boolean,
) {
  const { symbols, problem, hidden, model, names, held } = snapshot;
  const { penalty, scaling, landscape } = snapshot.settings;
  const base = baseView(host, snapshot, surfaceText, {
    ...hidden,
    formula: hidden.loss || hidden['loss-formula'],
    // The legend starts at the least loss.
    legend: hidden.loss || hidden.best,
    constraint: hidden.best || !penalty,
    'penalty-path': hidden.best || !penalty,
    gradient: false,
  });
  const { say, numbers } = base;

  /** A parameter's symbol, after its role where it has one. */
  function nameOf(name: string): string {
    if (model.formula) return symbols.of[name];
    const role = name === 'b' ? 'intercept' : name === 'w' ? 'slope' : 'weight';
    return `${say(role)} ${symbols.of[name]}`;
  }
  const isScaled = scaling !== 'none' && !model.formula;
  const scaled = (title: string) => (isScaled ? say('scaled-axis', { title: `${title}′` }) : title);

  const axes = perAxis((axis) => {
    const parameter: string | undefined = section.basis.axes[axis];
    if (parameter) {
      const [name, symbol] = [nameOf(parameter), symbols.of[parameter]];
      const unit = problem.fromScaled(section.named(names.map((one) => +(one === parameter))))[
        parameter
      ];
      const isHeld = held.includes(parameter);
      return {
        parameter,
        symbol,
        name,
        title: scaled(name),
        shortTitle: scaled(symbol),
        unit,
        isHeld,
      };
    }
    const { shares } = section.basis;
    const symbol = axis ? 'd₂' : 'd₁';
    const name = say(axis ? 'second-direction' : 'first-direction', { symbol });
    return { parameter, symbol, name, title: name, shortTitle: symbol, unit: 1, isHeld: !shares };
  });

  /** What a readout gives for each axis: a parameter is in the data's units. */
  function coordinates(line: ParameterSet) {
    const spot = section.spotOf(line);
    return perAxis((axis) => (axes[axis].parameter ? line[axes[axis].parameter] : spot[axis]));
  }
  // A landscape has no data to give it a scale, and its formula's terms are near 1 as a rule.
  const tidy = (loss: number) => (landscape ? denoise(loss, 1e-3) : problem.tidyLoss(loss));

  /** Such as "w = 1.2, b = 0.5, L = 0.2". */
  function written(line: ParameterSet, loss?: number): string {
    const parts = coordinates(line)
      .slice(0, names.length)
      .map((value, axis) => {
        const step = roundStep((span(domain[axis]) * axes[axis].unit) / readoutPixels);
        const { parameter, symbol, unit } = axes[axis];
        // A close view of a value needs more digits than it has elsewhere.
        const isNear = Math.abs(value) < 2 * Math.max(...domain[axis].map(Math.abs)) * unit;
        const least = isNear ? digitsTo(value, 10 * step) : 0;
        return `${symbol} = ${parameter ? parameterText(snapshot, numbers, parameter, value, least) : isNear ? numbers.rounded(value, step) : numbers.short(value, 3)}`;
      });
    if (loss !== undefined && !hidden.loss)
      parts.push(`${symbols.loss} = ${numbers.short(tidy(loss))}`);
    return parts.join(', ');
  }

  // The readout, the handle and the description all give the same point.
  const last = new Memo<string>();
  const write: typeof written = (line, loss) => last.get([line, loss], () => written(line, loss));

  const kind = viewNameOf(snapshot, base.settings);
  return {
    ...base,
    kind,
    /** Whether contours are traced as paths, as they are on a glass wall and in a vector image. */
    isTraced: hasRisen || !!host.output?.isVector,
    isScaled,
    isLocked: base.settings.locked || base.settings.noPoint,
    section,
    domain,
    axes,
    labels: new Labels(),
    nameOf,
    coordinates,
    tidy,
    write,
  };
}
