import { svg, type TemplateResult } from 'lit';
import { optimizerTraits } from '../engine/names.js';
import type { Line } from '../engine/types.js';
import { bestCaption, bestKey, bestValues } from '../plot/best-fit.js';
import { Labels } from '../plot/labels.js';
import { dots, polyline, samplesAlong, stroke, xy } from '../plot/paths.js';
import { along, type Pixel, type Plane } from '../plot/plane.js';
import { lineAt, runClass } from '../scene/track.js';
import type { View } from './view.js';

/** Past this many, points are drawn as density and have no residuals of their own. */
export const mostDrawnPoints = 2000;

/** Among more points than this a label cannot keep clear of them all, and does not try. */
const mostAvoidedPoints = 400;
/** Up to this many, each point matters, and no label may cover one. */
const fewPoints = 30;

/** The model across the plot. A straight line needs only its ends. */
export function curve({ scene, model }: View, plane: Plane, line: Line, pieces?: number): Pixel[] {
  const count = pieces ?? (model.straight ? 1 : 160);
  const x = Array.from({ length: count + 1 }, (_, index) => along(plane.x, index / count));
  return Array.from(scene.problem.predict(line, x), (y, index) => plane.pixel(x[index], y));
}

/** The points, with each one's residual or square. */
export function pointLayers(view: View, plane: Plane): { under: unknown; over: unknown } {
  const { scene } = view;
  const { x, y } = scene.dataset;
  if (x.length > mostDrawnPoints) return { under: '', over: '' };
  const points = Array.from(x, (value, index) => plane.pixel(value, y[index]));
  const predicted = scene.problem.predict(view.line, x);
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

  const { driver } = scene;
  const batch =
    driver?.run && driver.step && optimizerTraits(driver.options.optimizer!).sampled
      ? [...scene.problem.batch(driver.step, driver.options)].map((index) => points[index])
      : [];
  const visible = (pixels: Pixel[]) => dots(pixels.filter((at) => plane.contains(at)));
  const crowd = x.length > 300 ? 'crowd' : x.length > 30 ? 'many' : '';
  return {
    under: svg`<g class=${crowd}>${stroke('squares', squares)}${stroke('residuals', residuals)}</g>`,
    over: svg`<g class=${crowd}>${stroke('batch', visible(batch))}${stroke('points', visible(points))}</g>`,
  };
}

interface OtherLine {
  name: string;
  line: Line;
  label?: string;
  tint?: string;
}

/** The lines that stay beside the one on show: the best, rivals in a race, and marks. */
function otherLinesOf({ scene, shows, say }: View): OtherLine[] {
  const { best, driver, tracks } = scene;
  return [
    ...(shows('best') && best ? [{ name: 'best', line: best, label: say(bestKey(best)) }] : []),
    ...tracks.flatMap((track, index) =>
      track !== driver && track.run && shows('line')
        ? {
            name: 'rival',
            line: lineAt(track.run, track.step),
            label: track.label,
            tint: runClass(index),
          }
        : [],
    ),
    ...scene.settings.get('marks').map((mark) => ({ name: 'mark', line: mark, label: mark.label })),
  ];
}

export function otherLines(view: View, plane: Plane): unknown {
  const { preview } = view.scene;
  const lines = otherLinesOf(view).reverse();
  if (preview) lines.push({ name: 'preview', line: preview });
  return lines.map(
    ({ name, line, tint = '' }) =>
      svg`<g class=${tint}>${stroke(name, polyline(curve(view, plane, line), plane.box))}</g>`,
  );
}

export const lineLayer = (view: View, plane: Plane): TemplateResult =>
  stroke('line', polyline(curve(view, plane, view.scene.reading), plane.box));

/** A spot on the plane that has dotted guides to both axes. */
interface Spot {
  name: string;
  at: Pixel;
  label: string;
}

function meanSpot({ scene, say, shows }: View, plane: Plane): Spot | undefined {
  const { count, meanX, meanY } = scene.problem.summary;
  if (!count || !shows('mean')) return;
  return { name: 'mean', at: plane.pixel(meanX, meanY), label: say('means') };
}

function predictionSpot({ scene, settings, writeY, line }: View, plane: Plane): Spot | undefined {
  const x = settings.get('predict');
  if (x === undefined || scene.hides('prediction')) return;
  const [y] = scene.problem.predict(line, [x]);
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

export const meanLayer = (view: View, plane: Plane): unknown =>
  guided(plane, meanSpot(view, plane));

export const predictionLayer = (view: View, plane: Plane): unknown =>
  guided(plane, predictionSpot(view, plane));

/** Every label and the best fit's numbers, clear of the handles and of each other. */
export function labelLayer(view: View, plane: Plane, fontSize: number, handles: Pixel[]): unknown {
  const { scene, shows } = view;
  const { dataset } = scene;
  const { box } = plane;
  const labels = new Labels();
  const samplesOf = (line: Line) => samplesAlong(curve(view, plane, line), box);
  for (const at of handles) labels.avoidHandle(at);
  if (dataset.x.length <= mostAvoidedPoints)
    dataset.x.forEach((x, index) =>
      labels.avoidDot(plane.pixel(x, dataset.y[index]), dataset.x.length <= fewPoints),
    );
  if (shows('line')) labels.avoidLine(samplesOf(scene.reading));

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
  if (view.line !== scene.best || !shows('equation')) labels.caption = captionOf(view);
  return svg`<g aria-hidden="true">${labels.render(box, fontSize, view.say)}</g>`;
}

function captionOf({ scene, shows, say, numbers }: View): Labels['caption'] {
  const { best } = scene;
  // A draft from a sample of the points is close enough to draw, but not to quote.
  if (!shows('best') || !best || scene.progress !== undefined) return;
  const loss = scene.hides('loss') ? undefined : scene.tidyLoss(best.loss);
  return bestCaption(say(bestKey(best)), bestValues(scene, best, numbers, loss));
}

/** The best fit, for a reader who cannot see the plot. */
export const describeBest = (view: View): string => captionOf(view)?.phrases.join(' ') ?? '';
