import { dayInMs } from '../../text/numbers.js';
import { NO_YEAR, readDate } from '../cells/date.js';
import { excerpt, fail } from '../errors.js';
import type { Format, ColumnTop } from './format.js';
import { asking, choice, dateChoice, isoDay, note } from '../notes.js';
import { CellValue, type Parser } from '../cells/number.js';
import { findWrap } from './time-format.js';
import type { Choice, DateOrder } from '../types.js';

const CHOICE_OF = {
  dmy: 'day-first',
  mdy: 'month-first',
  ymd: 'year-first',
  my: 'month-and-year',
} as const;

/** Forms in which two digits could be a day or a year, with the usual order and its rival. */
const SHORT_FORMS: [RegExp, usual: DateOrder, rival: DateOrder][] = [
  [/^\s*\d\d?[-/. ]+[\p{L}\d]+[-/. ]+\d\d?(?![\d:])/u, 'dmy', 'ymd'],
  [/^\s*\p{L}+[-/. ]+\d\d?\s*$/u, 'my', 'mdy'],
];

/** Few tables reach five years ahead, while many a date of birth seems to. */
const FAR_AHEAD_DAYS = 5 * 365;

const parserFor =
  (order?: DateOrder): Parser =>
  (cell, into) =>
    readDate(cell, into, order);

/** The cells' values with the day first, or else the month first; nothing unless all can be read. */
function readAll(cells: string[], parse: Parser): number[] | undefined {
  const values: CellValue[] = [];
  for (const cell of cells) {
    values.push(new CellValue());
    if (!parse(cell, values.at(-1)!)) return;
  }
  return (['first', 'second'] as const)
    .map((way) => values.map((parsed) => parsed[way]))
    .filter((days) => days.every(Number.isFinite))
    .sort((a, b) => usualStep(a) - usualStep(b))[0];
}

/** The median distance from one row's date to the next different one. */
function usualStep(days: number[]): number {
  const steps = days.map((day, i) => Math.abs(day - days[i - 1])).filter(Boolean);
  return steps.sort((a, b) => a - b)[(steps.length - 1) >> 1] ?? 0;
}

const isAtMonthsEdge = (day: number): boolean =>
  [day, day + 1].some((near) => isoDay(near).endsWith('01'));

function choiceOf(order: DateOrder, cell: string, days: number): Choice {
  const parsed = new CellValue();
  if (readDate(cell, parsed, order) && parsed.unit === NO_YEAR)
    return choice('month-and-day', { dateOrder: order });
  return dateChoice(CHOICE_OF[order], { dateOrder: order }, days);
}

const whereIs = ({ title, lineOf }: ColumnTop, cell: string) => ({
  column: title,
  cell: excerpt(cell),
  line: lineOf(cell),
});

/** Settles which two digits are the year: by the calendar, the option, or custom where that gives the closer dates. */
function orderOf(sample: ColumnTop): DateOrder | undefined {
  const { cells, options, notes } = sample;
  const isUsual = (form: RegExp) =>
    2 * cells.filter((cell) => form.test(cell)).length > cells.length;
  const [, usual, rival] = SHORT_FORMS.find(([form]) => isUsual(form)) ?? [];
  if (!usual || !rival) return options.dateOrder === 'ymd' ? 'ymd' : undefined;
  const [days, others] = [usual, rival].map((order) => readAll(cells, parserFor(order)));
  if (!days || !others || `${days}` === `${others}`) return days || !others ? usual : rival;
  if (options.dateOrder) return options.dateOrder === rival ? rival : usual;

  const [cell] = cells;
  const parsed = new CellValue();
  readDate(cell, parsed, usual);
  const instead = choiceOf(rival, cell, others[0]);
  const isYearly = rival === 'ymd' && days.every(isAtMonthsEdge);
  if (isYearly || 2 * usualStep(others) >= usualStep(days)) {
    notes.push(note('year-last', whereIs(sample, cell), [instead]));
    return usual;
  }
  const choices = [
    Number.isFinite(parsed.first) && choiceOf(usual, cell, parsed.first),
    parsed.second !== parsed.first && parsed.second && choiceOf('mdy', cell, parsed.second),
    instead,
  ].filter((one) => !!one);
  const error = fail('ambiguous-year', { ...whereIs(sample, cell), first: usual, second: rival });
  throw asking(error, 'which-reading', choices);
}

/** Moves dates that name no year into the given one, and into the next where they pass New Year. */
function placeInYear(sample: ColumnTop, values: Float64Array): void {
  const { cells, options, notes, title: column } = sample;
  const [cell] = cells;
  if (!options.year) {
    const now = new Date().getFullYear();
    const choices = [now, now - 1].map((year) => choice('in-year', { year }, { year: `${year}` }));
    // Some spreadsheets write January 2023 as 23-Jan.
    const months = /^\d\d-/.test(cell) && readAll(cells, parserFor('ymd'));
    if (months && options.dateOrder !== 'dmy')
      choices.push(dateChoice('year-first', { dateOrder: 'ymd' }, months[0]));
    throw asking(fail('no-year', whereIs(sample, cell)), 'which-year', choices);
  }
  const [from, turn] = findWrap(values, 366) ?? [Infinity, 0];
  values.forEach((days, i) => {
    if (Number.isNaN(days)) return;
    const date = new Date(days * dayInMs);
    const month = date.getUTCMonth();
    const year = +options.year! + (i >= from ? turn : 0);
    values[i] = date.setUTCFullYear(year) / dayInMs;
    if (date.getUTCMonth() !== month) throw fail('no-leap-year', { column, year });
  });
  if (turn) notes.push(note('past-new-year', { column }));
}

