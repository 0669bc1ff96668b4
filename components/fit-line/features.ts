import { dayOfYear, isoDays } from '../data/iso-date.js';
import { subscripted } from '../scene/notation.js';
import { axisTitle, type Ready } from '../scene/snapshot.js';
import { commonText } from '../text/en/common.js';
import { fitLineText } from '../text/en/fit-line.js';
import { errorsFrom } from '../text/error.js';
import { withMeans } from './charts/columns.js';
import type { FitLineValues, FitLineView } from './schema.js';

const viewError = errorsFrom(fitLineText);

/** Which features a figure shows, and how. */
export interface Aspect {
  name: FitLineView;
  /** The one that `feature` names. */
  feature: number;
  /** Those that have an axis: none, that one, or that and the next. */
  axes: number[];
  /** The value of each feature for `predict`. */
  asked?: number[];
}

/** x, or x₁, x₂ and so on. */
export const featureSymbol = ({ dataset }: Ready, feature: number): string =>
  dataset.features.length > 1 ? subscripted(`x${feature + 1}`) : 'x';

/** By its column's name or title, or else as `2` or `x2`. */
function find(snapshot: Ready, key: string): number | undefined {
  const { features, xLabels } = snapshot.dataset;
  const titles = features.map((_, j) => axisTitle('x', snapshot, (key) => commonText[key], j));
  const isKey = (name: string) => name.trim().toLowerCase() === key.trim().toLowerCase();
  const position = Number(key.replace(/^x/i, '') || 1) - 1;
  const places = [xLabels.findIndex(isKey), titles.findIndex(isKey), position];
  const found = places.find((place) => features[place]);
  if (found !== undefined || snapshot.dataset.imported) return found;
  throw viewError('no-feature', { value: key, allowed: titles.join(', ') });
}

/** What `feature` would have to be to name this one. A column may itself be called "x2" or "2". */
export const featureKey = (snapshot: Ready, feature: number): string =>
  [snapshot.dataset.xLabels[feature], `x${feature + 1}`].find(
    (key) => key && find(snapshot, key) === feature,
  ) ?? String(feature + 1);

/** Throws where the page asks for what its points lack. A reader's own file is shown as well as it can be. */
export function aspectOf(snapshot: Ready, settings: FitLineValues): Aspect {
  const { features, imported, xAreDates } = snapshot.dataset;
  const count = features.length;
  const feature = (settings.feature ? find(snapshot, settings.feature) : 0) ?? 0;
  const isFlat = settings.view === '3d' && count < 2;
  if (isFlat && !imported) throw viewError('needs-two-features');
  const name = isFlat ? 'data' : settings.view;
  const axes = name === '3d' ? [feature, (feature + 1) % count] : name === 'data' ? [feature] : [];

  const { predict } = settings;
  if (typeof predict === 'object' && predict.length !== count && !imported)
    throw viewError('predict-count', { given: predict.length, count });
  if (predict === undefined) return { name, feature, axes };
  const read = (x: number | string, j: number) => isoDays(x) ?? (xAreDates[j] ? dayOfYear(+x) : +x);
  const given =
    typeof predict === 'object' ? predict.map(read) : { [feature]: read(predict, feature) };
  return { name, feature, axes, asked: withMeans(snapshot, given) };
}
