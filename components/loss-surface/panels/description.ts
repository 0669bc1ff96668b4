import type { Best } from '../../engine/types.js';
import type { Bottom } from '../sampling/loss-sampler.js';
import { heldSymbols, valuesOf, type Lowest } from '../sampling/lowest.js';
import type { Cut } from '../section/cut.js';
import type { View } from '../view.js';

/** What the figure shows, for a reader who cannot see it. */
export function describe(view: View, minima: Best[], lowest?: Lowest, bottom?: Bottom): string {
  const { snapshot, section, kind, say, shows, write, axes } = view;
  const { shown, names } = snapshot;
  const isArea = kind !== 'slice';
  return [
    say(names.length > 1 ? `describe-${kind}` : 'describe-curve', {
      x: axes[0].name,
      y: axes[1].name,
    }),
    !view.settings.noPoint && say('describe-point', { point: write(shown.parameters, shown.loss) }),
    lowest &&
      say(`describe-${lowest.name}`, {
        point: valuesOf(view, lowest, false).join(', '),
        name: heldSymbols(view),
      }),
    lowest?.isOff && say('describe-off-plane'),
    lowest?.isOff &&
      bottom &&
      say('describe-bottom', { point: write(section.lineAt(bottom.spot), bottom.loss) }),
    shows('best') && minima.length > 1 && say('describe-minima', { count: minima.length }),
    isArea && shows('constraint') && say('describe-constraint'),
    isArea && shows('penalty-path') && say('describe-penalty-path'),
  ]
    .filter(Boolean)
    .join(' ');
}

/** More parameters than this are counted, and not listed. */
const mostListed = 3;

/** What is done with the parameters that are on no axis, and whatever else the picture cannot show. */
export function planeNote(view: View, cut?: Cut): string {
  const { snapshot, settings, say, numbers, shows } = view;
  const { names, held, symbols, model, descents } = snapshot;
  const section = cut?.section ?? view.section;
  const { origin, directions, profiled, shares } = section.basis;
  const isMoved = (name: string) => directions.some((way) => way[names.indexOf(name)]);
  const list = (some: readonly string[]) =>
    some.length > mostListed
      ? say('other-parameters', { count: some.length })
      : some.map((name) => symbols.of[name]).join(', ');
  // It is the scaled values that stay the same all over the picture.
  const { scaling } = snapshot.settings;
  const prime = (name: string) =>
    scaling === 'standardize' || (scaling === 'center' && name === 'b') ? '′' : '';
  const values = (some: readonly string[]) =>
    some
      .map(
        (name) =>
          `${symbols.of[name]}${prime(name)} = ${numbers.short(origin[names.indexOf(name)], 4)}`,
      )
      .join(', ');

  const still = names.length > 2 ? symbols.order.filter((name) => !isMoved(name)) : [];
  const fixed = still.filter((name) => held.includes(name));
  const current = shares
    ? []
    : still.filter((name) => !held.includes(name) && !profiled.includes(name));
  const plotted = cut && view.axes[cut.axis].parameter;
  const alongside =
    cut && names.length > 2
      ? symbols.order.filter((name) => name !== plotted && isMoved(name))
      : [];
  const [first, second] = (shares ?? []).map((share) => Math.round(1000 * share) / 10);
  const isPartial = profiled.length > 0 || (!view.section.basis.isWhole && names.length > 2);
  const hasPaths =
    (descents.length && (shows('path') || shares)) ||
    (shows('penalty-path') && !cut && !profiled.length);
  const penalized = view.section.basis.axes.filter((name) => name !== 'b');
  return [
    settings.axes === 'path' && !descents.some(({ last }) => last) && say('no-run'),
    shares && say('plane-of-run', { first, second }),
    profiled.length &&
      say(model.formula ? 'others-at-best-found' : 'others-at-best', { names: list(profiled) }),
    current.length > mostListed
      ? say('others-as-shown', { count: current.length })
      : current.length && say('others-at', { values: values(current) }),
    alongside.length && plotted && say('cut-moves', { names: list(alongside) }),
    fixed.length && say('others-held', { values: values(fixed) }),
    isPartial &&
      ((profiled.length || shares) && !settings.noPoint
        ? say('point-projected')
        : hasPaths && say('projected')),
    shows('constraint') &&
      !cut &&
      (profiled.some((name) => name !== 'b')
        ? say('without-penalty-on', { names: list(penalized) })
        : say('without-penalty')),
  ]
    .filter(Boolean)
    .join(' ');
}
