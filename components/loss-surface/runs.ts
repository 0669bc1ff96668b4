import { svg } from 'lit';
import { dots } from '../plot/paths.js';
import { distance, type Pixel } from '../plot/plane.js';
import { lineAt, runClass } from '../scene/track.js';
import { label, placeOf } from './layers.js';
import { stroke, type Stage } from './stage.js';
import type { View } from './view.js';
import { stepsOf } from './window.js';

/** Steps closer together than this, in pixels, get no dots. */
const dotGap = 5;

/** Every player's path: firm up to the step on show, and faint beyond it. */
export function runsLayer(view: View, stage: Stage, em: number): unknown {
  const { tracks, driver } = view.scene;
  const labelled: Pixel[] = [];
  return tracks.map((track, index) => {
    const { run, step: shown } = track;
    if (!run) return '';
    const place = (step: number) => placeOf(view, stage, lineAt(run, step));
    const steps = view.shows('path') ? stepsOf(run) : [];

    const part = (name: string, some: number[]) => {
      const corners: Pixel[] = [];
      const stops: Pixel[] = [];
      let before: Pixel | undefined;
      some.forEach((step, i) => {
        const flat = place(step);
        if (!i || i === some.length - 1 || !(distance(flat, corners.at(-1)!) < 1.5))
          corners.push(flat);
        const isApart = !i || (step === some[i - 1] + 1 && distance(flat, before!) > dotGap);
        if (isApart && stage.sees(flat)) stops.push(stage.lift(flat));
        before = flat;
      });
      return svg`<g class=${name}>${stroke('path', stage.trace(corners, true))}${stroke('steps', dots(stops))}</g>`;
    };

    const head = place(shown);
    const at = stage.lift(head);
    const name =
      track.label ?? (tracks.length > 1 ? view.say('run-number', { number: index + 1 }) : '');
    // Runs that start or end together would share one spot, so each is named where it is clear of the rest.
    const spot = [head, ...steps.slice(0, 300).map(place)]
      .filter((flat) => name && stage.sees(flat))
      .map(stage.lift)
      .find(([x, y]) =>
        labelled.every(
          (other) => Math.abs(other[0] - x) > 5 * em || Math.abs(other[1] - y) > 1.5 * em,
        ),
      );
    const written =
      spot ?? (name && stage.sees(head) ? ([at[0], at[1] - 1.2 * em * index] as const) : undefined);
    if (written) labelled.push(written);
    return svg`<g class=${runClass(index)}>
      ${steps.length ? [part('ahead', [shown, ...steps.filter((step) => step > shown)]), part('past', [...steps.filter((step) => step < shown), shown])] : ''}
      ${(track !== driver || track.ownStart) && stage.sees(head) ? stroke('head', dots([at])) : ''}
      ${written ? label(stage.box, written, name, em, 'run-label') : ''}
    </g>`;
  });
}
