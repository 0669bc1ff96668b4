import type { Range } from '../../engine/types.js';
import { clamp, grown, span } from '../../plot/plane.js';
import { Memo } from '../../scene/memo.js';
import type { Ready } from '../../scene/snapshot.js';
import { extentOf, setsOf } from './columns.js';
import type { Aspect } from '../features.js';
import type { FitLineValues } from '../schema.js';
import { outputAt, type DataDomain } from '../view.js';

/** Room around the points, as a share of their extent: a few need space to be dragged into. */
const marginFor = (count: number) => (count > 30 ? 0.06 : count > 12 ? 0.12 : 0.25);
/** An axis reaches to zero if that takes no more than this share of the points' extent. */
const zeroWithin = 0.6;
/** A point within this share of an edge has been dragged to it, which then moves out by `growth`. */
const [edgeShare, growth] = [0.01, 0.15];
/** A prediction is worth a taller plot only within this many times the points' extent of them. */
const predictionWithin = 2.5;

/** An axis ends short of where its length would overflow. */
export const drawable = (value: number): number => clamp(value, -1e150, 1e150);

/** A range with room around it, reaching to zero when zero is near. */
export function roomy(extent: Range, margin: number, toZero = zeroWithin): Range {
  const [lo, hi] = extent.map(drawable);
  if (lo > hi) return [0, 10];
  const room = hi > lo ? (hi - lo) * margin : Math.abs(lo) || 1;
  const near = Math.max((hi - lo) * toZero, room);
  return [lo > 0 && lo <= near ? 0 : lo - room, hi < 0 && -hi <= near ? 0 : hi + room];
}

function extentsOf(snapshot: Ready, asked: number[] = []): DataDomain {
  const sets = setsOf(snapshot);
  return {
    features: snapshot.dataset.features.map((_, j) =>
      extentOf(...sets.map(({ features }) => features[j]), ...asked.slice(j, j + 1)),
    ),
    y: extentOf(...sets.map(({ y }) => y)),
  };
}

function fitted(snapshot: Ready, asked?: number[]): DataDomain {
  const count = snapshot.dataset.y.length;
  const { features, y } = extentsOf(snapshot, count ? asked : []);
  const lines = [snapshot.authoredStart, snapshot.best?.parameters ?? snapshot.start];
  const outputs = (asked ? lines.map((line) => outputAt(snapshot, line, asked)) : []).filter(
    (output) => Math.abs(output - clamp(output, ...y)) < predictionWithin * span(y),
  );
  const margin = marginFor(count);
  return {
    features: features.map((extent) => roomy(extent, margin)),
    y: roomy(span(y) > 0 ? extentOf(...y, ...outputs) : y, margin),
  };
}

/** Picks the ranges: fitted to new points, still during a drag, grown by an edit and put back by its undo. */
export class AutoDomain {
  #domain!: DataDomain;
  #variant?: string;
  readonly #fitted = new Memo<void>();
  /** The domain that each set of points in the undo history was shown in. */
  #shown = new WeakMap<object, DataDomain>();

  update(
    snapshot: Ready,
    settings: FitLineValues,
    aspect: Aspect,
    isOwnFeature: boolean,
  ): DataDomain {
    const { dataset, edition, holdout, model } = snapshot;
    // Fits to one resample after another can only be compared on the same axes.
    const isResampled =
      holdout.variant !== (this.#variant ?? holdout.variant) &&
      holdout.variant !== snapshot.authored.variant &&
      dataset.features.length === this.#domain.features.length;
    this.#variant = holdout.variant;
    const asked = settings.predict === undefined ? [] : [settings.predict, aspect.feature];
    this.#fitted.get([edition, holdout.testData, model.logistic, ...asked], () => {
      this.#shown = new WeakMap();
      if (!isResampled) this.#domain = fitted(snapshot, aspect.asked);
    });
    if (dataset.y.length && !snapshot.dragging) {
      this.#domain = this.#shown.get(dataset) ?? this.#grownTo(extentsOf(snapshot));
      this.#shown.set(dataset, this.#domain);
    }

    // The page's ranges are for its own points, and its x range for the feature that it chose.
    const given = dataset.imported || !aspect.axes.length ? undefined : settings;
    return {
      features: this.#domain.features.map(
        (range, j) => (isOwnFeature && j === aspect.feature && given?.xRange) || range,
      ),
      y: given?.yRange ?? (model.logistic ? [-0.08, 1.08] : this.#domain.y),
    };
  }

  #grownTo({ features, y }: DataDomain): DataDomain {
    const widened = (range: Range, extent: Range) => grown(range, extent, -edgeShare, growth);
    return {
      features: features.map((extent, j) => widened(this.#domain.features[j], extent)),
      y: widened(this.#domain.y, y),
    };
  }
}
