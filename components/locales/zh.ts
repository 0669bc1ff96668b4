import type { Messages } from '../text/en.js';
import { chartText } from './zh/chart.js';
import { commonText } from './zh/common.js';
import { curveText } from './zh/curve.js';
import { engine } from './zh/engine.js';
import { fileNotesText } from './zh/file-notes.js';
import { fitLineText } from './zh/fit-line.js';
import { formula } from './zh/formula.js';
import { importText } from './zh/import.js';
import { loadingText } from './zh/loading.js';
import { playerText } from './zh/player.js';
import { fileErrorsText } from './zh/file-errors.js';
import { settingsText } from './zh/settings.js';
import { surfaceText } from './zh/surface.js';
import { taskText } from './zh/task.js';
import { writingText } from './zh/writing.js';

/** Simplified Chinese. Model-written: no native speaker has reviewed it. */
export const zh: Messages = {
  ...commonText,
  ...engine,
  ...fileNotesText,
  ...fitLineText,
  ...formula,
  ...importText,
  ...loadingText,
  ...playerText,
  ...chartText,
  ...curveText,
  ...fileErrorsText,
  ...settingsText,
  ...surfaceText,
  ...taskText,
  ...writingText,
};
