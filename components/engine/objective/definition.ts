import { conflict, demand, finite, line, oneOf, positive } from '../checks.js';
import { defaults, losses, scalings } from '../names.js';
import { lossTable, type LossRow } from '../tables.js';
import type { Line, LossName, ProblemOptions, Scaling } from '../types.js';

/** A problem's options, checked and with their defaults. */
export interface Definition {
  lossName: LossName;
  loss: LossRow;
  delta: number;
  scaling: Scaling;
  fix: Partial<Line>;
  shortcuts: boolean;
  landscape?: string;
  near?: Line;
  /** The text of a formula model or of a landscape. */
  formula?: string;
}

export const formulaIn = ({ landscape, model }: ProblemOptions): string | undefined =>
  landscape ?? (model === 'line' || model === 'logistic' ? undefined : (model ?? undefined));

export function readDefinition(options: ProblemOptions): Definition {
  const model = options.model ?? defaults.model;
  const landscape = options.landscape ?? undefined;
  const isLogistic = model === 'logistic';
  const lossName = oneOf('loss', options.loss ?? (isLogistic ? 'log' : 'mse'), losses);
  const loss: LossRow = lossTable[lossName];
  const scaling = oneOf('scaling', options.scaling ?? defaults.scaling, scalings);
  const formula = formulaIn(options);
  const given = options.fix ?? {};
  const fix: Partial<Line> = {};
  demand(typeof given === 'object', 'option-not-fix', 'fix', given);
  for (const [name, value] of Object.entries(given)) {
    if (value !== undefined)
      fix[oneOf('fix', name as 'w', ['w', 'b'])] = finite(`fix.${name}`, value);
  }

  if (landscape !== undefined && model !== 'line') conflict('landscape', landscape, 'model', model);
  if (!loss.logistic === isLogistic) conflict('loss', lossName, 'model', model);
  if (formula !== undefined) {
    const name = landscape === undefined ? 'model' : 'landscape';
    demand(typeof formula === 'string', 'option-not-text', name, formula);
    if (scaling !== 'none') conflict('scaling', scaling, name, formula);
  }
  if (scaling !== 'none' && 'b' in fix) conflict('scaling', scaling, 'fix', 'b');
  const delta = positive('huberDelta', options.huberDelta ?? defaults.huberDelta);
  return {
    lossName,
    loss,
    delta,
    scaling,
    fix,
    landscape,
    near: options.near && { ...line(options.near), ...fix },
    formula,
    shortcuts: options.shortcuts !== false,
  };
}
