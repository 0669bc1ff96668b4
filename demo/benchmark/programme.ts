// What the page runs, in order.
import * as cases from './cases.js';
import { featureCounts, featureHeat, featureRows, featureSteps } from './features.js';
import { count } from './format.js';
import { models, pointsFor, type Model } from './models.js';
import type { Outcome } from './race.js';

/** What a race is about. */
export interface Subject {
  /** A key of `models`, or `features`, `pictures`, `costs` or `fairness`. */
  group: string;
  work: string;
  /** In points, in features, or in a picture's pixels or cells. */
  size: number;
  /** How many times a call visits each of them, if it takes no shortcut, and that in words. */
  visits: number;
  detail: string;
}

export interface Result extends Subject, Outcome<cases.Name> {
  agrees: boolean;
}

export interface Race extends Subject {
  open(engines: cases.Engines): cases.Heat;
}

export const sizes = [10, 100, 1000, 10_000, 100_000, 1_000_000];
export const works = ['Loss', 'Gradient', 'Sweep', 'Descent'];
export const featureWorks = ['Squared descent', 'Logistic descent'];

/** For each size: the lines of 32 cells in a sweep, and the steps in a descent. */
const lines = [32, 32, 32, 4, 1, 1];
const steps = [200, 200, 200, 100, 20, 4];

function modelRaces(group: string, model: Model): Race[] {
  return sizes.flatMap((size, index) => {
    // A line of the grid is kept whole, along the parameter in which the engine has a shortcut.
    const [width, height] = model === models.formula ? [32, lines[index]] : [lines[index], 32];
    const grid = { ...model.region, width, height };
    const all = [
      [cases.lossWork(model), 1, ''],
      [cases.gradientWork(model), 1, ''],
      [cases.sweepWork(model.loops.loss, grid), width * height, `${width} × ${height} cells`],
      [cases.descentWork(model, steps[index]), steps[index] + 1, `${steps[index]} steps`],
    ] as const;
    return all.map(([work, visits, detail], at): Race => ({
      ...{ group, work: works[at], size, visits, detail },
      open: (engines) => cases.heat(engines, model.options, pointsFor(model, size), work),
    }));
  });
}

const once = (
  group: string,
  work: string,
  size: number,
  open: Race['open'],
  detail = '',
): Race => ({
  ...{ group, work, size, visits: 1, detail, open },
});

const painting = (work: string, view: 'map' | '3d') =>
  [120, 300, 600, 1200].map((side) =>
    once(
      'pictures',
      work,
      0.75 * side * side,
      (engines) => cases.paintHeat(engines, view, side),
      `${count(side)} × ${0.75 * side} pixels`,
    ),
  );

const { textbook, mae, huber, log } = models;

export const programme: Race[] = [
  // Smallest first, across the models. Were one loss to run alone at first, V8 would inline it
  // into the plain sweep, and that code is several times slower on many points.
  ...Object.entries(models)
    .flatMap(([group, model]) => modelRaces(group, model))
    .sort((one, other) => one.size - other.size),
  ...featureWorks.flatMap((work, isLogistic) =>
    featureCounts.map((size) => ({
      ...{ group: 'features', work, size, visits: featureRows * (featureSteps + 1) },
      detail: `${count(featureRows)} rows, ${featureSteps} steps`,
      open: (engines: cases.Engines) => featureHeat(engines, size, !!isLogistic),
    })),
  ),
  ...painting('Contour map', 'map'),
  ...painting('3-D view', '3d'),
  ...[16, 64, 256, 1000].map((side) =>
    once('pictures', 'Landscape', side * side, (engines) => cases.landscapeHeat(engines, side)),
  ),
  once('costs', 'Call', 1, (engines) =>
    cases.heat(engines, textbook.options, pointsFor(textbook, 1), cases.lossWork(textbook)),
  ),
  ...sizes.map((size) =>
    once('costs', 'Copy', size, (engines) => cases.copyHeat(engines, pointsFor(textbook, size))),
  ),
  ...[textbook, mae, huber, log].map((model) =>
    once('fairness', model.name, 1e5, (engines) =>
      cases.fairnessHeat(engines, model, pointsFor(model, 1e5)),
    ),
  ),
];
