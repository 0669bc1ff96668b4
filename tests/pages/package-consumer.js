// Never run: package.test.js type-checks it in a project that has installed the package.
import { FitLine } from 'descent-elements';
import { readPoints } from 'descent-elements/data';
import 'descent-elements/descent-task';
import { createEngine } from 'descent-elements/engine';

const line = document.createElement('fit-line');
line.data = [[1, 2]];
line.addEventListener('line-change', ({ detail }) => detail.w.toFixed(2));
document.addEventListener('task-result', ({ detail }) => detail.passed.valueOf());
document.querySelector('descent-player')?.run?.loss.at(-1);
document.querySelector('loss-surface')?.view.toUpperCase();
document.querySelector('descent-task')?.reset();
new FitLine().state.best?.w.toFixed(2);
(await createEngine())
  .problem(await readPoints('1,2'))
  .best()
  ?.unique.valueOf();

// @ts-expect-error There is no such loss.
line.loss = 'hinge';
// @ts-expect-error The state is read-only.
line.state = { ...line.state };
// @ts-expect-error A line's event holds no points.
line.addEventListener('line-change', ({ detail }) => detail.points);
// @ts-expect-error Internal members are not published.
line.invalidate();
