// An answer, as SCORM 1.2 reports it.
import type { DescentTask } from '../../../components/index.js';

/** By name under `cmi.interactions.n`. The id comes first, since it creates the entry. */
export type Interaction = Record<string, string>;

/** An interaction with its place in the LMS's list, by which tabs tell whether they have it. */
export interface Answer {
  place: number;
  values: Interaction;
}

/** A response holds 255 characters, of which a resend needs one. */
const longestResponse = 254;
/** The most that SCORM allows as a weight. */
const heaviest = 100;

/** How the LMS's report names the option at a place: `a` is the first. */
export const letterOf = (place: number): string => (10 + place).toString(36);

export function interactionOf(
  task: DescentTask,
  id: string,
  { passed, answer }: { passed: boolean; answer?: number | string },
): Interaction {
  const isChoice = typeof answer === 'string' && task.goal !== 'formula';
  // A choice is one character, and a numeric response a plain decimal.
  const response = isChoice
    ? task.response!.replace(/\d+/g, (number) => letterOf(+number - 1))
    : task.response!.slice(0, longestResponse);
  const isNumeric = typeof answer === 'number' && !response.includes('e');
  return {
    id,
    type: isChoice ? 'choice' : isNumeric ? 'numeric' : 'fill-in',
    weighting: `${+Math.min(task.points ?? 1, heaviest).toFixed(2)}`,
    student_response: response,
    result: passed ? 'correct' : 'wrong',
    time: new Date().toTimeString().slice(0, 8),
  };
}

/** For each field, a legal value that differs from the real one. */
export const nearMisses: Record<string, (value: string) => string> = {
  id: (id) => `${id}-`,
  type: (type) => (type === 'fill-in' ? 'performance' : 'fill-in'),
  student_response: (response) => `${response} `,
  result: () => 'neutral',
  time: (time) => time.replace(/\d$/, (digit) => `${+digit ^ 1}`),
};
