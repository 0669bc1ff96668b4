// The quantities of what a figure shows.
import type { Descent } from '../scene/descent.js';
import { lineAt } from '../scene/parameters.js';
import type { Ready } from '../scene/snapshot.js';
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

/** The readouts that a kind of term would give away. */
const readouts: Partial<Record<Kind, string[]>> = {
  loss: ['loss'],
  test: ['test-loss'],
  best: ['best'],
  r2: ['r2'],
  gradient: ['gradient'],
  next: ['steps', 'gradient'],
  predict: ['prediction'],
  maxRate: ['rate'],
  mean: ['mean'],
};

/** Whether it would give away what an open task asks for. */
export const isWithheld = (quantity: Quantity, { hidden }: Pick<Ready, 'hidden'>): boolean =>
  termsIn(quantity).some(
    ({ kind, text }) =>
      readouts[kind]?.some((name) => name in hidden) || (text === 'best.loss' && hidden.loss),
  );
