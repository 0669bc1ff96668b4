// What the plugin's PHP is told at build time. A preset is a link like any other.
import {
  presetNamed,
  presets as dataSets,
  type PresetName,
} from '../../components/data/presets.js';
import { commonText } from '../../components/text/en/common.js';
import type { Activity, Attributes } from '../../demo/products/activity/format.js';
import { faults, latest, linkLimits, writeLink } from '../../demo/products/activity/link.js';
import { sourceAttributes } from '../../demo/products/activity/markup.js';

const presets: [name: PresetName, title: string, problem?: Attributes][] = [
  ['houses', 'Four houses', { w: '1' }],
  ['houses-typo', 'Four houses, with a typing error', { w: '1' }],
  ['same-size', 'Houses of one size: no single best line', { w: '1' }],
  ['outlier', 'Ten points, with an outlier', { w: '0.5' }],
  ['town', '47 houses, standardized', { scaling: 'standardize' }],
  ['exam', 'Passing an exam: logistic regression', { model: 'logistic', scaling: 'standardize' }],
];

const figureOf = (problem: Attributes): Activity => ({
  title: '',
  theme: 'auto',
  lang: 'en',
  blocks: [
    {
      type: 'figure',
      cells: [
        [{ tag: 'fit-line', attributes: { id: 'p', editable: '', ...problem } }],
        [{ tag: 'loss-surface', attributes: { for: 'p' } }],
        [{ tag: 'descent-player', attributes: { for: 'p' } }],
      ],
    },
  ],
});

/** The attributes that would give a preset's points, for the fallback. */
function writtenOut(name: PresetName): Attributes {
  const { x, y, axes } = presetNamed(name);
  return {
    data: x.map((value, point) => `${value},${y[point]}`).join(' '),
    ...(axes && { 'x-label': commonText[`${axes}-x`], 'y-label': commonText[`${axes}-y`] }),
  };
}

export const settings = {
  limits: linkLimits,
  latest,
  faults,
  sources: ['for', ...sourceAttributes],
  points: Object.fromEntries(
    (Object.keys(dataSets) as PresetName[]).map((name) => [name, writtenOut(name)]),
  ),
  presets: Object.fromEntries(
    presets.map(([preset, title, problem]) => [
      preset,
      { title, link: writeLink(figureOf({ preset, ...problem })) },
    ]),
  ),
};
