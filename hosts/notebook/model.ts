import type { PackedPath, PackedPoints } from './arrays.js';

type ByName = Record<string, number>;

/** The synced traits of `Figure`, in _figure.py. */
export interface Traits {
  /** `source` names the view in which the reader edited them. */
  _points: PackedPoints & { source?: string };
  /** By element and property, as in `player.rate`. */
  _options: Record<string, unknown>;
  /** `edition` is that of Python's last assignment to it. */
  _start: { parameters?: ByName; edition?: number };
  /** `options` are Python's own, which say what it was meant to be, whatever the reader chooses. */
  _path: (PackedPath & { options: Traits['_options'] }) | { bytes?: undefined };
  _report: { edition: number; error?: string; parameters?: ByName; best?: ByName };
  _edition: number;
}

/** What anywidget gives a view. */
export interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  save_changes(): void;
  on(event: `change:${keyof Traits}`, listener: () => void): void;
  send(content: object, callbacks: undefined, buffers: ArrayBuffer[]): void;
}
