import { svg } from 'lit';
import type { ParameterSet } from '../../engine/types.js';
import { bestCaption, bestKey, bestValues } from '../../plot/best-fit.js';
import { fromMiddle, Labels, type Label } from '../../plot/labels.js';
import { polyline, samplesAlong, simplified, stroke } from '../../plot/paths.js';
import type { Box, Pixel } from '../../plot/plane.js';
import { summaryOf } from '../../scene/column-summary.js';
import type { Point } from '../../scene/dataset.js';
import { runClass } from '../../scene/descent.js';
import { lineAt } from '../../scene/parameters.js';
import { pixelOf, pixelsOf, type Chart } from '../charts/chart.js';
import { setsOf, withMeans } from '../charts/columns.js';
import { countOf, crowdClass, pointLayer, residualLayer } from './point-layers.js';
import { outputAt, type View } from '../view.js';

/** Among more points than this a label cannot keep clear of them all, and does not try. */
const mostAvoidedPoints = 400;
/** Up to this many, each point matters, and no label may cover one. */
const fewPoints = 30;

/** In a plot of fewer ems across, a caption of more than two parameters would cover the points. */
const roomForValues = 32;

interface NamedLine {
  name: string;
  line: ParameterSet;
  label?: string;
  tint?: string;
}

/** A line with its course across the plot. */
export type TracedLine = NamedLine & { pixels: Pixel[] };

/** From the top down: the line on show, the best, rivals in a race, marks, and what the reader points at. */
export function traceLines(view: View, { trace }: Chart): TracedLine[] {
  if (!trace) return [];
  const { snapshot, shows, say } = view;
  const { best, active, descents, preview, shown } = snapshot;
  const rivals = shows('line') ? descents.filter((descent) => descent !== active) : [];
  const lines: (NamedLine | false | undefined)[] = [
    shows('line') && {
      name: 'line',
      line: shown.parameters,
      label: rivals.length ? active?.label : undefined,
    },
    shows('best') && best && { name: 'best', line: best.parameters, label: say(bestKey(best)) },
    ...rivals.map(
      ({ run, step, label, index }) =>
        run && { name: 'rival', line: lineAt(run, step), label, tint: runClass(index) },
    ),
    ...snapshot.marks.map((mark) => ({ name: 'mark', ...mark })),
    preview && { name: 'preview', line: preview },
  ];
  // Over two features it is a rim, which turns back.
  const thin = view.axes.length > 1 ? (pixels: Pixel[]) => pixels : simplified;
  return lines.flatMap((one) => (one ? { ...one, pixels: thin(trace(view, one.line)) } : []));
}

/** Over two features the line that is written out is a whole surface, and any other only a rim. */
function modelLayer(view: View, { surface, reference, plane }: Chart): unknown {
  const isDrawn = view.line === view.snapshot.best || view.shows('line');
  const parts = isDrawn && surface?.(view, view.line.parameters);
  return [
    parts ? [stroke('surface', parts.fill), stroke('mesh', parts.mesh)] : '',
    reference ? stroke('reference', polyline(reference, plane.box)) : '',
  ];
}

/** A spot that has dotted guides to the axes. */
interface Spot {
  name: string;
  at: Pixel;
  guides: Pixel[];
  label: string;
}

function spotsOf(view: View, chart: Chart): Spot[] {
  const { snapshot, asked, axes } = view;
  const { training, hidden } = snapshot;
  const { box } = chart.plane;
  const spot = (name: string, point: Point, label: string): Spot => {
    const at = pixelOf(view, chart, point);
    const foot = pixelOf(view, chart, { ...point, y: view.domain.y[0] });
    return {
      name,
      at,
      label,
      guides: axes.length > 1 ? [at, foot] : [[box.left, at[1]], at, foot],
    };
  };
  const spots: Spot[] = [];
  if (axes.length && view.shows('mean') && training.y.length) {
    const means = { x: withMeans(snapshot, {}), y: summaryOf(training.y).mean };
    spots.push(spot('mean', means, view.say('means')));
  }
  if (axes.length && asked && !hidden.prediction && !view.blank) {
    const y = outputAt(snapshot, view.line.parameters, asked);
    spots.push(spot('prediction', { x: asked, y }, view.writeOutput(y)));
  }
  return spots.filter(({ at }) => !Number.isNaN(at[0] + at[1]));
}

