// Puts a figure's elements in the state that the steps up to one of them add up to.
import { items, parameters } from '../scene/attribute-types.js';
import { equal } from '../scene/memo.js';
import { hasAttribute } from '../scene/parameters.js';
import { problemSchema } from '../scene/problem-settings.js';
import type { Schema, Settings } from '../scene/settings.js';
import { adjusts, type Change, type View } from './changes.js';

/** A property that the steps have taken over. */
interface Held extends Change {
  /** The page's own value, which comes back when they let go. */
  base: unknown;
  /** What the element made of `value`, to tell whether the page has set another since. */
  stored: unknown;
}

export const settingsOf = (target: HTMLElement, name: string): Settings<Schema> | undefined => {
  const { scene, settings } = target as Partial<View>;
  const holder = settings && name in settings.schema ? settings : scene?.settings;
  return name === 'hidden' ? undefined : (holder as Settings<Schema> | undefined);
};

function assignedTo({ target, name }: Change): unknown {
  const settings = settingsOf(target, name);
  return settings ? settings.assigned(name) : Reflect.get(target, name);
}

/** In a form that can be assigned again, which parsed points are not. */
const pageValue = (change: Change): unknown =>
  problemSchema[change.name as 'data']?.parse === problemSchema.data.parse && assignedTo(change)
    ? Reflect.get(change.target, change.name)
    : assignedTo(change);

const isSame = (a: Change) => (b: Change) => a.target === b.target && a.name === b.name;

/** `w` and `b` have attributes of their own, which `parameters` sets too. */
function withParts(change: Change): Change[] {
  if (change.name !== 'parameters') return [change];
  const value = parameters.parse(change.value, () => undefined as never) ?? {};
  const own = Object.keys(value).filter(hasAttribute);
  return [{ ...change, value }, ...own.map((name) => ({ ...change, name, value: value[name] }))];
}

/** Layers and parameters add to those before. Anything else takes their place. */
function added(before: unknown, change: Change, step: Change[]): unknown {
  const { target, name, value } = change;
  if (name === 'parameters') {
    const isNewModel = step.some(
      (one) => one.target === target && /^(model|landscape)$/.test(one.name),
    );
    const parts = step.filter(isSame(change)).map((one) => one.value);
    return Object.assign({}, isNewModel ? {} : before, ...parts);
  }
  if (name !== 'show' || !adjusts(value)) return value;
  const layers = items(before ?? settingsOf(target, name)!.schema[name].fallback);
  const word = String(value).slice(1).toLowerCase();
  const others = layers.filter((layer) => String(layer).toLowerCase() !== word);
  return String(value)[0] === '+' ? [...others, word] : others;
}

export class Staging {
  #held: Held[] = [];

  /**
   * Goes to the last of these steps. What the reader has changed stays, unless it differs between the
   * two steps or the reader `enters` a step that names it.
   */
  show(all: Change[][], enters: boolean): void {
    const steps = all.map((step) => step.flatMap(withParts));
    const before = this.#held;
    const baseOf = (change: Change) => {
      const held = before.find(isSame(change));
      return held && held.stored === assignedTo(change) ? held.base : pageValue(change);
    };
    const wanted: Held[] = [];
    for (const step of steps)
      for (const change of step) {
        let held = wanted.find(isSame(change));
        if (!held) {
          const [base, stored] = [baseOf(change), before.find(isSame(change))?.stored];
          wanted.push((held = { ...change, base, value: base, stored }));
        }
        held.value = added(held.value, change, step);
      }
    const isDue = (held: Held) => {
      const old = before.find(isSame(held));
      return !old || !equal(old.value, held.value) || (enters && steps.at(-1)!.some(isSame(held)));
    };
    const undone = before
      .filter((held) => !wanted.some(isSame(held)))
      .map((held) => ({ ...held, value: baseOf(held) }));
    const due = [...undone, ...wanted.filter(isDue)];
    // `parameters` goes first, since it may set w or b, which have the last word.
    due.sort((a, b) => +(b.name === 'parameters') - +(a.name === 'parameters'));
    for (const change of due) assign(change);
    for (const held of due) held.stored = assignedTo(held);
    this.#held = wanted;
  }
}

/** As the page would, and over any value of the reader's. */
function assign({ target, name, value }: Change): void {
  const { scene, player } = target as Partial<View>;
  // It stops any playback, which would run on past the step.
  if (name === 'step') player?.rewind(0);
  settingsOf(target, name)?.erase(name);
  Reflect.set(target, name, value);
  if (name === 'data' || name === 'preset') scene!.edits.reset();
  scene?.changed();
}
