import type { Range } from '../engine/types.js';
import { span } from '../plot/plane.js';
import { Memo } from '../scene/memo.js';
import type { Scene } from '../scene/scene.js';
import type { FitLineSettings, View, Window } from './view.js';

/** A range with room around its values, reaching to zero when zero is near. */
function roomy([lo, hi]: Range, margin: number): Range {
  const room = hi > lo ? (hi - lo) * margin : Math.abs(lo) || 1;
  const near = Math.max((hi - lo) * 0.6, room);
  return [lo > 0 && lo <= near ? 0 : lo - room, hi < 0 && -hi <= near ? 0 : hi + room];
}

const including = ([lo, hi]: Range, values: number[]): Range => [
  Math.min(lo, ...values),
  Math.max(hi, ...values),
];

/** Widens only the side on which the values have come to the edge. */
function grown(range: Range, values: Range): Range {
  const edge = span(range) * 0.01;
  const room = span(including(range, [...values])) * 0.15;
  return [
    values[0] < range[0] + edge ? values[0] - room : range[0],
    values[1] > range[1] - edge ? values[1] + room : range[1],
  ];
}

/** Whether the page's ranges leave the plot empty, as when a copied figure is given other data. */
export function missesAllPoints({ scene, window }: View): boolean {
  const { x, y } = scene.dataset;
  const within = (value: number, [lo, hi]: Range) => value >= lo && value <= hi;
  return x.length > 0 && !x.some((at, i) => within(at, window.x) && within(y[i], window.y));
}

/** Picks the axes' ranges: fitted to new points, still during a drag, grown by an edit and put back by its undo. */
export class WindowKeeper {
  #window!: Window;
  readonly #fitted = new Memo<void>();
  /** The window that each set of points in the undo history was shown in. */
  #shown = new WeakMap<object, Window>();

  get(scene: Scene, settings: FitLineSettings): Window {
    const { dataset, problem, lender } = scene;
    const { count, x, y } = problem.summary;
    const logistic = scene.model.logistic;
    const predict = settings.get('predict');
    const asked = predict === undefined ? [] : [predict];
    const wanted = (): Window => {
      const outputs = [scene.authoredLine, scene.best ?? scene.start].map((line) => [
        ...problem.predict(line, asked),
      ]);
      // A prediction is worth a taller plot only when it is not wildly off.
      const sensible = outputs.flat().filter((value) => Math.abs(value - y[1]) < 2 * span(y));
      return { x: including(x, asked), y: including(y, sensible) };
    };

    this.#fitted.get([lender, lender.source.edits.edition, logistic, predict], () => {
      this.#shown = new WeakMap();
      const values = wanted();
      const margin = count > 30 ? 0.06 : 0.25;
      this.#window = count
        ? { x: roomy(values.x, margin), y: roomy(values.y, margin) }
        : { x: [0, 10], y: [0, 10] };
    });
    if (count && !scene.dragging) {
      this.#window = this.#shown.get(dataset) ?? {
        x: grown(this.#window.x, x),
        y: grown(this.#window.y, y),
      };
      this.#shown.set(dataset, this.#window);
    }

    const authored = (name: 'xRange' | 'yRange') =>
      dataset.imported ? undefined : settings.get(name);
    return {
      x: authored('xRange') ?? this.#window.x,
      y: authored('yRange') ?? (logistic ? [-0.08, 1.08] : this.#window.y),
    };
  }
}
