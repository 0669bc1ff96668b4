// A chart is one view's axes, and its way of laying points and lines on them.
import type { ParameterSet } from '../../engine/types.js';
import { cachedAxes, type Axes, type Axis, type Ticker } from '../../plot/axes.js';
import type { Box, Pixel } from '../../plot/plane.js';
import type { Size } from '../../plot/viewport.js';
import type { Columns, Point } from '../../scene/dataset.js';
import { columnsOf, columnsWithMeans, stepsAlong } from './columns.js';
import type { View } from '../view.js';

/** Where points lie, in the units of a chart's plane. */
export type Coordinates = Record<'x' | 'y', Float64Array>;

export interface Chart extends Axes {
  /** The direction, 0 for across and 1 for up, in which a point moves by as much as its y changes. */
  yAlong: 0 | 1;
  /** A chart of a line's errors places points by that `line`. */
  locate(view: View, points: Columns, line?: View['line']): Coordinates;
  /** A line's curve, or the outline of its surface. A chart of errors has none. */
  trace?(view: View, line: ParameterSet, pieces?: number): Pixel[];
  /** Path data for a surface and for the mesh on it. */
  surface?(view: View, line: ParameterSet): { fill: string; mesh: string };
  /** In a chart of errors, where a perfect fit's points would lie. */
  reference?: Pixel[];
  /** What labels must keep clear of, where the axes' text lies within the plane. */
  texts?: Box[];
}

/** Lays out a view's chart, and gives the same plane for as long as its axes hold still. */
export type LayOut = (view: View, size: Size, dateTicks?: Ticker) => Chart;

export function pixelsOf({ plane }: Chart, { x, y }: Coordinates): Pixel[] {
  const pixels: Pixel[] = [];
  for (let i = 0; i < x.length; i++) pixels.push(plane.pixel(x[i], y[i]));
  return pixels;
}

export const pixelOf = (view: View, chart: Chart, point: Point): Pixel =>
  pixelsOf(chart, chart.locate(view, columnsOf([point])))[0];

export const featureAxis = (view: View, feature: number, dateTicks?: Ticker): Axis => ({
  range: view.domain.features[feature],
  title: view.axisTitleOf(feature),
  ticker: view.snapshot.dataset.xAreDates[feature] ? dateTicks : undefined,
});

export const yAxis = (view: View, dateTicks?: Ticker): Axis => ({
  range: view.domain.y,
  title: view.yTitle,
  ticker: view.snapshot.dataset.yIsDate ? dateTicks : undefined,
});

/** Straight pieces of a curve: a few pixels each. */
export const curvePieces = 160;

/** y against one feature. A line is drawn with the other features at their means. */
export function dataChart(): LayOut {
  const layOutAxes = cachedAxes();
  return (view, size, dateTicks) => {
    const { feature } = view;
    const [x, y] = [featureAxis(view, feature, dateTicks), yAxis(view, dateTicks)];
    const axes = layOutAxes(size, x, y, view.numbers);
    const chart: Chart = {
      ...axes,
      yAlong: 1,
      locate: (_, { features, y }) => ({ x: features[feature], y }),
      trace({ snapshot, model }, line, pieces = model.straight ? 1 : curvePieces) {
        const x = stepsAlong(axes.plane.x, pieces);
        const y = snapshot.problem.predict(line, columnsWithMeans(snapshot, { [feature]: x }));
        return pixelsOf(chart, { x, y });
      },
    };
    return chart;
  };
}
