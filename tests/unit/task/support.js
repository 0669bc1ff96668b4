import { onTestFinished } from 'vitest';
import { questionOf } from '../../../components/descent-task/authored.ts';
import { formula } from '../../../components/descent-task/formula.ts';
import { graders } from '../../../components/descent-task/graders.ts';
import { taskSchema } from '../../../components/descent-task/schema.ts';
import { createEngine } from '../../../components/engine/index.ts';
import { modelTraits } from '../../../components/engine/names.ts';
import { problemOptions, problemSchema } from '../../../components/scene/problem-settings.ts';
import { Settings } from '../../../components/scene/settings.ts';
import { taskText } from '../../../components/text/en/task.ts';
import { localeFor } from '../../../components/text/locale.ts';
import { calculation } from '../../support/by-hand.js';
import { expectNear, finish, houses } from '../engine/support.js';

const engine = await createEngine();
const locale = localeFor('en');

/** Rows with y last. `x` is a list of columns where there are several. */
export function points(text) {
  const rows = text.split(' ').map((row) => row.split(',').map(Number));
  const columns = rows[0].map((_, place) => rows.map((row) => row[place]));
  const y = columns.pop();
  return { x: columns.length > 1 ? columns : columns[0], y };
}

const columnsOf = ({ x, y }) => ({
  features: (x[0]?.length ? x : [x]).map((column) => Float64Array.from(column)),
  y: Float64Array.from(y),
});

function valuesIn(schema, attributes) {
  const settings = new Settings(schema);
  for (const name in attributes) if (name in schema) settings.assign(name, attributes[name]);
  if (settings.error) throw settings.error;
  return settings.values;
}

/** What grading works from, for a task and a problem with these attributes. */
export function contextOf({ data = houses, test, player, schedule, ...attributes }) {
  const authored = valuesIn(problemSchema, attributes);
  const task = valuesIn(taskSchema, attributes);
  const training = columnsOf(authored.landscape ? { x: [], y: [] } : data);
  const model = modelTraits(authored.model, authored.landscape);
  const snapshot = { authored, authoredPoints: training, model, descents: [] };
  const plot = 'plot' in attributes ? attributes.plot : { legible: true };
  const question = questionOf(snapshot, task, task.goal ?? 'answer', plot);
  const options = problemOptions(authored, training);
  const problem = engine.problem(options);
  onTestFinished(() => problem.dispose());
  return {
    ...question,
    descent: { ...question.descent, schedule },
    ...{ player, engine, options, problem, training },
    test: test && columnsOf(test),
    graders: { ...graders, formula },
    say: locale.words(taskText),
    numbers: locale.numbers,
  };
}

/** Runs one of a grader's jobs. */
export function mark(job, attributes, attempt) {
  const context = contextOf(attributes);
  return finish(context.graders[context.goal][job](context, attempt));
}

export const verdict = (attributes, attempt) => mark('grade', attributes, attempt)[0];
export const passes = (attributes, attempt) => verdict(attributes, attempt) === 'task-passed';

/** Works out each line that ends in "arithmetic = number"; returns how many there were. */
export function recompute(lines) {
  const sums = lines.map((line) =>
    /[←=] ([^\p{L}=]*[\d)] ?[−+·/] ?[^\p{L}=]+) = ([^ ]+)$/u.exec(line),
  );
  for (const [, sum, result] of sums.filter(Boolean)) {
    expectNear(calculation(sum)(), calculation(result)(), 2e-4, 0.1);
  }
  return sums.filter(Boolean).length;
}
