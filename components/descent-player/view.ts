import { baseView } from '../element/view.js';
import { parameterText } from '../plot/parameter-text.js';
import { testLossAt } from '../plot/run-curves.js';
import { rateLimitOf } from '../scene/descent.js';
import { descentOf, type Ready } from '../scene/snapshot.js';
import { chartText } from '../text/en/chart.js';
import { playerText } from '../text/en/player.js';
import type { Playback } from './playback.js';

const text = { ...playerText, ...chartText };

export type View = ReturnType<typeof viewOf>;

/** What one drawing of the element works from. */
export function viewOf(playback: Playback, snapshot: Ready) {
  const descent = descentOf(snapshot, playback)!;
  const { loss } = snapshot.hidden;
  return {
    ...baseView(playback.element, snapshot, text, {
      curve: loss,
      table: loss,
      download: loss,
    }),
    playback,
    /** Whether it shares its clock with others, each of which then gets only a row. */
    isRacer: playback.clock.race().length > 1,
    descent,
    run: descent.run!,
    timeline: playback.clock.flush(),
    /** The descents that keep this one's time, itself first. */
    race: playback.race.flatMap((player) => player.flush() ?? []).filter(({ run }) => run),
  };
}

/** The rate above which this run must diverge, where theory gives one and no task asks for it. */
export const rateLimit = ({ snapshot, descent }: View): number | undefined =>
  snapshot.hidden.rate ? undefined : rateLimitOf(snapshot.problem, descent.options);

/** More parameters than this are too many to read in a line, or to hear at each step. The table has them all. */
export const mostListed = 4;

/** The line and its losses at the step on show, as "w = 1.2" and so on. */
export function stepValues({ snapshot, run, descent, say, numbers }: View) {
  const { symbols, hidden, problem } = snapshot;
  const { step } = descent;
  const named = (symbol: string, value?: number) =>
    value === undefined ? [] : [`${symbol} = ${numbers.short(value)}`];
  const { order } = symbols;
  const listed = order.length > mostListed ? order.slice(0, 2) : order;
  const line = listed.map(
    (name) =>
      `${symbols.of[name]} = ${parameterText(snapshot, numbers, name, run.parameters[name][step])}`,
  );
  if (listed !== order) line.push(`${line.pop()} …`);
  const losses = [
    ...named(symbols.loss, hidden.loss ? undefined : problem.tidyLoss(run.loss[step])),
    ...named(say('series-test'), testLossAt(snapshot, descent)),
  ];
  return { line, losses };
}
