// The quantities that a reader can set, and how each answers to a drag or a key.
import type { Figure } from '../element/figure.js';
import { limits } from '../engine/names.js';
import { roundStep, snap } from '../plot/plane.js';
import type { Kind } from '../quantities/parse.js';
import { activate, moveLine, setDegree, setLambda } from '../scene/actions.js';
import type { Descent } from '../scene/descent.js';
import type { Scene } from '../scene/scene.js';
import type { Schema } from '../scene/settings.js';
import type { Ready } from '../scene/snapshot.js';

export interface Dial {
  label: string;
  /** Where so many notches lead from a value. An arrow key is one notch; a drag gives fractions. */
  moved(from: number, notches: number): number;
  allows?(value: number): boolean;
  /** `done` is false while it is still held. */
  set(value: number, done: boolean): void;
}

interface Source {
  scene: Scene;
  snapshot: Ready;
  descent?: Descent;
  line: Record<string, number>;
}

const whole = (most: number): Pick<Dial, 'moved' | 'allows'> => ({
  moved: (from, notches) => Math.min(Math.max(from + Math.round(notches), 0), most),
  allows: (value) => Number.isInteger(value) && value >= 0 && value <= most,
});

/** Ten notches to a power of ten. From 0 it sets off at a thousandth. */
const byRatio: Dial['moved'] = (from, notches) =>
  from || notches > 0 ? +((from || 1e-3) * 10 ** (notches / 10)).toPrecision(2) : 0;

/** A notch is at least this share of its parameter's size, or a double would lose it. */
const finest = 1e-12;

/** Whether a change moves the model by more than y's spread, as one of a slope does on x far from zero. */
function leavesPoints(
  { problem, training }: Ready,
  line: Source['line'],
  name: string,
  by: number,
) {
  const { count, deviationY } = problem.summary;
  if (!count || !deviationY) return false;
  const x = training.features.map(([first]) => [first]);
  const [from, to] = [0, by].map((change) =>
    problem.predict({ ...line, [name]: line[name] + change }, x),
  );
  return Math.abs(to[0] - from[0]) > deviationY;
}

/** A dial is absent while its number is held, or belongs to a player that is not there. */
export const dials: Partial<Record<Kind, (source: Source, name: string) => Dial | undefined>> = {
  parameter({ scene, snapshot, line }, name) {
    const { held, authoredStart, best, symbols } = snapshot;
    if (held.includes(name)) return;
    // The notches suit the problem, not the value, so that they do not shrink on the way to 0.
    const known = [authoredStart[name], best?.parameters[name] ?? 0].map(Math.abs);
    const size = Math.max(...known) || 1;
    let notch = roundStep(Math.max(size, Math.abs(line[name])) / 5);
    while (notch > finest * size && leavesPoints(snapshot, line, name, notch)) notch /= 10;
    return {
      label: symbols.of[name],
      moved: (from, notches) => snap(from + notches * notch, notch / 10),
      set: (value, done) => moveLine(scene, { ...line, [name]: value }, done),
    };
  },
  lambda: ({ scene }) => ({
    label: 'λ',
    moved: byRatio,
    allows: (value) => value >= 0,
    set: (value, done) => setLambda(scene, value, done),
  }),
  degree: ({ scene }) => ({
    label: '',
    ...whole(limits.degree),
    set: (value) => setDegree(scene, value),
  }),
  rate({ scene, snapshot, descent }) {
    const element = scene.members.find(({ player }) => player && player === descent?.player);
    return (
      element && {
        label: snapshot.symbols.rate,
        moved: byRatio,
        allows: (value) => value > 0,
        set: (value) => (element as Figure<Schema>).choose('rate', value),
      }
    );
  },
  step: ({ scene, descent }) =>
    descent && {
      label: '',
      ...whole(descent.last),
      set(value) {
        activate(scene, descent.player);
        descent.player.rewind(value);
      },
    },
};
