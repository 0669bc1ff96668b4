import { onTestFinished } from 'vitest';
import { graders } from '../../../components/descent-task/graders.ts';
import { createEngine } from '../../../components/engine/index.ts';
import { notations } from '../../../components/scene/notation.ts';
import { taskText } from '../../../components/text/en/task.ts';
import { localeFor } from '../../../components/text/locale.ts';
import { finish, houses } from '../engine/support.js';

const engine = await createEngine();
const locale = localeFor('en');

export function points(text) {
  const pairs = text.split(' ').map((pair) => pair.split(',').map(Number));
  return { x: pairs.map(([x]) => x), y: pairs.map(([, y]) => y) };
}

/** What grading works from, for a task and a problem with these attributes. */
export function contextOf(attributes) {
  const { w = 0, b = 0, landscape, model, loss, scaling = 'none', fix, ...task } = attributes;
  const data = landscape ? { x: [], y: [] } : (attributes.data ?? houses);
  const line = { w, b };
  const problem = engine.problem({
    ...(landscape ? { landscape } : { ...data, model }),
    loss,
    scaling,
    fix: fix && { [fix]: line[fix] },
  });
  onTestFinished(() => problem.dispose());
  return {
    goal: 'answer',
    afterSteps: 1,
    plot: {},
    ...task,
    line,
    starts: [line],
    descent: { ...line, optimizer: task.optimizer ?? 'batch', rate: task.rate },
    formula: landscape ?? (model === 'logistic' ? undefined : model),
    landscape: !!landscape,
    scaled: scaling !== 'none',
    fixed: fix,
    lossName: loss ?? (model === 'logistic' ? 'log' : 'mse'),
    huberDelta: 1,
    symbols: notations.wb,
    problem,
    x: Float64Array.from(data.x),
    y: Float64Array.from(data.y),
    say: locale.words(taskText),
    numbers: locale.numbers,
  };
}

/** Runs one of a grader's jobs. */
export function mark(job, attributes, attempt) {
  const context = contextOf(attributes);
  return finish(graders[context.goal][job](context, attempt));
}

export const verdict = (attributes, attempt) => mark('grade', attributes, attempt)[0];
export const passes = (attributes, attempt) => verdict(attributes, attempt) === 'task-passed';
