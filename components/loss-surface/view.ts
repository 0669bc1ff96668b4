import type { Line, Range, Region } from '../engine/types.js';
import { Labels } from '../plot/labels.js';
import { roundStep, span } from '../plot/plane.js';
import type { Scene } from '../scene/scene.js';
import type { Settings } from '../scene/settings.js';
import { commonText } from '../text/en/common.js';
import { surfaceText } from '../text/en/surface.js';
import type { Locale, Say } from '../text/locale.js';
import { denoise, type Numbers } from '../text/numbers.js';
import type { SurfaceLayer, surfaceSchema } from './schema.js';

const text = { ...commonText, ...surfaceText };

export type Parameter = keyof Line;
export type SurfaceSettings = Settings<typeof surfaceSchema>;

/**
 * The ranges of w and b in view, in scaled units. Only while the scaling changes is it sheared: its
 * b is then b + shear × w.
 */
export interface Domain extends Region {
  shear?: number;
}

/** What one drawing of the element works from. */
export interface View {
  scene: Scene;
  settings: SurfaceSettings;
  domain: Domain;
  /** The parameter across, then the one up. */
  axes: readonly [Parameter, Parameter];
  fixed?: Parameter;
  labels: Labels;
  say: Say<typeof text>;
  numbers: Numbers;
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

/** Anything that has a part for each parameter. */
export const perParameter = <Part>(part: (name: Parameter) => Part): Record<Parameter, Part> => ({
  w: part('w'),
  b: part('b'),
});

export const runName = ({ scene, say }: View, index: number): string =>
  scene.tracks[index].label ?? say('run-number', { number: index + 1 });

export const around = (centre: number, half: number): Range => [centre - half, centre + half];

/** A readout has enough decimals to change with each pixel of a plot this wide. */
const readoutPixels = 700;

export function viewOf(
  scene: Scene,
  settings: SurfaceSettings,
  domain: Domain,
  locale: Locale,
): View {
  const say = locale.words(text);
  const { numbers } = locale;
  const { symbols, problem } = scene;
  const axes = symbols.order;
  const [hidesLoss, hidesBest] = [scene.hides('loss'), scene.hides('best')];
  // The legend starts at the least loss.
  const hidden: Partial<Record<string, boolean>> = {
    loss: hidesLoss,
    formula: hidesLoss,
    best: hidesBest,
    legend: hidesLoss || hidesBest,
  };
  const shows: View['shows'] = (layer) =>
    !hidden[layer] && (layer === 'loss' || settings.get('show').includes(layer));
  const name = (parameter: Parameter) =>
    (scene.isFormula ? '' : `${say(parameter === 'w' ? 'slope' : 'intercept')} `) +
    symbols[parameter];
  // The same decimals all over the domain, so that a readout keeps its width during a drag.
  const spans = { w: problem.fromScaled({ w: span(domain.w), b: 0 }).w, b: span(domain.b) };
  const value = (line: Line, parameter: Parameter) =>
    `${symbols[parameter]} = ${numbers.fixed(line[parameter], roundStep(spans[parameter] / readoutPixels))}`;
  // A landscape has no data to give it a scale, and its formula's terms are near 1 as a rule.
  const tidy = (loss: number) =>
    scene.settings.get('landscape') ? denoise(loss, 1e-3) : scene.tidyLoss(loss);
  return {
    tidy,
    scene,
    settings,
    domain,
    axes,
    fixed: scene.settings.get('fix'),
    labels: new Labels(),
    say,
    numbers,
    shows,
    name,
    title: (parameter, title = name(parameter)) =>
      scene.settings.get('scaling') === 'none' ? title : say('scaled-axis', { title: `${title}′` }),
    write: ({ loss, ...line }) =>
      axes.map((parameter) => value(line, parameter)).join(', ') +
      (loss !== undefined && shows('loss')
        ? `, ${symbols.loss} = ${numbers.short(tidy(loss))}`
        : ''),
  };
}