/** All that lies under the handles. */
export function dataLayers(view: View, chart: Chart, lines: TracedLine[]): unknown {
  const { plane } = chart;
  const crowd = crowdClass(view.snapshot);
  const drawLine = ({ name, pixels, tint = '' }: TracedLine) => {
    const path = polyline(pixels, plane.box);
    const casing = name === 'rival' ? svg`<path class="casing" d=${path} />` : '';
    return svg`<g class=${tint}>${casing}${stroke(name, path)}</g>`;
  };
  const drawSpot = ({ name, at, guides }: Spot) =>
    svg`<g class=${name} part=${name}><path d=${polyline(guides, plane.box)} />${
      plane.contains(at) ? svg`<circle cx=${at[0]} cy=${at[1]} r="4" />` : ''
    }</g>`;
  return [
    modelLayer(view, chart),
    svg`<g class=${crowd}>${residualLayer(view, chart)}</g>`,
    lines.map(drawLine).reverse(),
    // With no line there are no predictions, and so no place for a point among them.
    view.blank && !view.axes.length ? '' : svg`<g class=${crowd}>${pointLayer(view, chart)}</g>`,
    spotsOf(view, chart).map(drawSpot),
  ];
}

/** Says where the line on show is, at the edge beyond which all of it lies. */
function absenceOf({ axes, say }: View, box: Box, [first]: TracedLine[]): Label | undefined {
  if (first?.name !== 'line' || axes.length > 1) return;
  const heights = first.pixels.map(([, y]) => y).filter((y) => !Number.isNaN(y));
  // A line that runs along the edge can be seen.
  const isBelow = heights.every((y) => y > box.bottom + 1);
  if (isBelow === heights.every((y) => y < box.top - 1)) return;
  const y = isBelow ? box.bottom : box.top;
  const line = samplesAlong(
    [
      [box.left, y],
      [box.right, y],
    ],
    box,
  );
  const text = say(isBelow ? 'line-below' : 'line-above');
  return { text, className: 'line-label', line, anchors: fromMiddle(line), tinted: true };
}

/** Every label and the best fit's numbers, clear of the handles and of each other. */
export function labelLayer(
  view: View,
  chart: Chart,
  lines: TracedLine[],
  handles: Pixel[],
  fontSize: number,
): unknown {
  const { snapshot, shows } = view;
  const { plane } = chart;
  const { box } = plane;
  const labels = new Labels();
  const spots = spotsOf(view, chart).filter(({ at }) => plane.contains(at));
  // The heading may already be the best fit's equation, or a table give its numbers.
  const isWritten = (view.line === snapshot.best && shows('equation')) || shows('coefficients');
  const isCramped = snapshot.names.length > 2 && plane.width < roomForValues * fontSize;
  if (!isWritten) labels.caption = captionOf(view, isCramped ? [] : undefined);
  // A line that is alone needs no name.
  const isAlone =
    lines.length === 1 && view.line === snapshot.best && shows('equation') && snapshot.best.certain;
  const named = isAlone ? [{ ...lines[0], label: '' }] : lines;
  const absence = absenceOf(view, box, lines);
  if (absence) labels.add(absence);
  else if (!labels.caption && !spots.length && !named.some(({ label }) => label)) return '';

  for (const at of handles) labels.avoidHandle(at);
  if (chart.reference) labels.avoidLine(samplesAlong(chart.reference, box));
  for (const text of chart.texts ?? []) labels.avoidBox(text);
  const count = countOf(snapshot);
  for (const points of count <= mostAvoidedPoints ? setsOf(snapshot) : [])
    for (const at of pixelsOf(chart, chart.locate(view, points)))
      labels.avoidDot(at, count <= fewPoints);
  for (const { name, at, guides, label } of spots) {
    const guide = samplesAlong(guides.slice(0, 2), box);
    labels.addLine(label, `${name}-label`, guide, { anchors: [...guide, at] });
  }
  for (const { name, pixels, label = '', tint = '' } of named) {
    if (name === 'preview') continue;
    const samples = samplesAlong(pixels, box);
    labels.addLine(label, `${name}-label ${tint}`, samples, {
      anchors: [...samples].reverse(),
      tinted: name !== 'mark',
    });
  }
  return svg`<g aria-hidden="true">${labels.render(box, fontSize, view.say)}</g>`;
}

function captionOf({ snapshot, shows, say, numbers }: View, names?: string[]): Labels['caption'] {
  const { best } = snapshot;
  // A draft from a sample of the points is close enough to draw, but not to quote.
  if (!shows('best') || !best || snapshot.progress !== undefined) return;
  const loss = snapshot.hidden.loss ? undefined : snapshot.problem.tidyLoss(best.loss);
  const values = bestValues(snapshot, best, numbers, loss, names);
  return values.length ? bestCaption(say(bestKey(best)), values) : undefined;
}

/** The best fit, for a reader who cannot see the plot. */
export const describeBest = (view: View): string => captionOf(view)?.phrases.join(' ') ?? '';
