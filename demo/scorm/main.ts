// The script of a SCORM package: restores the page's tasks, and reports them as they are passed.
import type { DescentTask } from '../../components/index.js';
import { isPassed, readProgress, scoreOf, writeProgress, type Standing } from './progress.js';
import { findApi, Session } from './session.js';
import { wordsFor } from './text.js';

const tasks = [...document.querySelectorAll<DescentTask>('descent-task')];
const keys = tasks.map((task) => task.dataset.key!);
const words = wordsFor(document.documentElement.lang);
const banner = document.createElement('p');

const api = findApi();
const session = api && Session.open(api);
// Tasks that have since left the package are dropped, so what is stored cannot grow without end.
const stored = [...readProgress(session?.suspendData ?? '')];
const progress = new Map(stored.filter(([key]) => keys.includes(key)));
let saved = true;

function report(): void {
  const done = keys.filter((key) => isPassed(progress.get(key))).length;
  const score = scoreOf(progress, keys);
  saved = !!session?.save({
    status: done < keys.length ? 'incomplete' : 'passed',
    // A student who has only looked has no score yet, rather than a score of 0.
    score: done ? score : undefined,
    suspendData: writeProgress(progress),
  });
  const values = { done, count: keys.length, score: Math.max(score, session?.score ?? 0) };
  banner.textContent = [
    words.standing.replace(/{(\w+)}/g, (_, name: keyof typeof values) => `${values[name]}`),
    done < keys.length && tasks.some((task) => task.show.length) ? words.halfMarks : '',
    saved ? '' : api ? words.unsaved : words.alone,
  ].join(' ');
}

function follow(task: DescentTask, key: string): void {
  const standing = progress.get(key);
  task.passed = isPassed(standing);
  task.revealed = standing === 'revealed' || standing === 'helped';
  const record = (next?: Standing) => {
    const isNews = next && !isPassed(progress.get(key));
    if (isNews) progress.set(key, next);
    if (isNews || !saved) report();
  };
  task.addEventListener('setting-change', () => task.revealed && record('revealed'));
  task.addEventListener('task-result', ({ detail }) =>
    record(detail.passed ? (progress.has(key) ? 'helped' : 'passed') : undefined),
  );
}

if (tasks.length) {
  tasks.forEach((task, index) => follow(task, keys[index]));
  banner.setAttribute('role', 'status');
  document.querySelector('main')!.append(banner);
  report();
} else session?.save({ status: 'completed' });

addEventListener('pagehide', () => {
  if (!saved) report();
  session?.finish();
});
// A finished session cannot be used again, so a page that comes back from the cache starts anew.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
