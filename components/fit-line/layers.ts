import { svg } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Line } from '../engine/types.js';
import { bestCaption, bestKey, bestValues } from '../plot/best-fit.js';
import { Labels } from '../plot/labels.js';
import { dots, polyline, samplesAlong, stroke, xy } from '../plot/paths.js';
import { along, type Pixel, type Plane } from '../plot/plane.js';
import { batchOf, runClass } from '../scene/descent.js';
import { lineAt } from '../scene/parameters.js';
import type { View } from './view.js';

/** Past this many, points are drawn as density and have no residuals of their own. */
export const mostDrawnPoints = 2000;

/** Among more points than this a label cannot keep clear of them all, and does not try. */
const mostAvoidedPoints = 400;
/** Up to this many, each point matters, and no label may cover one. */
const fewPoints = 30;

/** Straight pieces of a curve: a few pixels each. */
const curvePieces = 160;

/** The model across the plot. A straight line needs only its ends. */
export function curve(
  { snapshot, model, across }: View,
  plane: Plane,
  line: Line,
  pieces?: number,
): Pixel[] {
  const count = pieces ?? (model.straight ? 1 : curvePieces);
  const x = Array.from({ length: count + 1 }, (_, index) => along(plane.x, index / count));
  return Array.from(snapshot.problem.predict(line, across(x)), (y, index) =>
    plane.pixel(x[index], y),
  );
}

/** Marks get smaller and fainter past these many points, so that they do not merge. */
const crowdClass = ({ length }: Float64Array) =>
  length > 300 ? 'crowd' : length > 30 ? 'many' : '';

/** Each point's residual or square. */
function residualLayer(view: View, plane: Plane): unknown {
  const { snapshot } = view;
  const {
    features: [x],
    y,
  } = snapshot.dataset;
  const points = Array.from(x, (value, index) => plane.pixel(value, y[index]));
  const predicted = snapshot.problem.predict(view.line, snapshot.dataset.features);
  const [hasResiduals, hasSquares] = [view.shows('residuals'), view.shows('squares')];
  let residuals = '';
  let squares = '';
  points.forEach((point, index) => {
    const foot = plane.pixel(x[index], predicted[index]);
    const side = point[1] - foot[1];
    if (Number.isNaN(side) || !plane.contains([point[0], plane.box.top])) return;
    const [near, far] = [plane.clamp(point), plane.clamp(foot)];
    if (hasResiduals) residuals += `M${xy(near)}V${Math.round(far[1] * 10) / 10}`;
    if (!hasSquares) return;
    // On the side where the line does not cut through it, unless the plot ends there.
    let width = view.line.w < 0 ? -side : side;
    if (!plane.contains([point[0] + width, plane.box.top])) width = -width;
    const edge = plane.clamp([point[0] + width, 0])[0];
    squares += `M${xy(near)}H${edge}V${far[1]}H${near[0]}Z`;
  });
  return svg`<g class=${crowdClass(x)}>${stroke('squares', squares)}${stroke('residuals', residuals)}</g>`;
}

/** The points, with those that the step on show used picked out. */
function pointLayer({ snapshot }: View, plane: Plane): unknown {
  const {
    features: [x],
    y,
  } = snapshot.dataset;
  const visible = (indices: number[]) =>
    dots(
      indices.map((index) => plane.pixel(x[index], y[index])).filter((at) => plane.contains(at)),
    );
  const batch = batchOf(snapshot.problem, snapshot.active);
  const points = guard([x, y, plane], () => stroke('points', visible([...x.keys()])));
  return svg`<g class=${crowdClass(x)}>${stroke('batch', visible(batch))}${points}</g>`;
}

interface OtherLine {
  name: string;
  line: Line;
  label?: string;
  tint?: string;
}

/** The lines that stay beside the one on show: the best, rivals in a race, and marks. */
function otherLinesOf({ snapshot, shows, say }: View): OtherLine[] {
  const { best, active, descents } = snapshot;
  const rivals = shows('line') ? descents.filter((descent) => descent !== active) : [];
  return [
    ...(shows('best') && best ? [{ name: 'best', line: best, label: say(bestKey(best)) }] : []),
    ...rivals.flatMap(({ run, step, label, index }) =>
      run ? { name: 'rival', line: lineAt(run, step), label, tint: runClass(index) } : [],
    ),
    ...snapshot.marks.map((mark) => ({ name: 'mark', ...mark })),
  ];
}

