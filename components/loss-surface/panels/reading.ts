import type { Drawing } from '../drawing.js';

/** Two losses closer than this share of their size read the same. */
const sameLoss = 1e-3;

/** The loss that the picture shows under the point, where that is not sure to be the point's own. */
function lossUnderPoint({ view, projection, grid, penalty }: Drawing): number | undefined {
  const { section, snapshot } = view;
  const cut = projection?.cut;
  const leftOut = grid?.whole && penalty?.penaltyOn(snapshot, section);
  const { profiled, shares } = (cut?.section ?? section).basis;
  if (!profiled.length && !shares && !leftOut) return;
  const spot = section.spotOf(snapshot.shown.parameters);
  const line = cut ? cut.lineAt(spot[cut.axis]) : section.lineAt(spot);
  return snapshot.problem.loss(line) - (leftOut?.(spot) ?? 0);
}

/** The header's phrases: where the point is and its loss, then the picture's loss there if that differs. */
export function readingOf(drawing: Drawing): string[] {
  const { snapshot, settings, write, say, numbers, tidy } = drawing.view;
  if (settings.noPoint) return [];
  const { parameters, loss } = snapshot.shown;
  const phrases = write(parameters, loss).split(/(?<=, )/);
  const drawn = snapshot.hidden.loss ? loss : (lossUnderPoint(drawing) ?? loss);
  if (Math.abs(tidy(drawn) - tidy(loss)) > sameLoss * Math.abs(loss))
    phrases.push(` ${say('loss-drawn', { loss: numbers.short(tidy(drawn), 3) })}`);
  return phrases;
}
