import type { TemplateResult } from 'lit';
import { button } from '../plot/controls.js';
import { announceLine } from '../scene/actions.js';
import { withPoints } from '../scene/dataset.js';
import { emit, type SettingChange } from '../scene/events.js';
import { isStartSetting } from '../scene/parameters.js';
import type { Member, Scene } from '../scene/scene.js';
import type { Schema, Settings } from '../scene/settings.js';
import type { commonText } from '../text/en/common.js';
import type { Say } from '../text/locale.js';
import { isGliding } from './gliding.js';

interface Restorable extends Member {
  readonly viewport?: unknown;
  readonly settings: Pick<Settings<Schema>, 'changed' | 'restore' | 'get'>;
  readonly isChanged: boolean;
  resetOwn(): void;
}

/** The elements with a plot. A task keeps its answers. */
const figuresOf = (scene: Scene): Restorable[] =>
  (scene.members as Restorable[]).filter((member) => member.viewport);

/** Whether the reader has changed the problem, or any figure that shows it. */
export const canStartOver = (scene: Scene): boolean =>
  !isGliding(scene) &&
  (scene.settings.changed.length > 0 ||
    scene.edits.isChanged ||
    figuresOf(scene).some((figure) => figure.isChanged));

/**
 * The reader goes back to how the page began. Unlike `reset()`, it fires the events of each change,
 * so that an app that mirrors them follows, and Undo brings edited points back.
 */
function startOver(scene: Scene): void {
  const { pointsScene, edits, owner, settings } = scene;
  const changes: [Member, SettingChange][] = [];
  const restore = (member: Member, held: Restorable['settings'], names: string[]) => {
    held.restore(names);
    for (const name of names.filter((name) => !isStartSetting(name) && name !== 'step'))
      changes.push([member, { name, value: held.get(name) } as SettingChange]);
  };
  for (const figure of figuresOf(scene)) {
    const names = figure.settings.changed;
    figure.resetOwn();
    restore(figure, figure.settings, names);
  }
  const names = settings.changed;
  restore(owner, settings as unknown as Restorable['settings'], names);
  const wereEdited = edits.isChanged;
  if (wereEdited) edits.restore();
  scene.activePlayer = undefined;
  scene.changed();
  pointsScene.changed();

  if (wereEdited)
    emit(pointsScene.owner, 'data-change', withPoints(edits.current!, { committed: true }));
  if (names.some(isStartSetting)) announceLine(scene);
  for (const [member, change] of changes) emit(member, 'setting-change', change);
}

/** It keeps its place while there is nothing to take back. */
export const startOverButton = ({
  scene,
  say,
}: {
  scene: Scene;
  say: Say<typeof commonText>;
}): TemplateResult =>
  button({
    name: 'start-over',
    label: say('start-over'),
    icon: 'M2.5 8 8 2.5 13.5 8M4 7v6.5h8V7',
    disabled: !canStartOver(scene),
    act: () => startOver(scene),
  });
