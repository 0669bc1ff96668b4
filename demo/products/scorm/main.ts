// The script of a SCORM package: restores the page's tasks, and reports them as they are passed.
import type { DescentTask } from '../../../components/index.js';
import { findApi } from './api.js';
import { isPassed } from './progress.js';
import { Recorder } from './recorder.js';
import { Session } from './session.js';
import { wordsFor } from './text.js';

const sheet = document.querySelector('main')!;
const tasks = [...document.querySelectorAll<DescentTask>('descent-task')];
const keys = tasks.map(({ dataset }) => ({ v1: dataset.keyV1!, v2: dataset.key! }));
const words = wordsFor(document.documentElement.lang);
const banner = document.createElement('p');
/** The task that the student last worked on. */
let current: DescentTask | undefined;

const api = findApi();
const session = api && Session.open(api);
const recorder = new Recorder(session, keys, () => {
  showProgress();
  showBanner();
});

function showProgress(): void {
  tasks.forEach((task, index) => {
    const record = recorder.progress.get(keys[index].v2);
    if (isPassed(record) && !task.passed) task.passed = true;
    if (record && record.standing !== 'passed' && !task.revealed) task.revealed = true;
  });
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
  const hasSolutions = passes < tasks.length && tasks.some((task) => task.show.length);
  return [
    standing,
    words.score(Math.max(score, recorded)),
    recorded > score ? words.earlier : '',
    hasSolutions ? words.halfMarks : '',
  ];
}

/** The banner is at the foot of the page, but a warning goes where the student is looking. */
function showBanner(): void {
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
  const key = keys[index].v2;
  task.addEventListener('setting-change', () => {
    current = task;
    if (task.revealed) recorder.record(key, 'revealed');
  });
  task.addEventListener('task-result', ({ detail }) => {
    current = task;
    if (detail.passed) recorder.record(key, recorder.progress.has(key) ? 'helped' : 'passed');
    else recorder.resend();
    showBanner();
  });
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
