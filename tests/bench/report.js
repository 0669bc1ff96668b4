// Results as lines for the terminal, and as the table in docs/performance.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus, totalmem, type } from 'node:os';
import { format, resolveConfig } from 'prettier';

const amount = (value, unit) => value.toLocaleString('en', { maximumSignificantDigits: 3 }) + unit;

const goal = ({ bound, unit, most }) => `${most ? '≤' : '≥'} ${amount(bound, unit)}`;

export const isShort = ({ target: { bound, most } }, { figure }) =>
  most ? figure > bound : figure < bound;

function detailed(row, result) {
  if (!result || result.missing) return `not measured: ${result?.missing ?? 'no such browser'}`;
  const figure = amount(result.figure, row.target.unit);
  return `${figure}${isShort(row, result) ? ' SHORT' : ''} (${result.details})`;
}

/** `everyRace` adds the races behind a "worst of" row. */
export function printRow(row, result, everyRace) {
  console.log(
    `  ${row.work.replaceAll('`', '')}\n    ${goal(row.target)}: ${detailed(row, result)}`,
  );
  for (const one of (everyRace && result.all) || []) console.log(`      ${detailed(row, one)}`);
}

/** The heading of each suite's rows. A suite that is not here goes by its file's name. */
const headings = {
  'engine-rows': 'Two parameters',
  'model-rows': 'More parameters',
  'build-rows': 'The builds',
  'drawing-rows': 'Drawing',
  'load-rows': 'Loading',
  'scale-rows': 'Large data',
};

function cell(row, result) {
  if (!result || result.missing) return '–';
  const figure = amount(result.figure, row.target.unit);
  const time = result.time ? ` (${result.time})` : '';
  return (isShort(row, result) ? `**${figure}** ✗` : figure) + time;
}

/** A row that goes on from the one above, as "…: worst of 4 other inputs" does, says only what it adds. */
function workOf({ work }, above) {
  const [stem, added] = work.split(/: (?!.*: )/);
  return added && above?.work.split(/: (?!.*: )/)[0] === stem ? `↳ ${added}` : work;
}

function tableRows(rows, browsers) {
  return [...new Set(rows.map(({ suite }) => suite))].flatMap((suite) => [
    [`**${headings[suite] ?? suite}**`, '', '', ...browsers.map(() => '')],
    ...rows
      .filter((row) => row.suite === suite)
      .map((row, at, group) => [
        workOf(row, group[at - 1]),
        row.against && row.against === group[at - 1]?.against ? 'the same' : (row.against ?? ''),
        goal(row.target),
        ...browsers.map((browser) => cell(row, row.results[browser])),
      ]),
  ]);
}

/** Replaces what stands between the document's two markers. */
export async function writeTable(path, rows, browsers) {
  const header = ['Work', 'Against', 'Target', ...browsers];
  const machine = `${cpus().length} cores of ${cpus()[0].model.trim()}`;
  const table = [
    `Measured by \`npm run bench\` on ${new Date().toJSON().slice(0, 10)}, headless, on ${machine}`,
    `with ${Math.round(totalmem() / 2 ** 30)} GiB of memory, under ${type()}.`,
    '',
    ...[header, header.map(() => '-'), ...tableRows(rows, browsers)].map(
      (cells) => `| ${cells.join(' | ')} |`,
    ),
  ].join('\n');
  const text = readFileSync(path, 'utf8').replace(
    /(?<=<!-- table -->).*(?=<!-- end of table -->)/s,
    () => `\n\n${table}\n\n`,
  );
  writeFileSync(path, await format(text, { ...(await resolveConfig(path)), filepath: path }));
}
