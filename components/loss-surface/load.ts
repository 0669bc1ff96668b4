import { need } from '../engine/on-demand.js';

const load = () => import('./surface-extras.js');

/** The 3-D view, slices and the further layers. */
export const extras = () => need(load);
