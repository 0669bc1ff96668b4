// The layers that describe the whole surface rather than one point of it.
import { svg } from 'lit';
import { along, distance, span, type Pixel } from '../plot/plane.js';
import { runClass } from '../scene/track.js';
import type { Field } from './field.js';
import type { Label } from './labels.js';
import { arrow, spotsAlong, through } from './layers.js';
import { heightOn, stroke, type Stage } from './stage.js';
import type { Basins } from './survey.js';
import { both, type View } from './view.js';

/** Past this many, troughs would hide the surface, and an even sample stands for them. */
const mostTroughs = 60;

const count = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** The centres of cells about `gap` pixels wide, over the stage's plane. */
function lattice({ plane: { box, width, height } }: Stage, gap: number): Pixel[] {
  const [columns, rows] = [Math.ceil(width / gap), Math.ceil(height / gap)];
  return count(columns * rows).map((cell) => [
    box.left + (((cell % columns) + 0.5) * width) / columns,
    box.top + ((Math.floor(cell / columns) + 0.5) * height) / rows,
  ]);
}

/** How the height changes for each pixel to the right, and down. */
const slopeOf = (heightAt: (flat: Pixel) => number, [x, y]: Pixel, [dx, dy]: Pixel): Pixel => [
  (heightAt([x + dx, y]) - heightAt([x - dx, y])) / 2 / dx,
  (heightAt([x, y + dy]) - heightAt([x, y - dy])) / 2 / dy,
];

/** The way that descent goes from everywhere. */
function fieldLayer(view: View, stage: Stage, field: Field): unknown {
  const { plane, axes } = stage;
  const heightAt = heightOn(view, plane, field);
  // A step goes by the slope in the axes' own units, so their scales come in twice.
  const [across, down] = [plane.width / span(plane.x), plane.height / span(plane.y)].map(
    (scale, index) => (axes[index] === view.fixed ? 0 : scale ** 2),
  );
  const arrows = lattice(stage, 36).map((at) => {
    const [x, y] = slopeOf(heightAt, at, [plane.width / 40, plane.height / 40]);
    return arrow(stage, at, [-x * across, -y * down], 13, 4)?.[0];
  });
  return stroke('arrows', arrows.join(''));
}

/** For each w, the b with the least loss. */
function floorOf(view: View, stage: Stage, { losses, columns }: Field): Pixel[] {
  const { problem } = view.scene;
  const { w, b } = stage.window;
  const rows = losses.length / columns;
  return problem.quadratic
    ? through(view, stage, problem.summary.meanX, problem.summary.meanY)
    : count(101).map((step) => {
        const column = Math.round((step / 100) * (columns - 1));
        const at = (row: number) => losses[row * columns + column];
        // Where the bottom is flat, as it is for absolute errors, the floor is its middle.
        const least = Math.min(...count(rows).map(at).filter(Number.isFinite));
        const lowest = count(rows).filter((row) => at(row) <= least + 1e-12 * Math.abs(least));
        const row = lowest[lowest.length >> 1];
        const shift = (at(row - 1) - at(row + 1)) / (at(row - 1) + at(row + 1) - 2 * at(row)) / 2;
        return stage.flat({
          w: along(w, column / (columns - 1)),
          b: along(b, (row + (lowest.length > 1 ? 0 : shift)) / (rows - 1)),
        });
      });
}

/** Where a formula meets a point: for each w, the first b at which its error changes sign. */
function curvedTroughs(view: View, stage: Stage, points: number[]): Pixel[][] {
  const { problem, dataset } = view.scene;
  const { w, b } = stage.window;
  const xs = points.map((point) => dataset.x[point]);
  const steps = count(25).map((step) => step / 24);
  const outputs = steps.map((across) =>
    steps.map((up) => problem.predict({ w: along(w, across), b: along(b, up) }, xs)),
  );
  return points.map((point, index) =>
    outputs.map((column, step) => {
      const errors = column.map((output) => output[index] - dataset.y[point]);
      const row = errors.findIndex((error, row) => error * errors[row + 1] <= 0);
      return stage.flat({
        w: along(w, steps[step]),
        b: along(b, (row + errors[row] / (errors[row] - errors[row + 1])) / 24),
      });
    }),
  );
}

/** Each point's own line of no error; for a yes or no, the line on which it is at even odds. */
function troughs(view: View, stage: Stage, name: string, points: number[]): unknown {
  const {
    dataset: { x, y },
    isFormula,
    lossName,
  } = view.scene;
  const lines =
    isFormula && points.length
      ? curvedTroughs(view, stage, points)
      : points.map((point) => through(view, stage, x[point], lossName === 'log' ? 0 : y[point]));
  return svg`<g class=${points.length > 12 ? 'many' : ''}>${stroke(name, lines.map((line) => stage.trace(line)).join(''))}</g>`;
}

