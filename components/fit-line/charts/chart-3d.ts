import type { ParameterSet, Range } from '../../engine/types.js';
import type { Axis } from '../../plot/axes.js';
import { anglesOf, projector, type Camera } from '../../plot/camera.js';
import { boxAround } from '../../plot/collisions.js';
import { xy } from '../../plot/paths.js';
import { along, Plane, span, type Pixel } from '../../plot/plane.js';
import { handleRadius } from '../../plot/touch.js';
import type { Size } from '../../plot/viewport.js';
import { Memo } from '../../scene/memo.js';
import { axes3d, margins3d, signedArea, type Corner } from './axes-3d.js';
import { featureAxis, yAxis, type Chart, type LayOut } from './chart.js';
import { columnsWithMeans } from './columns.js';
import { turnHandleAt } from '../interaction/turning.js';
import type { View } from '../view.js';

/** The box's height, against a side of its floor. */
const tall = 0.85;
/** Cells along a side of the mesh: enough to show a plane's tilt, or a curved surface's shape. */
const cells = { straight: 6, curved: 18 };
/** The floor shows, and heights are little shortened. */
const elevation = 20;
/** The first two have both features growing away from the eye or to the right, and are preferred. */
const turns = [32, -32, 148, -148];

/** The nodes of a mesh on a line's surface, row by row. */
function meshOf(view: View, line: ParameterSet, count: number): Corner[][] {
  const { snapshot, axes, domain } = view;
  const side = count + 1;
  const shares = [(node: number) => node % side, (node: number) => Math.floor(node / side)].map(
    (step) => new Float64Array(side * side).map((_, node) => step(node) / count),
  );
  const given = axes.map((j, axis) => [j, shares[axis].map((at) => along(domain.features[j], at))]);
  const outputs = snapshot.problem.predict(
    line,
    columnsWithMeans(snapshot, Object.fromEntries(given)),
  );
  return Array.from({ length: side }, (_, row) =>
    Array.from({ length: side }, (_, column): Corner => {
      const height = (outputs[row * side + column] - domain.y[0]) / span(domain.y);
      return [column / count, row / count, height];
    }),
  );
}

/** A side from which the fit is seen face on, and not as a sliver. */
export function openingCamera(view: View): Camera {
  const { best, start } = view.snapshot;
  const [[origin, across], [away]] = meshOf(view, best?.parameters ?? start, 1);
  const [first, second] = [across, away].map((corner) => (corner[2] - origin[2]) * tall);
  const facing = (turn: number) => {
    const angles = anglesOf([turn, elevation]);
    const rise = first * Math.sin(angles.turn) + second * Math.cos(angles.turn);
    return rise + Math.tan(angles.elevation) + (Math.abs(turn) < 90 ? 0.6 : 0);
  };
  return [turns.reduce((a, b) => (facing(b) > facing(a) ? b : a)), elevation];
}

/** Where a segment crosses the floor and the lid, in order, with those of its ends that lie between. */
function withinBox(from: Corner, to: Corner): Corner[] {
  const crossings = [0, 1]
    .map((level) => (level - from[2]) / (to[2] - from[2]))
    .filter((share) => share > 0 && share < 1)
    .sort((a, b) => a - b)
    .map((share) => from.map((start, i) => along([start, to[i]], share)) as Corner);
  const kept = (end: Corner) => (end[2] >= 0 && end[2] <= 1 ? [end] : []);
  return [...kept(from), ...crossings, ...kept(to)];
}

function chartFor(view: View, size: Size, camera: Camera, axes: Axis[]): Chart {
  const [first, second] = view.axes;
  const [{ range: across }, { range: away }, { range: up }] = axes;
  const angles = anglesOf(camera);
  const ground = projector(camera);
  const [right, back] = [ground(1, 0, 0), ground(0, -1, 0)];
  // The plane's vertical unit is y's own, so that a point follows the pointer that lifts it.
  const perDrop = span(up) / tall / Math.cos(angles.elevation);
  const xAt = (u: number, v: number) => (u - 0.5) * right[0] + (v - 0.5) * back[0];
  const liftAt = (u: number, v: number) => -((u - 0.5) * right[1] + (v - 0.5) * back[1]) * perDrop;
  // Room for the floor's diagonal, so that the box keeps its size as it turns.
  const reach = Math.SQRT1_2 * Math.sin(angles.elevation) * perDrop;
  const plane = new Plane(
    margins3d(axes[2], size, view.numbers),
    [-Math.SQRT1_2, Math.SQRT1_2],
    [up[0] - reach, up[1] + reach],
  );
  const project = ([u, v, height]: Corner) =>
    plane.pixel(xAt(u, v), along(up, height) + liftAt(u, v));
  const shareOf = (value: number, range: Range) => (value - range[0]) / span(range);
  const meshFor = (view: View, line: ParameterSet) =>
    meshOf(view, line, view.model.straight ? cells.straight : cells.curved);
  const path = (pixels: Pixel[]) => (pixels.length > 1 ? `M${pixels.map(xy).join('L')}` : '');

  const drawn = axes3d(axes, project, size, view.numbers);
  return {
    plane,
    ...drawn,
    texts: [...drawn.texts, boxAround(turnHandleAt(size), handleRadius)],
    yAlong: 1,
    locate(_, { features, y }) {
      const each = (part: (u: number, v: number, index: number) => number) =>
        features[first].map((value, index) =>
          part(shareOf(value, across), shareOf(features[second][index], away), index),
        );
      return { x: each(xAt), y: each((u, v, index) => y[index] + liftAt(u, v)) };
    },
    trace(view, line) {
      const rows = meshFor(view, line);
      const rim = [
        ...rows[0],
        ...rows.map((row) => row.at(-1)!),
        ...[...rows.at(-1)!].reverse(),
        ...rows.map((row) => row[0]).reverse(),
      ];
      return rim.slice(1).flatMap((to, i): Pixel[] => {
        const seen = withinBox(rim[i], to).map(project);
        return to[2] >= 0 && to[2] <= 1 ? seen : [...seen, [NaN, NaN]];
      });
    },
    surface(view, line) {
      const rows = meshFor(view, line);
      let [fill, mesh] = ['', ''];
      for (let row = 1; row < rows.length; row++) {
        for (let column = 1; column < rows.length; column++) {
          const [near, far] = [rows[row - 1], rows[row]];
          const cell = [near[column - 1], near[column], far[column], far[column - 1]];
          if (!cell.every((corner) => Number.isFinite(corner[2]))) continue;
          const sides = cell.map((from, i) => withinBox(from, cell[(i + 1) % 4]).map(project));
          const corners = sides.flat();
          // Cells that go round in opposite ways would cancel where the surface folds over.
          fill += path(signedArea(corners) < 0 ? corners.reverse() : corners);
          mesh += path(sides[0]) + path(sides[3]);
        }
      }
      return { fill, mesh };
    },
  };
}

/** y over two features, in a box that can be turned. Any other features are at their means. */
export function chart3d(): LayOut {
  const laidOut = new Memo<Chart>();
  return (view, size, dateTicks) => {
    const { camera } = view.settings;
    const axes = [...view.axes.map((j) => featureAxis(view, j, dateTicks)), yAxis(view, dateTicks)];
    const parts = axes.flatMap(({ range, title, ticker }) => [...range, title, ticker]);
    return laidOut.get([size, view.numbers, ...camera, ...view.axes, ...parts], () =>
      chartFor(view, size, camera, axes),
    );
  };
}
