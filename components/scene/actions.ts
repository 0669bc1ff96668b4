// What a reader can do to a problem. Each changes a scene's input and tells the page; none computes.
import type { Points } from '../data/types.js';
import type { Line, Scaling } from '../engine/types.js';
import { withPoints, type ShownData } from './edits.js';
import { emit } from './events.js';
import { equal } from './memo.js';
import { isParameter, lineOf, parameters, perParameter } from './parameters.js';
import { members, type Scene } from './scene.js';

/** A held parameter stays where it is. */
export function moveLine(scene: Scene, to: Line, committed: boolean): void {
  const { settings, players } = scene;
  const line = perParameter((name) => (name === settings.get('fix') ? settings.values : to)[name]);
  if (!Object.values(line).every(Number.isFinite)) return;
  for (const name of parameters) settings.choose(name, line[name]);
  scene.draggingLine = !committed;
  scene.preview = undefined;
  // What the reader holds must be what moves, even where every player has a start of its own.
  const active = players.find((player) => player === scene.activePlayer) ?? players.at(0);
  if (active?.request().ownStart) {
    const sharing = players.find((player) => !player.request().ownStart);
    if (sharing) scene.activePlayer = sharing;
    else active.moveStart(line);
  }
  for (const player of players) player.rewind(0);
  scene.changed();
  emit(scene.owner, 'line-change', { ...line, committed });
}

/** Edits the points, imports others, or steps through the history. */
export function editPoints(
  { edits, pointsScene }: Scene,
  change: (Points & Partial<ShownData>) | 'undo' | 'redo',
  committed = true,
): void {
  const file = edits.current?.columns;
  if (typeof change !== 'string') edits.apply(change, committed);
  else if (edits.can(change) && !edits.dragging) edits.travel(change);
  else return;
  const { columns } = edits.current!;
  if (file && file !== columns) {
    for (const scene of new Set([...members].map((member) => member.scene)))
      if (scene.pointsScene === pointsScene) switchFile(scene, file, columns);
  }
  // An import takes the place of a source that failed.
  pointsScene.loader.error = undefined;
  pointsScene.changed();
  emit(pointsScene.owner, 'data-change', withPoints(edits.current!, { committed }));
}

/** A line that was set for one file means nothing for another, but comes back with its own. */
function switchFile(scene: Scene, from: object, to: object): void {
  const { settings, linesByFile } = scene;
  const [before, kept] = [lineOf(settings.values), linesByFile.get(to)];
  linesByFile.set(from, settings.changed.some(isParameter) ? before : undefined);
  settings.restore(parameters);
  if (kept) for (const name of parameters) settings.choose(name, kept[name]);
  for (const player of scene.players) player.rewind(0);
  scene.changed();
  const after = lineOf(settings.values);
  if (!equal(before, after)) emit(scene.owner, 'line-change', { ...after, committed: true });
}

export function rescale(scene: Scene, scaling: Scaling): void {
  scene.settings.choose('scaling', scaling);
  scene.changed();
  for (const player of scene.players) player.dropRate();
  emit(scene.owner, 'setting-change', { name: 'scaling', value: scaling });
}

export function showPreview(scene: Scene, line: Line | undefined): void {
  if (line === scene.preview) return;
  scene.preview = line;
  scene.changed();
}

/** Makes a player's step the line on show. */
export function activate(scene: Scene, player: Scene['activePlayer']): void {
  scene.activePlayer = player;
  scene.changed();
}

/** Goes back to what the page last set. */
export function resetProblem(scene: Scene): void {
  scene.settings.reset();
  scene.edits.reset();
  scene.activePlayer = scene.preview = undefined;
  scene.draggingLine = false;
  scene.changed();
  scene.pointsScene.changed();
}
