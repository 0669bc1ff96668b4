// A task as its author set it, and how far the reader has moved from that.
import { defaults, landscapeFormula, optimizerTraits } from '../engine/names.js';
import type { ParameterSet } from '../engine/types.js';
import type { Descent } from '../scene/descent.js';
import { equal } from '../scene/memo.js';
import { symbolsFor } from '../scene/notation.js';
import { perName, resolved } from '../scene/parameters.js';
import { heldOf, lossNameOf, namesOf, startOf } from '../scene/problem-settings.js';
import type { Ready } from '../scene/snapshot.js';
import { findsRate, type Question } from './question.js';
import type { Goal, TaskValues } from './schema.js';

/** The players that compute their runs. One that replays a `path` has no start to move and no rate to try. */
const computed = ({ descents }: Ready): Descent[] =>
  descents.filter(({ authored }) => !authored.path);

/** Where every player has a start of its own, those are all that a reader can move. */
function movable(snapshot: Ready): Descent[] {
  const players = computed(snapshot);
  return players.every(({ ownStart }) => ownStart) ? players : [];
}

/** The line that the reader has set by hand. */
export function fittedLine(snapshot: Ready): ParameterSet {
  const players = movable(snapshot);
  return (
    (players.find((one) => one === snapshot.active) ?? players.at(0))?.ownStart ?? snapshot.start
  );
}

/** Reads a task, its problem and its first player as the page set them. */
export function questionOf(
  snapshot: Ready,
  task: TaskValues,
  goal: Goal,
  plot: Question['plot'],
): Question {
  const { ask, answer, tolerance, maxSteps, predict, afterSteps } = task;
  const { authored, authoredPoints = snapshot.dataset, model } = snapshot;
  const { landscape, huberDelta, lambda, degree } = authored;
  const names = namesOf(authored, authoredPoints.features.length);
  const held = heldOf(authored, names);
  const line = startOf(authored, names, snapshot.authoredStart);
  const hasWeights = names.some((name) => name !== 'b');
  const tried = computed(snapshot).at(0);
  const player = (tried ?? snapshot.descents.at(0))?.authored;
  // A rate is found by trying it on the player, so it is graded on the player's own descent.
  const onPlayer = findsRate(goal);
  const optimizer = task.optimizer ?? ((onPlayer && player?.optimizer) || defaults.optimizer);
  const played = optimizerTraits(optimizer).rateless ? undefined : player;
  const startIn = (descent: Descent) => ({
    ...resolved('start', descent.authored.start ?? line, line),
    ...perName(held, (name) => line[name]),
  });
  const starts = movable(snapshot).map(startIn);
  return {
    ...{ goal, ask, answer, tolerance, maxSteps, predict, afterSteps },
    ...{ names, held, line, plot, model, huberDelta, lambda, degree },
    starts: starts.length ? starts : [line],
    descent: {
      start: onPlayer && tried ? startIn(tried) : line,
      optimizer,
      rate: onPlayer ? undefined : (task.rate ?? played?.rate),
      // A schedule goes with the rate that it multiplies.
      schedule: onPlayer || !task.rate ? played?.schedule : undefined,
      momentum: player?.momentum,
      batchSize: player?.batchSize,
      seed: player?.seed,
    },
    player: tried && { rate: played?.rate },
    formula: landscape ? landscapeFormula(landscape) : model.formula ? authored.model : undefined,
    landscape: !!landscape,
    scaled: hasWeights && authored.scaling !== 'none',
    lossName: lossNameOf(authored),
    penalty: hasWeights && lambda ? authored.penalty : undefined,
    symbols: symbolsFor(names, authored.notation, authored.symbols),
  };
}

/** The player's descent, in a task that is graded on it. */
export const triedIn = (snapshot: Ready, { goal }: Question): Descent | undefined =>
  findsRate(goal) ? computed(snapshot)[0] : undefined;

/** The line that the figure has in place of the one that the task starts from, if they differ. */
export function otherLine(snapshot: Ready, question: Question): ParameterSet | undefined {
  const line = triedIn(snapshot, question)?.options.start ?? snapshot.shown.parameters;
  return equal(line, question.descent.start) ? undefined : line;
}

/** Whether what the reader sees is no longer the problem that is being graded. */
export function hasStrayed(snapshot: Ready, question: Question, hasLine: boolean): boolean {
  const { settings, authored, dataset, authoredPoints, holdout, names } = snapshot;
  const tried = triedIn(snapshot, question);
  return (
    !equal([dataset.features, dataset.y], [authoredPoints?.features, authoredPoints?.y]) ||
    (!!holdout.test && holdout.variant !== holdout.authoredVariant) ||
    !equal(names, question.names) ||
    (!!authored.penalty && settings.lambda !== authored.lambda) ||
    ((hasLine || !!authored.penalty) && settings.scaling !== authored.scaling) ||
    (hasLine && !!otherLine(snapshot, question)) ||
    (!!tried && tried.options.optimizer !== question.descent.optimizer)
  );
}
