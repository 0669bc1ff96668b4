// What a reader can do to a problem. Each changes a scene's input and tells the page; none computes.
import type { ParameterSet, Scaling } from '../engine/types.js';
import { withPoints, type ShownData } from './dataset.js';
import { emit, type SettingChange } from './events.js';
import { equal } from './memo.js';
import {
  hasAttribute,
  isStartSetting,
  perName,
  published,
  startSettings,
  valueIn,
} from './parameters.js';
import { heldOf, type ProblemValues } from './problem-settings.js';
import { members, type Scene } from './scene.js';

function chooseStart({ settings }: Scene, line: ParameterSet): void {
  const names = Object.keys(line);
  for (const name of names.filter(hasAttribute)) settings.choose(name, line[name]);
  if (!names.every(hasAttribute)) settings.choose('parameters', line);
}

export const announceLine = (scene: Scene, committed = true): void =>
  emit(scene.owner, 'line-change', { ...published(scene.start), committed });

/** Sets the start. A parameter that is held, or that `to` lacks, stays where the start has it. */
export function moveLine(scene: Scene, to: ParameterSet, committed: boolean): void {
  const { settings, players, names, start } = scene;
  const held = heldOf(settings.values, names);
  const line = perName(names, (name) =>
    held.includes(name) ? start[name] : (valueIn(to, name) ?? start[name]),
  );
  if (!Object.values(line).every(Number.isFinite)) return;
  chooseStart(scene, line);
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
  announceLine(scene, committed);
}

/** Puts edited or imported points in the place of those on show, or steps through the history. */
export function editPoints(
  { edits, pointsScene }: Scene,
  change: ShownData | 'undo' | 'redo',
  committed = true,
): void {
  const file = edits.current?.columns;
  const sharing = [...new Set([...members].map((member) => member.scene))].filter(
    (scene) => scene.pointsScene === pointsScene,
  );
  const starts = sharing.map((scene) => scene.start);
  if (typeof change !== 'string') edits.apply(change, committed);
  else if (edits.can(change) && !edits.dragging) edits.travel(change);
  else return;
  const { columns } = edits.current!;
  if (file && file !== columns)
    sharing.forEach((scene, place) => switchFile(scene, starts[place], file, columns));
  // An import takes the place of a source that failed.
  pointsScene.loader.error = undefined;
  pointsScene.changed();
  emit(pointsScene.owner, 'data-change', withPoints(edits.current!, { committed }));
}

/** A line that was set for one file means nothing for another, but comes back with its own. */
function switchFile(scene: Scene, before: ParameterSet, from: object, to: object): void {
  const { settings, linesByFile } = scene;
  const kept = linesByFile.get(to);
  linesByFile.set(from, settings.changed.some(isStartSetting) ? before : undefined);
  restart(scene, before, kept);
}

/** Goes to a line, or back to the page's start. */
function restart(scene: Scene, before: ParameterSet, line?: ParameterSet): void {
  scene.settings.restore(startSettings);
  if (line) chooseStart(scene, line);
  for (const player of scene.players) player.rewind(0);
  scene.changed();
  if (!equal(before, scene.start)) announceLine(scene);
}

function choose(scene: Scene, change: SettingChange & { name: keyof ProblemValues }): void {
  scene.settings.choose(change.name, change.value);
  scene.changed();
  emit(scene.owner, 'setting-change', change);
}

export function rescale(scene: Scene, value: Scaling): void {
  scene.settings.choose('scaling', value);
  scene.changed();
  for (const player of scene.players) player.dropRate();
  emit(scene.owner, 'setting-change', { name: 'scaling', value });
}

/** A line that the reader set for one degree means nothing for another. */
export function setDegree(scene: Scene, value: number): void {
  const { settings, start } = scene;
  if (value === settings.get('degree')) return;
  choose(scene, { name: 'degree', value });
  if (settings.changed.some(isStartSetting)) restart(scene, start);
}

/** Axes hold still until it is `committed`. */
export function setLambda(scene: Scene, value: number, committed = true): void {
  scene.draggingLine = !committed;
  if (value === scene.settings.get('lambda')) scene.changed();
  else choose(scene, { name: 'lambda', value });
}

/** Draws the generated points, the noise and the test points afresh, as the page's variant with a count. */
export function resample(scene: Scene): void {
  const source = scene.settings.given.includes('variant') ? scene : scene.pointsScene;
  const { values, authored } = source.settings;
  const drawn = Number(values.variant.slice(authored.variant.length + 1)) || 1;
  choose(source, { name: 'variant', value: `${authored.variant}/${drawn + 1}` });
}

export function showPreview(scene: Scene, line: ParameterSet | undefined): void {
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
