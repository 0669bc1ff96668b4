import { range } from 'd3-array';
import { svg } from 'lit';
import { span, type Pixel } from '../../plot/plane.js';
import { batchOf } from '../../scene/descent.js';
import type { Projection } from '../projections/projection.js';
import { isQuadratic } from '../sampling/loss-sampler.js';
import { scoreOf, somePoints } from '../section/scores.js';
import { perAxis, spotIn } from '../section/section.js';
import type { View } from '../view.js';
import { cased, lineThrough, contourOf } from './shapes.js';

/** Past this many, troughs would hide the surface, and an even sample stands for them. */
const mostTroughs = 60;

/** Past this many they are drawn fainter, so that the contours still show. */
const manyTroughs = 12;
/** Lines a side of the lattice on which curved troughs are traced: smooth enough, and quick. Each place on a profile takes a search. */
const latticeLines = { plain: 25, profile: 8 };

function curvedTroughs(
  { snapshot, section }: View,
  projection: Projection,
  points: number[],
): Pixel[][] {
  const { problem, training, loss } = snapshot;
  const side = latticeLines[section.basis.profiled.length ? 'profile' : 'plain'];
  const features = training.features.map((column) => points.map((point) => column[point]));
  const outputs = range(side * side).map((cell) => {
    const shares = [(cell % side) / (side - 1), Math.floor(cell / side) / (side - 1)] as const;
    return problem.predict(section.lineAt(spotIn(projection.domain, shares)), features);
  });
  return points.map((point, index) => {
    const target = loss.logistic ? 0.5 : training.y[point];
    return contourOf(
      projection,
      outputs.map((output) => output[index]),
      side,
      target,
    );
  });
}

/** A linear model's error at a point changes evenly over a section, so three lines give it everywhere. */
function straightTroughs(
  { snapshot, section }: View,
  projection: Projection,
  points: number[],
): Pixel[][] {
  const { domain } = projection;
  // At the domain's first corner, then at the far end of each axis from it.
  const lines = range(3).map((corner) => section.lineAt(spotIn(domain, [corner & 1, corner >> 1])));
  return points.map((point) => {
    const [score, ...others] = lines.map((line) => scoreOf(snapshot, line, point));
    const miss = (snapshot.loss.logistic ? 0 : snapshot.training.y[point]) - score;
    const rises = perAxis((axis) => others[axis] - score);
    const size = Math.hypot(...rises);
    const through = spotIn(
      domain,
      perAxis((axis) => (miss / size) * (rises[axis] / size)),
    );
    const way = [-rises[1] * span(domain[0]), rises[0] * span(domain[1])] as const;
    return size ? lineThrough(projection, through, way) : [];
  });
}

/** Each point's own line of no error; for a yes or no, the line on which it is at even odds. */
function troughs(view: View, projection: Projection, name: string, points: number[]): unknown {
  const { snapshot, section } = view;
  const isCurved =
    snapshot.model.formula || (section.basis.profiled.length && !isQuadratic(snapshot));
  const lines = points.length
    ? (isCurved ? curvedTroughs : straightTroughs)(view, projection, points)
    : [];
  return svg`<g class=${points.length > manyTroughs ? 'many' : ''}>${cased(name, lines.map((line) => projection.pathData(line)).join(''))}</g>`;
}

/** The troughs of the points that the step on show used. */
export function batchLayer(view: View, projection: Projection): unknown {
  const batch = batchOf(view.snapshot.problem, view.snapshot.active).slice(0, mostTroughs);
  return batch.length ? troughs(view, projection, 'batch', batch) : '';
}

export const troughsLayer = (view: View, projection: Projection): unknown =>
  troughs(view, projection, 'troughs', somePoints(view.snapshot, mostTroughs));
