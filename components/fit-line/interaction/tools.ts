import type { TemplateResult } from 'lit';
import { button, removeIcon } from '../../plot/controls.js';
import { editPoints } from '../../scene/actions.js';
import type { Scene } from '../../scene/scene.js';
import type { fitLineText } from '../../text/en/fit-line.js';
import type { Say } from '../../text/locale.js';
import type { PointEditor } from './point-editor.js';
import type { View } from '../view.js';

const historyIcons = {
  undo: 'M6 3 3 6l3 3M3 6h7a3.3 3.3 0 0 1 0 7H7',
  redo: 'm10 3 3 3-3 3m3-3H6a3.3 3.3 0 0 0 0 7h3',
};

export const historyButtons = (scene: Scene, say: Say<typeof fitLineText>): TemplateResult[] =>
  (['undo', 'redo'] as const).map((name) =>
    button({
      name,
      label: say(name),
      icon: historyIcons[name],
      disabled: !scene.edits.can(name),
      act: () => editPoints(scene, name),
    }),
  );

/** Adds a point, and removes the one that is shown as selected. */
export function pointButtons(view: View, editor: PointEditor, add: () => void): TemplateResult[] {
  const { say } = view;
  const index = editor.selected(view);
  return [
    button({ name: 'add-point', label: say('add-point'), icon: 'M8 3v10M3 8h10', act: add }),
    button({
      name: 'remove-active',
      label: index === undefined ? say('remove-none') : say('remove-point', { number: index + 1 }),
      icon: removeIcon,
      disabled: index === undefined,
      act: () => editor.remove(view, index!),
    }),
  ];
}

/** Ctrl+Z, and Ctrl+Shift+Z or Ctrl+Y. A text field has an undo of its own. */
export function undoByKey(scene: Scene, event: KeyboardEvent): void {
  const key = event.key?.toLowerCase();
  const typing = (event.composedPath()[0] as Element).matches('.field');
  if (typing || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
  event.preventDefault();
  editPoints(scene, key === 'y' || event.shiftKey ? 'redo' : 'undo');
}
