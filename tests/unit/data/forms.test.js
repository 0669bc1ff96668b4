// How people and spreadsheets write a value.
import { describe, expect, it } from 'vitest';
import { previewTable, readPoints } from '../../../components/data/index.ts';
import { day, pairs, read, told } from './helpers.js';

/** Reads cells, given with bars between, as the y column of a file. */
const column = (cells, options, name = 'y') =>
  read(['x;' + name, ...cells.split('|').map((cell, i) => `${i + 3};${cell}`)].join('\n'), options);
const values = async (...given) => {
  const { y, message } = await column(...given);
  return y ? [...y] : message;
};
const days = (text) => text.split(' ').map(day);

describe('money', () => {
  it.each([
    ['CHF 950.–|CHF 1’200.—|CHF 12.50', '950 1200 12.5'],
    ['950.-|80.--', '950 80'],
    ['950,- €|1.200,- €|-30,- €', '950 1200 -30'],
    ['950:-|80:-', '950 80'],
    ['$(1,200)|$3,400', '-1200 3400'],
    ['%14,6|%36|1,2×10^-3%', '14.6 36 0.0012'],
    ['9.500,00 kr.|12,50 kr.', '9500 12.5'],
    ['kr\u00a09\u00a0500,00|kr\u00a0-12,50', '9500 -12.5'],
    ['1 200,50 zł|3,00 zł', '1200.5 3'],
    [' $1,200.00 | $-   | $ (3.50)| $    7.00 ', '1200 0 -3.5 7'],
    [' 5,00 € | -   € ', '5 0'],
    [' 1,200.00 | -   ', '1200 0'],
    ['\u200e-5|\u200f7', '-5 7'],
  ])('%s', async (cells, expected) => {
    expect(await values(cells)).toEqual(expected.split(' ').map(Number));
  });

  it('splits on the semicolons, not on the spaces inside a value', async () => {
    const text = 'Areal;Pris\n45;kr 9 500,00\n60;kr 12 300,00';
    expect((await read(text)).pairs).toEqual(pairs('45,9500 60,12300'));
    for (const mark of [';', '\t', '|', ','])
      expect((await read(`45${mark}xx 9 500\n60${mark}xx 12 300`)).pairs).toBeUndefined();
    expect((await read('1,5;xx 2,5\n2,5;xx 3,5')).pairs).toBeUndefined();
  });

  it.each(['30,850 €\n45,1.200 €', '30,1.250 €\n45,1.475 €', '30,850\n45,1.200'])(
    'asks about %j',
    async (text) => expect((await read(text)).code).toBe('ambiguous-number'),
  );

  it('names both readings, and each answer gives the one that it names', async () => {
    const text = '30,850 €\n45,1.200 €';
    const { question } = await readPoints(text).catch((error) => error);
    expect(question.message).toMatch(/“1.200 €” on line 2.*Which is it/);
    const answers = question.choices.map(async ({ message, options }) => [
      message,
      (await read(text, options)).y[1],
    ]);
    expect(await Promise.all(answers)).toEqual([
      ['Decimals: about 1', 1.2],
      ['Thousands: 1200', 1200],
    ]);
  });
});

describe('letters and marks after a value', () => {
  it.each([
    '210 p|300 e|60*',
    '210|300 (p)|60 bep',
    '210[1]|300†|60 P',
    '210E|300|60r',
    '210 kg*|300 kg|60 kg',
  ])('reads %s, and says so', async (cells) => {
    const result = await column(cells);
    expect([...result.y]).toEqual([210, 300, 60]);
    expect(result.notes[0].message).toMatch(/ignored: “(\d+)\D.*” was read as \1\./);
  });

  it.each(['1.2k', '1.2 k', '1.2 M', '1.2b', '5 cr', '5-year', 'Fr. -.50', '1-Jan', '5 or so'])(
    'makes no plain number of %s',
    async (cell) => expect((await column(`900|800|${cell}|700`)).code).toMatch(/mixed|unreadable/),
  );

  it('takes no pence for pounds', async () => {
    expect((await column('£1.20|85 p')).code).toBe('mixed-column');
  });
});

