import type { Figure } from '../element/figure.js';
import type { DescentOptions, Job, Line } from '../engine/types.js';
import type { Schema } from '../scene/settings.js';
import { engine } from '../scene/solver.js';
import { taskText } from '../text/en/task.js';
import type { DescentTask } from './descent-task.js';
import type { Context, Question } from './question.js';
import type { Goal } from './schema.js';

/** Reads a task, its problem and its first player as the page set them. */
export function questionOf(task: DescentTask, goal: Goal): Question {
  const { scene, ask, answer, tolerance, maxSteps, predict, afterSteps } = task;
  const line = scene.authoredLine;
  const [track] = scene.tracks;
  const player = scene.members.find((member) => track && member.track === track);
  const played = (name: string) => (player as Figure<Schema> | undefined)?.settings.authored(name);
  // A rate is found by trying it on the player, so it is judged on the player's own descent.
  const tried = (name: string) => (goal === 'answer' ? undefined : played(name));
  return {
    goal,
    ask,
    answer,
    tolerance,
    maxSteps,
    predict,
    afterSteps,
    line,
    descent: {
      ...((tried('start') as Line | undefined) ?? line),
      optimizer: task.optimizer ?? tried('optimizer') ?? 'batch',
      rate: goal === 'answer' ? (task.rate ?? played('rate')) : undefined,
      momentum: played('momentum'),
      batchSize: played('batchSize'),
      seed: played('seed'),
    } as DescentOptions,
    linear: scene.settings.get('model') === 'line',
    scaled: scene.settings.authored('scaling') !== 'none',
    fixed: scene.settings.get('fix'),
    lossName: scene.lossName,
    symbols: scene.symbols,
  };
}

/** Runs a job on the author's own problem, which lives only as long as the job. */
export function* onAuthored<Result>(
  { scene, locale }: DescentTask,
  question: Question,
  job: (context: Context) => Job<Result>,
): Job<Result> {
  const points = scene.lender.source.edits.authored!;
  const scaling = scene.settings.authored('scaling');
  const problem = engine!.problem({ ...scene.optionsFor(points, question.line), scaling });
  const write = (value: number) => locale.numbers.short(value, 6);
  try {
    return yield* job({ ...points, ...question, problem, write, say: locale.words(taskText) });
  } finally {
    problem.dispose();
  }
}

/** Whether what the reader sees is no longer the problem that is being judged. */
export function hasStrayed({ scene }: DescentTask, { goal, line, descent }: Question): boolean {
  const { edits } = scene.lender.source;
  if (edits.current?.x !== edits.authored?.x || edits.current?.y !== edits.authored?.y) return true;
  if (goal === 'fit') return false;
  const options = goal === 'answer' ? undefined : scene.driver?.options;
  const [seen, set] = options ? [options, descent] : [scene.start, line];
  return (
    seen.w !== set.w ||
    seen.b !== set.b ||
    (!!options && options.optimizer !== descent.optimizer) ||
    scene.settings.get('scaling') !== scene.settings.authored('scaling')
  );
}
