import * as at from '../../../assembly/state.js';
import {
  conflict,
  demand,
  fail,
  limits,
  list,
  oneOf,
  positive,
  someValues,
  vector,
  whole,
} from '../checks.js';
import {
  defaults,
  losses,
  modelTraits,
  numbered,
  parameterNames,
  penalties,
  scalings,
} from '../names.js';
import { lossTable, type LossRow } from '../tables.js';
import type { LossName, ProblemOptions, Scaling } from '../types.js';

/** A problem's options, checked and with their defaults. */
export interface Definition {
  /** One of the forms in assembly/state.ts. */
  form: number;
  /** The parameters. A linear model's last is its intercept. */
  names: readonly string[];
  /** How many columns x has. */
  features: number;
  lossName: LossName;
  loss: LossRow;
  delta: number;
  /** 0 for no penalty, or the power that it sums; and its weight for each parameter. */
  penalty: 0 | 1 | 2;
  lambdas: readonly number[];
  scaling: Scaling;
  /** The value of each parameter that is held. */
  held: readonly (number | undefined)[];
  shortcuts: boolean;
  landscape?: string;
  near?: readonly number[];
  /** For a sample whose runs are as long as the whole's: how many points that has. */
  standsFor?: number;
  /** The text of a formula model or of a landscape. */
  formula?: string;
}

export const formulaIn = ({ landscape, model }: ProblemOptions): string | undefined =>
  landscape ?? (modelTraits(model ?? undefined).formula ? model : undefined);

/** x as a list of columns. */
export const columnsOf = (x: ProblemOptions['x'] = []): readonly ArrayLike<number>[] =>
  typeof list('x', x as ArrayLike<number>)[0] === 'object' && x[0]
    ? (x as ArrayLike<number>[])
    : [x as ArrayLike<number>];

export const demandCount = (name: string, count: number, needed: number): void => {
  if (count !== needed) throw fail('wrong-count', { name, count, needed });
};

/** What a formula calls the columns of x. */
export const featureNames = ({ landscape, features }: Definition): string[] =>
  landscape === undefined ? (features > 1 ? numbered('x', features) : ['x']) : [];

/** Checks the options that shape the model. */
function formOf(options: ProblemOptions, features: number): number {
  const { model, landscape, parameters = ['w', 'b'] } = options;
  if (formulaIn(options) !== undefined) {
    const isList = Array.isArray(parameters) && parameters.length > 0;
    demand(isList, 'option-not-text', 'parameters', parameters);
    if (typeof landscape !== 'string') return at.FORMULA;
    demandCount('parameters', parameters.length, 2);
    return at.LANDSCAPE;
  }
  if (!modelTraits(model ?? undefined).powers) return features > 1 ? at.COLUMNS : at.LINE;
  if (features > 1) throw fail('polynomial-features', { count: features });
  const degree = whole('degree', options.degree ?? defaults.degree, 0, limits.degree);
  return degree === 1 ? at.LINE : at.POWERS;
}

export function readDefinition(options: ProblemOptions): Definition {
  const model = options.model ?? defaults.model;
  const landscape = options.landscape ?? undefined;
  const { logistic: isLogistic = false, loss: usualLoss } = modelTraits(model);
  const lossName = oneOf('loss', options.loss ?? usualLoss, losses);
  const loss: LossRow = lossTable[lossName];
  const scaling = oneOf('scaling', options.scaling ?? defaults.scaling, scalings);
  const formula = formulaIn(options);
  const features = landscape === undefined ? columnsOf(options.x).length : 0;
  const form = formOf(options, features);
  const names = [...parameterNames(options, features)];
  if (Math.max(names.length, features) > limits.parameters)
    throw fail('parameters-over-limit', {
      count: Math.max(names.length, features),
      limit: limits.parameters,
    });
  const fix = options.fix ?? {};
  const held = someValues(
    'fix',
    demand(typeof fix === 'object', 'option-not-fix', 'fix', fix),
    names,
  );

  if (landscape !== undefined && model !== defaults.model)
    conflict('landscape', landscape, 'model', model);
  if (!loss.logistic === isLogistic) conflict('loss', lossName, 'model', model);
  if (formula !== undefined) {
    const name = landscape === undefined ? 'model' : 'landscape';
    demand(typeof formula === 'string', 'option-not-text', name, formula);
    if (scaling !== 'none') conflict('scaling', scaling, name, formula);
  }
  if (scaling !== 'none' && held.at(-1) !== undefined) conflict('scaling', scaling, 'fix', 'b');
  const lambda = options.lambda ?? defaults.lambda;
  demand(Number.isFinite(lambda) && lambda >= 0, 'option-negative', 'lambda', lambda);
  const kind = options.penalty ? oneOf('penalty', options.penalty, penalties) : undefined;
  const penalty = !kind || !lambda ? 0 : kind === 'l1' ? 1 : 2;
  return {
    form,
    names,
    features,
    lossName,
    loss,
    delta: positive('huberDelta', options.huberDelta ?? defaults.huberDelta),
    penalty,
    lambdas: names.map((name) => (penalty && name !== 'b' ? lambda : 0)),
    scaling,
    held,
    landscape,
    near: options.near && vector(options.near, names).map((value, place) => held[place] ?? value),
    formula,
    shortcuts: options.shortcuts !== false,
  };
}
