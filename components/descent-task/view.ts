import { html, type TemplateResult } from 'lit';
import { button } from '../plot/controls.js';
import type { taskText } from '../text/en/task.js';
import type { Say } from '../text/locale.js';
import { findsRate, type Grade } from './question.js';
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

function controls(view: View): TemplateResult {
  const { goal, say, reply, check, reveal, swapLine } = view;
  const action = (name: 'check' | 'reveal', act?: () => void, expanded?: boolean) =>
    button({ name, label: say(`task-${name}`), expanded, disabled: !act, act: act! });
  return html`<div class="row">
    ${goal === 'answer' ? reply.renderField(say('task-answer')) : ''}
    ${findsRate(goal) ? reply.renderField(say('task-rate')) : ''} ${action('check', check)}
    ${view.offersSolution ? action('reveal', reveal, !!view.solution) : ''}
    ${swapLine ? button({ name: 'restore', ...swapLine }) : ''}
  </div>`;
}

export function taskView(view: View): TemplateResult {
  const { goal, say, reply, feedback, solution } = view;
  const grade = feedback?.grade;
  return html`<div
    class="task ${goal} ${isPass(feedback) ? 'passed' : ''}"
    part="task"
    role="group"
    aria-labelledby="question"
  >
    <slot id="question"></slot>
    ${givenList(view)} ${goal === 'choice' ? reply.renderOptions(view.items) : ''} ${controls(view)}
    <p role="status" part="feedback">
      ${typeof grade === 'object' ? say(...grade) : grade}
      ${feedback?.strayed && !isPass(feedback) ? say('task-original') : ''}
      ${view.passed && !isPass(feedback) ? say('task-done') : ''}
    </p>
    ${
      solution &&
      html`<div class="solution" part="solution">
        ${solution.map((line) => html`<p dir="auto">${line}</p>`)}<slot name="solution"></slot>
      </div>`
    }
  </div>`;
}
