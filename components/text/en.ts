import { chartText } from './en/chart.js';
import { commonText } from './en/common.js';
import { curveText } from './en/curve.js';
import { engine } from './en/engine.js';
import { fileNotesText } from './en/file-notes.js';
import { fitLineText } from './en/fit-line.js';
import { formula } from './en/formula.js';
import { importText } from './en/import.js';
import { loadingText } from './en/loading.js';
import { playerText } from './en/player.js';
import { fileErrorsText } from './en/file-errors.js';
import { settingsText } from './en/settings.js';
import { surfaceText } from './en/surface.js';
import { taskText } from './en/task.js';
import { writingText } from './en/writing.js';

/** Every sentence that a reader can meet. A translation has the same keys and the same `{holes}`. */
export const english = {
  ...commonText,
  ...settingsText,
  ...engine,
  ...formula,
  ...fileErrorsText,
  ...fileNotesText,
  ...fitLineText,
  ...importText,
  ...loadingText,
  ...playerText,
  ...chartText,
  ...curveText,
  ...surfaceText,
  ...taskText,
  ...writingText,
};

/** Every sentence that a reader can meet, by its key. */
export type Messages = typeof english;
