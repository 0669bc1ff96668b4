import { svg, type TemplateResult } from 'lit';
import type { Line } from '../engine/types.js';
import { textWidth } from '../plot/axes.js';
import { clipSegment, dots, polyline, xy } from '../plot/paths.js';
import { along, clamp, type Pixel, type Plane } from '../plot/plane.js';
import { lineAt, runClass } from '../scene/track.js';
import type { View } from './view.js';

/** Past this many, points are drawn as density and have no residuals of their own. */
export const mostDrawnPoints = 2000;

/** The model across the plot. A straight line needs only its ends. */
export function curve({ scene, model }: View, plane: Plane, line: Line, pieces?: number): Pixel[] {
  const count = pieces ?? (model === 'line' ? 1 : 160);
  const x = Array.from({ length: count + 1 }, (_, index) => along(plane.x, index / count));
  return Array.from(scene.problem.predict(line, x), (y, index) => plane.pixel(x[index], y));
}

const stroke = (name: string, d: string) => svg`<path class=${name} part=${name} d=${d} />`;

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
    driver?.options.optimizer === 'sgd' && driver.run && driver.step
      ? [...scene.problem.batch(driver.step, driver.options)].map((index) => points[index])
      : [];
  const visible = (pixels: Pixel[]) => dots(pixels.filter((at) => plane.contains(at)));
  const crowd = x.length > 300 ? 'crowd' : x.length > 30 ? 'many' : '';
  return {
    under: svg`<g class=${crowd}>${stroke('squares', squares)}${stroke('residuals', residuals)}</g>`,
    over: svg`<g class=${crowd}>${stroke('batch', visible(batch))}${stroke('points', visible(points))}</g>`,
  };
}

/** Every line but the one on show: marks, the best, rivals in a race, and a preview. */
export function otherLines(view: View, plane: Plane, fontSize: number): TemplateResult {
  const { scene } = view;
  const { box } = plane;
  const labelled: Pixel[] = [];
  const draw = (name: string, line: Line, label = '', tint = '') => {
    const pixels = curve(view, plane, line);
    const end = pixels.flatMap((to, i) => (i && clipSegment(pixels[i - 1], to, box)) || []).at(-1);
    const path = stroke(name, polyline(pixels, box));
    if (!label || !end) return svg`<g class=${tint}>${path}</g>`;
    const left = Math.max(end[0] - 4, box.left + textWidth(label, fontSize) + 4);
    let top = clamp(end[1] - 7, box.top + fontSize, box.bottom - 6);
    const clashes = ([x, y]: Pixel) =>
      Math.abs(x - left) < 3 * fontSize && Math.abs(y - top) < fontSize;
    while (labelled.some(clashes)) top += 4;
    labelled.push([left, top]);
    return svg`<g class=${tint}>${path}<text class="label ${name}-label" x=${left} y=${top}
      text-anchor="end">${label}</text></g>`;
  };
  const { best, preview, driver } = scene;
  return svg`
    ${scene.settings.get('marks').map((mark) => draw('mark', mark, mark.label))}
    ${view.shows('best') && best ? draw('best', best, view.say('best')) : ''}
    ${scene.tracks.map((track, index) =>
      track !== driver && track.run && view.shows('line')
        ? draw('rival', lineAt(track.run, track.step), track.label, runClass(index))
        : '',
    )}
    ${preview ? draw('preview', preview) : ''}`;
}

export const lineLayer = (view: View, plane: Plane): TemplateResult =>
  stroke('line', polyline(curve(view, plane, view.scene.reading), plane.box));

/** A spot on the plane with dotted guides to both axes. */
function guided(name: string, plane: Plane, at: Pixel, label = ''): unknown {
  if (Number.isNaN(at[1])) return '';
  const { box } = plane;
  const guides = polyline([[box.left, at[1]], at, [at[0], box.bottom]], box);
  return svg`<g class=${name} part=${name}><path d=${guides} />${
    plane.contains(at)
      ? svg`<circle cx=${at[0]} cy=${at[1]} r="4" />
        <text class="label" x=${box.left + 6} y=${at[1] - 5}>${label}</text>`
      : ''
  }</g>`;
}

export function meanLayer({ scene, say }: View, plane: Plane): unknown {
  const { count, meanX, meanY } = scene.problem.summary;
  return count ? guided('mean', plane, plane.pixel(meanX, meanY), say('means')) : '';
}

export function predictionLayer({ scene, settings, numbers, line }: View, plane: Plane): unknown {
  const x = settings.get('predict');
  if (x === undefined || scene.hides('prediction')) return '';
  const [y] = scene.problem.predict(line, [x]);
  return guided('prediction', plane, plane.pixel(x, y), numbers.short(y));
}
