import type { Job } from '../engine/types.js';
import { DescentError } from '../text/error.js';
import { answer, defaultTolerance } from './answer.js';
import { fit } from './fit.js';
import { isNear, type Context, type Fact, type Question } from './question.js';
import { rate } from './rate.js';

/** A choice has none: the page itself holds its answer. That of a formula is loaded when it is wanted. */
export const graders: Context['graders'] = {
  fit,
  answer,
  converge: rate,
  diverge: rate,
};

/** A parameter this near its best leaves little of a fit to do. */
const nearlyFitted = 0.05;

/** Another task on the same problem that can still be passed. */
export interface OtherTask {
  question: Question;
  /** Whether its own solution is on show. If not, it is open. */
  revealed: boolean;
}

function* keyOfOther(context: Context, question: Question): Job<Fact[]> {
  try {
    // A choice may say with `ask` which number it is about.
    return yield* (context.graders[question.goal] ?? answer).key({ ...context, ...question });
  } catch (thrown) {
    // A task that cannot be answered shows its own error, and has nothing to give away.
    if (thrown instanceof DescentError) return [];
    throw thrown;
  }
}

/** Whether a fact that is told is one that a question wants. */
function answers(told: Fact, wanted: Fact, { goal, tolerance }: Question): boolean {
  if (told.value === undefined || wanted.value === undefined)
    return !!told.of && told.of === wanted.of;
  const share = goal === 'fit' ? nearlyFitted : (tolerance ?? defaultTolerance);
  return (
    (!told.of || !wanted.of || told.of === wanted.of) && isNear(told.value, wanted.value, share)
  );
}

/** A worked solution, without the lines that would answer a task that is still open. */
export function* solutionOf(context: Context, others: OtherTask[]): Job<string[]> {
  const statements = yield* context.graders[context.goal]!.solve(context);
  const open: [Question, Fact[]][] = [];
  const onShow: Fact[] = [];
  for (const { question, revealed } of others) {
    const key = yield* keyOfOther(context, question);
    if (revealed) onShow.push(...key);
    else open.push([question, key]);
  }
  const lines = statements.filter(([, ...tells], index) =>
    open.every(([question, key]) => {
      const isIn = (facts: Fact[]) => (wanted: Fact) =>
        facts.some((told) => answers(told, wanted, question));
      if (!key.some(isIn(tells))) return true;
      // The answer itself is worth half of a fit, so long as the other half is nowhere on show.
      return index === statements.length - 1 && !key.every(isIn([...tells, ...onShow]));
    }),
  );
  const note = lines.length < statements.length ? [context.say('task-held-back')] : [];
  return [...lines.map(([text]) => text), ...note];
}
