// The switch that gives each student their own data, and the teacher's tools that come with it.
import { html, type TemplateResult } from 'lit';
import { tasksOf, type Activity, type View } from '../../activity/format.js';
import { variantOf } from '../../embed/variant.js';
import { explain } from '../errors.js';
import { save } from '../exports/export-panel.js';
import { button, errorText, hint, textField, tick } from '../form/controls.js';
import { blockName } from '../form/outline.js';
import type { Store } from '../state/store.js';
import { taskFault } from '../state/tasks.js';
import { answerKey, mostStudents, studentsIn } from './answer-key.js';
import { findingsOf, sampleClass, solveFor, type Findings, type Solved } from './class-check.js';
import { sourcesOf, varies, vary } from './variation.js';

/** What a button last did. It is shown only until the next edit. */
interface Outcome extends Partial<Findings> {
  edition: number;
  status?: string;
}

/** The ids are the teacher's alone: they are never put in the activity, and so never in its address. */
export class HomeworkPanel {
  #previewed = '';
  #ids = '';
  readonly #outcomes: { check?: Outcome; key?: Outcome } = {};

  constructor(
    private readonly store: Store,
    /** Brings the preview up to date. */
    private readonly flush: () => void,
  ) {}

  /** The one that the preview shows. */
  get variant(): string | undefined {
    return this.store.activity.homework ? variantOf(this.#previewed) || sampleClass[0] : undefined;
  }

  render(): TemplateResult {
    const { store } = this;
    const { homework = false } = store.activity;
    const turn = (on: boolean) =>
      store.edit((activity) => (on ? (activity.homework = true) : delete activity.homework));
    return html`<div class="homework stack" role="group" aria-labelledby="homework-title">
      <h2 id="homework-title">Homework</h2>
      ${tick('Give each student their own data', homework, turn)}
      ${homework ? this.#renderTools() : ''}
    </div>`;
  }

  #renderTools(): TemplateResult {
    const { activity } = this.store;
    const preview = (text: string) => {
      this.#previewed = text;
      this.flush();
    };
    return html`${hint('A SCORM package goes by the student’s id in your LMS. A link or a file asks for a name. Capitals and extra spaces make no difference.')}
      ${sourcesOf(activity).map((view) => this.#renderSource(view))}
      ${textField({ label: 'Preview as this student', value: this.#previewed, placeholder: sampleClass[0], set: preview })}
      <div>${button(`Check it for ${sampleClass.length} students`, () => this.#check())}</div>
      ${this.#renderOutcome('check')}
      ${textField({ label: 'Ids or names for the answer key, one on each line', value: this.#ids, rows: 3, most: 300 * mostStudents, set: (text) => (this.#ids = text) })}
      <div>${button('Download the answer key', () => this.#makeKey())}</div>
      ${this.#renderOutcome('key')}`;
  }

  #renderSource(view: View): unknown {
    const { store } = this;
    const { blocks } = store.activity;
    const figure = blocks.find(
      (block) => block.type === 'figure' && block.cells.flat().includes(view),
    );
    const name = blockName(blocks, figure!);
    const { generate, noise } = view.attributes;
    if (!varies(view))
      return html`<div class="row">
        ${errorText(`${name} has the same points for every student.`)}
        ${button('Make them vary', () => store.edit((activity) => vary(activity, view)))}
      </div>`;
    const how = generate
      ? 'points of their own, from its formula'
      : +noise
        ? `the same x, and y with noise of about ${noise}`
        : 'other points held out';
    return hint(`${name}: each student gets ${how}.`);
  }

  #renderOutcome(name: 'check' | 'key'): TemplateResult {
    const last = this.#outcomes[name];
    const { doubts = [], notes = [], status } = last?.edition === this.store.edition ? last : {};
    return html`${doubts.map((doubt) => errorText(doubt))}
      <p class="hint" role="status">${[status, ...notes].join(' ').trim()}</p>`;
  }

  /** Solves the questions for some students, unless an edit or another press comes first. */
  async #solve(
    name: 'check' | 'key',
    students: string[],
    finish: (activity: Activity, rows: Solved[][]) => Omit<Outcome, 'edition'>,
  ): Promise<void> {
    const { store } = this;
    const activity = structuredClone(store.activity);
    const outcome: Outcome = (this.#outcomes[name] = { edition: store.edition });
    const goOn = (done: number) => {
      outcome.status = `Working: ${done} of ${students.length} students.`;
      if (done % 10 === 0) store.redraw();
      return this.#outcomes[name] === outcome && outcome.edition === store.edition;
    };
    try {
      checkQuestions(activity);
      if (!students.length) throw new Error('Paste at least one id or name first.');
      if (students.length > mostStudents)
        throw new Error(
          `That is ${students.length} students, and a key holds up to ${mostStudents}.`,
        );
      const rows = await solveFor(activity, students, goOn);
      if (goOn(rows.length)) Object.assign(outcome, finish(activity, rows));
    } catch (thrown) {
      Object.assign(outcome, { status: '', doubts: [explain(thrown)] });
    }
    store.redraw();
  }

  #check(): Promise<void> {
    return this.#solve('check', sampleClass, (activity, rows) => {
      const findings = findingsOf(activity, rows);
      const sound = `Each question has an answer and starts unsolved for all ${rows.length} students.`;
      return { ...findings, status: findings.doubts.length ? '' : sound };
    });
  }

  #makeKey(): Promise<void> {
    const students = studentsIn(this.#ids);
    return this.#solve('key', students, (activity, rows) => {
      const title = `Answer key ${activity.title}`;
      const file = save(answerKey(activity, students, rows), { ...activity, title }, 'csv');
      const flawed = rows.filter((row) => row.some(({ found }) => found)).length;
      const warning = `A question is not fit to set for ${flawed} of ${rows.length} students: see the key’s last column.`;
      return { status: `Saved as ${file}.`, doubts: flawed ? [warning] : [] };
    });
  }
}

function checkQuestions(activity: Activity): void {
  const tasks = tasksOf(activity.blocks);
  if (!tasks.length) throw new Error('There are no questions yet: add one.');
  for (const task of tasks) {
    const fault = taskFault(activity, task);
    if (fault) throw new Error(`${blockName(activity.blocks, task)} is not ready. ${fault}`);
  }
}
