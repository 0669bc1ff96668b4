// Solves every question as each of many students will meet it.
import { nextTask } from '../../../../components/data/pace.js';
import type { DescentTask } from '../../../../components/index.js';
import { tasksOf, type Activity } from '../../activity/format.js';
import { activityTrees } from '../../activity/markup.js';
import { toDom, tree } from '../../activity/tree.js';
import { anyStudent, variantSetter } from '../../embed/variant.js';
import { flawNames, flawOf } from '../exports/question-check.js';
import { taskKindOf } from '../fields/task-kinds.js';
import { blockName } from '../form/outline.js';
import { elementsIn } from '../preview/preview.js';
import { fetchPoints } from '../state/problems.js';
import { sourcesOf, varies } from './variation.js';

/** A flaw that one student in ten would meet is found 24 times in 25. */
export const sampleClass = Array.from({ length: 30 }, (_, index) => `student ${index + 1}`);

/** One question, for one student. */
export interface Solved {
  key?: number | string;
  /** The share by which a number may miss the key. */
  tolerance: number;
  found: Awaited<ReturnType<typeof flawOf>>;
}

let sheets = 0;
/** Every export repeats the check, as a rule on the same questions. */
let last: { asked: string; rows: Solved[][] } | undefined;

/** A row for each student, in a sheet that is never shown. It stops once `goOn` says no. */
export async function solveFor(
  original: Activity,
  students: string[],
  goOn: (done: number) => boolean = () => true,
): Promise<Solved[][]> {
  const activity = structuredClone(original);
  await fetchPoints(activity.blocks);
  // With its points, since a file may have changed at the same address.
  const asked = JSON.stringify([activity.blocks, students]);
  if (last?.asked === asked) return last.rows;
  const blocks = tasksOf(activity.blocks);
  const placement = { prefix: `class${++sheets}-`, level: 2, variant: anyStudent } as const;
  const sheet = toDom(tree('div', { hidden: '', lang: 'en' }, activityTrees(activity, placement)));
  const setVariant = variantSetter([sheet]);
  const tasks = [...sheet.querySelectorAll<DescentTask>('descent-task')];
  const solve = async (task: DescentTask, index: number): Promise<Solved> => {
    const [found, key] = await Promise.all([flawOf(task, blocks[index]), task.key()]);
    return { found, key, tolerance: task.tolerance ?? 0.01 };
  };
  const rows: Solved[][] = [];
  document.body.append(sheet);
  try {
    await Promise.all(elementsIn(sheet).map((element) => element.ready));
    for (const student of students) {
      if (!goOn(rows.length)) return rows;
      setVariant(student);
      rows.push(await Promise.all(tasks.map(solve)));
      // Quick questions never wait, and the page must still answer the teacher. A timer would
      // slow to one student a second in a hidden tab.
      await nextTask();
    }
  } finally {
    sheet.remove();
  }
  last = { asked, rows };
  return rows;
}

/** For how many students the most widely shared answer passes. */
function mostAlike(column: Solved[]): number {
  const passesFor = (typed: Solved['key']) =>
    column.filter(({ key, tolerance }) =>
      typeof key === 'number' && typeof typed === 'number'
        ? Math.abs(typed - key) <= tolerance * Math.abs(key)
        : key !== undefined && key === typed,
    ).length;
  return Math.max(...column.map(({ key }) => passesFor(key)));
}

export interface Findings {
  /** What would be unfair to a student. */
  doubts: string[];
  /** Where students could copy from each other. */
  notes: string[];
}

export function findingsOf(activity: Activity, rows: Solved[][]): Findings {
  const findings: Findings = { doubts: [], notes: [] };
  const { doubts, notes } = findings;
  const share = (count: number) => `${count} of ${rows.length} sample students`;
  if (!sourcesOf(activity).some(varies))
    doubts.push('Every student would get the same data: no figure has points that vary.');
  tasksOf(activity.blocks).forEach((block, index) => {
    const name = blockName(activity.blocks, block);
    const column = rows.map((row) => row[index]);
    for (const [flaw, words] of Object.entries(flawNames)) {
      const flawed = column.flatMap(({ found }, at) => (found?.flaw === flaw ? [at] : []));
      if (!flawed.length) continue;
      const [first] = flawed;
      const who = `${share(flawed.length)}, such as “${sampleClass[first]}”`;
      doubts.push(`${name} ${words} for ${who}: ${column[first].found!.cause}`);
    }
    const { answer, for: about } = block.attributes;
    const isFixed = !!block.options || Number.isFinite(+answer);
    const alike = mostAlike(column);
    if (isFixed && about && !block.options)
      doubts.push(
        `${name} has the one answer ${answer}, though its figure differs for each student. Give a formula such as 2*best.w, or make sure that the answer does not depend on the points.`,
      );
    else if (isFixed)
      notes.push(`${name} has one answer for everyone, so it must not depend on the points.`);
    else if (taskKindOf(block).startsWith('formula'))
      notes.push(
        `${name} asks for a formula, which is the same for everyone, so it can be copied.`,
      );
    else if (alike > rows.length / 2)
      notes.push(`${name}: one answer passes for ${share(alike)}, so it can be copied.`);
  });
  return findings;
}

export const classDoubts = async (activity: Activity): Promise<string[]> =>
  findingsOf(activity, await solveFor(activity, sampleClass)).doubts;
