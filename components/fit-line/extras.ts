// What a plain figure does not show, and so a bundled page need not load.
import { html, type TemplateResult } from 'lit';
import { note } from '../element/notes.js';
import type { Pending } from '../element/pending.js';
import type { Camera } from '../plot/camera.js';
import { dateTicks } from '../plot/date-ticks.js';
import { pager, type Paging } from '../plot/table.js';
import type { Size } from '../plot/viewport.js';
import { Memo } from '../scene/memo.js';
import { Arithmetic } from './panels/arithmetic.js';
import { chart3d, openingCamera } from './charts/chart-3d.js';
import type { Chart } from './charts/chart.js';
import { densityImage } from './layers/density.js';
import { errorChart } from './charts/error-chart.js';
import { isSection } from './panels/control-list.js';
import type { Losses } from './panels/losses.js';
import { dials, knobs, predictionPanel } from './panels/controls.js';
import type { PointEditor } from './interaction/point-editor.js';
import { pointsTable } from './panels/points-table.js';
import { renderKey } from './panels/legend.js';
import type { FitLineValues } from './schema.js';
import { FitStatistics } from './panels/statistics.js';
import { turnFrom, turnHandle } from './interaction/turning.js';
import type { View } from './view.js';

interface Host {
  pending: Pending;
  invalidate(): void;
  choose<Name extends 'feature' | 'predict'>(name: Name, value: FitLineValues[Name]): void;
}

/** One element's further views, and all that it shows under its plot. */
export class Extras {
  readonly dateTicks = dateTicks;
  readonly densityImage = densityImage;
  readonly turnFrom = turnFrom;
  readonly turnHandle = turnHandle;
  readonly statistics: FitStatistics;
  readonly #arithmetic: Arithmetic;
  readonly #pointsPager: Paging;
  readonly #errorChart = errorChart();
  readonly #chart3d = chart3d();
  readonly #opening = new Memo<Camera>();

  constructor(private readonly host: Host) {
    this.statistics = new FitStatistics(host);
    this.#arithmetic = new Arithmetic(host);
    this.#pointsPager = pager(host);
  }

  update(view: View): void {
    this.statistics.follow(view.snapshot);
    this.statistics.update(view);
    if (view.shows('arithmetic')) this.#arithmetic.update(view);
  }

  /** Chosen for the points as they came, so that editing one does not turn the box. */
  openingCamera(view: View): Camera {
    const { edition, best } = view.snapshot;
    return this.#opening.get([edition, !best, ...view.axes], () => openingCamera(view));
  }

  layOut(view: View, size: Size): Chart {
    return (view.axes.length ? this.#chart3d : this.#errorChart)(view, size, dateTicks);
  }

  /** `isOpen` says that the reader has asked for the values as fields and a table. */
  render(view: View, losses: Losses, isOpen: boolean, editor?: PointEditor): TemplateResult {
    const { host, statistics } = this;
    const { shows, asked, settings, snapshot } = view;
    return html`${renderKey(view, losses, statistics)}
    ${knobs(view, (feature) => host.choose('feature', feature))}
    ${note(isSection(view.name, snapshot.dataset.features.length) && view.say('others-at-means'))}
    ${shows('sliders') || (isOpen && !settings.locked) ? dials(view) : ''}
    ${asked ? predictionPanel(view, asked, (x) => host.choose('predict', x)) : ''}
    ${statistics.render(view)} ${shows('arithmetic') ? this.#arithmetic.render(view, losses) : ''}
    ${shows('table') || isOpen ? pointsTable(view, this.#pointsPager, editor) : ''}`;
  }
}
