import type { Scene } from '../scene/scene.js';

/** The scenes that are on their way from one step of a figure to another. */
export const gliding = new WeakSet<Scene>();

export const isGliding = (scene: Scene): boolean => gliding.has(scene);
