// Known values, written as each locale and spreadsheet writes them, are never read as other values.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readPoints } from '../../../components/data/index.ts';
import { DescentError } from '../../../components/text/error.ts';
import { pairsOf } from './helpers.js';

const LOCALES = {
  'en-US': ['USD', 'Total', 'Mean', 'Std Dev'],
  'en-GB': ['GBP', 'All', 'Average', 'SD'],
  'en-IN': ['INR', 'Sum', 'Avg', 'Spread'],
  'de-DE': ['EUR', 'Summe', 'Mittelwert', 'Streuung'],
  'de-CH': ['CHF', 'Zusammen', 'Schnitt', 'Abweichung'],
  'fr-FR': ['EUR', 'Ensemble', 'Moyenne', 'Écart type'],
  'es-ES': ['EUR', 'Suma', 'Media', 'Desviación'],
  'pt-BR': ['BRL', 'Soma', 'Média', 'Desvio'],
  'nl-NL': ['EUR', 'Totaal', 'Gemiddelde', 'Afwijking'],
  'nb-NO': ['NOK', 'Til sammen', 'Snitt', 'Avvik'],
  'da-DK': ['DKK', 'I alt', 'Gennemsnit', 'Spredning'],
  'sv-SE': ['SEK', 'Totalt', 'Medel', 'Avvikelse'],
  'fi-FI': ['EUR', 'Yhteensä', 'Keskiarvo', 'Hajonta'],
  'pl-PL': ['PLN', 'Razem', 'Średnia', 'Odchylenie'],
  'ru-RU': ['RUB', 'Всего', 'Среднее', 'Отклонение'],
  'tr-TR': ['TRY', 'Toplam', 'Ortalama', 'Sapma'],
  'zh-CN': ['CNY', '总和', '均值', '标准差'],
  'ja-JP': ['JPY', '計', '平均', '標準偏差'],
  'ko-KR': ['KRW', '합계', '평균', '표준편차'],
};

const cents = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
const intl = (options) => (value, locale) =>
  value.toLocaleString(locale, { currency: LOCALES[locale][0], ...options });
const money = intl({ style: 'currency', ...cents });
const NUMBERS = {
  general: intl({ useGrouping: false }),
  grouped: intl({}),
  fixed: intl(cents),
  scientific: intl({ notation: 'scientific', maximumFractionDigits: 12 }),
  money,
  code: intl({ style: 'currency', currencyDisplay: 'code', ...cents }),
  accounting: (value, locale) =>
    ` ${intl({ style: 'currency', currencySign: 'accounting', ...cents })(value, locale).replace(/^(\D*)0[.,]00/, '$1-  ')} `,
  dashed: (value, locale) => money(value, locale).replace(/([.,])00(?!\d)/, '$1–'),
};

const date = (options) => (days, locale) =>
  new Date(days * 864e5).toLocaleDateString(locale, { timeZone: 'UTC', ...options });
const english = (options) => (days) => date(options)(days, 'en-GB').replaceAll(' ', '-');
const DAYS = {
  iso: (days) => new Date(days * 864e5).toJSON().slice(0, 10),
  numeric: date({}),
  short: date({ dateStyle: 'short' }),
  medium: date({ dateStyle: 'medium' }),
  long: date({ dateStyle: 'long' }),
  excel: english({ day: 'numeric', month: 'short', year: '2-digit' }),
  yearless: english({ day: 'numeric', month: 'short' }),
};
const MONTHS = {
  'month numeric': date({ year: 'numeric', month: '2-digit' }),
  'month named': date({ year: 'numeric', month: 'short' }),
  'month excel': english({ month: 'short', year: '2-digit' }),
};
const FORMS = { ...NUMBERS, ...DAYS, ...MONTHS };

const amount = fc
  .tuple(fc.integer({ min: -200_000, max: 2_000_000 }), fc.constantFrom(1, 100))
  .map(([whole, scale]) => whole / scale)
  // A run of nines may well stand for a missing value.
  .filter((value) => !/^-?[9.]+$/.test(value));

