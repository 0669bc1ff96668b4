// The usual mistakes in a hand-written descent, each as a change to the right one.
import { optimizerTraits } from '../../engine/names.js';
import type { DescentOptions } from '../../engine/types.js';
import type { Ready } from '../../scene/snapshot.js';
import { ruleOf } from '../../scene/update-rules.js';

/** What is known of the problem that a path was run on. */
export type Setting = Pick<Ready, 'engine' | 'problem' | 'options' | 'held' | 'model' | 'loss'>;

/** How a descent differs from the right one. */
export interface Changes {
  /** Multiplies the points' part of the gradient; and the penalty's. */
  factor?: number;
  penaltyFactor?: number;
  /** Changes the points' part of the gradient; and the whole of it. */
  slopes?(slopes: number[]): number[];
  gradient?(slopes: number[]): number[];
  penalizesIntercept?: boolean;
  /** Whether each gradient sees the moves of the parameters before it, of those after it, or of none. */
  sees?: 'earlier' | 'later' | 'none';
  /** The places of parameters that never move. */
  frozen?: number[];
  /** Each gradient is added to those before it. */
  accumulates?: boolean;
  ignoresSchedule?: boolean;
  /** The rule ran on x as it is; or the path was written in scaled units. */
  units?: 'unscaled' | 'scaled';
  /** x was standardized with the deviation that divides by n − 1. */
  sampleDeviation?: boolean;
  /** The last parameter's column was written first. */
  rotated?: boolean;
}

export type MistakeName =
  | ('sum' | 'mean' | 'missing-two' | 'extra-two' | 'sign' | 'rate' | 'stride')
  | ('sequential' | 'simultaneous' | 'missing-x' | 'extra-x' | 'frozen' | 'accumulated')
  | ('no-penalty' | 'penalized-intercept' | 'no-schedule' | 'unscaled' | 'scaled' | 'order')
  | ('sample-deviation' | 'swapped' | 'standardized');

export interface Mistake {
  name: MistakeName;
  changes?: Changes;
  /** The parameters that its sentence names. With `isPartial`, it was made for those alone. */
  parameters?: string[];
  isPartial?: boolean;
  /** The rate or count that its sentence names. */
  value?: number;
}

type Maybe = Mistake | false | undefined | '';
const some = (...mistakes: Maybe[]) => mistakes.filter((mistake) => !!mistake);

export const wrongSign: Mistake = { name: 'sign', changes: { factor: -1, penaltyFactor: -1 } };

const mistake = (name: MistakeName, changes: Changes): Mistake => ({ name, changes });

const isScaled = ({ options }: Setting) => (options.scaling ?? 'none') !== 'none';
const isPenalized = ({ options }: Setting) => !!options.penalty && options.lambda !== 0;

/** Groups of mistakes that only stretch the gradient. A run may have one from each. */
export function scaleMistakes(setting: Setting): Mistake[][] {
  const { loss, problem } = setting;
  const { count } = problem.summary;
  const scaled = (name: MistakeName, factor: number): Mistake[] =>
    some(
      { name, changes: { factor } },
      isPenalized(setting) && { name, changes: { factor, penaltyFactor: factor } },
    );
  const bySize = count < 2 ? [] : loss.summed ? scaled('mean', 1 / count) : scaled('sum', count);
  const byTwo = loss.factor ? scaled('extra-two', 2) : scaled('missing-two', 1 / 2);
  return [bySize, count && loss.squared ? byTwo : [], [wrongSign]];
}

