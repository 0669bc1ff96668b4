import { svg } from 'lit';
import { dots } from '../plot/paths.js';
import { distance, type Pixel } from '../plot/plane.js';
import { runClass } from '../scene/track.js';
import { placeOf, spotsAlong } from './layers.js';
import { stroke, type Stage } from './stage.js';
import { runName, type View } from './view.js';
import { stepsOf } from './window.js';

/** Steps closer together than this, in pixels, get no dots. */
const dotGap = 6;

/** Every player's path: firm up to the step on show, and faint beyond it. */
export function runsLayer(view: View, stage: Stage): unknown {
  const { tracks, driver } = view.scene;
  return tracks.map((track, index) => {
    const { run, step: shown } = track;
    if (!run) return '';
    const place = (step: number) =>
      placeOf(view, stage, { w: run.w[step], b: run.b[step], loss: run.loss[step] });
    const head = place(shown);
    const steps = view.shows('path') ? stepsOf(run) : [];
    const flats = steps.map(place);

    // Each half has its corners and its dots.
    const past: Pixel[][] = [[], []];
    const ahead: Pixel[][] = [[head], []];
    flats.forEach((flat, i) => {
      const [corners, stops] = steps[i] > shown ? ahead : past;
      if (!corners.length || i === steps.length - 1 || !(distance(flat, corners.at(-1)!) < 1.5))
        corners.push(flat);
      const isApart =
        !i || (steps[i] === steps[i - 1] + 1 && distance(flat, flats[i - 1]) > dotGap);
      if (isApart && stage.sees(flat)) stops.push(stage.lift(flat));
    });
    past[0].push(head);
    const half = (name: string, [corners, stops]: Pixel[][]) =>
      svg`<g class=${name}>${stroke('path', stage.trace(corners, true))}${stroke('steps', dots(stops))}</g>`;

    const at = stage.sees(head) ? [stage.lift(head)] : [];
    const spots = spotsAlong(stage, flats);
    for (const spot of spots) view.labels.avoid(spot, 1, 3);
    if (track.label || tracks.length > 1)
      view.labels.wanted.push([
        runName(view, index),
        `run-label ${runClass(index)}`,
        [...spots, ...at],
      ]);
    return svg`<g class=${runClass(index)}>${half('ahead', ahead)}${half('past', past)}${
      track !== driver || track.ownStart ? stroke('head', dots(at)) : ''
    }</g>`;
  });
}
