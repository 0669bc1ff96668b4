// Which parameters a drag of the model changes, and their values when it must pass through some points.
import type { ParameterSet } from '../../engine/types.js';
import { clamp, snap, span } from '../../plot/plane.js';
import type { Point } from '../../scene/dataset.js';
import { perName } from '../../scene/parameters.js';
import { measuringOptions } from '../../scene/problem-settings.js';
import { columnsOf } from '../charts/columns.js';
import type { View } from '../view.js';

/** A curve has a handle for each parameter that it moves. More would be clutter, and hard to aim. */
const mostDragged = 5;
/** Rounding may move a curve by this share of the y axis: under half a pixel. */
const unseen = 1e-3;
/** The significant digits that are tried in turn. A double holds no more than the last. */
const roundings = [4, 6, 9, 12, 17];

/** The weights of the features on show, or of the lowest powers, and b; or all of a short formula. */
export function draggedParameters({ snapshot, model, axes, termOf }: View): string[] {
  const free = snapshot.names.filter((name) => !snapshot.held.includes(name));
  if (model.formula) return axes.length === 1 && free.length <= mostDragged ? free : [];
  const weights = free.filter((name) => name !== 'b' && axes.includes(termOf(name).feature));
  return axes.length
    ? [...weights.slice(0, mostDragged - 1), ...free.filter((n) => n === 'b')]
    : [];
}

/** Rounded as a reader would write them. b takes up what rounding a weight would move at the `pivot`. */
function roundedLine(view: View, fit: ParameterSet, from: ParameterSet, pivot: Point) {
  const line = { ...fit };
  for (const name of draggedParameters(view)) {
    const grain = view.grain(name);
    const isKept = name !== 'b' && Math.abs(fit[name] - from[name]) < grain / 2;
    line[name] = isKept ? from[name] : snap(line[name], grain);
    if (name !== 'b') line.b += (fit[name] - line[name]) * pivot.x[view.termOf(name).feature];
  }
  return line;
}

/** A curve's terms may cancel, so it keeps as many digits as hold it in place. */
function roundedCurve(view: View, fit: ParameterSet, x: readonly Float64Array[]): ParameterSet {
  const { problem } = view.snapshot;
  const dragged = draggedParameters(view);
  const exact = problem.predict(fit, x);
  const isNear = (output: number, i: number) =>
    Math.abs(output - exact[i]) < unseen * span(view.domain.y);
  const rounded = roundings.map((digits) => ({
    ...fit,
    ...perName(dragged, (name) => +fit[name].toPrecision(digits)),
  }));
  return rounded.find((line) => problem.predict(line, x).every(isNear)) ?? fit;
}

/** The line that passes through some anchors. One method serves every model: fit them. */
export function through(view: View, anchors: Point[], from: ParameterSet): ParameterSet {
  const { snapshot, model } = view;
  // A probability of 0 or 1 is out of any logistic curve's reach.
  const points = columnsOf(
    anchors.map(({ x, y }) => ({ x, y: model.logistic ? clamp(y, 0.01, 0.99) : y })),
  );
  const dragged = draggedParameters(view);
  const others = snapshot.names.filter((name) => !dragged.includes(name));
  const problem = snapshot.engine.problem({
    ...measuringOptions(snapshot.options, points),
    loss: undefined,
    fix: perName(others, (name) => from[name]),
  });
  const fit = problem.best(from)?.parameters ?? from;
  problem.dispose();
  return model.formula || model.powers
    ? roundedCurve(view, fit, points.features)
    : roundedLine(view, fit, from, anchors[0]);
}
