import type { ColumnKey, ReadOptions } from '../../../../components/data/index.js';
import type { Attributes } from '../../activity/format.js';
import { modelOf, propertyOf } from '../fields/traits.js';

/** The attributes that say how a file is read, and the option that each stands for. */
const optionNames = {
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

export const parsingAttributes = ['x-column', 'x-columns', ...Object.keys(optionNames)];

/** How an element with these attributes would read its file. */
export const readOptionsOf = (attributes: Attributes): ReadOptions<ColumnKey | ColumnKey[]> =>
  Object.fromEntries([
    ...Object.entries(optionNames).map(([name, option]) => [option, attributes[name]]),
    ['x', propertyOf('fit-line', 'x-columns', attributes['x-columns']) ?? attributes['x-column']],
    ['binary', !!modelOf(attributes).logistic],
  ]);