describe('dates', () => {
  it.each([
    ['01.2023|02.2023|12.2024', '2023-01 2023-02 2024-12'],
    ['Jan-23|Feb-23|Jan-24', '2023-01 2023-02 2024-01'],
    ['Dec-99|Jan-00', '1999-12 2000-01'],
    ['janv.-23|févr.-23|mars-23', '2023-01 2023-02 2023-03'],
    ['31-01-24', '2024-01-31'],
    ['30-01-24|31-01-24|01-02-24', '2024-01-30 2024-01-31 2024-02-01'],
    ['31/12/21|31/12/22', '2021-12-31 2022-12-31'],
    ['99-12-30|99-12-31', '1999-12-30 1999-12-31'],
    ['2020年1月1日|2020年12月31日', '2020-01-01 2020-12-31'],
    ['2020年1月|2020년 2월 3일|2020. 3. 4.', '2020-01 2020-02-03 2020-03-04'],
    ['3. März 2024|4 de mayo de 2024|Monday, June 3rd, 2024', '2024-03-03 2024-05-04 2024-06-03'],
    ['2020Q1|2020-Q2|Q4 2020|2021M02', '2020-01 2020-04 2020-10 2021-02'],
  ])('%s', async (cells, expected) => {
    expect(await column(cells)).toMatchObject({
      y: new Float64Array(days(expected)),
      yIsDate: true,
      xIsDate: false,
    });
  });

  it.each([
    ['24/01/29|24/01/30', 'ambiguous-year', { dateOrder: 'ymd' }, '2024-01-29 2024-01-30'],
    ['Jan-21|Jan-22', 'ambiguous-year', { dateOrder: 'my' }, '2021-01 2022-01'],
    ['Jan-21|Jan-22', 'ambiguous-year', { dateOrder: 'mdy', year: 2024 }, '2024-01-21 2024-01-22'],
    ['1-Jan|2-Jan', 'no-year', { year: 2024 }, '2024-01-01 2024-01-02'],
    ['28 Feb|1 Mar', 'no-year', { year: '2023' }, '2023-02-28 2023-03-01'],
    ['30-Dec|31-Dec|1-Jan', 'no-year', { year: 2023 }, '2023-12-30 2023-12-31 2024-01-01'],
    ['2-Jan|1-Jan|31-Dec', 'no-year', { year: 2024 }, '2024-01-02 2024-01-01 2023-12-31'],
    ['31.01.|1月2日', 'no-year', { year: 2024 }, '2024-01-31 2024-01-02'],
    ['23-Jan|23-Feb', 'no-year', { dateOrder: 'ymd' }, '2023-01 2023-02'],
    ['9.2023|10.2023', 'number-or-date', { dateOrder: 'my' }, '2023-09 2023-10'],
    ['2023.09|2023.1|2023.11', 'number-or-date', { dateOrder: 'ymd' }, '2023-09 2023-10 2023-11'],
    ['01.03|02.03', 'number-or-date', { dateOrder: 'dmy', year: 2024 }, '2024-03-01 2024-03-02'],
  ])('asks about %s', async (cells, code, answer, expected) => {
    expect((await column(cells)).code).toBe(code);
    expect(await values(cells, answer)).toEqual(days(expected));
  });

  it('makes no negative numbers of Excel’s days', async () => {
    expect((await read('1-Jan,105\n2-Jan,110')).code).toBe('no-year');
  });

  it('refuses a 29 February in a year that has none', async () => {
    expect((await column('28-Feb|29-Feb', { year: 2023 })).code).toBe('no-leap-year');
  });

  it('says when two digits give a year far ahead, and takes the century before', async () => {
    const cells = '13/05/49|14/02/52';
    const { message, choices } = (await column(cells)).notes.at(-1);
    expect(message).toContain('2049');
    expect(await values(cells, choices[0].options)).toEqual(days('1949-05-13 1952-02-14'));
  });

  it('leaves numbers that only resemble months', async () => {
    expect(await values('1.1987|1.2011|1.2023')).toEqual([1.1987, 1.2011, 1.2023]);
    expect(await values('01.2023|02.2023', { decimal: '.' })).toEqual([1.2023, 2.2023]);
    expect(await values('2009-10|2010-11|2011-12')).toEqual([2009, 2010, 2011]);
  });

  it('reads six digits as a month in a column that is named so', async () => {
    expect(await values('202312|202401', {}, 'Month')).toEqual(days('2023-12 2024-01'));
  });

  it('says when it passes over a column that it does not understand', async () => {
    const result = await read('week,a,b\n2024-W01,1,5\n2024-W02,2,7');
    expect((await read('week,a\n2024-W01,1')).message).toMatch(/Two columns.*“2024-W01”/);
    expect(result.notes[0].message).toMatch(/“week” was passed over: “2024-W01”/);
  });
});

