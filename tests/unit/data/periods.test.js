import { expect, it } from 'vitest';
import { day, pairs, read, told } from './helpers.js';

it.each([
  ['t,y\n10 AM,1\n11am,2\n12 PM,4\n1 p.m.,5\n2:30 PM,3', '10,1 11,2 12,4 13,5 14.5,3', ['times']],
  ['t,y\n11 PM,1\n12 AM,2\n1 AM,4', '23,1 24,2 25,4', ['times', 'past-midnight']],
  ['r,y\n74 pm,1\n12 pm,2\n110 pm,4', '74,1 12,2 110,4', ['suffixes']],
  ['Month,Rain\nJan,5\nFebruary,7\nSept.,4', '1,5 2,7 9,4', ['periods']],
  ['Monat;mm\nNov;5\nDez;7\nJan;4\nFeb;9', '11,5 12,7 13,4 14,9', ['periods', 'past-december']],
  ['m,y\nJan,5\nFeb,7\nMar,4\nApr,9\nTotal,25', '1,5 2,7 3,4 4,9', ['periods', 'because-summary']],
  ['Year,n\n2018-19,5\n2019/20,7\n2020–2021,4', '2018,5 2019,7 2020,4', ['periods']],
  [
    'Year,n\n2009-10,5\n2010-11,7\n2011-12,4\n2012-13,8',
    '2009,5 2010,7 2011,4 2012,8',
    ['periods'],
  ],
  ['name,a,b\nApril,1,5\nMay,2,7\nJune,4,4', '1,5 2,7 4,4', []],
])('reads %j', async (text, points, notes) => {
  const result = await read(text);
  expect(result).toMatchObject({ pairs: pairs(points) });
  expect(told(result)).toEqual(notes);
});

it('takes months that look like two years for months among other months', async () => {
  const { x } = await read('m,y\n2009-10,1\n2010-11,2\n2011-12,4\n2012-01,3');
  expect(x[0]).toBe(day('2009-10-01'));
});

it.each(['n,y\nMay,1\nAda,2\nJune,4', 'n,y\n2010-15,1\n2015-20,2'])(
  'finds none in %j',
  async (text) => expect((await read(text)).code).toBe('too-few-columns'),
);
