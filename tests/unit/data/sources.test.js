import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { previewTable, readPoints } from '../../../components/data/index.ts';
import { DescentError } from '../../../components/text/error.ts';
import { pairs, read } from './helpers.js';

describe('sources', () => {
  const TEXT = 'Größe;Preis £\r\n1,5;2 €\r\n3;4 €\r\n';
  const utf16 = () => Buffer.from(`\ufeff${TEXT}`, 'utf16le');
  const padded = Buffer.from(`9;9\n${TEXT}9;9`);

  it.each(
    Object.entries({
      'a Blob': new Blob([TEXT]),
      'an ArrayBuffer': new TextEncoder().encode(TEXT).buffer,
      'a view of part of a buffer': new DataView(
        padded.buffer,
        padded.byteOffset + 4,
        padded.length - 7,
      ),
      'UTF-8 with a BOM': Buffer.from(`\ufeff${TEXT}`),
      'UTF-16, little-endian': utf16(),
      'UTF-16, big-endian': utf16().swap16(),
      'Windows-1252': Buffer.from(TEXT.replaceAll('€', '\x80'), 'latin1'),
      rows: [['Title'], [], ['Größe', 'Preis £'], ['1,5', '2 €'], [3, '4 €', null]],
    }),
  )('reads %s', async (_, source) => {
    expect(await read(source)).toMatchObject({
      pairs: pairs('1.5,2 3,4'),
      columns: ['Größe', 'Preis £'],
    });
  });

  const zip = (name) => zipSync({ [name]: strToU8('1,2\n3,4') });
  it.each([
    ['file-empty', ''],
    ['file-empty', new Blob(['\ufeff \r\n'])],
    ['file-empty', []],
    ['file-html', '\n<!DOCTYPE html><title>404</title>\n1,2\n3,4'],
    ['file-html', '<html><body>1,2'],
    ['file-json', '[{"x": 1, "y": 2}]'],
    ['file-workbook', zip('[Content_Types].xml')],
    [
      'file-workbook',
      Buffer.from('PK\x03\x04mimetypeapplication/vnd.oasis.opendocument.spreadsheet'),
    ],
    ['file-workbook', Buffer.from('d0cf11e0a1b11ae100000000', 'hex')],
    ['file-binary', zip('data.csv')],
    ['file-binary', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')],
    ['file-binary', Buffer.from('ffd8ffe000104a4649460001', 'hex')],
    ['file-binary', '%PDF-1.7\n1 0 obj'],
    ['file-binary', Buffer.from('x,y\n1,2', 'utf16le')],
    ['no-rows', 'x,y\n'],
    ['no-rows', 'Dear all,\nthanks for coming.'],
    ['no-pairs', 'x,y\n1,\n,2'],
    ['too-few-columns', 'y\n1.5\n2.5'],
    ['too-few-columns', 'name,y\nA,1\nB,2'],
    ['text-column', '1,1.5 2,3.5 3,3.5'],
    ['bad-source', undefined],
    ['bad-source', [1, 2]],
  ])('gives %s (%#)', async (code, source) => {
    const error = await readPoints(source).catch((error) => error);
    expect(error).toBeInstanceOf(DescentError);
    expect(error.code).toBe(code);
  });

  it('names a bad option', async () => {
    expect((await read('1,2', { decimal: 'comma' })).message).toMatch(/decimal.*comma/);
  });
});

describe('columns', () => {
  const TEXT = 'name,Size (m²),1,price,price\nA,10,20,30,40\nB,11,21,31,41';

  it.each([
    [{}, 2, 3],
    [{ x: ' size (M²) ', y: 5 }, 2, 5],
    [{ x: '1', y: '4' }, 3, 4],
    [{ y: 2 }, 3, 2],
    [{ x: '', y: undefined }, 2, 3],
  ])('picks %j', async (options, xColumn, yColumn) => {
    expect(await read(TEXT, options)).toMatchObject({ xColumn, yColumn });
  });

  it.each(['weight', 0, 6, 1.5])('lists the columns in place of %j', async (x) => {
    const { code, message } = await read(TEXT, { x });
    expect(code).toBe('unknown-column');
    expect(message).toContain('“name”, “Size (m²)”, “1”, “price”, “price”');
  });

  it('refuses a name that two columns have, and a column of text', async () => {
    expect((await read(TEXT, { y: 'price' })).code).toBe('repeated-column');
    expect((await read(TEXT, { y: 'name' })).code).toBe('text-column');
  });

  it('takes a name from any row of the header, and none from the data', async () => {
    expect((await read('Size,Cost\nx,y\n1,2\n3,4', { x: 'Cost', y: 'x' })).xColumn).toBe(2);
    expect((await read('a,b,c\nabsent,3,2\n4,5,6\n7,8,9', { x: 2, y: 3 })).xColumn).toBe(2);
  });

  it('keeps row numbers where they are needed', async () => {
    expect((await read('n,y\n1,5\n2,6\n3,8')).xLabel).toBe('n');
  });

  it('names columns by position where there is no header', async () => {
    expect((await read('5,6,7')).columns).toEqual(['1', '2', '3']);
  });

  it('reads a column that starts far down', async () => {
    const text = `a,b,c\n${'1,2,\n'.repeat(9000)}3,4,2024-01-01`;
    expect(await read(text, { x: 'c', y: 'b' })).toMatchObject({
      pairs: [[19723, 4]],
      skipped: 9000,
    });
  });

  it('reads the longer of two tables side by side', async () => {
    const text = 'x,y,,a,b\n1,2,,5,6\n,,,7,8\n,,,9,1';
    expect(await read(text, { x: 'a', y: 'b' })).toMatchObject({ pairs: pairs('5,6 7,8 9,1') });
  });
});

describe('previewTable', () => {
  it.each([
    ['Title\n\nx;y\n1,234;01/02/2024', ['x', 'y'], [['1,234', '01/02/2024']]],
    ['name,town\nAda,Ulm', ['name', 'town'], [['Ada', 'Ulm']]],
    ['x,y\n', ['x', 'y'], []],
    ['1 2', ['1', '2'], [['1', '2']]],
  ])('shows %j, readable or not', async (text, columns, rows) => {
    expect(await previewTable(text)).toEqual({ columns, rows });
  });

  it('reads only the top of a large file, and cuts no character in two', async () => {
    const blob = new Blob([`Größe,y,n\n${'1,2,€€€€€€€€\n'.repeat(200_000)}`]);
    blob.arrayBuffer = blob.text = blob.stream = () => expect.unreachable();
    const { columns, rows } = await previewTable(blob);
    expect([columns[0], rows.length]).toEqual(['Größe', 5]);
  });
});

describe('long files', () => {
  const rows = (count) => `x,y\n${'1,2\n'.repeat(count)}`;

  it('reports progress and lets other tasks run', async () => {
    const fractions = [];
    let ticks = 0;
    const timer = setInterval(() => ticks++);
    const { x } = await readPoints(rows(2_000_000), { onProgress: (f) => fractions.push(f) });
    clearInterval(timer);
    expect(x.length).toBe(2_000_000);
    expect(ticks).toBeGreaterThan(1);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect([fractions.length > 2, fractions.at(-1)]).toEqual([true, 1]);
  });

  it('stops when aborted', async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    await expect(readPoints(rows(1_000_000), options)).rejects.toHaveProperty('name', 'AbortError');
  });

  it('refuses too many points before the end of the file', async () => {
    let done = 0;
    const { code, message } = await read(rows(8_000_000), { onProgress: (f) => (done = f) });
    expect([code, done < 0.3]).toEqual(['file-too-many-points', true]);
    expect(message).toContain('2,000,000');
  });

  it('refuses a file that is too large without opening it', async () => {
    const blob = new Blob(Array(101).fill(new Blob([new Uint8Array(1e6)])));
    blob.slice = blob.arrayBuffer = () => expect.unreachable();
    expect(await read(blob)).toMatchObject({ code: 'file-too-large', values: { limit: 100 } });
  });

  it('keeps quoted line breaks whole across slices', async () => {
    const text = `n,x,y\n${'"a\nb\r\nc",1,2\n'.repeat(20_000)}d,,3`;
    const { x, skippedRows } = await read(text);
    expect([x.length, skippedRows]).toEqual([20_000, [60_002]]);
  });

  it('finds a quote left open far down, and refuses an endless line', async () => {
    const text = `${rows(50_000)}"3,4\n${'5,6\n'.repeat(2_000_000)}`;
    expect(await read(text)).toMatchObject({ code: 'open-quote', values: { line: 50_002 } });
    expect((await read('1,'.repeat(5_000_000))).code).toBe('long-line');
  });
});
