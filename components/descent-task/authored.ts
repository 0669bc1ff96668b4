// A task as its author set it, and how far the reader has moved from that.
import { defaults, landscapeFormula, optimizerTraits } from '../engine/names.js';
import type { Line } from '../engine/types.js';
import type { Descent } from '../scene/descent.js';
import { lineOf, parameters, resolved, type Parameter } from '../scene/parameters.js';
import { lossNameOf } from '../scene/problem-settings.js';
import type { Ready } from '../scene/snapshot.js';
import { givenLine } from './given.js';
import { findsRate, type Question } from './question.js';
import type { Goal, TaskValues } from './schema.js';

/** Where every player has a start of its own, those are all that a reader can move. */
const movesPlayers = ({ descents }: Ready): boolean =>
  descents.length > 0 && descents.every(({ ownStart }) => ownStart);

/** The line that the reader has set by hand. */
export function fittedLine(snapshot: Ready): Line {
  const { start, active } = snapshot;
  const { fix } = snapshot.settings;
  return movesPlayers(snapshot)
    ? { ...active!.ownStart!, ...(fix && { [fix]: start[fix] }) }
    : start;
}

/** Reads a task, its problem and its first player as the page set them. */
export function questionOf(
  snapshot: Ready,
  task: TaskValues,
  goal: Goal,
  plot: Question['plot'],
): Question {
  const { ask, answer, tolerance, maxSteps, predict, afterSteps } = task;
  const asked = { goal, ask, answer, tolerance, maxSteps, predict, afterSteps };
  const { authored, descents, symbols } = snapshot;
  const fixed = snapshot.held[0] as Parameter | undefined;
  const { landscape, model, huberDelta } = authored;
  const line = lineOf(authored);
  const player = descents.at(0)?.authored;
  // A rate is found by trying it on the player, so it is graded on the player's own descent.
  const onPlayer = findsRate(goal);
  const optimizer = task.optimizer ?? ((onPlayer && player?.optimizer) || defaults.optimizer);
  const playedRate = optimizerTraits(optimizer).rateless ? undefined : player?.rate;
  const startOf = (descent: Descent) => ({
    ...resolved('start', descent.authored.start ?? line, line),
    ...(fixed && { [fixed]: line[fixed] }),
  });
  return {
    ...asked,
    line,
    starts: movesPlayers(snapshot) ? descents.map(startOf) : [line],
    descent: {
      ...(onPlayer && player ? startOf(descents[0]) : line),
      optimizer,
      rate: onPlayer ? undefined : (task.rate ?? playedRate),
      momentum: player?.momentum,
      batchSize: player?.batchSize,
      seed: player?.seed,
    },
    player: player && { rate: playedRate },
    plot,
    formula: landscape ? landscapeFormula(landscape) : snapshot.model.formula ? model : undefined,
    landscape: !!landscape,
    scaled: authored.scaling !== 'none',
    fixed,
    lossName: lossNameOf(authored),
    huberDelta,
    symbols,
  };
}

/** The player's descent, in a task that is graded on it. */
export const triedIn = ({ descents }: Ready, { goal }: Question): Descent | undefined =>
  findsRate(goal) ? descents[0] : undefined;

/** The line that the figure has in place of the one that the task gives, if they differ. */
export function otherLine(snapshot: Ready, question: Question): Line | undefined {
  const given = givenLine(question);
  const line = lineOf(
    (triedIn(snapshot, question)?.options.start as Line | undefined) ?? snapshot.shown,
  );
  if (given && parameters.some((name) => name !== question.fixed && line[name] !== given[name]))
    return line;
}

/** Whether what the reader sees is no longer the problem that is being graded. */
export function hasStrayed(snapshot: Ready, question: Question): boolean {
  const { settings, authored, dataset, authoredPoints } = snapshot;
  if (dataset.features[0] !== authoredPoints?.features[0] || dataset.y !== authoredPoints.y)
    return true;
  if (!givenLine(question)) return false;
  const tried = triedIn(snapshot, question);
  return (
    !!otherLine(snapshot, question) ||
    (!!tried && tried.options.optimizer !== question.descent.optimizer) ||
    settings.scaling !== authored.scaling
  );
}
