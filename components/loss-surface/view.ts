import { baseView, type ViewHost } from '../element/view.js';
import type { Line, Range, Region } from '../engine/types.js';
import { Labels } from '../plot/labels.js';
import { roundStep, span } from '../plot/plane.js';
import type { Parameter } from '../scene/parameters.js';
import type { ValuesOf } from '../scene/settings.js';
import type { Ready } from '../scene/snapshot.js';
import { surfaceText } from '../text/en/surface.js';
import { denoise } from '../text/numbers.js';
import type { surfaceSchema } from './schema.js';

export type SurfaceValues = ValuesOf<typeof surfaceSchema>;

/**
 * The ranges of w and b in view, in scaled units. Only while the scaling changes is it sheared: its
 * b is then b + shear × w.
 */
export interface Domain extends Region {
  shear?: number;
}

export type View = ReturnType<typeof viewOf>;

export const runName = ({ snapshot, say }: View, index: number): string =>
  snapshot.descents[index].label ?? say('run-number', { number: index + 1 });

export const around = (centre: number, half: number): Range => [centre - half, centre + half];

/** A readout has enough decimals to change with each pixel of a plot this wide. */
const readoutPixels = 700;

/** What one drawing of the element works from. */
export function viewOf(host: ViewHost<SurfaceValues>, snapshot: Ready, domain: Domain) {
  const { symbols, problem, hidden } = snapshot;
  // The legend starts at the least loss.
  const withheld = { ...hidden, formula: hidden.loss, legend: hidden.loss || hidden.best };
  const base = baseView(host, snapshot, surfaceText, withheld);
  const { say, numbers } = base;
  const axes: readonly [across: Parameter, up: Parameter] = symbols.pair;
  /** A parameter's name and symbol. */
  const name = (parameter: Parameter) =>
    (snapshot.model.formula ? '' : `${say(parameter === 'w' ? 'slope' : 'intercept')} `) +
    symbols[parameter];
  // The same decimals all over the domain, so that a readout keeps its width during a drag.
  const spans = { w: problem.fromScaled({ w: span(domain.w), b: 0 }).w, b: span(domain.b) };
  const value = (line: Line, parameter: Parameter) =>
    `${symbols[parameter]} = ${numbers.fixed(line[parameter], roundStep(spans[parameter] / readoutPixels))}`;
  // A landscape has no data to give it a scale, and its formula's terms are near 1 as a rule.
  const tidy = (loss: number) =>
    snapshot.settings.landscape ? denoise(loss, 1e-3) : snapshot.problem.tidyLoss(loss);
  return {
    ...base,
    tidy,
    domain,
    axes,
    fixed: snapshot.held[0] as Parameter | undefined,
    labels: new Labels(),
    name,
    /** What is written on its axis. */
    title: (parameter: Parameter, title = name(parameter)) =>
      snapshot.settings.scaling === 'none' ? title : say('scaled-axis', { title: `${title}′` }),
    /** Such as "w = 1.200, b = 0.500, L = 0.2", in the data's units. */
    write: ({ loss, ...line }: Line & { loss?: number }) =>
      axes.map((parameter) => value(line, parameter)).join(', ') +
      (loss !== undefined && !hidden.loss
        ? `, ${symbols.loss} = ${numbers.short(tidy(loss))}`
        : ''),
  };
}
