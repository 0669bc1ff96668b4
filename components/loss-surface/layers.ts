import type { Best, Line } from '../engine/types.js';
import { arrowhead, clipSegment, dots, xy } from '../plot/paths.js';
import { distance, type Pixel } from '../plot/plane.js';
import type { Labels } from './labels.js';
import { between, stroke, type Stage } from './stage.js';
import type { View } from './view.js';

/** A cross, which unlike a dot still shows under the point that reaches it. */
export function bestMark(labels: Labels, at: Pixel, text: string): unknown {
  const cross = `M${xy(at)}m-5 -5l10 10m0 -10l-10 10`;
  labels.avoid(at);
  labels.wanted.push([text, 'best-label', [at]]);
  return [stroke('casing', cross), stroke('best', cross)];
}

/** Where a line of the data's units is on the stage's plane. */
export const placeOf = ({ scene }: View, stage: Stage, line: Line & { loss?: number }): Pixel => {
  const { w, b } = scene.problem.toScaled(line);
  return stage.flat({ w, b, loss: line.loss });
};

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

/** Evenly spaced places along the first stretch of a path that can be seen, its middle first. */
export function spotsAlong(stage: Stage, flats: Pixel[]): Pixel[] {
  const spots: Pixel[] = [];
  let gone = 0;
  for (let i = 1; i < flats.length && spots.length < 60; i++) {
    const ends = clipSegment(flats[i - 1], flats[i], stage.plane.box);
    if (!ends) continue;
    const length = distance(...ends);
    for (; gone < length; gone += 14) spots.push(between(...ends, gone / length));
    gone -= length;
  }
  return spots
    .splice(spots.length / 2)
    .concat(spots.reverse())
    .filter(stage.sees)
    .map(stage.lift);
}

export function minimaLayer(view: View, stage: Stage, minima: Best[]): unknown {
  const { scene, say, fixed, labels } = view;
  const { meanX, deviationX } = scene.problem.summary;
  return minima.map((best, index) => {
    const flat = placeOf(view, stage, best);
    if (!best.unique && !deviationX && !fixed && !scene.isFormula) {
      const ends = through(view, stage, meanX, best.w * meanX + best.b);
      const spots = spotsAlong(stage, ends);
      for (const spot of spots) labels.avoid(spot, 1, 3);
      labels.wanted.push([say('best-line'), 'best-label', spots]);
      return stroke('best', stage.trace(ends));
    }
    if (!stage.plane.contains(flat)) return pointer(stage, flat, 'best-arrow');
    const text = index ? '' : say(best.unique ? 'best' : 'best-many');
    return stage.sees(flat) ? bestMark(labels, stage.lift(flat), text) : '';
  });
}

/** A labelled dot for each of the page's marks, and for the setting under the pointer. */
export function marksLayer(view: View, stage: Stage): unknown {
  const { preview, problem, settings } = view.scene;
  const dot = (name: string, line: Line, text: string) => {
    const flat = placeOf(view, stage, line);
    if (!stage.sees(flat) || stage.holds?.(problem.toScaled(line)) === false) return '';
    const at = stage.lift(flat);
    if (line !== preview) view.labels.avoid(at, 30, 4);
    view.labels.wanted.push([text, `${name}-label`, [at]]);
    return stroke(name, dots([at]));
  };
  return [
    settings.get('marks').map((mark) => dot('mark', mark, mark.label)),
    preview
      ? dot('probe', preview, view.write({ ...preview, loss: problem.loss(preview.w, preview.b) }))
      : '',
  ];
}

/** An arrow of a given length on the plane, along a direction there: its path data and its tip. */
export function arrow(
  stage: Stage,
  from: Pixel,
  [dx, dy]: Pixel,
  length: number,
  head: number,
): [string, Pixel] | undefined {
  const scale = length / Math.hypot(dx, dy);
  const to: Pixel = [from[0] + dx * scale, from[1] + dy * scale];
  if (!stage.sees(from) || !stage.sees(to)) return;
  const [tail, tip] = [from, to].map(stage.lift);
  return [`M${xy(tail)}L${xy(tip)}${arrowhead(tip, between(tail, tip, 2), head)}`, tip];
}

/** The way that a step goes from the current point: against the gradient. */
export function gradientLayer(view: View, stage: Stage): unknown {
  const { reading, problem, symbols } = view.scene;
  const here = problem.toScaled(reading);
  const [dw, db] = reading.scaledGradient;
  const from = stage.flat(here);
  const to = stage.flat({ w: here.w - dw, b: here.b - db });
  const way: Pixel = [to[0] - from[0], to[1] - from[1]];
  const drawn = arrow(stage, from, way, 52, 8) ?? arrow(stage, from, way, 26, 8);
  // At the bottom what is left of the gradient is rounding, which points anywhere.
  if (!drawn || distance(from, to) < 1e-7) return '';
  view.labels.avoid(drawn[1]);
  view.labels.wanted.push([`−∇${symbols.loss}`, '', [drawn[1]]]);
  return stroke('gradient', drawn[0]);
}
