// A run that a page gives in `path`, to be played in place of a computed one.
import { isList, rowsIn, toNumber } from '../data/inline.js';
import { isGrowing } from '../engine/descent/path.js';
import { limits } from '../engine/names.js';
import { withNames } from '../engine/objective/frame.js';
import type { DescentOptions, Job, ParameterSet, Problem, Run } from '../engine/types.js';
import { optional } from './attribute-types.js';
import { settingError } from './failure.js';
import { lineAt, perName } from './parameters.js';
import type { Reject } from './settings.js';

type Cell = number | string | null;

/** Text such as `"0,0 0.6,0.05"`; rows, as lists or by name; or columns by name, as a `Run` has. */
export type PathData =
  | string
  | ArrayLike<Cell | ArrayLike<Cell> | Record<string, Cell>>
  | Record<string, ArrayLike<Cell>>
  | Pick<Run, 'parameters'>;

/** A column for each parameter, with a row for the start and for each step. */
export interface Path {
  readonly columns: readonly Float64Array[];
  /** Absent where the columns are in the parameters' order. */
  readonly names?: readonly string[];
}

/** A run's log often has these columns too. */
const ignored = ['step', 'loss'];

/** As JavaScript, Python, R and JSON write what is not finite. */
const notFinite = /^\s*([-+−]?(inf(inity)?|nan|∞)|na|null)\s*$/i;

