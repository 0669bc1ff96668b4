// The quantities of what a figure shows.
import type { Descent } from '../scene/descent.js';
import { lineAt } from '../scene/parameters.js';
import type { Readout, Ready } from '../scene/snapshot.js';
import type { Subject } from './evaluate.js';
import { termsIn, type Kind, type Quantity } from './parse.js';

/** The line on show, or in a race the line of one `descent`. */
export function subjectOf(
  snapshot: Ready,
  descent: Descent | undefined = snapshot.active,
): Subject {
  const { engine, problem, testProblem, training, dataset, settings, shown, start } = snapshot;
  const isShown = descent === snapshot.active;
  return {
    ...{ engine, problem, testProblem },
    features: settings.landscape ? [] : training.features,
    xAreDates: dataset.xAreDates,
    penalty: settings.penalty,
    lambda: settings.lambda,
    degree: settings.degree,
    line: isShown ? shown.parameters : lineAt(descent!.run!, descent!.step),
    measured: isShown ? shown : undefined,
    descent: descent?.options ?? { start },
    step: descent?.step ?? 0,
    run: descent?.run,
    // eslint-disable-next-line require-yield -- the scene has done the work
    *best() {
      return snapshot.best;
    },
  };
}

/** The readout that each kind of term is. */
const readouts: Partial<Record<Kind, Readout>> = {
  loss: 'loss',
  training: 'loss',
  test: 'test-loss',
  best: 'best',
  fitted: 'best',
  r2: 'r2',
  gradient: 'gradient',
  next: 'steps',
  predict: 'prediction',
  maxRate: 'rate',
  mean: 'means',
};

/** The readouts that a quantity is made of, and the one that is the whole of it. */
export const readoutsOf = (quantity: Quantity): Readout[] => [
  ...termsIn(quantity).flatMap(({ kind }) => readouts[kind] ?? []),
  `=${quantity.text.replace(/\s/g, '')}`,
];

/** Whether it would give away what an open task asks for. */
export const isWithheld = (quantity: Quantity, { hidden }: Pick<Ready, 'hidden'>): boolean =>
  readoutsOf(quantity).some((name) => hidden[name]) ||
  termsIn(quantity).some(
    ({ kind, text }) =>
      (/^best(\.training)?\.loss$/.test(text) && hidden.loss) ||
      (text === 'best.test.loss' && hidden['test-loss']) ||
      (kind === 'next' && hidden.gradient),
  );
