import fc from 'fast-check';
import { expect, it } from 'vitest';
import { previewTable, readPoints } from '../../../components/data/index.ts';
import { DescentError } from '../../../components/text/error.ts';
import { read } from './helpers.js';

const check = (numRuns, ...property) =>
  fc.assert(fc.asyncProperty(...property), { seed: 5, numRuns });

const digits = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...'0123456789'), minLength, maxLength });

it('reads numbers exactly as Number does', () => {
  const written = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
    fc
      .tuple(fc.constantFrom('', '-'), digits(0, 12), digits(1, 12))
      .map(([s, a, b]) => `${s}${a}.${b}`),
    digits(1, 20),
  );
  return check(300, fc.array(written, { minLength: 1, maxLength: 40 }), async (cells) => {
    const { x } = await readPoints(`x,y\n${cells.map((cell) => `${cell},1`).join('\n')}`);
    expect([...x]).toEqual(cells.map(Number));
    const commas = `x;y\n${cells.map((cell) => `${cell.replace('.', ',')};1`).join('\n')}`;
    expect((await readPoints(commas, { decimal: ',' })).x).toEqual(x);
  });
});

const dialect = fc.record({
  separator: fc.constantFrom(',', ', ', ';', '\t', '|', '   '),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  locale: fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'sv-SE', 'en-IN'),
  useGrouping: fc.boolean(),
  suffix: fc.constantFrom('', '', '%', '€'),
  missing: fc.constantFrom('NA', 'N/A', '.', '***', '#N/A', ''),
  quoteAll: fc.boolean(),
  trailing: fc.boolean(),
  header: fc.boolean(),
  names: fc.boolean(),
  above: fc.constantFrom(
    [],
    ['Results', ''],
    ['# made in 2024, run 3'],
    [''],
    ['Results of the spring term'],
  ),
  below: fc.constantFrom([], [''], ['', 'Source: a survey, 2020']),
  encoding: fc.constantFrom('utf8', 'utf16le'),
});
const value = fc
  .tuple(fc.integer({ min: -9_999_999, max: 9_999_999 }), fc.constantFrom(1, 10, 1000))
  .map(([whole, scale]) => whole / scale);
const rows = fc
  .tuple(
    fc.array(fc.tuple(value, value), { minLength: 2, maxLength: 5 }),
    fc.array(fc.tuple(fc.option(value), value), { maxLength: 20 }),
  )
  .map((parts) => parts.flat());

function write(table, style) {
  const { separator, locale, useGrouping } = style;
  const spaces = !separator.trim() && separator !== '\t';
  const format = new Intl.NumberFormat(locale, { useGrouping }).format;
  const number = (v) =>
    v === null ? style.missing || (spaces ? 'NA' : '') : format(v) + style.suffix;
  const cells = table.map((row, i) => [['Ulm', 'La Paz', 'Doe, J.'][i % 3], ...row.map(number)]);
  if (style.header) cells.unshift(['name', 'Größe', 'net price']);
  const quote = (cell) => (style.quoteAll || cell.includes(separator[0]) ? `"${cell}"` : cell);
  const lines = cells.map(
    (row) =>
      row
        .slice(style.names ? 0 : 1)
        .map(quote)
        .join(separator) + (style.trailing ? separator : ''),
  );
  const text = [...style.above, ...lines, ...style.below].join(style.lineEnd);
  return Buffer.from(`\ufeff${text}`, style.encoding);
}

it('reads a table back from any dialect, or asks for the decimal mark', () =>
  check(1500, rows, dialect, async (table, style) => {
    const bytes = write(table, style);
    // The extremes of `value` are runs of nines.
    const missing = '';
    let result = await read(bytes, { missing });
    if (result.code === 'ambiguous-number')
      result = await read(bytes, { missing, decimal: (0.5).toLocaleString(style.locale)[1] });
    const whole = table.filter(([x]) => x !== null);
    expect(result, bytes.toString(style.encoding)).toMatchObject({
      pairs: whole,
      skipped: table.length - whole.length,
      xLabel: style.header ? 'Größe' : '',
    });
  }));

it('gives finite points or an error with a code, whatever it is fed', () => {
  const piece = fc.constantFrom(
    ...[
      '1',
      '23',
      '456',
      '2020',
      '1.5',
      '0',
      '1e999',
      '01/02/2024',
      '2024-01-05',
      'x',
      'yes',
      'NA',
    ],
    ...['Total', 'sep=', '\n', '\n', '\n', '\r', ',', ',', ',', ...';\t|  ".-#%$(e\0\x03é'],
  );
  const text = fc.string({ unit: piece, maxLength: 80, size: 'max' });
  const source = fc.oneof(
    { arbitrary: text, weight: 6 },
    fc.uint8Array(),
    fc.array(fc.array(fc.string({ unit: piece, maxLength: 2 }), { maxLength: 4 })),
  );
  const column = fc.constantFrom(undefined, undefined, 1, 2, 3, 'x');
  const explained = (error) => {
    if (!(error instanceof DescentError)) throw error;
    expect(error.message).not.toMatch(/NaN|undefined|\{\w+\}/);
  };
  return check(5000, source, column, column, async (source, x, y) => {
    await previewTable(source).catch(explained);
    const points = await readPoints(source, { x, y }).catch(explained);
    if (!points) return;
    expect(points.x.length).toBeGreaterThan(0);
    expect(points.y.length).toBe(points.x.length);
    expect([...points.x, ...points.y].every(Number.isFinite)).toBe(true);
  });
});
