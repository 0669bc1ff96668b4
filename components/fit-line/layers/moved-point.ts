import { noChange } from 'lit';
import { Directive, directive } from 'lit/directive.js';
import { subset, type Columns } from '../../scene/dataset.js';
import { Memo } from '../../scene/memo.js';

/** The rows in which two sets of as many points differ, or at least two of them. */
function differences(one: Columns, other: Columns): number[] {
  const rows = new Set<number>();
  const others = [other.y, ...other.features];
  [one.y, ...one.features].forEach((column, j) => {
    const rival = others[j];
    for (let i = 0; i < column.length && rows.size < 2; i++)
      if (column[i] !== rival[i]) rows.add(i);
  });
  return [...rows];
}

class ByPoint extends Directive {
  readonly #last = new Memo<{ points?: Columns; apart?: number }>();

  render(points: Columns, inputs: unknown[], draw: (points: Columns) => unknown): unknown {
    const last = this.#last.get([...inputs, points.y.length, points.features.length], () => ({}));
    if (last.points === points) return noChange;
    const moved = last.points && differences(last.points, points);
    last.points = points;
    if (moved?.length === 0) return noChange;
    const row = moved?.length === 1 ? moved[0] : undefined;
    const isApart = row === last.apart;
    last.apart = row;
    if (row === undefined) return [draw(points)];
    const others = () => [...points.y.keys()].filter((other) => other !== row);
    return [isApart ? noChange : draw(subset(points, others())), draw(subset(points, [row]))];
  }
}

/**
 * Draws some points, and again when they or the `inputs` change. One that moves alone is drawn
 * apart from the rest, so that dragging it costs the same however many there are.
 */
export const byPoint = directive(ByPoint);