/** Mistakes that turn a step in another direction. `still` has the parameters that never move. */
export function shapeMistakes(
  setting: Setting,
  descent: DescentOptions,
  still: string[],
): Mistake[] {
  const { problem, options, model, held } = setting;
  const names = problem.parameters;
  const free = names.filter((name) => !held.includes(name));
  const isMany = free.length > 1;
  const hasIntercept = !model.formula && isMany && free.includes('b');
  const inTurn = ruleOf(descent)?.inTurn;
  return some(
    isMany && inTurn && mistake('simultaneous', { sees: 'none' }),
    isMany && !inTurn && mistake('sequential', { sees: 'later' }),
    isMany && !inTurn && mistake('sequential', { sees: 'earlier' }),
    hasIntercept && mistake('missing-x', { slopes: (all) => all.map(() => all.at(-1)!) }),
    hasIntercept && names.length === 2 && mistake('extra-x', { slopes: ([w]) => [w, w] }),
    mistake('accumulated', { accumulates: true }),
    isPenalized(setting) && mistake('no-penalty', { penaltyFactor: 0 }),
    isPenalized(setting) &&
      free.includes('b') &&
      mistake('penalized-intercept', { penalizesIntercept: true }),
    descent.schedule &&
      !optimizerTraits(descent.optimizer!).rateless &&
      mistake('no-schedule', { ignoresSchedule: true }),
    isScaled(setting) && mistake('unscaled', { units: 'unscaled' }),
    options.scaling === 'standardize' &&
      problem.summary.count > 1 &&
      mistake('sample-deviation', { sampleDeviation: true }),
    ...free.map(
      (parameter) =>
        isMany &&
        // With scaling, the weights move an intercept that is never updated.
        (still.includes(parameter) || (parameter === 'b' && isScaled(setting))) && {
          ...mistake('frozen', { frozen: [names.indexOf(parameter)] }),
          parameters: [parameter],
        },
    ),
  );
}

/** A mistake of size for one of the `suspects` or for every weight, or the gradients of two swapped. */
export function partialMistakes(setting: Setting, suspects: string[]): Mistake[] {
  const { problem, model, held } = setting;
  const names = problem.parameters;
  if (suspects.length < 2) return [];
  const weights = names.filter((name) => name !== 'b' && !held.includes(name));
  const hasWeights = weights.length > 1 && !model.formula && !held.includes('b');
  const groups = [...suspects.map((name) => [name]), ...(hasWeights ? [weights] : [])];
  const stretched = scaleMistakes(setting)
    .flat()
    .flatMap(({ name, changes }) =>
      groups.map((parameters): Mistake => {
        const { factor, penaltyFactor } = changes!;
        const stretch = (all: number[]) =>
          all.map((slope, place) => (parameters.includes(names[place]) ? factor! * slope : slope));
        const part = penaltyFactor ? 'gradient' : 'slopes';
        return { name, parameters, isPartial: true, changes: { [part]: stretch } };
      }),
    );
  const pairs = suspects.flatMap((one, at) => suspects.slice(at + 1).map((other) => [one, other]));
  const swapped = pairs.flatMap((parameters) => {
    const [i, j] = parameters.map((name) => names.indexOf(name));
    const swap = (all: number[]) => all.map((_, at) => all[at === i ? j : at === j ? i : at]);
    return some(
      { ...mistake('swapped', { gradient: swap }), parameters },
      isPenalized(setting) && { ...mistake('swapped', { slopes: swap }), parameters },
    );
  });
  return [...stretched, ...swapped];
}

/** Groups of mistakes in how a run was written down. It may have one from each, beside any other. */
export function recordMistakes(setting: Setting): Mistake[][] {
  const { problem, model, held } = setting;
  const isMany = problem.parameters.length - held.length > 1;
  return [
    some(isMany && !model.formula && mistake('order', { rotated: true })),
    some(isScaled(setting) && mistake('scaled', { units: 'scaled' })),
  ];
}

/** The ways to have run on standardized x, where the figure could do so and does not. */
export function standardizedMistakes(setting: Setting): Mistake[] {
  if (isScaled(setting) || setting.model.formula || setting.held.length) return [];
  return [undefined, 'scaled' as const].flatMap((units) =>
    [false, true].map((sampleDeviation) => mistake('standardized', { units, sampleDeviation })),
  );
}

/** What several mistakes come to together. */
export const changesOf = (mistakes: readonly Mistake[]): Changes =>
  mistakes.reduce<Changes>(
    (all, { changes = {} }) => ({
      ...all,
      ...changes,
      factor: (all.factor ?? 1) * (changes.factor ?? 1),
      penaltyFactor: (all.penaltyFactor ?? 1) * (changes.penaltyFactor ?? 1),
    }),
    {},
  );