/** Rows end at brackets and line ends too. One bare run of numbers is one parameter's steps. */
function stepsIn(text: string): string[][] {
  const rows = text.split(/[[\]()\n]/).flatMap(rowsIn);
  return rows.length === 1 && !/[[(,]/.test(text) ? rows[0].map((cell) => [cell]) : rows;
}

function parsed(text: string, reject: Reject): unknown {
  if (!text.includes('{')) return stepsIn(text);
  try {
    return JSON.parse(text);
  } catch {
    return reject('bad-path');
  }
}

function readPath(raw: unknown, reject: Reject): Path {
  const given = typeof raw === 'string' ? parsed(raw, reject) : raw;
  const { parameters, columns: read } = Object(given) as Partial<Run & Path>;
  // What was read before reads the same again.
  const source =
    read?.[0] instanceof Float64Array ? copyOfPath(given as Path) : (parameters ?? given);
  const build = (
    count: number,
    keys: (string | number)[],
    at: (row: number, key: never) => unknown,
  ) => {
    const kept = keys.filter((key) => !ignored.includes(key as string));
    const most = Math.min(limits.steps, Math.floor(limits.numbers / (kept.length + 1)));
    if (count - 1 > most) throw settingError('path-too-long', { limit: most.toLocaleString('en') });
    const numberAt = (row: number, key: string | number) => {
      const cell = at(row, key as never);
      const value = toNumber(cell);
      const isUnreadable = Number.isNaN(value) && !notFinite.test(String(cell));
      return isUnreadable ? reject('bad-path') : value;
    };
    const columns = kept.map((key) => new Float64Array(count).map((_, row) => numberAt(row, key)));
    if (!kept.length || !columns.every(([first]) => Number.isFinite(first))) reject('bad-path');
    return typeof kept[0] === 'string' ? { columns, names: kept as string[] } : { columns };
  };

  if (!isList(source)) {
    const byName = Object(source) as Record<string, ArrayLike<unknown>>;
    const columns = Object.values(byName);
    if (!columns.every((one) => isList(one) && one.length === columns[0].length))
      reject('bad-path');
    return build(columns[0]?.length, Object.keys(byName), (row, name) => byName[name][row]);
  }
  const rows = source as ArrayLike<unknown[]>;
  const first: unknown = rows[0];
  if (typeof first !== 'object' || !first) return build(rows.length, [0], (row) => rows[row]);
  if (!isList(first)) return build(rows.length, Object.keys(first), (row, key) => rows[row]?.[key]);
  const cellAt = (row: number, place: number) =>
    isList(rows[row]) && rows[row].length === first.length ? rows[row][place] : undefined;
  const header = Array.from(first, (cell) => String(cell).replaceAll('"', '').normalize('NFKC'));
  return header.every((name) => /^\p{L}\w*$/u.test(name) && !notFinite.test(name))
    ? build(rows.length - 1, header, (row, name) => cellAt(row + 1, header.indexOf(name)))
    : build(rows.length, [...header.keys()], cellAt);
}

export const pathType = optional(readPath);

/** A path as its property reads back: columns by name, or rows. */
export const copyOfPath = ({ columns, names }: Path): PathData =>
  names
    ? perName(names, (_, place) => columns[place].slice())
    : Array.from(columns[0], (_, row) => columns.map((column) => column[row]));

/** The parameter that a column's name stands for. Numbered from the intercept, `theta0` and `β0` are b. */
function parameterFor(column: string, names: readonly string[]): string {
  const [, number] = /^(?:theta|beta|[θβw])_?(\d+)$/i.exec(column.normalize('NFKC')) ?? [];
  const usual =
    number === '0' ? ['b'] : number ? [`w${number}`, ...(number === '1' ? ['w'] : [])] : [];
  return [column, ...usual].find((name) => names.includes(name)) ?? column;
}

/** Which column each parameter has. One that is `held` may have none. */
function columnsFor({ columns, names: given }: Path, names: readonly string[], held: ParameterSet) {
  const free = names.filter((name) => !Object.hasOwn(held, name));
  const order =
    given?.map((column) => parameterFor(column, names)) ??
    (columns.length === free.length ? free : names);
  const allowed = names.join(', ');
  const stranger = order.find((name) => !names.includes(name));
  if (stranger) throw settingError('no-parameter', { name: 'path', parameter: stranger, allowed });
  if (order.length !== columns.length || free.some((name) => !order.includes(name)))
    throw settingError('parameter-count', { name: 'path', count: columns.length, allowed });
  return names.map((name): Float64Array | undefined => columns[order.indexOf(name)]);
}

/** Throws if the path does not suit these parameters. */
export function startOfPath(path: Path, names: readonly string[], held: ParameterSet) {
  const columns = columnsFor(path, names, held);
  return perName(names, (name, place) => columns[place]?.[0] ?? held[name]);
}

/** Whether the path goes on past the run that was made of it, with numbers that are not finite. */
export const breaksOff = ({ columns }: Path, { loss }: Run): boolean =>
  loss.length < columns[0].length;

/** Points to measure between two looks at the clock: about a millisecond's worth. */
const pointsAtOnce = 200_000;
/** What a measurement costs beside its points, counted in points. */
const overhead = 2000;

/** The path as a run. Like a computed one, it ends where its numbers stop being finite. */
export function* play(
  problem: Problem,
  path: Path,
  held: ParameterSet,
  options: DescentOptions,
  draft: (run: Run) => void,
): Job<Run> {
  const names = problem.parameters;
  const atStart = problem.descend({ ...options, steps: 0 });
  draft(atStart);
  const count = options.steps === 0 ? 1 : path.columns[0].length;
  const columns = columnsFor(path, names, held).map(
    (column, place) => column ?? new Float64Array(count).fill(held[names[place]]),
  );
  const cost = overhead + (problem.quadratic ? 0 : problem.summary.count * names.length);
  const stepsAtOnce = Math.ceil(pointsAtOnce / cost);
  const losses = new Float64Array(count);
  let length = 0;
  for (; length < count && columns.every((column) => Number.isFinite(column[length])); length++) {
    losses[length] = problem.loss(perName(names, (_, place) => columns[place][length]));
    if (length && !Number.isFinite(losses[length])) break;
    if ((length + 1) % stepsAtOnce === 0) yield length / count;
  }
  const [rows, loss] = [columns.map((column) => column.slice(0, length)), losses.slice(0, length)];
  const run = { ...withNames(names, rows), loss, rate: atStart.rate, zigzags: false };
  if (length < count) return { ...run, outcome: 'diverged', reason: 'overflow' };
  if (isGrowing({ rows, loss })) return { ...run, outcome: 'diverged' };
  return { ...run, ...(yield* problem.jobs.arrival(lineAt(run, 0), lineAt(run, length - 1))) };
}
