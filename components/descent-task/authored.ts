import type { Figure } from '../element/figure.js';
import { defaults, landscapeFormula, optimizerTraits } from '../engine/names.js';
import type { DescentOptions, Job, Line, Optimizer, Range } from '../engine/types.js';
import type { Schema } from '../scene/settings.js';
import { engine } from '../scene/solver.js';
import type { Track } from '../scene/track.js';
import { taskText } from '../text/en/task.js';
import type { DescentTask } from './descent-task.js';
import { givenLine } from './given.js';
import { findsRate, type Context, type Question } from './question.js';
import type { Goal } from './schema.js';

/** The player of one of the descents on a task's problem. */
export const playerOf = ({ scene }: DescentTask, track?: Track): Figure<Schema> | undefined =>
  scene.members.find((member) => track && member.track === track) as Figure<Schema>;

/** Where every player has a start of its own, those are all that a reader can move. */
const movesPlayers = ({ scene }: DescentTask): boolean =>
  scene.tracks.length > 0 && scene.tracks.every((track) => track.ownStart);

/** The line that the reader has set by hand. */
export function fittedLine(task: DescentTask): Line {
  const { start, driver, settings } = task.scene;
  const fixed = settings.get('fix');
  return movesPlayers(task)
    ? { ...driver!.ownStart!, ...(fixed && { [fixed]: start[fixed] }) }
    : start;
}

/** Reads a task, its problem and its first player as the page set them. */
export function questionOf(task: DescentTask, goal: Goal): Question {
  const { scene, ask, answer, tolerance, maxSteps, predict, afterSteps } = task;
  const { settings, authoredLine: line } = scene;
  const player = playerOf(task, scene.tracks[0]);
  const played = <Value>(name: string) => player?.settings.authored(name) as Value | undefined;
  // A rate is found by trying it on the player, so it is judged on the player's own descent.
  const onPlayer = findsRate(goal);
  const optimizer =
    task.optimizer ?? ((onPlayer && played<Optimizer>('optimizer')) || defaults.optimizer);
  const playedRate = optimizerTraits(optimizer).rateless ? undefined : played<number>('rate');
  const fixed = settings.get('fix');
  const held = fixed && { [fixed]: line[fixed] };
  const startOf = (track: Track) => ({
    ...((playerOf(task, track)?.settings.authored('start') as Line | undefined) ?? line),
    ...held,
  });
  const landscape = settings.get('landscape');
  const plot = scene.members.find((member) => member.matches('fit-line'));
  const yRange = (plot as { yRange?: Range } | undefined)?.yRange;
  return {
    goal,
    ask,
    answer,
    tolerance,
    maxSteps,
    predict,
    afterSteps,
    line,
    starts: movesPlayers(task) ? scene.tracks.map(startOf) : [line],
    descent: {
      ...(onPlayer && player ? startOf(scene.tracks[0]) : line),
      optimizer,
      rate: onPlayer ? undefined : (task.rate ?? playedRate),
      momentum: played('momentum'),
      batchSize: played('batchSize'),
      seed: played('seed'),
    },
    player: player && { rate: playedRate },
    plot: plot && { height: yRange && yRange[1] - yRange[0] },
    formula: landscape
      ? landscapeFormula(landscape)
      : scene.isFormula
        ? settings.get('model')
        : undefined,
    landscape: !!landscape,
    scaled: settings.authored('scaling') !== 'none',
    fixed,
    lossName: scene.lossName,
    huberDelta: settings.get('huberDelta'),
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
  const language = { numbers: locale.numbers, say: locale.words(taskText) };
  try {
    // The figure may have met a lower point than the search finds, and the two must agree.
    const seen = question.formula && scene.best;
    if (seen) problem.measure(seen.w, seen.b);
    return yield* job({ ...points, ...question, ...language, problem });
  } finally {
    problem.dispose();
  }
}

/** The player's descent, in a task that is judged on it. */
const triedIn = ({ scene }: DescentTask, { goal }: Question): DescentOptions | undefined =>
  findsRate(goal) ? scene.tracks[0]?.options : undefined;

/** The line that the figure has in place of the one that the task gives, if they differ. */
export function otherLine(task: DescentTask, question: Question): Line | undefined {
  const given = givenLine(question);
  if (!given) return;
  const { w, b } = (triedIn(task, question) as Line | undefined) ?? task.scene.shown;
  const differs = (name: keyof Line) => name !== question.fixed && { w, b }[name] !== given[name];
  return differs('w') || differs('b') ? { w, b } : undefined;
}

/** Puts a line where the task's own belongs: on its player if that has a start, else on the figure. */
export function showLine(task: DescentTask, question: Question, line: Line): void {
  const [track] = task.scene.tracks;
  if (triedIn(task, question) && track.ownStart) track.moveStart(line);
  else task.scene.moveLine(line, true);
  const plots = task.scene.members.filter((member) => member.matches('fit-line, loss-surface'));
  if (!plots.some((plot) => plot.onScreen)) plots[0]?.scrollIntoView({ block: 'nearest' });
}

/** Whether what the reader sees is no longer the problem that is being judged. */
export function hasStrayed(task: DescentTask, question: Question): boolean {
  const { settings, lender } = task.scene;
  const { current, authored } = lender.source.edits;
  if (current?.x !== authored?.x || current?.y !== authored?.y) return true;
  if (!givenLine(question)) return false;
  const tried = triedIn(task, question);
  return (
    !!otherLine(task, question) ||
    (!!tried && tried.optimizer !== question.descent.optimizer) ||
    settings.get('scaling') !== settings.authored('scaling')
  );
}
