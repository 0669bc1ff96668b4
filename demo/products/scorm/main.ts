// The script of a SCORM package: restores the page's tasks, and reports each answer.
import type { DescentTask } from '../../../components/index.js';
import { personalize } from '../embed/student.js';
import { findApi } from './api.js';
import { interactionOf } from './interactions.js';
import { Recorder } from './recorder.js';
import { Session } from './session.js';
import { recordOf, showRecord } from './tasks.js';
import { wordsFor } from './text.js';

const sheet = document.querySelector('main')!;
const tasks = [...document.querySelectorAll<DescentTask>('descent-task')];
const questions = tasks.map(({ dataset, points = 1, attempts }) => ({
  v1: dataset.keyV1!,
  v2: dataset.key!,
  points,
  attempts,
}));
const words = wordsFor(document.documentElement.lang);
const banner = document.createElement('p');
/** The task that the student last worked on. */
let current: DescentTask | undefined;
/** False while the page waits for a name. */
let isShown = !sheet.hasAttribute('data-homework');

const api = findApi();
const session = api && Session.open(api);
const recorder = new Recorder(session, questions, () => {
  showProgress();
  showBanner();
});

function showProgress(): void {
  tasks.forEach((task, index) => showRecord(task, recorder.progress.get(questions[index].v2)));
}

function warning(): string {
  if (!session) return api ? words.refused : words.alone;
  if (!session.isGraded) return words.ungraded;
  return recorder.failed ? words.unsaved : '';
}

function summary(): string[] {
  if (!tasks.length) return [];
  const { passes, score } = recorder;
  const recorded = session?.readScore() ?? 0;
  const standing = words.standing(passes, tasks.length);
  if (session && !session.isGraded) return [standing, words.recorded(recorded)];
  const hasSolutions = !recorder.isComplete && tasks.some((task) => task.show.includes('solution'));
  return [
    standing,
    words.score(Math.max(score, recorded)),
    recorded > score ? words.earlier : '',
    hasSolutions ? words.halfMarks : '',
  ];
}

/** The banner is at the foot of the page, but a warning goes where the student is looking. */
function showBanner(): void {
  if (!isShown) return;
  const warned = tasks.length || recorder.failed ? warning() : '';
  const text = [...summary(), warned].filter(Boolean).join(' ');
  const previous = warned ? current : sheet.lastElementChild;
  const moves =
    previous !== banner &&
    (previous ? previous.nextElementSibling : sheet.firstElementChild) !== banner;
  const isNews = !!warned && (moves || banner.getAttribute('role') !== 'alert');
  if (banner.textContent !== text) banner.textContent = text;
  banner.setAttribute('role', warned ? 'alert' : 'status');
  banner.classList.toggle('unsaved', recorder.failed);
  if (!text) banner.remove();
  else if (moves && previous) previous.after(banner);
  else if (moves) sheet.prepend(banner);
  // After the task has drawn its feedback, which moves the banner down.
  if (isNews) void current?.ready.then(() => banner.scrollIntoView({ block: 'nearest' }));
}

tasks.forEach((task, index) => {
  const key = questions[index].v2;
  const record = () => recordOf(task, recorder.progress.get(key));
  task.addEventListener('setting-change', () => {
    current = task;
    recorder.record(key, record());
  });
  task.addEventListener('task-result', ({ detail }) => {
    current = task;
    recorder.record(key, record(), interactionOf(task, `question-${index + 1}`, detail));
    showBanner();
  });
});

if (!isShown)
  personalize(sheet, session?.studentId, () => {
    isShown = true;
    showBanner();
  });
void recorder.save();

addEventListener('online', () => recorder.resend());
// A phone may close a hidden page with no `pagehide`.
document.addEventListener('visibilitychange', () =>
  document.hidden ? recorder.resendOnLeaving() : recorder.resend(),
);
addEventListener('pagehide', () => {
  recorder.resendOnLeaving();
  session?.finish();
});
// A finished session cannot be used again, so a page that comes back from the cache starts anew.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
