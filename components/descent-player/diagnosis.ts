// Puts the engine's diagnosis into words, and applies its remedy.
import { causeOf } from '../engine/descent/cause.js';
import { modelTraits, optimizerTraits } from '../engine/names.js';
import type { Diagnosis, ParameterSet, Remedy } from '../engine/types.js';
import { moveLine, rescale } from '../scene/actions.js';
import type { ProblemValues } from '../scene/problem-settings.js';
import { mostListed, rateLimit, type View } from './view.js';

/** What is said of a run, and what the reader is offered: a change, or the step where a path goes wrong. */
export interface Verdict {
  text: string;
  remedy?: Remedy;
  /** The remedy in words. */
  advice?: string;
  partsAt?: number;
}

type Key = Parameters<View['say']>[0];
/** Each has a second form, ending in `-ahead`, for a run that has not been played to its end. */
type Ending<Form = Key> = Form extends `${infer Name extends Key}-ahead` ? Name : never;

/** Whether `scaling` has a meaning for this problem. */
export const canScale = ({ model, landscape, fix }: ProblemValues): boolean =>
  !modelTraits(model, landscape).formula && !/\bb\b/i.test(fix ?? '');

/** Why there is no run to tell of, if there is none. */
export function noRun({ snapshot, descent }: View): Key | undefined {
  if (snapshot.hidden.steps) return 'withheld';
  if (!snapshot.settings.landscape && !snapshot.training.y.length) return 'no-points';
  if (descent.options.steps === 0 || descent.path?.columns[0].length === 1) return 'no-steps';
}

/** What the run shows by itself, which is said until the experiments on it are done. */
export function firstLook({ snapshot, run, descent }: View): Diagnosis {
  const { optimizer, batchSize } = descent.options;
  const isSampled =
    !!optimizerTraits(optimizer!).sampled && batchSize! < snapshot.training.y.length;
  const cause = causeOf(run, isSampled);
  return { cause: cause === 'valley' ? 'unknown' : cause };
}

function endingOf(
  view: View,
  cause: Exclude<Diagnosis['cause'], 'undefined-start' | 'no-minimum' | 'starts-at-best'>,
): Ending {
  const { run, descent } = view;
  if (cause === 'diverging' && run.rate > rateLimit(view)!) return 'diverging-limit';
  if (cause === 'local-minimum') return 'settled';
  if (cause !== 'converged') return cause;
  if (descent.last === 1) return 'converged-at-once';
  if (run.zigzags && optimizerTraits(descent.options.optimizer!).hasRateLimit)
    return 'converged-zigzag';
  return descent.options.steps === undefined ? 'converged' : 'converged-within';
}

function causeInWords(view: View, { cause }: Diagnosis): string {
  const { run, descent, say, numbers } = view;
  if (cause === 'no-minimum' && view.snapshot.obstacle?.kind === 'out-of-range')
    return say('no-best-out-of-range');
  if (cause === 'undefined-start' || cause === 'no-minimum' || cause === 'starts-at-best')
    return say(cause);
  const isStill = Object.values(run.parameters).every((values) => values[0] === values.at(-1));
  const { loss, settings } = view.snapshot;
  if (cause === 'converged' && isStill)
    return say(loss.kinked || settings.penalty === 'l1' ? 'at-lowest' : 'at-minimum');
  const ending = endingOf(view, cause);
  // A diagnosis may look past the last step, and then it is still to come there.
  const isOver =
    descent.step === descent.last &&
    (cause === firstLook(view).cause || fallsShort.includes(cause));
  return say(isOver ? ending : `${ending}-ahead`, {
    steps: descent.last,
    limit: numbers.precise(rateLimit(view) ?? 0, 6),
  });
}

/** These say only why the run is not there at its last step. */
const fallsShort: Diagnosis['cause'][] = [
  'few-steps',
  'schedule',
  'low-rate',
  'high-rate',
  'valley',
  'unknown',
];

/** The engine gives a start in `w` and `b` where those are the parameters. */
const startOf = ({ start, w, b }: Remedy['change']): ParameterSet | undefined =>
  start ?? (w === undefined ? undefined : { w, b: b! });

function remedyInWords({ snapshot, say, numbers }: View, { change, convergesAt }: Remedy): string {
  const { scaling, optimizer, batchSize, rate, steps } = change;
  const { symbols } = snapshot;
  const start = startOf(change);
  const line = () =>
    symbols.order
      .map((name) => `${symbols.of[name]} = ${numbers.precise(start![name], 12)}`)
      .join(', ');
  const parts = [
    'schedule' in change && say('with-no-schedule'),
    scaling && say('with-scaling'),
    optimizer && say('with-optimizer', { optimizer }),
    batchSize && say('with-batch', { count: batchSize }),
    start &&
      (symbols.order.length > mostListed
        ? say('with-other-start')
        : say('with-start', { line: line() })),
    rate && say('with-rate', { rate }),
    steps && convergesAt === undefined && say('with-steps', { steps }),
  ].filter((part) => typeof part === 'string');
  if (!parts.length)
    return say(steps ? 'remedy-steps' : 'remedy-full-steps', { steps: convergesAt ?? 0 });
  const what = parts.reduce((first, second) => say('with-both', { first, second }));
  if (convergesAt === undefined) return say('remedy-closer', { change: what });
  return say('remedy-converges', { change: what, step: convergesAt });
}

export function verdictOf(view: View, diagnosis: Diagnosis): Verdict {
  const key = view.descent.busy ? 'working' : noRun(view);
  if (key) return { text: view.say(key) };
  const { remedy } = diagnosis;
  const advice = remedy && remedyInWords(view, remedy);
  // A racer is there to be compared, so advice on it waits to be asked for.
  const sentences = [
    causeInWords(view, diagnosis),
    view.run.guarded && view.say('newton-guarded'),
    !view.isRacer && advice,
  ];
  return { text: sentences.filter(Boolean).join(' '), remedy, advice };
}

/** Makes the change as if the reader had made each part of it. */
export function apply({ scene, descent, playback }: View, { change }: Remedy): void {
  const { element } = playback;
  const start = startOf(change);
  if (change.scaling) rescale(scene, change.scaling);
  if (start && descent.ownStart) playback.moveStart(start);
  else if (start) moveLine(scene, start, true);
  for (const name of ['optimizer', 'batchSize', 'schedule', 'rate', 'steps'] as const)
    if (name in change && change[name] !== element.settings.get(name))
      element.choose(name, change[name]);
}
