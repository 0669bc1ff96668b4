// A problem's parameters: their names, their starts, and the settings that name them.
import {
  viewsOf,
  type Activity,
  type Attributes,
  type Block,
  type View,
} from '../../activity/format.js';
import type { Problem } from '../fields/field.js';
import { isFormula, modelOf, propertyOf } from '../fields/traits.js';
import { swapDraft } from './drafts.js';

export const hasAttribute = (name: string): boolean => name === 'w' || name === 'b';

/** Reads text such as `a:2 k:0.1 c`, in which `c` has the value `''`. */
export const entriesIn = (text = ''): Map<string, string> =>
  new Map(
    (text.replace(/\s*[:=]\s*/g, ':').match(/[^\s,]+/g) ?? []).map((item) => {
      const [name, ...value] = item.split(':');
      return [name, value.join(':')];
    }),
  );

export const entriesText = (entries: Iterable<readonly [string, string]>): string | undefined =>
  Array.from(entries, ([name, value]) => (value ? `${name}:${value}` : name)).join(' ') ||
  undefined;

export function put(attributes: Attributes, name: string, value: string | undefined): void {
  if (value === undefined) delete attributes[name];
  else attributes[name] = value;
}

/** Whether the problem's `parameters` says which parameters there are, and not only where they start. */
export const declares = (attributes: Attributes): boolean =>
  isFormula(attributes) || !!attributes.landscape;

/** The attributes that start a problem at a line. */
export function startAttributes(line: Record<string, number>): Attributes {
  const entries = Object.entries(line).map(([name, value]) => [name, `${value}`] as const);
  const own = Object.fromEntries(entries.filter(([name]) => hasAttribute(name)));
  if (entries.every(([name]) => hasAttribute(name))) return own;
  const list = entries.map(([name, value]) => [name, hasAttribute(name) ? '' : value] as const);
  return { ...own, parameters: entriesText(list)! };
}

export function featuresOf({
  attributes,
  features,
}: Pick<View, 'attributes' | 'features'>): string[] {
  if (features) return features.map(({ label }, j) => label || `x${j + 1}`);
  const columns = attributes['x-columns'];
  const keys = columns && (propertyOf('fit-line', 'x-columns', columns) as unknown[] | undefined);
  if (keys) return keys.map(String);
  const [row] = /^[^\s;[{]*/.exec(attributes.data?.trimStart() ?? '')!;
  const count = attributes['x-column'] ? 1 : Math.max(row.split(',').length - 1, 1);
  // A comma inside brackets parts no titles.
  const titles = attributes['x-label']?.split(/,(?![^(]*\))/) ?? [];
  return Array.from({ length: count }, (_, j) => titles[j]?.trim() || `x${j + 1}`);
}

/** The problem that a view or a question is about. */
export function problemOf(blocks: Block[], member: Pick<View, 'attributes'>): Problem {
  const views = viewsOf(blocks);
  const follow = (from: Pick<View, 'attributes'>, link: string) =>
    views.find(({ attributes: { id } }) => id && id === from.attributes[link]) ?? from;
  const owner = follow(member, 'for');
  const { attributes } = owner;
  const features = featuresOf(follow(owner, 'points-from'));
  const { model, landscape } = attributes;
  const listed = [...entriesIn(attributes.parameters).keys()];
  const options = {
    model,
    landscape,
    // The element refuses a degree that is out of range, and reads back its default.
    degree: propertyOf('fit-line', 'degree', attributes.degree) as number,
    parameters: listed.every(hasAttribute) ? undefined : listed,
  };
  return {
    attributes,
    features,
    parameters: DescentElements.parameterNames(options, features.length),
  };
}

type Suits = (value: string, now: Problem, before: Problem, view: View) => boolean;

const namesOnly =
  (...words: string[]): Suits =>
  (value, { parameters }) =>
    (value.match(/\b[a-z]\w*/gi) ?? []).every((name) => [...parameters, ...words].includes(name));

/** Numbers in the parameters' order mean something else once the parameters change. */
const never: Suits = () => false;

const sameAxis =
  (place: number): Suits =>
  (_, now, before) =>
    now.parameters[place] === before.parameters[place];

const sameFeatures: Suits = (_, now, before) => now.features.length === before.features.length;

/** Whether each attribute that depends on the parameters or the features can stay when they change. */
const suits: Record<string, Suits> = {
  w: (_, { parameters }) => parameters.includes('w'),
  b: (_, { parameters }) => parameters.includes('b'),
  fix: namesOnly(),
  axes: namesOnly('path'),
  slice: namesOnly('gradient'),
  start: (value, ...rest) => value.includes(':') && namesOnly()(value, ...rest),
  against: (against, { attributes }) => against !== 'degree' || !!modelOf(attributes).powers,
  marks: never,
  path: never,
  'w-range': sameAxis(0),
  'b-range': sameAxis(1),
  feature: sameFeatures,
  predict: sameFeatures,
  'test-data': sameFeatures,
  view: (view, { features }, _, { tag }) =>
    tag !== 'fit-line' || view !== '3d' || features.length > 1,
};

export const tiedAttributes = Object.keys(suits);

/**
 * Call it before an edit, and what it returns after. Where the edit changed a view's parameters, the
 * settings that no longer suit are put by until those come back. It returns the first such problem's owner.
 */
export function watchParameters({ blocks }: Activity): () => View | undefined {
  const watched = viewsOf(blocks).map((view) => ({
    view,
    before: problemOf(blocks, view),
    old: { ...view.attributes },
  }));
  return () => {
    let owner: View | undefined;
    for (const { view, before, old } of watched) {
      const now = problemOf(blocks, view);
      const [leaving, entering] = [before, now].map(
        ({ parameters, features }) => `${parameters} on ${features.length}`,
      );
      if (leaving === entering) continue;
      owner ??= viewsOf(blocks).find(({ attributes }) => attributes === now.attributes);
      // What the same edit set is meant for the new parameters.
      const unsuited = Object.entries(view.attributes).filter(
        ([name, value]) => value === old[name] && suits[name]?.(value, now, before, view) === false,
      );
      for (const [name] of unsuited) delete view.attributes[name];
      for (const [name, value] of swapDraft(view, leaving, unsuited, entering) ?? [])
        view.attributes[name] ??= value;
    }
    return owner;
  };
}