/** Moves years of two digits to the century around the given year, or else tells of those far in the future. */
function placeInCentury({ options, notes, title: column }: ColumnTop, values: Float64Array): void {
  const yearOf = (days: number) => new Date(days * dayInMs).getUTCFullYear();
  if (!options.year) {
    const future = values.find((days) => days > Date.now() / dayInMs + FAR_AHEAD_DAYS);
    if (!future) return;
    const year = yearOf(future);
    const instead = choice('in-year', { year: year - 100 }, { year: year - 100 });
    return void notes.push(note('century', { column, year }, [instead]));
  }
  values.forEach((days, i) => {
    const year = yearOf(days) + 100 * Math.round((+options.year! - yearOf(days)) / 100);
    values[i] = new Date(days * dayInMs).setUTCFullYear(year) / dayInMs;
  });
}

function formatWith(sample: ColumnTop, parse: Parser): Format {
  const parsed = new CellValue();
  const yearless = parse(sample.cells[0], parsed) && parsed.unit === NO_YEAR;
  return {
    kind: 'date',
    parse,
    finish: yearless ? (values) => placeInYear(sample, values) : undefined,
  };
}

export function dateFormat(sample: ColumnTop): Format {
  const { cells } = sample;
  const format = formatWith(sample, parserFor(orderOf(sample)));
  if (!cells.some((cell) => /\d{4}/.test(cell)))
    format.finish ??= (values) => placeInCentury(sample, values);
  return format;
}

/** Dates that pass for numbers: the form, the same date in a plain form, and its order. */
const DISGUISES: [RegExp, plain: string, DateOrder][] = [
  [/^(\d\d?)\.((?:19|20)\d\d)$/, '$2-$1', 'my'],
  [/^((?:1[89]|20)\d\d)\.(\d\d)$/, '$1-$2', 'ymd'],
  [/^(\d\d)\.(\d\d)$/, '$1.$2.', 'dmy'],
  [/^(\d\d)\.(\d\d)$/, '$1/20$2', 'my'],
];

const disguisedParser =
  (form: RegExp, plain: string): Parser =>
  (cell, into) => {
    // A spreadsheet saves October 2023, 2023.10, as 2023.1.
    const text = cell.trim().replace(/^\d{4}\.1$/, '$&0');
    return form.test(text) && readDate(text.replace(form, plain), into);
  };

/** The format of a column of numbers that are dates: `01.2023`, or `20240131` under a name that says so. */
export function dateInDisguise(sample: ColumnTop): Format | undefined {
  const { title, options, notes } = sample;
  const cells = sample.cells.map((cell) => cell.trim());
  if (/dat(e|um)|ymm|month|monat|period/i.test(title)) {
    const compact = [parserFor(), disguisedParser(/^((?:19|20)\d\d)(\d\d)$/, '$1-$2')];
    const parse = compact.find((parse) => readAll(cells, parse));
    if (parse) return { kind: 'date', parse };
  }

  // No one pads a measurement with a zero.
  const padded = cells.some((cell) => /^0\d\./.test(cell));
  const distinct = (part: RegExp) => new Set(cells.map((cell) => part.exec(cell)?.[0])).size;
  const suspect = [
    () => padded || distinct(/\d+/) > 1 || sample.hasDecimalCommas(),
    () => distinct(/.+/) > 2 && cells.some((cell) => /\.0/.test(cell)),
    () => padded,
    () => padded,
  ];
  const fitting = DISGUISES.flatMap(([form, plain, order], i) => {
    const parse = disguisedParser(form, plain);
    const days = readAll(cells, parse);
    return days && suspect[i]() ? [{ parse, order, days, isMonth: !i }] : [];
  });
  if (!fitting.length) return;
  const given = fitting.find(({ order }) => order === options.dateOrder);
  if (given) return formatWith(sample, given.parse);
  if (options.decimal === '.') return;

  const [cell] = cells;
  const where = whereIs(sample, sample.cells[0]);
  const asNumber = choice('as-number', { decimal: '.' }, { cell });
  const [{ parse, isMonth, order }] = fitting;
  if (isMonth && (padded || options.decimal || sample.hasDecimalCommas())) {
    notes.push(note('months', where, [asNumber]));
    return formatWith(sample, parse);
  }
  const asDates = fitting.map(({ order, days }) =>
    order === 'dmy'
      ? choice('day-and-month', { dateOrder: order })
      : dateChoice(CHOICE_OF[order], { dateOrder: order }, days[0]),
  );
  throw asking(fail('number-or-date', { ...where, order }), 'which-reading', [
    ...asDates,
    asNumber,
  ]);
}