/** The troughs of the points that the step on show used. */
export function batchLayer(view: View, stage: Stage): unknown {
  const { driver, problem } = view.scene;
  if (driver?.options.optimizer !== 'sgd' || !driver.run || !driver.step) return '';
  return troughs(view, stage, 'batch', [
    ...problem.batch(driver.step, driver.options).slice(0, mostTroughs),
  ]);
}

/** Each start, tinted by the minimum that descent from it ends in. */
function basinsLayer(stage: Stage, basins: Basins): unknown {
  const side = Math.sqrt(basins.length);
  const { window, plane, camera } = stage;
  const corner = (column: number, row: number) =>
    plane.clamp(
      stage.flat(
        both((name) => along(window[name], ((name === 'w' ? column : row) - 0.5) / (side - 1))),
      ),
    );
  const paths: string[] = [];
  // One strip for each stretch of a row. A filled shape could not go behind a hill, so 3-D is hatched.
  for (let row = 0; row < side; row += camera ? 3 : 1) {
    for (let from = 0, to = 1; to <= side; to++) {
      const basin = basins[row * side + from];
      if (to < side && basins[row * side + to] === basin) continue;
      const [start, [x, y]] = [corner(from, row), corner(to, camera ? row : row + 1)];
      if (basin >= 0)
        paths[basin] =
          (paths[basin] ?? '') +
          (camera ? stage.trace([start, [x, y]]) : `M${start}H${x}V${y}H${start[0]}Z`);
      from = to;
    }
  }
  // The first two colours are left to the paths that cross them.
  return Array.from(
    paths,
    (d = '', basin) =>
      svg`<g class=${runClass(basin + 2)}>${stroke(camera ? 'hatch' : 'basin', d)}</g>`,
  );
}

/** Each of the page's own levels, with the places on its contour that have most room first. */
function levelLabels(view: View, stage: Stage, field: Field, levels: number[]): Label[] {
  const heightAt = heightOn(view, stage.plane, field);
  const places = lattice(stage, 12)
    .filter((at) => distance(at, stage.plane.clamp(at, 20)) < 1)
    .map((at) => [...at, ...slopeOf(heightAt, at, [3, 3]), heightAt(at)])
    .sort((a, b) => Math.hypot(a[2], a[3]) - Math.hypot(b[2], b[3]));
  return levels.slice(0, 16).map((level) => {
    const spots: Pixel[] = [];
    for (const [x, y, dx, dy, height] of places) {
      const way = ((level - field.low) / (field.top - field.low) - height) / (dx * dx + dy * dy);
      if (way * way * (dx * dx + dy * dy) < 16) spots.push([x + way * dx, y + way * dy]);
    }
    return [
      view.numbers.short(level),
      'level',
      spots.slice(0, 20).filter(stage.sees).map(stage.lift),
    ];
  });
}

/** None of this depends on the point, so it is drawn once for each picture. */
export function terrain(
  view: View,
  stage: Stage,
  field: Field,
  basins?: Basins,
): [shapes: unknown, labels: Label[]] {
  const { shows, scene } = view;
  const { length } = scene.dataset.x;
  const some = count(Math.min(length, mostTroughs)).map((index, _, all) =>
    Math.floor((index * length) / all.length),
  );
  const levels = view.settings.get('levels');
  const floor = shows('floor') ? floorOf(view, stage, field) : [];
  const spots = spotsAlong(stage, floor);
  // A formula's lowest points may make up a whole curve, which is then a level stretch of the floor.
  const heightAt = heightOn(view, stage.plane, field);
  const bottom =
    scene.isFormula && !view.fixed && shows('best') && scene.best?.unique === false
      ? floorOf(view, stage, field).map((at): Pixel => (heightAt(at) < 1e-4 ? at : [NaN, NaN]))
      : [];
  return [
    [
      basins ? basinsLayer(stage, basins) : '',
      shows('field') ? fieldLayer(view, stage, field) : '',
      shows('troughs') ? troughs(view, stage, 'troughs', some) : '',
      floor.length ? stroke('floor', stage.trace(floor)) : '',
      bottom.length ? stroke('best', stage.trace(bottom)) : '',
    ],
    [
      [view.say('valley-floor'), '', spots.slice(spots.length / 3)],
      ...(Array.isArray(levels) && shows('contours') && shows('loss')
        ? levelLabels(view, stage, field, levels)
        : []),
    ],
  ];
}
