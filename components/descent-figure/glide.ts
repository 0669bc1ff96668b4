// A step takes effect at once. The way there lies on top of it for a moment, as a reader's drag would.
import { gliding } from '../element/gliding.js';
import { animate } from '../plot/frames.js';
import type { Scene } from '../scene/scene.js';
import type { View } from './changes.js';
import { settingsOf } from './staging.js';

/** Long enough to follow with the eye, and over before the step's sentence is read. */
const glideMs = 700;
/** Each frame refits the points, and more than this could not keep up. */
const mostPoints = 5000;

type Mix = (from: number, to: number, share: number) => number;
const even: Mix = (from, to, share) => from + (to - from) * share;
const byRatio: Mix = (from, to, share) =>
  from > 0 && to > 0 ? from * (to / from) ** share : even(from, to, share);

/** The settings that have values in between. A seed or a degree has none. */
const mixes: Record<string, Mix> = {
  ...{ w: even, b: even, parameters: even, start: even, predict: even, momentum: even },
  ...{ camera: even, xRange: even, yRange: even, wRange: even, bRange: even },
  ...{ rate: byRatio, lambda: byRatio, huberDelta: byRatio },
  step: (from, to, share) => Math.round(even(from, to, share)),
};

/** The way between two numbers, or between lists or sets of the same shape. Absent if nothing moves. */
function way<Value>(from: Value, to: Value, mix: Mix): ((share: number) => Value) | undefined {
  if (typeof from === 'number' && typeof to === 'number')
    return from === to ? undefined : (share) => mix(from, to, share) as Value;
  if (!from || !to || typeof from !== 'object' || typeof to !== 'object') return;
  const keys = Object.keys(to) as (keyof Value)[];
  if (keys.join() !== Object.keys(from).join()) return;
  const parts = keys.map((key) => way(from[key], to[key], mix));
  if (!parts.some(Boolean)) return;
  return (share) => {
    const mixed = structuredClone(to);
    keys.forEach((key, place) => parts[place] && (mixed[key] = parts[place](share) as never));
    return mixed;
  };
}

/** One thing that moves. It gives way as soon as the reader or the page sets it. */
interface Track {
  scene: Scene;
  /** The one element that shows it, where it is no part of the problem. */
  view?: View;
  isOwn(): boolean;
  put(share: number): void;
  end(): void;
}

type Prepared = () => Track | undefined;

function settingTrack(view: View, name: string): Prepared {
  const read = () => Reflect.get(view, name) as unknown;
  const from = read();
  return () => {
    const { scene, player } = view;
    const settings = settingsOf(view, name)!;
    const at = way(from, read(), mixes[name]);
    if (!at) return;
    let last = settings.get(name);
    const holdsAxes = settings !== view.settings;
    return {
      scene,
      view: holdsAxes || player ? undefined : view,
      isOwn: () => settings.get(name) === last,
      put(share) {
        if (name === 'step') player!.rewind(at(share) as number);
        else settings.choose(name, at(share));
        last = settings.get(name);
        scene.draggingLine ||= holdsAxes;
      },
      end() {
        if (name === 'step') player!.rewind();
        settings.erase(name);
      },
    };
  };
}

function pointsTrack(scene: Scene): Prepared {
  const { edits } = scene;
  const from = edits.current;
  return () => {
    const to = edits.current;
    if (!from || !to || from === to || to.y.length > mostPoints) return;
    if (from.y.length !== to.y.length || from.features.length !== to.features.length) return;
    const at = way([from.y, ...from.features], [to.y, ...to.features], even);
    let last = to;
    return (
      at && {
        scene,
        isOwn: () => edits.current === last,
        put(share) {
          const [y, ...features] = at(share);
          edits.apply((last = { ...to, y, features }), false);
        },
        end: () => edits.reset(),
      }
    );
  };
}

const eased = (time: number): number => time * time * (3 - 2 * time);

/** Carries a figure's numbers, points and cameras from where they are to where a change leaves them. */
export class Glide {
  /** Resolves when it has arrived. */
  readonly done: Promise<void>;
  #tracks: Track[] = [];
  #scenes: Scene[] = [];
  #arrive!: () => void;

  /** It sets off from wherever the `last` one has got to. */
  constructor(views: View[], change: () => void, last?: Glide) {
    this.done = new Promise((arrive) => (this.#arrive = arrive));
    const owners = [...new Set(views.map(({ scene }) => scene.owner as View))];
    const has = (settings: { schema: object }) =>
      Object.keys(mixes).filter((name) => name in settings.schema);
    const prepared = [
      ...owners.flatMap((owner) =>
        has(owner.scene.settings).map((name) => settingTrack(owner, name)),
      ),
      ...views.flatMap((view) => has(view.settings).map((name) => settingTrack(view, name))),
      ...[...new Set(views.map(({ scene }) => scene.pointsScene))].map(pointsTrack),
    ];
    last?.finish();
    change();
    for (const view of views) view.flush();
    this.#tracks = prepared.flatMap((prepare) => prepare() ?? []);
    this.#scenes = [...new Set(this.#tracks.map(({ scene }) => scene))];
    for (const scene of this.#scenes) gliding.add(scene);

    // The first frame may be the one that is being drawn.
    if (!this.#advance(0)) return;
    let began: number | undefined;
    animate((now) => this.#advance((now - (began ??= now)) / glideMs));
  }

  /** Returns whether there is still some way to go. */
  #advance(time: number): boolean {
    this.#tracks = this.#tracks.filter((track) => track.isOwn());
    if (time >= 1 || !this.#tracks.length) return (this.finish(), false);
    for (const track of this.#tracks) track.put(eased(time));
    for (const moved of new Set(this.#tracks.map(({ scene, view }) => view ?? scene)))
      if ('owner' in moved) moved.changed();
      else moved.invalidate();
    return true;
  }

  finish(): void {
    for (const track of this.#tracks.splice(0)) if (track.isOwn()) track.end();
    for (const scene of this.#scenes.splice(0)) {
      gliding.delete(scene);
      scene.draggingLine = false;
      scene.changed();
    }
    this.#arrive();
  }
}
