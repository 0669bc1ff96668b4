import { range } from 'd3-array';
import { anglesOf, type Camera } from '../../plot/camera.js';
import type { Pixel } from '../../plot/plane.js';
import { usualCamera } from '../schema.js';
import { ground, half, sightLines, type HeightAt } from './sight-lines.js';

/** Those from which both axes can be read, the usual one first. */
const turns = [-24, -45, -66, 24, 45, 66].flatMap((turn) => [turn, turn - 180 * Math.sign(turn)]);
/** About how tall a surface is drawn, against the ground's side. */
const usualHeight = 0.7;
/** What a view scores for the width of a closed rim, beside 1 for showing all the path; and loses for a half turn. */
const [widthWorth, turnCost] = [3, 0.08];
/** Places a side at which the surface is looked at. */
const places = 21;

/**
 * The camera that shows most of a path on the inside of the surface. A closed bowl is seen broadside,
 * where its rim is a level ellipse however long its valley; any other shape, where most of it shows.
 */
export function openingCamera(heightAt: HeightAt, path: Pixel[], isClosed: boolean): Camera {
  const [usual, elevation] = usualCamera;
  const steps = range(places).map((index) => ((index + 0.5) * ground) / places - half);
  const rows = steps.map((x) => steps.map((y): Pixel => [x, y]).filter((at) => heightAt(at) < 1));
  // A bowl's outline is all that its width depends on.
  const surface = isClosed
    ? rows.flatMap((row) => (row.length ? [row[0], row.at(-1)!] : []))
    : rows.flat().filter((_, index) => index % 4 === 0);

  let best = -Infinity;
  function score(degrees: number): number {
    const { turn, elevation: up } = anglesOf([degrees, elevation]);
    const { isSeen, isGlass } = sightLines(heightAt, turn, Math.tan(up) / ground / usualHeight);
    const shown = (some: Pixel[]) =>
      some.filter((at) => !isGlass(at) && isSeen(at, heightAt(at))).length / some.length || 0;
    const across = surface.map((at) => at[0] * Math.cos(turn) + at[1] * Math.sin(turn));
    const shape = isClosed
      ? (widthWorth * (Math.max(...across) - Math.min(...across))) / ground
      : shown(surface);
    const own = shape - (turnCost * Math.abs(degrees - usual)) / 180;
    // Rays are dear, and a view that loses even with all the path needs none.
    const total = own + 1 < best ? own : own + shown(path);
    best = Math.max(best, total);
    return total;
  }
  // With nothing to show on it, a surface that is no bowl is seen from the front.
  if (!isClosed && !path.length) return usualCamera;
  const scores = turns.map(score);
  return [turns[scores.indexOf(best)] ?? usual, elevation];
}
