// The results, as the page's figures.
import { html } from 'lit';
import { chart, legend, swatch } from './chart.js';
import { contenders, effects, gain, names } from './contenders.js';
import { count, duration, times } from './format.js';
import { models } from './models.js';
import { featureWorks, programme, works, type Result } from './programme.js';
import { geometricMean } from './race.js';
import type { Session } from './session.js';
import { headlineRaces } from './summary.js';
import { numbers, ratioCell, table, timeCell } from './tables.js';

export type ModelKey = keyof typeof models;

const notes: Record<ModelKey, string> = {
  textbook:
    'Mean squared error as the textbook has it. All four visit every point for every value, so the algorithm is the same.',
  mse: 'Mean squared error as the elements compute it. After one pass for means and variances, no value needs the points again.',
  mae: 'A sweep drops each point into a bin once for a whole column. A descent visits only the points near the line.',
  huber:
    'A sweep follows only where each point’s loss bends. A descent visits only the points near those bends.',
  log: 'Cross-entropy takes one logarithm for a thousand points, and a sweep carries each point along a column at once.',
  formula:
    'Squared error of w·(1 − exp(−b·x)). The engine interprets the formula, while the plain loop has it compiled in.',
};

const among = <Item extends { group: string; work: string }>(
  all: Item[],
  group: string,
  work?: string,
) => all.filter((one) => one.group === group && (!work || one.work === work));

const chartOf = (
  results: Result[],
  group: string,
  work: string,
  unit: string,
  per: string,
  title = work,
) =>
  chart({
    ...{ title, unit, per },
    sizes: among(programme, group, work).map(({ size }) => size),
    results: among(results, group, work),
  });

export function effectCards({ results }: Session) {
  const counted = headlineRaces(results);
  return html`<dl class="effects">
    ${effects.map((effect) => {
      const gains = counted.flatMap((result) => gain(result, effect) ?? []);
      const { title, from, to, change } = effect;
      return html`<div class=${to}>
        <dt>${title}</dt>
        <dd class="gain">${ratioCell(geometricMean(gains))}</dd>
        <dd>
          ${gains.length ? `${times(Math.min(...gains))} to ${times(Math.max(...gains))}` : 'Not run yet'}
        </dd>
        <dd class="step">
          <span>${swatch(to)}${contenders[to]}</span> against
          <span>${swatch(from)}${contenders[from]}</span>
        </dd>
        <dd>${change}</dd>
      </div>`;
    })}
  </dl>`;
}

export function modelCharts(
  { results }: Session,
  chosen: ModelKey,
  choose: (key: ModelKey) => void,
) {
  const pers = ['point', 'point', 'point and cell', 'point and step'];
  return html`<fieldset class="choices">
      <legend>Loss</legend>
      ${(Object.keys(models) as ModelKey[]).map(
        (key) =>
          html`<label>
            <input
              type="radio"
              name="model"
              .checked=${key === chosen}
              @change=${() => choose(key)}
            />
            ${models[key].name}
          </label>`,
      )}
    </fieldset>
    <p class="note">${notes[chosen]}</p>
    ${legend()}
    <div class="charts four">
      ${works.map((work, at) => chartOf(results, chosen, work, 'points', pers[at]))}
    </div>
    ${numbers(models[chosen].name, among(results, chosen))}`;
}

export const featureCharts = ({ results }: Session) =>
  html`${legend()}
    <div class="charts">
      ${featureWorks.map((work) => chartOf(results, 'features', work, 'features', 'value and step'))}
    </div>
    ${numbers('Features', among(results, 'features'))}`;

export const pictureCharts = ({ results }: Session) =>
  html`${legend()}
    <div class="charts">
      ${['Contour map', '3-D view'].map((work) => chartOf(results, 'pictures', work, 'pixels', 'pixel'))}
      ${chartOf(results, 'pictures', 'Landscape', 'cells', 'cell')}
    </div>
    ${numbers('Pictures', among(results, 'pictures'))}`;

export function costs({ results, loadTimes, tick }: Session) {
  const rowOf = (title: string, result?: Result) => [
    title,
    ...names.map((name) => timeCell(result?.timings[name])),
  ];
  const loads = names.map((name) => {
    if (!loadTimes || name === 'plain') return timeCell();
    return loadTimes[name] ? duration(loadTimes[name]) : `under ${duration(tick)}`;
  });
  const copies = among(results, 'costs', 'Copy');
  const rows = [
    ['Compiling, to a first answer (timed once)', ...loads],
    rowOf('A call: the loss of one point', among(results, 'costs', 'Call')[0]),
    ...[1000, 1e6].map((size) =>
      rowOf(
        `Copying ${count(size)} points, then one loss`,
        copies.find((copy) => copy.size === size),
      ),
    ),
  ];
  return html`<div class="costs">
    <div>
      ${table('Costs beside the sums', ['Cost', ...Object.values(contenders)], rows)}
      <p class="note">
        The engine checks the points and finds their means as it copies them. The plain loop reads
        them where they are, so for a single value it has the advantage.
      </p>
      ${legend()}
    </div>
    ${chartOf(results, 'costs', 'Copy', 'points', 'point', 'Copy, then one loss')}
  </div>`;
}

export function fairness({ results }: Session) {
  const rows = among(programme, 'fairness').map(({ work }) => {
    const [result] = among(results, 'fairness', work);
    const ratio = result && gain(result, { from: 'js', to: 'plain' });
    return [
      work,
      timeCell(result?.timings.plain),
      timeCell(result?.timings.js),
      ratio && ratio > 1.25 ? html`<strong>${times(ratio)}, over</strong>` : ratioCell(ratio),
    ];
  });
  return table(
    'A gradient on 100,000 points',
    ['Loss', 'By hand', contenders.js, 'Time taken'],
    rows,
  );
}
