import { svg } from 'lit';
import type { Line } from '../engine/types.js';
import { arrowSteps } from '../plot/gestures.js';
import { handle } from '../plot/handle.js';
import { dots } from '../plot/paths.js';
import { Plane, roundStep, snap, span, type Pixel } from '../plot/plane.js';
import { runClass, type Track } from '../scene/track.js';
import { placeOf, pointer } from './layers.js';
import { stroke, type Stage } from './stage.js';
import { both, runName, type View } from './view.js';

/** A point that the reader can move: the problem's line, or one player's own start. */
export interface Marker {
  name: string;
  label: string;
  line: Line;
  tint: string;
  owner?: Track;
}

export function markersOf(view: View): Marker[] {
  const { scene, say } = view;
  const { tracks, driver } = scene;
  const sharer = driver?.ownStart
    ? tracks.findIndex((track) => !track.ownStart)
    : tracks.indexOf(driver!);
  const shared = {
    name: 'point',
    label: say('current-point'),
    line: driver?.ownStart ? scene.start : scene.reading,
    tint: runClass(sharer),
  };
  const starts = tracks.flatMap((owner, index) => {
    const run = runName(view, index);
    const name = `start-${index + 1}`;
    return owner.ownStart
      ? {
          name,
          label: say('start-of', { run }),
          line: owner.ownStart,
          tint: runClass(index),
          owner,
        }
      : [];
  });
  return driver && sharer < 0 ? starts : [shared, ...starts];
}

/** Takes a scaled point to the data's units. A held parameter stays where it is. */
export function lineOf({ scene: { problem, start }, fixed }: View, point: Line): Line {
  return problem.fromScaled(fixed ? { ...point, [fixed]: problem.toScaled(start)[fixed] } : point);
}

export function move(
  { scene }: View,
  owner: Track | undefined,
  line: Line,
  committed: boolean,
): void {
  if (!owner) return scene.moveLine(line, committed);
  scene.driver = owner;
  scene.showPreview(undefined);
  owner.moveStart(line);
}

/** Where a marker is on the screen; at the window's edge if it is beyond. */
export const spotOf = (view: View, stage: Stage, { line }: Marker): Pixel =>
  stage.lift(
    stage.plane.clamp(placeOf(view, stage, line).map((part) => part || 0) as [number, number]),
  );

function nudge(view: View, stage: Stage, marker: Marker, event: KeyboardEvent): void {
  const steps = arrowSteps(event);
  if (!steps) return;
  const { axes, window } = stage;
  const from = view.scene.problem.toScaled(marker.line);
  // With one parameter to move, any arrow moves it.
  const free = axes.filter((name) => name !== view.fixed);
  const to = both((name) => {
    const count =
      free.length > 1 ? steps[axes.indexOf(name)] : name === free[0] ? steps[0] + steps[1] : 0;
    const size = roundStep(span(window[name]) / 20);
    return count ? snap(from[name] + count * size, size) : from[name];
  });
  move(view, marker.owner, lineOf(view, stage.onto?.(to) ?? to), true);
}

/** With one parameter held, the line that the point slides along. */
export function railLayer(view: View, stage: Stage): unknown {
  const { fixed, scene } = view;
  if (!fixed) return '';
  const held = scene.problem.toScaled(scene.start);
  const free = fixed === 'w' ? 'b' : 'w';
  return stroke(
    'rail',
    stage.trace(stage.window[free].map((end) => stage.flat({ ...held, [free]: end }))),
  );
}

export function markersLayer(view: View, stage: Stage): unknown {
  return markersOf(view).map((marker) => {
    const flat = placeOf(view, stage, marker.line);
    const spot = spotOf(view, stage, marker);
    const [x, y] = spot;
    view.labels.avoid(spot, 40, 11);
    const isInside = stage.plane.contains(flat);
    const classes = `${marker.tint} ${isInside && !stage.sees(flat) ? 'behind' : ''}`;
    if (view.settings.get('locked'))
      return svg`<g class=${classes}>${isInside ? stroke('head', dots([spot])) : pointer(stage, flat, 'head-arrow')}</g>`;
    return svg`<g class=${classes}>${handle(
      new Plane({ left: x, right: x, top: y, bottom: y }, [0, 1], [0, 1]),
      {
        ...marker,
        at: isInside ? spot : stage.lift(flat),
        value: marker.line[stage.axes[0]],
        valueText: view.write(marker.line),
        onKey: (event) => nudge(view, stage, marker, event),
      },
    )}</g>`;
  });
}
