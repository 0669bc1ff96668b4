import type { ReadOptions } from '../../components/data/index.js';
import type { Attributes } from '../activity/format.js';
import type { Setting } from './settings.js';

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

export const readingAttributes = Object.keys(optionNames);

/** How an element with these attributes would read its file. */
export const readOptionsOf = (attributes: Attributes): ReadOptions =>
  Object.fromEntries([
    ...Object.entries(optionNames).map(([name, option]) => [option, attributes[name]]),
    ['binary', attributes.model === 'logistic'],
  ]);

const hasFile = ({ src, data }: Attributes) => src && data === undefined;
const found = 'as the file suggests';

/** Fields for a figure that reads a file from an address. The import panel asks about any other. */
export const fileSettings: Setting[] = [
  ...[
    { name: 'x-column', label: 'Column for x, by name or number' },
    { name: 'y-column', label: 'Column for y, by name or number' },
    { name: 'missing', label: 'Values that mean “missing”' },
    { name: 'encoding', label: 'Encoding, such as gbk' },
    { name: 'decimal', label: 'Decimal mark' },
    { name: 'date-order', label: 'Order in dates: dmy, mdy, ymd or my' },
    { name: 'year', label: 'Year of dates that name none' },
    { name: 'first-row', label: 'A first row of numbers is: names or data' },
    { name: 'keep-rows', label: 'Lines to keep as points' },
  ].map((setting) => ({ ...setting, placeholder: found, when: hasFile })),
  {
    name: 'positive-label',
    label: 'The label that counts as 1',
    placeholder: found,
    when: (attributes) => hasFile(attributes) && attributes.model === 'logistic',
  },
];
