// What the forms of all views share.
import type { curveSchema } from '../../../../components/descent-curve/schema.js';
import type { playerSchema } from '../../../../components/descent-player/schema.js';
import type { fitLineSchema } from '../../../../components/fit-line/schema.js';
import type { surfaceSchema } from '../../../../components/loss-surface/schema.js';
import type { ValuesOf } from '../../../../components/scene/settings.js';
import type { ViewTag } from '../../activity/format.js';
import type { Depending, Field } from './field.js';
import { hasPenalty, modelOf } from './traits.js';

interface Schemas {
  'fit-line': typeof fitLineSchema;
  'loss-surface': typeof surfaceSchema;
  'descent-player': typeof playerSchema;
  'descent-curve': typeof curveSchema;
}

export type ChoiceOf<Tag extends ViewTag, Name extends keyof Schemas[Tag]> = Extract<
  ValuesOf<Schemas[Tag]>[Name],
  string
>;
type LayerOf<Tag extends ViewTag> = Schemas[Tag]['show']['fallback'][number];

/** A layer's name, and where it has a meaning if that is not everywhere. */
type Layer = string | [text: string, when: Depending<unknown>];

export interface ViewForm<Tag extends ViewTag> {
  title: string;
  takesNotes?: boolean;
  fields: Field[];
  layers: Record<LayerOf<Tag>, Layer>;
}

export const withPenalty: Depending<boolean> = (_, { attributes }) => hasPenalty(attributes);
export const withPowers: Depending<unknown> = (_, { attributes }) => modelOf(attributes).powers;

export const quiet: Field = {
  name: 'quiet',
  label: 'Tools appear only when pointed at',
  kind: 'flag',
};
