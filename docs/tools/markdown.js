export function code(text) {
  if (!text) return '';
  return text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``;
}

const cell = (text = '') => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');

/** A column that is empty in every row is left out, and so is a table with no rows. */
export function table(headings, rows) {
  const isUsed = (_, column) => rows.some((row) => row[column]);
  const lines = [headings, headings.map(() => '-'), ...rows];
  return rows.length
    ? lines.map((row) => `| ${row.filter(isUsed).map(cell).join(' | ')} |`).join('\n')
    : '';
}

export const paragraphs = (...all) => all.flat(Infinity).filter(Boolean).join('\n\n');

export const section = (heading, ...body) =>
  paragraphs(body) ? paragraphs(heading, body) : undefined;
