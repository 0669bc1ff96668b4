import { range } from 'd3-array';
import { svg } from 'lit';
import { stroke } from '../../plot/paths.js';
import { along, type Pixel } from '../../plot/plane.js';
import { batchOf } from '../../scene/descent.js';
import type { Projection } from '../projections/projection.js';
import type { View } from '../view.js';
import { linesThrough } from './shapes.js';

/** Past this many, troughs would hide the surface, and an even sample stands for them. */
const mostTroughs = 60;

/** Past this many they are drawn fainter, so that the contours still show. */
const manyTroughs = 12;
/** Pieces a side of the lattice on which a formula's troughs are traced: smooth enough, and quick. */
const pieces = 24;

/** Where a formula meets a point: for each w, the first b at which its error changes sign. */
function curvedTroughs(view: View, projection: Projection, points: number[]): Pixel[][] {
  const { problem, dataset } = view.snapshot;
  const { w, b } = projection.domain;
  const xs = points.map((point) => dataset.features[0][point]);
  const steps = range(pieces + 1).map((step) => step / pieces);
  const outputs = steps.map((across) =>
    steps.map((up) => problem.predict({ w: along(w, across), b: along(b, up) }, xs)),
  );
  return points.map((point, index) =>
    outputs.map((column, step) => {
      const errors = column.map((output) => output[index] - dataset.y[point]);
      const row = errors.findIndex((error, row) => error * errors[row + 1] <= 0);
      return projection.toPlane({
        w: along(w, steps[step]),
        b: along(b, (row + errors[row] / (errors[row] - errors[row + 1])) / pieces),
      });
    }),
  );
}

/** Each point's own line of no error; for a yes or no, the line on which it is at even odds. */
function troughs(view: View, projection: Projection, name: string, points: number[]): unknown {
  const { dataset, model, loss } = view.snapshot;
  const lines =
    model.formula && points.length
      ? curvedTroughs(view, projection, points)
      : points.map((point) =>
          linesThrough(
            view,
            projection,
            dataset.features[0][point],
            loss.logistic ? 0 : dataset.y[point],
          ),
        );
  return svg`<g class=${points.length > manyTroughs ? 'many' : ''}>${stroke(name, lines.map((line) => projection.pathData(line)).join(''))}</g>`;
}

/** The troughs of the points that the step on show used. */
export function batchLayer(view: View, projection: Projection): unknown {
  const batch = batchOf(view.snapshot.problem, view.snapshot.active).slice(0, mostTroughs);
  return batch.length ? troughs(view, projection, 'batch', batch) : '';
}

export function troughsLayer(view: View, projection: Projection): unknown {
  const { length } = view.snapshot.dataset.features[0];
  const drawn = Math.min(length, mostTroughs);
  const points = range(drawn).map((index) => Math.floor((index * length) / drawn));
  return troughs(view, projection, 'troughs', points);
}
