// The "Points" menu. Arrow keys pick every entry on their way, so each keeps what was set under it.
import type { PresetName } from '../../../../components/data/presets.js';
import type { Activity, View } from '../../activity/format.js';
import type { Choices } from '../fields/field.js';
import { firstRecipe, presetModels, presets } from '../fields/problem-fields.js';
import { modelOf } from '../fields/traits.js';
import { swapDraft } from './drafts.js';
import { drop, forgetPoints } from './problems.js';

const OWN = 'own';
const FORMULA = 'formula';

/** How a figure's own points were listed, for as long as a preset is picked in their place. */
const ownTitles = new WeakMap<View, string>();

function ownTitleOf({ attributes }: View): string | undefined {
  const { data, src, landscape } = attributes;
  if (landscape) return 'None: a landscape';
  if (data !== undefined) return 'This figure’s own points';
  if (src) return `The file at ${src}`;
  if (attributes['points-from'] && !attributes.generate) return 'Shared with another view';
}

export const pickedPoints = (owner: View): string =>
  ownTitleOf(owner)
    ? OWN
    : owner.attributes.generate
      ? FORMULA
      : (owner.attributes.preset ?? 'houses');

export function pointsChoices(owner: View): Choices {
  const title = ownTitleOf(owner) ?? ownTitles.get(owner);
  const offered: Choices = [...presets, [FORMULA, 'Drawn at random around a formula']];
  return title ? [[OWN, title], ...offered] : offered;
}

/** Changes to a model for labels, or back to the model and loss that were last used for numbers. */
function suitModel(owner: View, wanted?: string): void {
  const { attributes } = owner;
  const [from, to] = [attributes.model, wanted].map((model) =>
    modelOf({ model: model! }).logistic ? 'for labels' : 'for numbers',
  );
  if (from === to) return;
  const { model, loss } = attributes;
  const kept = swapDraft(owner, from, { model, loss }, to) ?? { model: wanted };
  drop(owner, ['model', 'loss']);
  for (const [name, value] of Object.entries(kept)) if (value) attributes[name] = value;
}

export function pickPoints(activity: Activity, owner: View, entry: string): void {
  const leaving = pickedPoints(owner);
  if (leaving === OWN) ownTitles.set(owner, ownTitleOf(owner)!);
  const current = { model: owner.attributes.model, restore: forgetPoints(activity, owner) };
  const draft = swapDraft(owner, `points ${leaving}`, current, `points ${entry}`);
  if (draft) draft.restore();
  else Object.assign(owner.attributes, entry === FORMULA ? firstRecipe : { preset: entry });
  suitModel(owner, draft ? draft.model : presetModels[entry as PresetName]);
}