const file = fc.record({
  locale: fc.constantFrom(...Object.keys(LOCALES)),
  xForm: fc.constantFrom(...Object.keys(FORMS)),
  yForm: fc.constantFrom(...Object.keys(NUMBERS)),
  rows: fc.uniqueArray(
    fc.tuple(fc.noBias(amount), fc.oneof(fc.noBias(amount), fc.noBias(amount), fc.constant(0))),
    {
      minLength: 4,
      maxLength: 14,
      selector: ([, y]) => y,
    },
  ),
  start: fc.integer({ min: 9000, max: 20_000 }),
  step: fc.constantFrom(1, 7, 30),
  separator: fc.constantFrom(',', ';', '\t'),
  title: fc.constantFrom([], [['Results'], []], [['Series', 'Group B', 'Room 12', 'Spring']]),
  header: fc.boolean(),
  named: fc.boolean(),
  flag: fc.constantFrom('', '', ' e', '*', ' (p)'),
  absent: fc.constantFrom('', '', 'absent', 'DNF', 'NA'),
  group: fc.boolean(),
  summaries: fc.subarray([0, 1, 2]),
});

const sum = (values) => values.reduce((all, value) => all + value);
const mean = (values) => sum(values) / values.length;
const deviation = (values) =>
  Math.sqrt(sum(values.map((value) => (value - mean(values)) ** 2)) / (values.length - 1));

/** The text of a file, and the points that it holds. */
function write({ locale, xForm, yForm, rows, start, step, named, absent, ...style }) {
  const first = new Date(start * 864e5);
  const month = (i) => Date.UTC(first.getUTCFullYear(), first.getUTCMonth() + i) / 864e5;
  const xOf = (x, i) => (xForm in NUMBERS ? x : xForm in DAYS ? start + i * step : month(i));
  const points = rows.map(([x, y], i) => [xOf(x, i), y]);
  const [writeX, writeY] = [xForm, yForm].map((form) => (value) => FORMS[form](value, locale));
  const row = (name, ...cells) => (named ? [name, ...cells] : cells);

  const body = points.map(([x, y], i) =>
    row(`Site ${'ABCDEFGHIJKLMN'[i]}`, writeX(x), writeY(y) + (i % 3 === 1 ? style.flag : '')),
  );
  if (style.group) body.splice(2, 0, [], ['Second group']);
  if (absent) body.unshift(row('Site Y', absent, absent));
  if (absent) body.push(row('Site Z', absent, absent));
  for (const which of style.summaries) {
    const [x, y] = [0, 1].map(
      (axis) => +[sum, mean, deviation][which](points.map((point) => point[axis])).toFixed(2),
    );
    const name = LOCALES[locale][which + 1];
    body.push(named ? [name, xForm in NUMBERS ? writeX(x) : '', writeY(y)] : [name, writeY(y)]);
  }
  const top = style.header ? [...style.title, row('Name', 'When', 'Amount')] : [];
  const quote = (cell) => (cell.includes(style.separator) ? `"${cell}"` : cell);
  const text = [...top, ...body].map((cells) => cells.map(quote).join(style.separator)).join('\n');
  return { text, points };
}

/** Every result that a reader can reach by answering the questions. */
async function outcomes(text, year, options = {}) {
  try {
    return [pairsOf(await readPoints(text, options))];
  } catch (error) {
    if (!(error instanceof DescentError)) throw error;
    const answers = error.question?.choices.map((choice) => choice.options) ?? [];
    if (error.code === 'no-year') answers.push({ year });
    const all = answers.map((answer) => outcomes(text, year, { ...options, ...answer }));
    return (await Promise.all(all)).flat();
  }
}

it('gives the same points or an error, never other points', async () => {
  const runs = +(process.env.RUNS ?? 1500);
  let unaided = 0;
  const property = fc.asyncProperty(file, async (style) => {
    const { text, points } = write(style);
    const result = await readPoints(text).catch((error) => error);
    if (!(result instanceof Error)) {
      unaided++;
      expect(pairsOf(result), text).toEqual(points);
      if (style.absent)
        expect(
          result.skippedReasons.filter((reason) => reason === 'missing').length,
          text,
        ).toBeGreaterThan(1);
    } else if (result.question && !(style.xForm === 'yearless' && style.step === 30)) {
      const year = new Date(style.start * 864e5).getUTCFullYear();
      expect(await outcomes(text, year), text).toContainEqual(points);
    } else expect(result, text).toBeInstanceOf(DescentError);
  });
  await fc.assert(property, { seed: 13, numRuns: runs });
  // Refusing everything would pass too.
  expect(unaided / runs).toBeGreaterThan(0.75);
}, 120_000);