function otherLines(view: View, plane: Plane): unknown {
  const { preview } = view.snapshot;
  const lines = otherLinesOf(view).reverse();
  if (preview) lines.push({ name: 'preview', line: preview });
  return lines.map(
    ({ name, line, tint = '' }) =>
      svg`<g class=${tint}>${stroke(name, polyline(curve(view, plane, line), plane.box))}</g>`,
  );
}

/** A spot on the plane that has dotted guides to both axes. */
interface Spot {
  name: string;
  at: Pixel;
  label: string;
}

function meanSpot({ snapshot, say, shows }: View, plane: Plane): Spot | undefined {
  const { count, meanX, meanY } = snapshot.problem.summary;
  if (!count || !shows('mean')) return;
  return { name: 'mean', at: plane.pixel(meanX, meanY), label: say('means') };
}

function predictionSpot(
  { snapshot, settings, writeY, line, across }: View,
  plane: Plane,
): Spot | undefined {
  const x = settings.predict;
  if (x === undefined || snapshot.hidden.prediction) return;
  const [y] = snapshot.problem.predict(line, across([x]));
  return { name: 'prediction', at: plane.pixel(x, y), label: writeY(y, 5) };
}

function guided(plane: Plane, spot?: Spot): unknown {
  if (!spot || Number.isNaN(spot.at[1])) return '';
  const { name, at } = spot;
  const { box } = plane;
  const guides = polyline([[box.left, at[1]], at, [at[0], box.bottom]], box);
  return svg`<g class=${name} part=${name}><path d=${guides} />${
    plane.contains(at) ? svg`<circle cx=${at[0]} cy=${at[1]} r="4" />` : ''
  }</g>`;
}

/** All that lies under the handles. A layer that costs something per point is skipped if it can be. */
export function dataLayers(view: View, plane: Plane): unknown {
  const { snapshot, settings, line } = view;
  const { problem, dataset, shown } = snapshot;
  const hasPoints = dataset.y.length <= mostDrawnPoints;
  return [
    hasPoints ? guard([problem, plane, line, settings.show], () => residualLayer(view, plane)) : '',
    otherLines(view, plane),
    view.shows('line') ? stroke('line', polyline(curve(view, plane, shown), plane.box)) : '',
    hasPoints ? pointLayer(view, plane) : '',
    guided(plane, meanSpot(view, plane)),
    guided(plane, predictionSpot(view, plane)),
  ];
}

/** Every label and the best fit's numbers, clear of the handles and of each other. */
export function labelLayer(view: View, plane: Plane, fontSize: number, handles: Pixel[]): unknown {
  const { snapshot, shows } = view;
  const { dataset } = snapshot;
  const { box } = plane;
  const labels = new Labels();
  const samplesOf = (line: Line) => samplesAlong(curve(view, plane, line), box);
  for (const at of handles) labels.avoidHandle(at);
  if (dataset.y.length <= mostAvoidedPoints)
    dataset.features[0].forEach((x, index) =>
      labels.avoidDot(plane.pixel(x, dataset.y[index]), dataset.y.length <= fewPoints),
    );
  if (shows('line')) labels.avoidLine(samplesOf(snapshot.shown));

  for (const spot of [meanSpot(view, plane), predictionSpot(view, plane)]) {
    if (!spot || !plane.contains(spot.at)) continue;
    const guide = samplesAlong([[box.left, spot.at[1]], spot.at], box);
    labels.addLine(spot.label, `${spot.name}-label`, guide, { anchors: [...guide, spot.at] });
  }
  for (const { name, line, label = '', tint = '' } of otherLinesOf(view)) {
    const samples = samplesOf(line);
    labels.addLine(label, `${name}-label ${tint}`, samples, {
      anchors: [...samples].reverse(),
      tinted: name !== 'mark',
    });
  }
  // Where only the best line is drawn, the heading is already its equation.
  if (view.line !== snapshot.best || !shows('equation')) labels.caption = captionOf(view);
  return svg`<g aria-hidden="true">${labels.render(box, fontSize, view.say)}</g>`;
}

function captionOf({ snapshot, shows, say, numbers }: View): Labels['caption'] {
  const { best } = snapshot;
  // A draft from a sample of the points is close enough to draw, but not to quote.
  if (!shows('best') || !best || snapshot.progress !== undefined) return;
  const loss = snapshot.hidden.loss ? undefined : snapshot.problem.tidyLoss(best.loss);
  return bestCaption(say(bestKey(best)), bestValues(snapshot, best, numbers, loss));
}

/** The best fit, for a reader who cannot see the plot. */
export const describeBest = (view: View): string => captionOf(view)?.phrases.join(' ') ?? '';
