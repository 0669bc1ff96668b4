import type { Range } from '../engine/types.js';
import { grown, span } from '../plot/plane.js';
import { Memo } from '../scene/memo.js';
import type { Ready } from '../scene/snapshot.js';
import type { FitLineValues, View, DataDomain } from './view.js';

/** Room around the points, as a share of their extent: a few need space to be dragged into. */
const margins = { few: 0.25, many: 0.06, manyAbove: 30 };
/** An axis reaches to zero if that takes no more than this share of the points' extent. */
const zeroWithin = 0.6;
/** A point within this share of an edge has been dragged to it, which then moves out by `growth`. */
const [edgeShare, growth] = [0.01, 0.15];

/** A range with room around its values, reaching to zero when zero is near. */
function roomy(values: number[], margin: number): Range {
  const [lo, hi] = [Math.min(...values), Math.max(...values)];
  const room = hi > lo ? (hi - lo) * margin : Math.abs(lo) || 1;
  const near = Math.max((hi - lo) * zeroWithin, room);
  return [lo > 0 && lo <= near ? 0 : lo - room, hi < 0 && -hi <= near ? 0 : hi + room];
}

/** Whether the page's ranges leave the plot empty, as when a copied figure is given other data. */
export function missesAllPoints({ snapshot, domain }: View): boolean {
  const {
    features: [x],
    y,
  } = snapshot.dataset;
  const within = (value: number, [lo, hi]: Range) => value >= lo && value <= hi;
  return x.length > 0 && !x.some((at, i) => within(at, domain.x) && within(y[i], domain.y));
}

/** Picks the axes' ranges: fitted to new points, still during a drag, grown by an edit and put back by its undo. */
export class AutoDomain {
  #domain!: DataDomain;
  readonly #fitted = new Memo<void>();
  /** The domain that each set of points in the undo history was shown in. */
  #shown = new WeakMap<object, DataDomain>();

  update(snapshot: Ready, settings: FitLineValues): DataDomain {
    const { dataset, problem, edition } = snapshot;
    const { count, x, y } = problem.summary;
    const logistic = snapshot.model.logistic;
    const predict = settings.predict;
    const asked = predict === undefined ? [] : [predict];
    this.#fitted.get([edition, logistic, predict], () => {
      this.#shown = new WeakMap();
      const lines = [snapshot.authoredStart, snapshot.best ?? snapshot.start];
      const outputs = lines.flatMap((line) => [
        ...problem.predict(
          line,
          dataset.features.map(() => asked),
        ),
      ]);
      // A prediction is worth a taller plot only when it is not wildly off.
      const sensible = outputs.filter((value) => Math.abs(value - y[1]) < 2 * span(y));
      const margin = count > margins.manyAbove ? margins.many : margins.few;
      this.#domain = count
        ? { x: roomy([...x, ...asked], margin), y: roomy([...y, ...sensible], margin) }
        : { x: [0, 10], y: [0, 10] };
    });
    if (count && !snapshot.dragging) {
      this.#domain = this.#shown.get(dataset) ?? {
        x: grown(this.#domain.x, x, -edgeShare, growth),
        y: grown(this.#domain.y, y, -edgeShare, growth),
      };
      this.#shown.set(dataset, this.#domain);
    }

    const authored = (name: 'xRange' | 'yRange') => (dataset.imported ? undefined : settings[name]);
    return {
      x: authored('xRange') ?? this.#domain.x,
      y: authored('yRange') ?? (logistic ? [-0.08, 1.08] : this.#domain.y),
    };
  }
}
