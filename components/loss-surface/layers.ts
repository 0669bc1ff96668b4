import { svg } from 'lit';
import type { Best, Line } from '../engine/types.js';
import { textWidth } from '../plot/axes.js';
import { arrowhead, clipSegment, dots, xy } from '../plot/paths.js';
import { along, clamp, distance, type Box, type Pixel } from '../plot/plane.js';
import { stroke, type Stage } from './stage.js';
import type { View } from './view.js';

/** Text beside a pixel, above or below it, kept inside a box. */
export function label(
  box: Box,
  [x, y]: Pixel,
  text: string,
  em: number,
  name = '',
  below = false,
): unknown {
  const half = textWidth(text, em) / 2;
  const under = below ? y + 2 * em < box.bottom : y - 2 * em < box.top;
  return svg`<text class="label ${name}" text-anchor="middle" y=${y + (under ? 9 + em : -11)}
    x=${clamp(x, box.left + half + 2, box.right - half - 2)}>${text}</text>`;
}

/** A cross, which unlike a dot still shows under the point that reaches it. */
export const bestMark = (
  { box }: { box: Box },
  at: Pixel,
  text: string,
  em: number,
  below = false,
): unknown => {
  const cross = `M${xy(at)}m-5 -5l10 10m0 -10l-10 10`;
  return svg`${stroke('casing', cross)}${stroke('best', cross)}${label(box, at, text, em, 'best-label', below)}`;
};

/** Where a line of the data's units is on the stage's plane. */
export const placeOf = ({ scene }: View, stage: Stage, line: Line): Pixel =>
  stage.flat(scene.problem.toScaled(line));

/** The settings whose line goes through (x, y), across the whole window. */
export function through({ scene: { problem } }: View, stage: Stage, x: number, y: number): Pixel[] {
  const unit = problem.toScaled({ w: 1, b: 0 });
  return stage.window.w.map((w) => stage.flat({ w, b: y - (w * (x - unit.b)) / unit.w }));
}

/** What is out of the window is an arrow at its edge. */
export function pointer(stage: Stage, flat: Pixel, name: string): unknown {
  const tip = stage.lift(stage.plane.clamp(flat, 2));
  return flat[0] + flat[1] ? stroke(name, arrowhead(tip, stage.lift(flat), 11)) : '';
}

export function minimaLayer(view: View, stage: Stage, minima: Best[], em: number): unknown {
  const { scene, say, fixed } = view;
  const { meanX, deviationX } = scene.problem.summary;
  const start = placeOf(view, stage, scene.start);
  return minima.map((best, index) => {
    const flat = placeOf(view, stage, best);
    if (!best.unique && !deviationX && !fixed && !scene.isFormula) {
      const ends = through(view, stage, meanX, best.w * meanX + best.b);
      return svg`${stroke('best', stage.trace(ends))}${alongside(stage, ends, say('best-line'), em, 'best-label')}`;
    }
    if (!stage.plane.contains(flat)) return pointer(stage, flat, 'best-arrow');
    const text = index ? '' : say(best.unique ? 'best' : 'best-many');
    // The label goes on the side that the path does not come from.
    const below = stage.lift(start)[1] < stage.lift(flat)[1];
    return svg`<g class=${stage.sees(flat) ? '' : 'behind'}>${bestMark(stage, stage.lift(flat), text, em, below)}</g>`;
  });
}

/** A label for a line, most of the way along what can be seen of it. */
export function alongside(
  stage: Stage,
  flats: Pixel[],
  text: string,
  em: number,
  name: string,
): unknown {
  const seen = flats.flatMap(
    (to, index) => (index && clipSegment(flats[index - 1], to, stage.plane.box)) || [],
  );
  if (!seen.length) return '';
  const place = 0.82 * (seen.length - 1);
  const [from, to] = seen.slice(place);
  const at = stage.lift([along([from[0], to[0]], place % 1), along([from[1], to[1]], place % 1)]);
  return label(stage.box, at, text, em, name);
}

export function marksLayer(view: View, stage: Stage, em: number): unknown {
  return view.scene.settings.get('marks').map((mark) => {
    const flat = placeOf(view, stage, mark);
    if (!stage.sees(flat) || stage.holds?.(view.scene.problem.toScaled(mark)) === false) return '';
    const at = stage.lift(flat);
    return svg`${stroke('mark', dots([at]))}${label(stage.box, at, mark.label, em)}`;
  });
}

/** An arrow of a given length on the plane, along a direction there. */
export function arrow(
  stage: Stage,
  from: Pixel,
  [dx, dy]: Pixel,
  length: number,
  head: number,
): { d: string; tip?: Pixel } {
  const scale = length / Math.hypot(dx, dy);
  const to: Pixel = [from[0] + dx * scale, from[1] + dy * scale];
  if (!stage.sees(from) || !stage.sees(to)) return { d: '' };
  const [tail, tip] = [stage.lift(from), stage.lift(to)];
  return {
    d: `M${xy(tail)}L${xy(tip)}${arrowhead(tip, [2 * tip[0] - tail[0], 2 * tip[1] - tail[1]], head)}`,
    tip,
  };
}

/** The way that a step goes from the current point: against the gradient. */
export function gradientLayer(view: View, stage: Stage, em: number): unknown {
  const { reading, problem, symbols } = view.scene;
  const here = problem.toScaled(reading);
  const [dw, db] = reading.scaledGradient;
  const from = stage.flat(here);
  const to = stage.flat({ w: here.w - dw, b: here.b - db });
  // At the bottom what is left of the gradient is rounding, which points anywhere.
  if (!(distance(from, to) > 1e-7)) return '';
  const way: Pixel = [to[0] - from[0], to[1] - from[1]];
  const { d, tip } =
    [56, 28].map((length) => arrow(stage, from, way, length, 8)).find(({ d }) => d) ?? {};
  return tip
    ? svg`${stroke('gradient', d!)}${label(stage.box, tip, `−∇${symbols.loss}`, em, '', way[1] > 0)}`
    : '';
}

/** The setting under the pointer, with its numbers. */
export function previewLayer(view: View, stage: Stage, em: number): unknown {
  const { preview, problem } = view.scene;
  const flat = preview && placeOf(view, stage, preview);
  if (!flat || !stage.sees(flat)) return '';
  const at = stage.lift(flat);
  const text = view.write({ ...preview, loss: problem.loss(preview.w, preview.b) });
  return svg`${stroke('probe', dots([at]))}${label(stage.box, [at[0], at[1] - 4], text, em, 'readout')}`;
}
