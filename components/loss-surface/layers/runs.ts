import { svg } from 'lit';
import type { Run } from '../../engine/types.js';
import { fromMiddle } from '../../plot/labels.js';
import { dots, stroke } from '../../plot/paths.js';
import { distance, type Pixel } from '../../plot/plane.js';
import { runClass } from '../../scene/descent.js';
import type { Projection } from '../projections/projection.js';
import { runName, type View } from '../view.js';
import { visibleSamples } from './shapes.js';

/** Steps closer together than this, in pixels, get no dots, which would merge. */
const dotGap = 6;
/** Corners closer than a stroke's width change nothing that can be seen. */
const cornerGap = 1.5;

/** A path up to the step on show, or beyond it. `stops` get a dot. */
type Half = Record<'corners' | 'stops', Pixel[]>;

/** Every early step, then ever fewer, an odd number apart so that a zigzag shows. */
export function drawnSteps(run: Run): number[] {
  const last = run.loss.length - 1;
  const steps = [];
  for (let step = 0; step < last; step += (step >> 7) | 1) steps.push(step);
  steps.push(last);
  return steps;
}

/** The two meet at the `head`, which is where the step on show is. */
function halvesOf(projection: Projection, run: Run, steps: number[], shown: number, head: Pixel) {
  const positions = projection.positionsOf(run, steps);
  const past: Half = { corners: [], stops: [] };
  const ahead: Half = { corners: [head], stops: [] };
  for (let i = 0; i < steps.length; i++) {
    const position = positions[i];
    const { corners, stops } = steps[i] > shown ? ahead : past;
    const isEnd = !corners.length || i === steps.length - 1;
    if (isEnd || !(distance(position, corners.at(-1)!) < cornerGap)) corners.push(position);
    const isApart =
      !i || (steps[i] === steps[i - 1] + 1 && distance(position, positions[i - 1]) > dotGap);
    if (isApart && projection.isVisible(position)) stops.push(projection.toScreen(position));
  }
  past.corners.push(head);
  return { past, ahead };
}

/** Every player's path: bold up to the step on show, and lighter beyond it. Its head comes apart, to lie over a minimum. */
export function runsLayer(view: View, projection: Projection): { paths: unknown; heads: unknown } {
  const { descents, active } = view.snapshot;
  const layers = descents.map((descent) => {
    const { run, step: shown, index } = descent;
    if (!run) return [];
    const [head] = projection.positionsOf(run, [shown]);
    const steps = view.shows('path') ? drawnSteps(run) : [];
    const { past, ahead } = halvesOf(projection, run, steps, shown, head);
    const halves = [ahead, past].map(({ corners, stops }, isPast) => ({
      name: isPast ? 'past' : 'ahead',
      line: projection.pathData(corners, true),
      marks: dots(stops),
    }));
    const drawn = (lineName: string, marksName: string) =>
      halves.map(
        ({ name, line, marks }) =>
          svg`<g class=${name}>${stroke(lineName, line)}${stroke(marksName, marks)}</g>`,
      );

    const at = projection.isVisible(head) ? [projection.toScreen(head)] : [];
    const samples = visibleSamples(projection, [...past.corners, ...ahead.corners]);
    const name = descent.label || descents.length > 1 ? runName(view, index) : '';
    for (const pixel of at) view.labels.avoidDot(pixel);
    // The samples end before a long path does, and a name must keep off all of a tangle.
    const line = name
      ? [...past.corners, ...ahead.corners].filter(projection.isVisible).map(projection.toScreen)
      : samples;
    view.labels.addLine(name, `run-label ${runClass(index)}`, line, {
      anchors: [...fromMiddle(samples), ...at],
      tinted: true,
    });
    const end =
      descent !== active || descent.ownStart || view.settings.noPoint
        ? stroke('head', dots(at))
        : '';
    return [
      drawn('path-casing', 'step-casing'),
      svg`<g class=${runClass(index)}>${drawn('path', 'steps')}</g>`,
      end && svg`<g class=${runClass(index)}>${end}</g>`,
    ];
  });
  // Casings in the page's colour set the paths off from the shading. They all go under, so that none hides a rival.
  const [casings, paths, heads] = [0, 1, 2].map((part) => layers.map((layer) => layer[part]));
  return { paths: [casings, paths], heads };
}
