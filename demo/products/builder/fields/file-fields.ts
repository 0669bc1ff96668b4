import type { Attributes } from '../../activity/format.js';
import type { Field } from './field.js';
import { modelOf } from './traits.js';

const hasFile = ({ src, data }: Attributes) => src && data === undefined;
const found = 'as the file suggests';

/** Fields for a figure that reads a file from an address. The import panel asks about any other. */
export const fileFields: Field[] = [
  ...[
    { name: 'x-column', label: 'Column for x, by name or number' },
    { name: 'x-columns', label: 'Or several, with commas between' },
    { name: 'y-column', label: 'Column for y, by name or number' },
    { name: 'missing', label: 'Values that mean “missing”' },
    { name: 'encoding', label: 'Encoding, such as gbk' },
    { name: 'decimal', label: 'Decimal mark' },
    { name: 'date-order', label: 'Order in dates: dmy, mdy, ymd or my' },
    { name: 'year', label: 'Year of dates that name none' },
    { name: 'first-row', label: 'A first row of numbers is: names or data' },
    { name: 'keep-rows', label: 'Lines to keep as points' },
  ].map((field) => ({ ...field, placeholder: found, when: hasFile })),
  {
    name: 'positive-label',
    label: 'The label that counts as 1',
    placeholder: found,
    when: (attributes) => hasFile(attributes) && modelOf(attributes).logistic,
  },
];
