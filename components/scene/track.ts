import type { DescentOptions, Line, Run } from '../engine/types.js';

/** One player's descent, as the other elements see it. */
export interface Track {
  /** Its `label`, if it has one. */
  readonly label?: string;
  /** Its own `start`, if it does not use the problem's. */
  readonly ownStart?: Line;
  /** What the run was computed with, its start included. */
  readonly options: DescentOptions;
  /** A draft while `busy`; absent until there is one, or where the player has an error. */
  readonly run?: Run;
  readonly busy: boolean;
  /** The step on show. */
  readonly step: number;
  /** The start moved. Stops at `step`, or without it goes on from the step that the page set. */
  rewind(step?: number): void;
  /** The reader changed the scaling, under which the old rate means nothing. */
  dropRate(): void;
  /** The reader moved this player's own start. */
  moveStart(line: Line): void;
}

/** The classes that give a run its colour and dash, by its place among its scene's tracks. */
export function runClass(index: number): string {
  const place = Math.max(index, 0);
  // The counts share no factor, so no pair of colour and dash comes back before the 57th run.
  return `run-${(place % 8) + 1} dash-${(place % 7) + 1}`;
}

/** Where a run stands after `step` updates, in the data's units. */
export const lineAt = (run: Run, step: number): Line => ({ w: run.w[step], b: run.b[step] });
