import type { BaseView } from '../element/view.js';
import type { Line, Range, Region } from '../engine/types.js';
import { Labels } from '../plot/labels.js';
import { roundStep, span } from '../plot/plane.js';
import type { Scene } from '../scene/scene.js';
import type { Parameter } from '../scene/parameters.js';
import type { ValuesOf } from '../scene/settings.js';
import type { Ready } from '../scene/snapshot.js';
import { commonText } from '../text/en/common.js';
import { surfaceText } from '../text/en/surface.js';
import type { Locale, Say } from '../text/locale.js';
import { denoise } from '../text/numbers.js';
import type { SurfaceLayer, surfaceSchema } from './schema.js';

const text = { ...commonText, ...surfaceText };

export type SurfaceSettings = ValuesOf<typeof surfaceSchema>;

/**
 * The ranges of w and b in view, in scaled units. Only while the scaling changes is it sheared: its
 * b is then b + shear × w.
 */
export interface Domain extends Region {
  shear?: number;
}

/** What one drawing of the element works from. */
export interface View extends BaseView {
  settings: SurfaceSettings;
  domain: Domain;
  /** The parameter across, then the one up. */
  axes: readonly [Parameter, Parameter];
  fixed?: Parameter;
  labels: Labels;
  say: Say<typeof text>;
  shows(layer: SurfaceLayer | 'loss'): boolean;
  /** A parameter's name and symbol. */
  name(parameter: Parameter): string;
  /** What is written on its axis. */
  title(parameter: Parameter, title?: string): string;
  /** A loss without its rounding noise. */
  tidy(loss: number): number;
  /** Such as "w = 1.200, b = 0.500, L = 0.2", in the data's units. */
  write(line: Line & { loss?: number }): string;
}

export const runName = ({ snapshot, say }: View, index: number): string =>
  snapshot.descents[index].label ?? say('run-number', { number: index + 1 });

export const around = (centre: number, half: number): Range => [centre - half, centre + half];

/** A readout has enough decimals to change with each pixel of a plot this wide. */
const readoutPixels = 700;

export function viewOf(
  { scene, locale }: { scene: Scene; locale: Locale },
  snapshot: Ready,
  settings: SurfaceSettings,
  domain: Domain,
): View {
  const say = locale.words(text);
  const { numbers } = locale;
  const { symbols, problem, hidden } = snapshot;
  const axes = symbols.order;
  // The legend starts at the least loss.
  const withheld: Partial<Record<string, boolean>> = {
    ...hidden,
    formula: hidden.loss,
    legend: hidden.loss || hidden.best,
  };
  const shows: View['shows'] = (layer) =>
    !withheld[layer] && (layer === 'loss' || settings.show.includes(layer));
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
    tidy,
    scene,
    snapshot,
    settings,
    domain,
    axes,
    fixed: snapshot.settings.fix,
    labels: new Labels(),
    say,
    numbers,
    shows,
    name,
    title: (parameter, title = name(parameter)) =>
      snapshot.settings.scaling === 'none' ? title : say('scaled-axis', { title: `${title}′` }),
    write: ({ loss, ...line }) =>
      axes.map((parameter) => value(line, parameter)).join(', ') +
      (loss !== undefined && shows('loss')
        ? `, ${symbols.loss} = ${numbers.short(tidy(loss))}`
        : ''),
  };
}
