// What a reader waits for when a page opens.
import { Timed } from '../../demo/benchmark/race.ts';
import { agreed, atLeast, atMost, lead, worstOf, written } from './row.js';

const coldLoad = (page) => async () => new Timed(...(await window.runner.coldLoad(page)));

async function blocking(lesson) {
  const times = [];
  while (times.length < 3)
    times.push(await window.runner.blockingTime(`/dist/site/${lesson}.html`));
  const [least, median, most] = times.sort((a, b) => a - b).map(Math.round);
  return { figure: median, details: `${least} to ${most} ms in three loads` };
}

const lessons = ['lesson-1', 'lesson-2', 'lesson-3'].map((name) => [name, () => blocking(name)]);
const mostBlocking = atMost(200, ' ms');

export const rows = [
  {
    work: 'Script load to three elements drawn, by the lazy entry',
    against: 'Observable Plot loading and drawing one contour figure',
    target: atLeast(1.3),
    async measure() {
      const contenders = {
        Plot: coldLoad('/load/plot.html'),
        ours: coldLoad('/load/lazy.html'),
        script: coldLoad('/load/script.html'),
        'bare code': coldLoad('/load/code.html'),
        'bare page': coldLoad('/load/bare.html'),
      };
      const cold = { batchMs: 0, warmUpMs: 0, rounds: 5, patienceMs: 8000 };
      const { script, ...timings } = await agreed(contenders, 1e-9, cold);
      const { figure, details } = lead(timings);
      return { figure, details: `${details}; the one-file script ${written(script)}` };
    },
  },
  {
    work: 'Blocking time in loading a lesson, 375 px, processor slowed four times',
    target: mostBlocking,
    measure: () =>
      PerformanceObserver.supportedEntryTypes.includes('longtask')
        ? worstOf(Object.fromEntries(lessons), mostBlocking)
        : { missing: 'only Chromium reports long tasks' },
  },
];
