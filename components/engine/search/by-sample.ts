// On many points, a search takes its first steps on a sample, and only its last on them all.
import type { Vector } from '../objective/frame.js';
import type { Job } from '../types.js';
import { LevenbergMarquardt, type Candidate } from './levenberg-marquardt.js';
import { Linearizer } from './linearizer.js';

/** With this many times a sample's points, all its steps cost about as much as one pass. */
const [samplePoints, leastTimes] = [384, 16];
/** A search that needs more steps than this is better made on all the points. */
const iterations = 30;
/** Fitting noise gives no parameter this many standard errors. */
const clearly = 10;
/** A sample's mean loss is within this factor of the whole's, at three standard errors. */
const samplingError = 1.25;

/** The minimum that `start` leads to, or nothing where a sample could have led elsewhere. */
export function* bySample(points: Linearizer, start: Vector): Job<Candidate | undefined> {
  if (points.count < leastTimes * samplePoints) return;
  const { job } = points;
  const { free, scales } = job.objective;
  const whole = new LevenbergMarquardt(points, free);
  if (!whole.mayHurry) return;
  const sample = new Linearizer(job, { most: samplePoints, hurries: true });
  const rough = yield* new LevenbergMarquardt(sample, free).minimize(start, iterations);
  if (!rough.isStationary) return;
  const triangle = rough.triangle ?? (yield* sample.factor(rough.values, whole.columns));
  const scatter = Math.sqrt(triangle.squares / samplePoints);
  const isClear = (place: number, column: number) =>
    Math.min(Math.abs(rough.values[place]), scales[place]) * triangle.length(column, column) >
    clearly * scatter;
  if (!whole.columns.every(isClear)) return;
  const found = yield* whole.minimize(rough.values, iterations, true);
  const [least, most] = [Math.min(found.loss, rough.loss), Math.max(found.loss, rough.loss)];
  if (found.isStationary && most <= samplingError * least + found.noise) return found;
}