describe('times', () => {
  it('are a column like any other', async () => {
    const result = await read('Time,Temp,Room\n0:00,20,101\n0:30,22,101\n1:00,25,102');
    expect(result).toMatchObject({
      pairs: pairs('0,20 0.5,22 1,25'),
      xLabel: 'Time',
      yLabel: 'Temp',
    });
    expect(result.notes[0].message).toContain('“0:30” was read as 0.5');
  });

  it.each([
    ['t', '0:00:30|0:01:15.5', [30, 75.5], 't (s)'],
    ['t (mm:ss)', '4:30|12:15', [4.5, 12.25], 't (min)'],
    ['t', '59:30|1:02:00', [59.5, 62], 't (min)'],
    ['t', '11:30 AM|12:00 PM|1:15 PM', [11.5, 12, 13.25], 't (h)'],
    ['t', '23:00|23:30|0:15', [23, 23.5, 24.25], 't'],
  ])('%s: %s', async (name, cells, y, yLabel) => {
    expect(await column(cells, {}, name)).toMatchObject({ y: new Float64Array(y), yLabel });
  });

  it('refuses two parts beside three where they could be either', async () => {
    expect((await column('23:10|25:30:00')).code).toBe('mixed-column');
  });

  it('are not plotted against their own date', async () => {
    const text = (second) => `Date,Time,Temp\n2024-01-01,9:00,5\n${second},10:00,7`;
    expect(await read(text('2024-01-02'))).toMatchObject({ xLabel: 'Date', yLabel: 'Temp' });
    expect(await read(text('2024-01-01'))).toMatchObject({ xLabel: 'Time', yLabel: 'Temp' });
  });
});

describe('two labels for a logistic model', () => {
  const binary = true;

  it.each([
    '1 2',
    '−1 1',
    'fail pass',
    'no yes',
    'F M',
    '✗ ✓',
    'rejected admitted',
    '不合格 合格',
    'absent present',
  ])('%s', async (labels) => {
    const [no, yes] = labels.split(' ');
    const result = await column([yes, no, 'NA', no, yes].join('|'), { binary });
    expect([...result.y]).toEqual([1, 0, 0, 1]);
    const note = result.notes.at(-1);
    expect(note.message).toBe(`y is 1 for “${yes}”, and 0 for “${no.replace('−', '-')}”.`);
    const swapped = { binary, ...note.choices[0].options };
    expect(await values([yes, no].join('|'), swapped)).toEqual([0, 1]);
  });

  it('leaves probabilities alone, and any other model’s values', async () => {
    expect(await column('0|1|1', { binary })).toMatchObject({ notes: [] });
    expect(await values('0.2|0.9', { binary })).toEqual([0.2, 0.9]);
    expect(await values('1|2')).toEqual([1, 2]);
  });

  it('finds the column of labels, and a second label far down', async () => {
    expect((await read('a,b,c\n1,50,no\n4,60,yes\n3,70,no', { binary })).yLabel).toBe('c');
    const { y } = await read(`x,y\n${'1,Pass\n'.repeat(3000)}2,fail\n3,PASS`, { binary });
    expect([...y.slice(-3)]).toEqual([1, 0, 1]);
  });

  it('refuses one label, three, and one that is not there', async () => {
    expect((await column('a|a', { binary })).code).toBe('one-label');
    expect((await column('a|b|c', { binary, y: 2 })).code).toBe('text-column');
    expect((await column('a|b', { binary, positiveLabel: 'c' })).code).toBe('unknown-label');
  });
});

describe('encodings', () => {
  const file = (hex, type) => new Blob([Buffer.from(hex, 'hex'), ',y\n1,2\n3,5'], { type });

  it.each([
    ['gbk', 'c9edb8df', '身高'],
    ['shift_jis', '906792b7', '身長'],
    ['euc-kr', 'bdc5c0e5', '신장'],
    ['big5', 'a8adb0aa', '身高'],
    ['windows-1251', 'd0eef1f2', 'Рост'],
  ])('takes %s from the option or the server', async (encoding, hex, xLabel) => {
    expect(await read(file(hex), { encoding })).toMatchObject({ xLabel, notes: [] });
    expect(await read(file(hex, `text/csv; charset=${encoding}`))).toMatchObject({
      xLabel,
      notes: [],
    });
    expect((await read(file(hex, 'text/csv;charset=latin1'), { encoding })).xLabel).toBe(xLabel);
    const { encodings } = await previewTable(file(hex));
    expect(encodings.map(({ options }) => options)).toContainEqual({ encoding });
  });

  it('says what it assumed, also in an error, and nothing for Unicode', async () => {
    expect(told(await read(file('c9edb8df')))).toEqual(['assumed-encoding']);
    expect((await read(file('c9edb8df'), { x: '身高' })).message).toMatch(
      /no column.*Windows-1252/,
    );
    expect((await read(file('47f6', 'text/csv; charset=UTF-8'))).xLabel).toBe('Gö');
    expect((await read(file('e8baab'))).notes).toEqual([]);
  });

  it('names an encoding that does not exist', async () => {
    expect((await read(file('41'), { encoding: 'ansi' })).message).toContain('“ansi”');
  });
});
