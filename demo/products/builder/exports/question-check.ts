// Before any export, each question is solved in the preview, and one that is not fit to set is named.
import type { DescentTask } from '../../../../components/index.js';
import { tasksOf, type Activity, type TaskBlock } from '../../activity/format.js';
import { blockName } from '../form/outline.js';

export type Flaw = NonNullable<Awaited<ReturnType<DescentTask['review']>>>;

export const flawNames: Record<Flaw, string> = {
  solved: 'is already solved',
  'no-answer': 'may have no answer',
  'too-fine': 'is too fine to do by hand',
  unseen: 'depends on points that students cannot see',
};

const moreSteps = 'Allow more steps, or standardize x under “Model, loss and starting line”.';

/** The cause and the cure of each flaw, for each goal that can have it. */
const advice: Record<string, Partial<Record<Flaw, string>>> = {
  fit: {
    solved: 'the starting line passes. Start it elsewhere.',
    'too-fine':
      'a line that is one pixel from the best would fail. Start the line further from the best, or let a larger gap remain.',
  },
  answer: {
    solved:
      'the starting line’s own number passes, and students can copy it. Give the line another starting slope or intercept, or allow less error.',
    'too-fine': 'an answer with six right digits would fail. Allow more error.',
    unseen:
      'there are too many to list. Add a view of the data and line, or use fewer points or steps.',
  },
  converge: {
    solved:
      'descent converges at the rate that the figure opens with. Give the player a rate that fails, allow fewer steps, or start elsewhere.',
    'no-answer': `no rate was found that works. ${moreSteps}`,
    'too-fine': `the rates that work lie within one notch of the slider. ${moreSteps}`,
  },
  diverge: {
    solved:
      'descent diverges at the rate that the player opens with. Give the player a lower rate.',
    'no-answer': 'no rate was found that diverges. Choose another method, loss or start.',
    'too-fine': 'the rates that work lie within one notch of the slider. Allow more steps.',
  },
  formula: {},
  choice: { solved: 'every answer is marked as right. Add a wrong one.' },
};

/** The flaw of a question, if it has one, and a sentence on its cause and cure. */
export async function flawOf(
  task: DescentTask,
  block: TaskBlock,
): Promise<{ flaw: Flaw; cause: string } | undefined> {
  const flaw = await task.review();
  const isAsked = task.ask || task.answer !== undefined;
  const goal = task.goal ?? (isAsked ? 'answer' : block.options ? 'choice' : 'fit');
  return flaw && { flaw, cause: advice[goal][flaw] ?? task.state.error?.message ?? '' };
}

/** A sentence for each flawed question. `sheet` is the preview, up to date with the activity. */
export async function questionDoubts(activity: Activity, sheet: ParentNode): Promise<string[]> {
  const elements = sheet.querySelectorAll<DescentTask>('descent-task');
  const doubts = tasksOf(activity.blocks).map(async (block, index) => {
    const found = await flawOf(elements[index], block);
    const name = blockName(activity.blocks, block);
    return found ? [`${name} ${flawNames[found.flaw]}: ${found.cause}`] : [];
  });
  return (await Promise.all(doubts)).flat();
}
