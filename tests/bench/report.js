// Results as lines for the terminal, and as the table in docs/performance.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus, totalmem, type } from 'node:os';
import { format, resolveConfig } from 'prettier';

const amount = (value, unit) => value.toLocaleString('en', { maximumSignificantDigits: 3 }) + unit;

const goal = ({ bound, unit, most }) => `${most ? '≤' : '≥'} ${amount(bound, unit)}`;

export const isShort = ({ target: { bound, most } }, { figure }) =>
  most ? figure > bound : figure < bound;

function cell(row, result, emphasis = '') {
  if (!result || result.missing) return `not measured: ${result?.missing ?? 'no such browser'}`;
  const figure = emphasis + amount(result.figure, row.target.unit) + emphasis;
  return `${figure}${isShort(row, result) ? ' SHORT' : ''} (${result.details})`;
}

/** `everyRace` adds the races behind a "worst of" row. */
export function printRow(row, result, everyRace) {
  console.log(`  ${row.work.replaceAll('`', '')}\n    ${goal(row.target)}: ${cell(row, result)}`);
  for (const one of (everyRace && result.all) || []) console.log(`      ${cell(row, one)}`);
}

/** Replaces what stands between the document's two markers. */
export async function writeTable(path, rows, browsers) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const header = ['Work', 'Against', 'Target', ...browsers];
  const machine = `${cpus().length} cores of ${cpus()[0].model.trim()}`;
  const table = [
    `Measured by \`npm run bench\` on ${new Date().toJSON().slice(0, 10)}, headless, on ${machine}`,
    `with ${Math.round(totalmem() / 2 ** 30)} GiB of memory, under ${type()}.`,
    '',
    line(header),
    line(header.map(() => '-')),
    ...rows.map((row) => {
      const results = browsers.map((browser) => cell(row, row.results[browser], '**'));
      return line([row.work, row.against ?? '', goal(row.target), ...results]);
    }),
  ].join('\n');
  const text = readFileSync(path, 'utf8').replace(
    /(?<=<!-- table -->).*(?=<!-- end of table -->)/s,
    () => `\n\n${table}\n\n`,
  );
  writeFileSync(path, await format(text, { ...(await resolveConfig(path)), filepath: path }));
}
