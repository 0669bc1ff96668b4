import { svg } from 'lit';
import { draggedCamera, nudgedCamera, type Camera } from '../../plot/camera.js';
import { arrowSteps, type Drag } from '../../plot/gestures.js';
import { xy } from '../../plot/paths.js';
import type { Pixel } from '../../plot/plane.js';
import type { Size } from '../../plot/viewport.js';
import type { View } from '../view.js';

/** Takes a camera, which is `done` when the reader lets go. */
export type Turn = (camera: Camera, done: boolean) => void;

export const turnFrom =
  (camera: Camera, from: Pixel, turn: Turn): Drag =>
  (at, done) =>
    turn(draggedCamera(camera, from, at), done);

/** In the top right corner. */
export const turnHandleAt = ({ width }: Size): Pixel => [width - 14, 14];

/** A drag anywhere turns the box. This sign in a corner says so, and takes the arrow keys. */
export function turnHandle({ say }: View, size: Size, camera: () => Camera, turn: Turn): unknown {
  const [angle, elevation] = camera();
  const onKey = (event: KeyboardEvent) => {
    const steps = arrowSteps(event);
    if (steps) turn(nudgedCamera(camera(), steps), true);
  };
  return svg`<g class="handle turn" part="handle turn" tabindex="0" role="slider"
    transform="translate(${xy(turnHandleAt(size))})" aria-label=${say('turn-view')}
    aria-valuemin="0" aria-valuemax="360" aria-valuenow=${((angle % 360) + 360) % 360}
    aria-valuetext=${say('turn-value', { angle, elevation })} @keydown=${onKey}>
    <circle class="halo" r="12" />
    <path d="M4.5 2.4A7.5 3.4 0 1 0-1 3m-2.4-2.4L-1 3l-2.4 2.4" />
  </g>`;
}
