import { html, type TemplateResult } from 'lit';
import { button } from '../plot/controls.js';
import type { taskText } from '../text/en/task.js';
import type { Say } from '../text/locale.js';
import type { Grade, TaskSentence } from './question.js';
import type { Reply } from './reply.js';
import type { Goal } from './schema.js';

/** What was said of one answer. */
export interface Feedback {
  /** A grade, or the author's own words. */
  grade: Grade | string;
  /** Whether the reader had changed the problem, so that it was not the one that was graded. */
  strayed?: boolean;
}

export const isPass = (feedback?: Feedback): boolean => feedback?.grade[0] === 'task-passed';

/** What one drawing of the element works from. */
export interface View {
  goal: Goal;
  say: Say<typeof taskText>;
  reply: Reply;
  items: Element[];
  givens: string[];
  feedback?: Feedback;
  passed?: boolean;
  multiple: boolean;
  points?: number;
  /** Where tries are limited, and the task is still to be passed. */
  triesLeft?: number;
  /** The worked solution and the author's explanation, if they are on show. */
  solution?: string[];
  /** Each is absent while its button cannot be used. */
  check?(): void;
  reveal?(): void;
  offersSolution: boolean;
  swapLine?: { label: string; act(): void };
}

const givenList = ({ givens, say }: View): unknown =>
  givens.length
    ? html`<ul class="given" part="given" aria-label=${say('task-given')}>
        ${givens.map((given) => html`<li dir="auto">${given}</li>`)}
      </ul>`
    : '';

const fieldLabels: Partial<Record<Goal, TaskSentence>> = {
  answer: 'task-answer',
  formula: 'task-formula',
  converge: 'task-rate',
  diverge: 'task-rate',
};

/** What the task is worth, and how many tries it has left. */
function standing({ points, triesLeft, say }: View): unknown {
  const parts = [
    points !== undefined && say('task-points', { points }),
    !!triesLeft && say('task-tries', { count: triesLeft }),
  ].filter(Boolean);
  return parts.length
    ? html`<span class="aside" part="standing" aria-live="polite">${parts.join(' · ')}</span>`
    : '';
}

function controls(view: View): TemplateResult {
  const { goal, say, reply, check, reveal, swapLine } = view;
  const action = (name: 'check' | 'reveal', act?: () => void, expanded?: boolean) =>
    button({ name, label: say(`task-${name}`), expanded, disabled: !act, act: act! });
  const field = fieldLabels[goal];
  return html`<div class="row">
    ${field ? reply.renderField(say(field), view.triesLeft === 0) : ''} ${action('check', check)}
    ${view.offersSolution ? action('reveal', reveal, !!view.solution) : ''}
    ${swapLine ? button({ name: 'restore', ...swapLine }) : ''} ${standing(view)}
  </div>`;
}

export function taskView(view: View): TemplateResult {
  const { goal, say, reply, feedback, solution } = view;
  const grade = feedback?.grade;
  const isSpent = view.triesLeft === 0;
  const note = view.multiple ? say('task-pick-all') : undefined;
  return html`<div
    class="task ${goal} ${isPass(feedback) ? 'passed' : ''}"
    part="task"
    role="group"
    aria-labelledby="question"
  >
    <slot id="question"></slot>
    ${givenList(view)} ${goal === 'choice' ? reply.renderOptions(view.items, note, isSpent) : ''}
    ${controls(view)}
    <p role="status" part="feedback">
      ${typeof grade === 'object' ? say(...grade) : grade}
      ${feedback?.strayed && !isPass(feedback) ? say('task-original') : ''}
      ${view.passed && !isPass(feedback) ? say('task-done') : ''}
      ${isSpent ? say('task-no-tries') : ''}
    </p>
    ${
      solution &&
      html`<div class="solution" part="solution">
        ${solution.map((line) => html`<p dir="auto">${line}</p>`)}<slot name="solution"></slot>
      </div>`
    }
  </div>`;
}
