import { toNumber } from '../data/inline.js';
import { isoDate, isoDays } from '../data/iso-date.js';
import { limits, optimizers } from '../engine/names.js';
import * as types from '../scene/attribute-types.js';
import type { AttributeType, Reject, ValuesOf } from '../scene/settings.js';
import type { Readout } from '../scene/snapshot.js';

const goals = ['fit', 'converge', 'diverge', 'answer', 'choice', 'formula'] as const;
export type Goal = (typeof goals)[number];

/** What may be asked for, with any parameter in place of `w`. */
// prettier-ignore
const asks = ['loss', 'best-w', 'best-loss', 'prediction', 'next-w', 'gradient-w', 'r2', 'test-loss'];
export type Ask =
  'loss' | 'prediction' | 'r2' | 'test-loss' | `${'best' | 'next' | 'gradient'}-${string}`;

/** Far more than anyone would allow, and few enough for an LMS to keep. */
const mostAttempts = 1000;

/** A date stays text, so that it is never taken for a number, nor a number for it. */
function numberOrDate(raw: unknown, reject: Reject): number | string {
  const text = String(raw).trim();
  return isoDate(isoDays(text) ?? 0) === text ? text : types.number.parse(raw, reject)!;
}

const offers = types.layers(['solution', 'hints'], []);

/** Only `-hints` takes the hints away: `show=""` and `show="solution"` are about the solution alone. */
const show: AttributeType<readonly ('solution' | '-solution' | '-hints')[]> = {
  ...offers,
  fallback: ['solution'],
  parse(raw, reject) {
    const hasSolution = offers.parse(raw, reject).includes('solution');
    if (!types.items(raw).some((word) => /^-hints$/i.test(`${word}`)))
      return hasSolution ? ['solution'] : [];
    return [hasSolution ? 'solution' : '-solution', '-hints'];
  },
};

/** The attributes that make the question what it is. */
const asking = {
  goal: types.oneOf(goals),
  ask: types.optional((raw, reject) => {
    const [, kind, name] = /^(best|next|gradient)-([a-z]\w*)$/i.exec(String(raw).trim()) ?? [];
    // A parameter's name may have capitals.
    const isNamed = kind && name.toLowerCase() !== 'loss';
    return (
      isNamed ? `${kind.toLowerCase()}-${name}` : types.oneOf(asks).parse(raw, reject)
    ) as Ask;
  }),
  answer: types.optional((raw, reject) =>
    typeof raw === 'string' && Number.isNaN(toNumber(raw))
      ? raw.trim()
      : types.number.parse(raw, reject)!,
  ),
  tolerance: types.optional((raw, reject) =>
    toNumber(raw) === 0 ? 0 : types.positive.parse(raw, reject),
  ),
  maxSteps: types.whole(1, limits.steps),
  predict: types.optional((raw, reject) => {
    const values = types.items(raw).map((item) => numberOrDate(item, reject));
    return values.length > 1 ? values : (values[0] ?? reject('bad-number'));
  }),
  afterSteps: types.withDefault(types.whole(1, limits.steps), 1),
  optimizer: types.oneOf(optimizers),
  rate: types.positive,
  multiple: types.flag,
};

export const taskSchema = {
  ...asking,
  attempts: types.whole(1, mostAttempts),
  points: types.notNegative,
  show,
  explanation: types.text,
  passed: types.flag,
  revealed: types.flag,
  usedAttempts: types.withDefault(types.whole(0, Number.MAX_SAFE_INTEGER), 0),
};

export type TaskValues = ValuesOf<typeof taskSchema>;

export const changesQuestion = (name: string): boolean => name in asking;

/** An `ask` as a quantity: `best-w` is `best.w`. */
export const quantityAsked = (ask: Ask, predict: TaskValues['predict']): string =>
  ask === 'prediction' ? `predict(${[predict].flat().join(', ')})` : ask.replace('-', '.');

/** A run ends at the best line, and R² gives its loss. */
const best: Readout[] = ['best', 'steps', 'r2'];

/** By the first word of a quantity's term. The first step of a run is the gradient times the rate. */
const givenAwayBy = new Map<string, Readout[]>(
  Object.entries({
    loss: ['loss'],
    test: ['test-loss'],
    best,
    training: ['loss'],
    r2: ['r2'],
    predict: ['prediction'],
    next: ['steps'],
    gradient: ['gradient', 'steps'],
    maxRate: ['rate'],
    mean: ['means'],
  }),
);

/** The readouts that would give away the answer to an open task. */
export function readoutsHiddenBy(goal: Goal, { ask, answer, predict }: TaskValues): Readout[] {
  if (goal === 'fit') return best;
  if (goal === 'converge' || goal === 'diverge') return ['rate'];
  // No number gives a formula away.
  if (goal === 'formula') return [ask === 'loss' ? 'loss-formula' : 'gradient-formula'];
  const own = typeof answer === 'string' ? answer : '';
  // By its words alone, since the reader may have changed which parameters there are.
  const words = `${ask ? quantityAsked(ask, predict) : ''} ${own}`.match(/[a-z][\w.]*/gi) ?? [];
  const readouts = words.flatMap((word) => givenAwayBy.get(word.split('.')[0]) ?? []);
  if (own.includes('best.test')) readouts.push('test-loss');
  return own ? [...readouts, `=${own.replace(/\s/g, '')}`] : readouts;
}
