import type { ReadOptions } from '../../../../components/data/index.js';
import type { Attributes } from '../../activity/format.js';
import { modelOf } from '../fields/traits.js';

/** The attributes that say how a file is read, and the option that each stands for. */
const optionNames = {
  'x-column': 'x',
  'y-column': 'y',
  decimal: 'decimal',
  'date-order': 'dateOrder',
  year: 'year',
  missing: 'missing',
  encoding: 'encoding',
  'first-row': 'firstRow',
  'keep-rows': 'keepRows',
  'positive-label': 'positiveLabel',
};

export const parsingAttributes = Object.keys(optionNames);

/** How an element with these attributes would read its file. */
export const readOptionsOf = (attributes: Attributes): ReadOptions =>
  Object.fromEntries([
    ...Object.entries(optionNames).map(([name, option]) => [option, attributes[name]]),
    ['binary', !!modelOf(attributes).logistic],
  ]);
